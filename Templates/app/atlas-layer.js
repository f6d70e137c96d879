// The base map that needs no network: coasts, borders and towns from wend's own atlas.

import { metresPerPixel } from "../map/cells.js";
import { readOutlines } from "../map/data.js";
import * as api from "./api.js";
import { CanvasLayer } from "./canvas-layer.js";
import { positionOf, toWorld } from "./geometry.js";
import { coveredBoxes } from "./map.js";
import { TileStore } from "./tile-store.js";

/** @typedef {import("../map/labels.js").Label & {radius: number}} Town */
/** @typedef {import("../map/data.js").Box & import("../map/data.js").Outlines & {z: number, towns: Town[]}} Tile */
/** @typedef {(painter: import("../map/draw.js").Painter) => void} Tint */

const TILE_PIXELS = 512;
/** Closer tiles have no finer outlines, and would lose the town whose centre lies just outside the view. */
const DEEPEST_LEVEL = 9;
const MOST_TILES_KEPT = 400;
const FADING_ZOOMS = { from: 11.5, to: 15.5 };
/** The radius below which a town is not named, so that no village labels the Arctic on a map of the world. */
const SMALLEST_TOWN_PIXELS = 0.15;
const GRID_PIXELS = 28;

/** @type {TileStore<Tile>} */
const tiles = new TileStore(readTile, () => atlasLayer.repaint(), MOST_TILES_KEPT);
/** @type {Tint | undefined} */
let paintTint;
/** @type {import("../map/labels.js").Label[]} */
let viewLabels = [];

export const atlasLayer = new CanvasLayer("ground", (painter) => {
  const visible = visibleTiles(painter);
  const smallest = SMALLEST_TOWN_PIXELS * metresPerPixel(0.5, painter.size);
  const towns = visible.flatMap((tile) => tile.towns).filter((town) => town.radius >= smallest);
  towns.sort((a, b) => b.radius - a.radius);
  painter.paintGround(visible);
  if (paintTint) tint(painter, visible);
  fadeCloseUp(painter);
  const covered = coveredBoxes();
  painter.paintLabels(towns, { colour: "town-name", weight: 500, rise: -4, avoiding: viewLabels, covered });
});

/** @param {import("../map/labels.js").Label[]} labels What the view names itself. Towns give way to them. */
export function keepClear(labels) {
  viewLabels = labels;
  atlasLayer.repaint();
}

/** @param {Tint | undefined} paint Colours the land, beneath the borders and the names. */
export function tintLand(paint) {
  paintTint = paint;
  atlasLayer.repaint();
}

/**
 * @param {import("../map/draw.js").Painter} painter
 * @param {Tile[]} visible
 */
function tint(painter, visible) {
  paintTint?.(painter);
  for (const frame of painter.frames) {
    painter.trace(visible.flatMap((tile) => tile.regionBorders), frame);
    painter.stroke("region-border", 0.5);
    painter.trace(visible.flatMap((tile) => tile.borders), frame);
    painter.stroke("border", 1);
  }
}

/**
 * The coarsest come first.
 * @param {import("../map/draw.js").Painter} painter
 */
function visibleTiles({ frames, size }) {
  const z = Math.max(0, Math.min(DEEPEST_LEVEL, Math.round(Math.log2(size / TILE_PIXELS))));
  const found = frames.flatMap((frame) => tiles.covering(frame, z)).map(({ tile }) => tile);
  return [...new Set(found)].sort((a, b) => a.z - b.z);
}

/**
 * @param {number} z
 * @param {number} x
 * @param {number} y
 * @returns {Promise<Tile>}
 */
async function readTile(z, x, y) {
  const reply = await api.atlasTile(z, x, y);
  const width = 2 ** -z;
  const box = { left: x * width, top: y * width, right: (x + 1) * width, bottom: (y + 1) * width };
  const towns = reply.towns.map((town) => ({ ...town, ...toWorld(positionOf(town)), isMinor: true }));
  return { z, towns, ...box, ...readOutlines(reply.outlines, reply.region_borders) };
}

/**
 * The atlas's coasts can be a kilometre off, which would put a house in the sea. So from close by they fade, and a
 * grid of dots shows how the map moves.
 * @param {import("../map/draw.js").Painter} painter
 */
function fadeCloseUp(painter) {
  const { context, frames, size, width, height } = painter;
  const closeness = (Math.log2(size / 256) - FADING_ZOOMS.from) / (FADING_ZOOMS.to - FADING_ZOOMS.from);
  if (closeness <= 0) return;
  context.globalAlpha = Math.min(closeness, 0.85);
  context.fillStyle = painter.colour("land");
  context.fillRect(0, 0, width, height);
  context.fillStyle = painter.colour("border");
  for (let x = -((frames[0].left * size) % GRID_PIXELS); x < width; x += GRID_PIXELS) {
    for (let y = -((frames[0].top * size) % GRID_PIXELS); y < height; y += GRID_PIXELS) context.fillRect(x, y, 1, 1);
  }
  context.globalAlpha = 1;
}
