// Colours countries and regions in, by the days spent there.

import { HEAT_STEPS, legendItems } from "../map/cells.js";
import { go, link } from "./address.js";
import * as api from "./api.js";
import { atlasLayer, tintLand } from "./atlas-layer.js";
import { el } from "./dom.js";
import { counted } from "./format.js";
import { toWorld } from "./geometry.js";
import { map, viewport } from "./map.js";
import { TileStore } from "./tile-store.js";

/** @typedef {{z: number, x: number, y: number, regions: api.Region[], pixels: Uint16Array}} Tile */
/** @typedef {{name: string, code: string, days: number}} Area */

const TILE_PIXELS = 256;
/** The outlines of regions are no finer than this. */
const DEEPEST_LEVEL = 9;
const MOST_TILES_KEPT = 200;
/** From close by, one colour would only cover the whole map. */
const CLOSEST_ZOOM = 10.5;
const OPACITY = 0.7;

const tiles = new TileStore(readTile, () => atlasLayer.repaint(), MOST_TILES_KEPT);

export const daysLegend = () => el("div", { class: "heat" }, "Days there", el("ol", {}, legendItems()));

/** @param {number} size The width of the world in pixels. */
const levelFor = (size) => Math.max(0, Math.min(DEEPEST_LEVEL, Math.round(Math.log2(size / TILE_PIXELS))));

/**
 * @param {import("./drawing.js").Drawing} drawing The colours show for as long as it does.
 * @param {api.Country[]} countries
 * @param {boolean} isByRegion
 * @returns {Pick<import("./stage.js").View, "drawing" | "onHover" | "onClick">}
 */
export function colourIn(drawing, countries, isByRegion) {
  /**
   * @param {api.Region | undefined} region
   * @returns {Area | undefined}
   */
  function areaOf(region) {
    const country = countries.find(({ code }) => code === region?.country);
    if (!country || !isByRegion || !region?.name) return country;
    return { name: region.name, code: country.code, days: country.region_days[region.name] ?? 0 };
  }
  /** @param {L.LatLng | undefined} spot */
  const areaAt = (spot) => (spot && map.getZoom() <= CLOSEST_ZOOM ? areaOf(regionAt(spot)) : undefined);

  /** @type {WeakMap<Tile, {theme: string, canvas: HTMLCanvasElement}>} */
  const pictures = new WeakMap();
  /** @param {import("../map/draw.js").Painter} painter */
  function paint(painter) {
    if (map.getZoom() > CLOSEST_ZOOM) return;
    const theme = painter.colour("land");
    painter.context.globalAlpha = OPACITY;
    forEachTile(painter, (tile, place) => {
      let picture = pictures.get(tile);
      if (picture?.theme !== theme) {
        picture = { theme, canvas: pictureOf(tile, tile.regions.map((region) => colourOf(areaOf(region), painter))) };
        pictures.set(tile, picture);
      }
      place(picture.canvas);
    });
    painter.context.globalAlpha = 1;
  }

  const tooltip = L.tooltip({ direction: "top", offset: [0, -10] });
  drawing.layers.on("add", () => tintLand(paint)).on("remove", () => {
    tintLand(undefined);
    tooltip.remove();
  });
  return {
    drawing,
    onHover(spot) {
      const area = areaAt(spot);
      if (!spot || !area) {
        tooltip.remove();
        return;
      }
      const days = area.days > 0 ? counted(area.days, "day") : "Not yet";
      tooltip.setLatLng(spot).setContent(el("span", {}, el("strong", {}, area.name), days)).addTo(map);
    },
    onClick(spot) {
      const area = countries.length > 1 ? areaAt(spot) : undefined;
      if (area) go(link("country", area.code));
      return area !== undefined;
    },
  };
}

/**
 * A region without a day is grey, so that the shape of its country shows.
 * @param {Area | undefined} area
 * @param {import("../map/draw.js").Painter} painter
 */
function colourOf(area, painter) {
  if (!area) return undefined;
  const heat = HEAT_STEPS.filter((fewest) => area.days >= fewest).length - 1;
  return painter.colour(heat < 0 ? "rule" : `heat-${heat}`);
}

/**
 * @param {Tile} tile
 * @param {(string | undefined)[]} colours One for each of its regions, such as `#f5b95c`.
 */
function pictureOf({ pixels }, colours) {
  const inks = new Uint32Array(colours.length + 1);
  colours.forEach((colour, index) => {
    // The bytes of a pixel are red, green, blue and opacity, in this order on every machine.
    if (colour) new DataView(inks.buffer).setUint32(4 * index + 4, parseInt(`${colour.trim().slice(1)}ff`, 16));
  });
  const image = new ImageData(TILE_PIXELS, TILE_PIXELS);
  const painted = new Uint32Array(image.data.buffer);
  for (let index = 0; index < pixels.length; index++) painted[index] = inks[pixels[index]];
  const canvas = el("canvas", { width: TILE_PIXELS, height: TILE_PIXELS });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/**
 * Of a coarser tile that stands in for another, only that part is placed.
 * @param {import("../map/draw.js").Painter} painter
 * @param {(tile: Tile, place: (picture: HTMLCanvasElement) => void) => void} paint
 */
function forEachTile({ context, frames, size }, paint) {
  const z = levelFor(size);
  const side = 2 ** z;
  for (const frame of frames) {
    // Edges lie on whole pixels, so that tiles meet without a seam.
    const across = (/** @type {number} */ x) => Math.round((x / side - frame.left) * size);
    const down = (/** @type {number} */ y) => Math.round((y / side - frame.top) * size);
    for (const { x, y, tile } of tiles.covering(frame, z)) {
      const part = TILE_PIXELS / 2 ** (z - tile.z);
      paint(tile, (picture) => context.drawImage(picture,
        x * part - tile.x * TILE_PIXELS, y * part - tile.y * TILE_PIXELS, part, part,
        across(x), down(y), across(x + 1) - across(x), down(y + 1) - down(y)));
    }
  }
}

/** @param {L.LatLng} spot */
function regionAt(spot) {
  const { x, y } = toWorld([spot.lat, spot.wrap().lng]);
  const z = levelFor(viewport().size);
  const tile = tiles.nearestLoaded(z, Math.floor(x * 2 ** z), Math.floor(y * 2 ** z));
  if (!tile) return undefined;
  const [column, row] = [x, y].map((share) => Math.floor(share * 2 ** tile.z * TILE_PIXELS) % TILE_PIXELS);
  return tile.regions[tile.pixels[row * TILE_PIXELS + column] - 1];
}

/**
 * @param {number} z
 * @param {number} x
 * @param {number} y
 * @returns {Promise<Tile>}
 */
async function readTile(z, x, y) {
  const reply = await api.regionTile(z, x, y);
  const pixels = new Uint16Array(TILE_PIXELS * TILE_PIXELS);
  for (let index = 0, start = 0; index < reply.runs.length; start += reply.runs[index + 1], index += 2) {
    pixels.fill(reply.runs[index], start, start + reply.runs[index + 1]);
  }
  return { z, x, y, regions: reply.regions, pixels };
}
