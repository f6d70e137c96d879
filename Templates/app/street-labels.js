// The names on the street map. Each keeps clear of the others, and of the view's own lines and names.

import { placedLabels } from "../map/labels.js";
import { coveredBoxes } from "./map.js";
import { TILE_UNITS } from "./street-tiles.js";

/** @typedef {import("../map/draw.js").Painter} Painter */
/** @typedef {import("../map/data.js").Box} Box */
/** @typedef {{x: number, y: number}} Spot */
/** @typedef {{from: number, until?: number, font: string, colour: string, margin: number, wraps?: boolean}} Style */

/**
 * The earlier kinds choose their room first. `from` and `until` are zooms, and `margin` is the room that a name keeps
 * around itself, in pixels.
 * @type {Record<import("./api.js").StreetLabel["kind"], Style>}
 */
const STYLES = {
  town: { from: 0, until: 15, font: "600 12px", colour: "town-name", margin: 34 },
  district: { from: 12, until: 16, font: "500 11px", colour: "town-name", margin: 40 },
  water: { from: 12, font: "italic 11px", colour: "street-water-name", margin: 16, wraps: true },
  main_street: { from: 13.5, font: "10.5px", colour: "street-name", margin: 8 },
  park: { from: 14, font: "italic 10.5px", colour: "street-park-name", margin: 20, wraps: true },
  landmark: { from: 15, font: "10.5px", colour: "street-name", margin: 18, wraps: true },
  street: { from: 15.5, font: "10.5px", colour: "street-name", margin: 8 },
  shop: { from: 17.5, font: "10.5px", colour: "street-name", margin: 8, wraps: true },
};
const CELL_PIXELS = 8;
const LINE_HEIGHT = 12;
const LETTERS_IN_A_LINE = 16;
/** Within so many pixels a name is not repeated. */
const NAMESAKE_PIXELS = 340;
const ROUTE_MARGIN = 4;

/** Which parts of the window are taken, as the cells of a grid. */
class Room {
  /** @param {Painter} painter */
  constructor({ width, height }) {
    this.width = width;
    this.height = height;
    this.columns = Math.ceil(width / CELL_PIXELS);
    this.cells = new Uint8Array(this.columns * Math.ceil(height / CELL_PIXELS));
  }

  /**
   * The cells within `reach` of a line.
   * @param {Spot} from
   * @param {Spot} to
   * @param {number} reach
   */
  cellsAlong(from, to, reach) {
    const [start, end] = this.visiblePart(from, to) ?? [];
    if (!start || !end) return [];
    const steps = Math.ceil(Math.hypot(end.x - start.x, end.y - start.y) / CELL_PIXELS) || 1;
    const cell = (/** @type {number} */ pixel, /** @type {number} */ limit) => {
      return Math.floor(Math.max(0, Math.min(limit - 1, pixel)) / CELL_PIXELS);
    };
    const found = [];
    for (let step = 0; step <= steps; step++) {
      const { x, y } = between(start, end, step / steps);
      for (let row = cell(y - reach, this.height); row <= cell(y + reach, this.height); row++) {
        for (let column = cell(x - reach, this.width); column <= cell(x + reach, this.width); column++) {
          found.push(row * this.columns + column);
        }
      }
    }
    return found;
  }

  /**
   * @param {Spot} from
   * @param {Spot} to
   * @param {number} reach
   */
  take(from, to, reach) {
    for (const cell of this.cellsAlong(from, to, reach)) this.cells[cell] = 1;
  }

  /**
   * @param {Spot} from
   * @param {Spot} to
   * @param {number} reach
   */
  isFree(from, to, reach) {
    const isInside = [from, to].every(({ x, y }) => {
      return x > reach && y > reach && x < this.width - reach && y < this.height - reach;
    });
    return isInside && !this.cellsAlong(from, to, reach).some((cell) => this.cells[cell]);
  }

  /**
   * @param {Spot} from
   * @param {Spot} to
   */
  visiblePart(from, to) {
    let [enters, leaves] = [0, 1];
    for (const [start, step, limit] of [[from.x, to.x - from.x, this.width], [from.y, to.y - from.y, this.height]]) {
      if (step === 0 && (start < 0 || start > limit)) return undefined;
      if (step === 0) continue;
      const ends = [-start / step, (limit - start) / step];
      [enters, leaves] = [Math.max(enters, Math.min(...ends)), Math.min(leaves, Math.max(...ends))];
    }
    return enters <= leaves ? [between(from, to, enters), between(from, to, leaves)] : undefined;
  }
}

/**
 * @param {Spot} from
 * @param {Spot} to
 * @param {number} part
 */
const between = (from, to, part) => ({ x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part });

/**
 * @param {Painter} painter
 * @param {Box} frame
 * @param {import("./street-tiles.js").StreetTile[]} tiles
 * @param {import("./drawing.js").Drawing} [drawing]
 */
