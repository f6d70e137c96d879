// The street map, painted from the tiles beside the archive. It lies over the atlas, and needs no network.

import { CanvasLayer } from "./canvas-layer.js";
import { session } from "./session.js";
import { paintStreetLabels } from "./street-labels.js";
import { offerStreets } from "./street-offer.js";
import { FIRST_LEVEL, TILE_UNITS, followVersion, keyOf, tileFor } from "./street-tiles.js";

/** @typedef {import("../map/draw.js").Painter} Painter */
/** @typedef {import("./street-tiles.js").Square} Square */
/** @typedef {import("./street-tiles.js").StreetTile} StreetTile */
/** @typedef {{ink: string, colour?: string, from?: number, width?: number, dashes?: number[]}} Style */

const SQUARE_PIXELS = 512;
const MOST_PICTURES_KEPT = 48;
/** From this level on, a tile has every street. */
const DETAILED_LEVEL = 12;
/** Widths are in pixels at this zoom, and grow by `GROWTH` with each further one. */
const NOMINAL_ZOOM = 15;
const GROWTH = 1.5;
const THINNEST_LINE = 0.7;
/** A narrower road is one grey line, since its two edges would run together. */
const NARROWEST_EDGED_ROAD = 1.6;
const EDGES_PIXELS = 1.2;

/** @type {Style[]} From the lowest to the topmost. `from` is the zoom at which it appears. */
const AREAS = [
  { ink: "campus", from: 13 },
  { ink: "green" },
  { ink: "sand" },
  { ink: "water", colour: "sea" },
  { ink: "pier", colour: "street-ground" },
];
/** @type {Style[]} */
const LINES = [
  { ink: "river", colour: "sea", width: 3 },
  { ink: "runway", colour: "street-edge", width: 12 },
  { ink: "path", from: 15.5, width: 0.9, dashes: [2.5, 2] },
];
/** @type {Style[]} */
const ROADS = [
  { ink: "service", colour: "street-minor", from: 15.5, width: 1.6 },
  { ink: "minor", from: 12, width: 3 },
  { ink: "major", from: 10, width: 4.6 },
  { ink: "arterial", width: 6 },
  { ink: "highway", width: 6.5 },
];
/** @type {Style[]} */
const OVER_ROADS = [
  { ink: "rail", from: 11, width: 1.3 },
  { ink: "border", colour: "border", width: 1.5, dashes: [5, 3] },
];
const BUILDINGS_FROM = 15.5;

/** @type {Map<string, HTMLCanvasElement>} Painted squares, so that dragging the map only copies them. */
const pictures = new Map();
/** @type {import("./drawing.js").Drawing | undefined} */
let drawing;

export const streetLayer = new CanvasLayer("streets", (painter) => {
  const z = Math.round(Math.log2(painter.size / SQUARE_PIXELS));
  const side = 2 ** z;
  const pixel = (/** @type {number} */ part) => Math.round(part * painter.size * devicePixelRatio);
  let isSettled = true;
  let isBare = z >= FIRST_LEVEL;
  for (const frame of z < FIRST_LEVEL ? [] : painter.frames) {
    /** @type {Set<StreetTile>} */
    const shown = new Set();
    for (let x = Math.max(0, Math.floor(frame.left * side)); x < Math.min(1, frame.right) * side; x++) {
      for (let y = Math.max(0, Math.floor(frame.top * side)); y < Math.min(1, frame.bottom) * side; y++) {
        const found = tileFor({ z, x, y }, streetLayer.repaint);
        isSettled = isSettled && found.isSettled;
        if (!found.tile) continue;
        isBare = isBare && found.tile.z < Math.min(z, DETAILED_LEVEL);
        shown.add(found.tile);
        const picture = pictureOf({ z, x, y }, found.tile, painter);
        const place = [pixel(x / side) - pixel(frame.left), pixel(y / side) - pixel(frame.top)];
        const [left, top, size] = [...place, picture.width].map((length) => length / devicePixelRatio);
        painter.context.drawImage(picture, left, top, size, size);
      }
    }
    paintStreetLabels(painter, frame, [...shown], drawing);
  }
  streetLayer.canvas.dataset.streets = !isSettled ? "loading" : isBare || z < FIRST_LEVEL ? "none" : "drawn";
  if (isSettled) offerStreets(isBare);
});

export const hasStreets = () => session.status.streets.version !== undefined;

/** Call it with each status. */
export function followStreets() {
  if (followVersion(session.status.streets.version)) streetLayer.repaint();
}

/** @param {import("./drawing.js").Drawing | undefined} shown The map's names give way to its lines and names. */
export function layStreetsUnder(shown) {
  drawing = shown;
  streetLayer.canvas.dataset.streets = "loading";
  streetLayer.repaint();
}

/**
 * @param {Square} square
 * @param {StreetTile} tile
 * @param {Painter} painter
 */
function pictureOf(square, tile, painter) {
  const key = [keyOf(square), tile.z, painter.size, devicePixelRatio, painter.colour("street-ground")].join();
  const picture = pictures.get(key) ?? paintSquare(square, tile, painter);
  pictures.delete(key);
  if (pictures.size >= MOST_PICTURES_KEPT) pictures.delete([...pictures.keys()][0]);
  pictures.set(key, picture);
  return picture;
}

/**
 * @param {Square} square
 * @param {StreetTile} tile It holds the square.
 * @param {Painter} painter
 */
function paintSquare(square, tile, painter) {
  const zoom = Math.log2(painter.size / 256);
  const side = (painter.size / 2 ** square.z) * devicePixelRatio;
  const squares = 2 ** (square.z - tile.z);
  const scale = (side * squares) / TILE_UNITS;
  const unitsPerPixel = devicePixelRatio / scale;
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [Math.ceil(side), Math.ceil(side)];
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = painter.colour("street-ground");
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.setTransform(scale, 0, 0, scale, (tile.x * squares - square.x) * side, (tile.y * squares - square.y) * side);
  context.lineJoin = "round";

  /** @param {Style} style */
  const widthOf = ({ width = 1 }) => Math.max(THINNEST_LINE, width * GROWTH ** (zoom - NOMINAL_ZOOM));
  /**
   * Without a width it fills.
   * @param {Style} style
   * @param {number} [width]
   */
  function paint({ ink, colour = `street-${ink}`, from = 0, dashes = [] }, width) {
    const path = tile.paths.get(ink);
    if (!path || zoom < from) return;
    context.fillStyle = painter.colour(colour);
    context.strokeStyle = painter.colour(colour);
    context.lineWidth = (width ?? 1) * unitsPerPixel;
    context.lineCap = dashes.length > 0 ? "butt" : "round";
    context.setLineDash(dashes.map((length) => length * context.lineWidth));
    if (width) context.stroke(path);
    else context.fill(path);
  }
  for (const style of AREAS) paint(style);
  for (const style of LINES) paint(style, style.dashes ? Math.min(widthOf(style), 1.5) : widthOf(style));
  paint({ ink: "building", from: BUILDINGS_FROM });
  const edged = ROADS.filter((style) => widthOf(style) >= NARROWEST_EDGED_ROAD);
  for (const style of ROADS) {
    if (edged.includes(style)) paint({ ...style, colour: "street-edge" }, widthOf(style) + EDGES_PIXELS);
    else paint({ ...style, colour: style.from ? "street-edge" : "street-path" }, widthOf(style));
  }
  for (const style of edged) paint(style, widthOf(style));
  for (const style of OVER_ROADS) paint(style, Math.min(Math.max(widthOf(style), 1), 2));
  return canvas;
}
