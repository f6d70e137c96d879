// Paints the ground, cells and names on a canvas.

import { HEAT_STEPS } from "./cells.js";
import { overlap, placedLabels } from "./labels.js";

/** @typedef {import("./data.js").Box} Box */

/**
 * @typedef {object} Viewport
 * @property {number} x The centre.
 * @property {number} y
 * @property {number} size The width of the whole world, in CSS pixels like the next two.
 * @property {number} width
 * @property {number} height
 */

/** One picture. Making it clears the canvas. Colours are named after the properties in colours.css. */
export class Painter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Viewport} viewport
   */
  constructor(canvas, { x, y, size, width, height }) {
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    this.size = size;
    this.width = width;
    this.height = height;
    this.style = getComputedStyle(canvas);
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.context.lineJoin = "round";

    const [left, right] = [x - width / 2 / size, x + width / 2 / size];
    const [top, bottom] = [y - height / 2 / size, y + height / 2 / size];
    /** @type {Box[]} The world repeats to the east and west, and cells on the antimeridian stick out of it. */
    this.frames = [];
    for (let turn = Math.floor(left - 0.02); turn < right + 0.02; turn++) {
      this.frames.push({ left: left - turn, right: right - turn, top, bottom });
    }
  }

  /** @param {string} name */
  colour(name) {
    return this.style.getPropertyValue(`--${name}`);
  }

  /**
   * @param {import("./data.js").Line[]} lines
   * @param {Box} frame
   */
  trace(lines, frame, isClosed = false) {
    const { context, size } = this;
    context.beginPath();
    for (const line of lines) {
      if (!overlap(line, frame)) continue;
      const { points } = line;
      context.moveTo((points[0] - frame.left) * size, (points[1] - frame.top) * size);
      // Going back to the start is far quicker than closePath, in a path with thousands of parts.
      for (let step = 2; step < points.length + (isClosed ? 2 : 0); step += 2) {
        const index = step % points.length;
        context.lineTo((points[index] - frame.left) * size, (points[index + 1] - frame.top) * size);
      }
    }
  }

  /**
   * @param {string} colour
   * @param {CanvasFillRule} [rule]
   */
  fill(colour, rule = "nonzero") {
    this.context.fillStyle = this.colour(colour);
    this.context.fill(rule);
  }

  /**
   * @param {string} colour
   * @param {number} width
   */
  stroke(colour, width) {
    this.context.strokeStyle = this.colour(colour);
    this.context.lineWidth = width;
    this.context.stroke();
  }

  /**
   * @param {import("./data.js").Outlines} outlines
   * @param {Box} frame
   */
  paintOutlines({ land, coasts, borders, regionBorders }, frame) {
    this.trace(land, frame);
    this.fill("land", "evenodd");
    this.trace(regionBorders, frame);
    this.stroke("region-border", 0.7);
    this.trace(coasts, frame);
    this.stroke("coast", 0.7);
    this.trace(borders, frame);
    this.stroke("border", 1);
  }

  /**
   * @param {(Box & import("./data.js").Outlines)[]} tiles Each covers what was painted before it.
   * @param {import("./data.js").Outlines} [world] Lies under the tiles.
   */
  paintGround(tiles, world) {
    const { context } = this;
    context.fillStyle = this.colour("sea");
    context.fillRect(0, 0, this.width, this.height);
    for (const frame of this.frames) {
      if (world) this.paintOutlines(world, frame);
      for (const tile of tiles) {
        if (overlap(tile, frame)) this.paintTile(tile, frame);
      }
    }
    // On a tall screen, Antarctica goes on below the edge of the projection.
    context.fillStyle = this.colour("land");
    context.fillRect(0, (0.998 - this.frames[0].top) * this.size, this.width, this.height);
  }

  /**
   * A tile's margin is cut off at whole pixels, so that tiles meet without a seam.
   * @param {Box & import("./data.js").Outlines} tile
   * @param {Box} frame
   */
  paintTile(tile, frame) {
    const { context } = this;
    /** @param {number} offset */
    const pixel = (offset) => Math.round(offset * this.size * devicePixelRatio) / devicePixelRatio;
    const [left, top] = [pixel(tile.left - frame.left), pixel(tile.top - frame.top)];
    context.save();
    context.beginPath();
    context.rect(left, top, pixel(tile.right - frame.left) - left, pixel(tile.bottom - frame.top) - top);
    context.clip();
    this.fill("sea");
    this.paintOutlines(tile, frame);
    context.restore();
  }

  /**
   * @param {import("./cells.js").ShownCell[]} cells
   * @param {import("./cells.js").ShownCell} [highlighted]
   */
  paintCells(cells, highlighted) {
    const widthPixels = cells.length && (cells[0].right - cells[0].left) * this.size;
    const isTiny = widthPixels < 6;
    for (const frame of this.frames) {
      const visible = cells.filter((cell) => overlap(cell, frame));
      HEAT_STEPS.forEach((fewest, heat) => {
        const tooMany = HEAT_STEPS[heat + 1] ?? Infinity;
        this.trace(visible.filter(({ days }) => days >= fewest && days < tooMany), frame, true);
        this.fill(`heat-${heat}`);
        // Tiny cells are thickened, and larger ones set apart.
        this.stroke(isTiny ? `heat-${heat}` : "land", isTiny ? 2 : Math.min(1, widthPixels / 20));
      });
      this.trace(highlighted ? [highlighted] : [], frame, true);
      this.stroke("ink", 2);
    }
  }

  /**
   * @param {import("./labels.js").Label[]} labels
   * @param {object} options
   * @param {string} [options.colour]
   * @param {number} [options.weight]
   * @param {number} [options.rise] The pixels from a position up to its name.
   * @param {import("./labels.js").Label[]} [options.avoiding] Labels that are painted elsewhere, and keep their room.
   * @param {Box[]} [options.covered] The pixels that something else hides.
   */
  paintLabels(labels, { colour = "ink", weight = 600, rise = 12, avoiding = [], covered = [] } = {}) {
    const { context } = this;
    context.font = `${weight} 12px ${this.style.fontFamily}`;
    context.textAlign = "center";
    context.lineWidth = 4;
    context.lineJoin = "round";
    context.strokeStyle = this.colour("land");
    context.fillStyle = this.colour(colour);
    for (const frame of this.frames) {
      const taken = placedLabels(avoiding, frame, this.size);
      for (const { name, left, top, room, isMinor } of placedLabels(labels, frame, this.size)) {
        if (taken.some((other) => overlap(other.room, room))) continue;
        const reach = context.measureText(name).width / 2 + 3;
        const line = { top: top - rise - 12, bottom: top - rise + 3 };
        const obstacles = covered.filter((box) => overlap(box, { ...line, left: left - reach, right: left + reach }));
        const end = Math.min(this.width, ...obstacles.filter((box) => box.left > left).map((box) => box.left));
        const middle = Math.max(reach, Math.min(end - reach, left));
        // A name moves aside to be read whole. A minor one has no mark that would still tell where it belongs.
        if (isMinor && (middle !== left || obstacles.length > 0 || line.top < 0 || line.bottom > this.height)) continue;
        context.strokeText(name, middle, top - rise);
        context.fillText(name, middle, top - rise);
      }
    }
  }
}