export function paintStreetLabels(painter, frame, tiles, drawing) {
  if (tiles.length === 0) return;
  const { context, size } = painter;
  const zoom = Math.log2(size / 256);
  const onScreen = (/** @type {Spot} */ { x, y }) => ({ x: (x - frame.left) * size, y: (y - frame.top) * size });
  const room = new Room(painter);
  for (const line of drawing?.courses ?? []) {
    let last = onScreen(line[0]);
    for (const spot of line.map(onScreen)) {
      if (Math.abs(spot.x - last.x) + Math.abs(spot.y - last.y) < CELL_PIXELS) continue;
      room.take(last, spot, ROUTE_MARGIN);
      last = spot;
    }
    room.take(last, last, ROUTE_MARGIN);
  }
  for (const { left, top, right, bottom } of coveredBoxes()) {
    const reach = Math.min(right - left, bottom - top) / 2;
    room.take({ x: left + reach, y: top + reach }, { x: right - reach, y: bottom - reach }, reach);
  }
  /** @type {(Spot & {name: string})[]} */
  const written = (drawing?.pinned ?? []).map((pin) => ({ name: pin.name, ...onScreen(pin) }));
  for (const { name, left: x, top, room: box } of placedLabels(drawing?.labels ?? [], frame, size)) {
    room.take({ x: box.left + 16, y: top - 14 }, { x: box.right - 16, y: top - 14 }, 18);
    written.push({ name, x, y: top });
  }

  context.save();
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.lineWidth = 3;
  context.strokeStyle = painter.colour("street-halo");
  for (const [kind, style] of Object.entries(STYLES)) {
    if (zoom < style.from || zoom > (style.until ?? Infinity)) continue;
    context.font = `${style.font} ${painter.style.fontFamily}`;
    context.fillStyle = painter.colour(style.colour);
    // The rank of a point is the level of tiles from which it has room.
    const highestRank = style.wraps && kind !== "shop" ? zoom - 0.5 : Infinity;
    const labels = tiles.flatMap((tile) => {
      const spot = (/** @type {number[]} */ [x, y]) => {
        return onScreen({ x: (tile.x + x / TILE_UNITS) / 2 ** tile.z, y: (tile.y + y / TILE_UNITS) / 2 ** tile.z });
      };
      const due = tile.labels.filter((label) => label.kind === kind && label.rank <= highestRank);
      return due.map(({ name, rank, at }) => {
        return { name, rank, ends: room.visiblePart(spot(at), spot(at.slice(-2))), isAlong: at.length > 2 };
      });
    });
    for (const { name, ends, isAlong } of labels.sort((a, b) => a.rank - b.rank)) {
      if (!ends) continue;
      const middle = between(ends[0], ends[1], 0.5);
      const namesakes = written.filter((other) => other.name === name);
      if (namesakes.some(({ x, y }) => Math.hypot(x - middle.x, y - middle.y) < NAMESAKE_PIXELS)) continue;
      if (isAlong ? writeAlong(name, ends, style, room, context) : writeAt(name, middle, style, room, context)) {
        written.push({ name, ...middle });
      }
    }
  }
  context.restore();
}

/**
 * @param {string} name
 * @param {Spot[]} ends Of a straight stretch.
 * @param {Style} style
 * @param {Room} room
 * @param {CanvasRenderingContext2D} context
 */
function writeAlong(name, ends, { margin }, room, context) {
  const [from, to] = [...ends].sort((a, b) => a.x - b.x);
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  // No letter is narrower, which spares measuring most names.
  if (length < name.length * 4) return false;
  const half = (context.measureText(name).width / 2 + 4) / length;
  const stretchAt = (/** @type {number} */ part) => [between(from, to, part - half), between(from, to, part + half)];
  const part = [0.5, 0.25, 0.75].find((middle) => {
    const [start, end] = stretchAt(middle);
    return Math.min(middle, 1 - middle) >= half && room.isFree(start, end, LINE_HEIGHT / 2);
  });
  if (part === undefined) return false;
  const [start, end] = stretchAt(part);
  room.take(start, end, margin);
  write([name], between(start, end, 0.5), Math.atan2(to.y - from.y, to.x - from.x), context);
  return true;
}

/**
 * @param {string} name
 * @param {Spot} spot
 * @param {Style} style
 * @param {Room} room
 * @param {CanvasRenderingContext2D} context
 */
function writeAt(name, spot, { margin, wraps }, room, context) {
  if (!room.isFree(spot, spot, LINE_HEIGHT / 2)) return false;
  const lines = wraps ? wrapped(name) : [name];
  const half = Math.max(...lines.map((line) => context.measureText(line).width)) / 2;
  const reach = (lines.length * LINE_HEIGHT) / 2;
  const [start, end] = [-1, 1].map((side) => ({ x: spot.x + side * Math.max(0, half - reach / 2), y: spot.y }));
  if (!room.isFree(start, end, reach)) return false;
  room.take(start, end, reach + margin);
  write(lines, spot, 0, context);
  return true;
}

/** @param {string} name */
function wrapped(name) {
  /** @type {string[]} */
  const lines = [];
  for (const word of name.split(" ")) {
    const joined = `${lines[lines.length - 1]} ${word}`;
    if (lines.length > 0 && joined.length <= LETTERS_IN_A_LINE) lines[lines.length - 1] = joined;
    else lines.push(word);
  }
  return lines;
}

/**
 * @param {string[]} lines
 * @param {Spot} middle
 * @param {number} angle
 * @param {CanvasRenderingContext2D} context
 */
function write(lines, { x, y }, angle, context) {
  context.save();
  context.translate(x, y);
  context.rotate(angle);
  lines.forEach((line, index) => {
    const drop = (index - (lines.length - 1) / 2) * LINE_HEIGHT;
    context.strokeText(line, 0, drop);
    context.fillText(line, 0, drop);
  });
  context.restore();
}
