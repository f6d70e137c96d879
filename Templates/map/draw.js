// Paints the canvas.

/** The fewest days of each colour. */
const HEAT_STEPS = [1, 2, 4, 10, 30, 100];
/** The world's width in pixels from which the finer outlines are used. */
const DETAIL_SIZE = 6000;
/** The width from which towns that were only passed are named too. */
const CLOSE_SIZE = 60000;

/** The finest level whose cells are large enough to be seen as such. */
function levelFor(view, levels) {
  const sidePixels = (level) => 1281e3 / 7 ** (level.resolution / 2) / view.metresPerPixel;
  return levels.find((level) => sidePixels(level) >= 3.5) ?? levels.at(-1);
}

class Painter {
  constructor(view) {
    this.view = view;
    this.context = view.element.getContext("2d", { alpha: false });
  }

  paint(data, level, labels, highlighted) {
    const { view, context } = this;
    const { width, height } = view;
    const style = getComputedStyle(view.element);
    this.colour = (name) => style.getPropertyValue(`--${name}`);
    this.font = style.fontFamily;
    view.element.width = Math.round(width * devicePixelRatio);
    view.element.height = Math.round(height * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    context.lineJoin = "round";
    context.fillStyle = this.colour("sea");
    context.fillRect(0, 0, width, height);

    // The world repeats to the east and west, and cells on the antimeridian stick out of it.
    const [[left, top], [right, bottom]] = [view.worldAt(0, 0), view.worldAt(width, height)];
    const frames = [];
    for (let turn = Math.floor(left - 0.02); turn < right + 0.02; turn++) {
      frames.push({ left: left - turn, right: right - turn, top, bottom });
    }
    for (const frame of frames) this.paintGround(data, frame);
    for (const frame of frames) this.paintCells(level.cells, highlighted, frame);
    this.paintLabels(labels, frames);
  }

  trace(lines, frame, isClosed) {
    const { context } = this;
    const { size } = this.view;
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

  fill(colour, rule) {
    this.context.fillStyle = this.colour(colour);
    this.context.fill(rule);
  }

  stroke(colour, width) {
    this.context.strokeStyle = this.colour(colour);
    this.context.lineWidth = width;
    this.context.stroke();
  }

  paintOutlines({ land, coasts, borders }, frame) {
    this.trace(land, frame);
    this.fill("land", "evenodd");
    this.trace(coasts, frame);
    this.stroke("coast", 0.7);
    this.trace(borders, frame);
    this.stroke("border", 0.9);
  }

  paintGround({ world, tiles }, frame) {
    const { context } = this;
    this.paintOutlines(world, frame);
    // On a tall screen, Antarctica goes on below the edge of the projection.
    context.fillStyle = this.colour("land");
    context.fillRect(0, (0.998 - frame.top) * this.view.size, this.view.width, this.view.height);
    if (this.view.size < DETAIL_SIZE) return;
    const pixel = (offset) => Math.round(offset * this.view.size * devicePixelRatio) / devicePixelRatio;
    for (const tile of tiles.filter((tile) => overlap(tile, frame))) {
      const [left, top] = [pixel(tile.left - frame.left), pixel(tile.top - frame.top)];
      context.save();
      context.beginPath();
      context.rect(left, top, pixel(tile.right - frame.left) - left, pixel(tile.bottom - frame.top) - top);
      context.clip();
      this.fill("sea");
      this.paintOutlines(tile, frame);
      context.restore();
    }
  }

  paintCells(cells, highlighted, frame) {
    const groups = HEAT_STEPS.map(() => []);
    for (const cell of cells) {
      if (overlap(cell, frame)) groups[HEAT_STEPS.findLastIndex((days) => cell.days >= days)].push(cell);
    }
    const widthPixels = cells.length && (cells[0].right - cells[0].left) * this.view.size;
    groups.forEach((group, heat) => {
      this.trace(group, frame, true);
      this.fill(`heat-${heat}`);
      // Tiny cells are thickened, and larger ones set apart.
      this.stroke(widthPixels < 6 ? `heat-${heat}` : "land", widthPixels < 6 ? 2 : Math.min(1, widthPixels / 20));
    });
    if (!highlighted) return;
    this.trace([highlighted], frame, true);
    this.stroke("ink", 2);
  }

  paintLabels(labels, frames) {
    const { context, view } = this;
    context.font = `600 12px ${this.font}`;
    context.textAlign = "center";
    context.lineWidth = 3;
    context.strokeStyle = this.colour("land");
    context.fillStyle = this.colour("ink");
    for (const frame of frames) {
      for (const { name, left, top } of placedLabels(labels, frame, view.size)) {
        context.strokeText(name, left, top - 12);
        context.fillText(name, left, top - 12);
      }
    }
  }
}

/** The labels that have room, with their pixels. */
function placedLabels(labels, frame, size) {
  const placed = [];
  const claimed = new Set();
  const square = (x, y) => `${Math.floor(x / 24)},${Math.floor(y / 24)}`;
  for (const { name, x, y, hours } of labels) {
    if (hours === 0 && labels[0].hours > 0 && size < CLOSE_SIZE) break;
    if (x < frame.left || x > frame.right || y < frame.top || y > frame.bottom) continue;
    // A town claims its surroundings even when its name has no room, so that no suburb stands in for it.
    if (claimed.has(square(x * size, y * size))) continue;
    for (const east of [-12, 12]) {
      for (const south of [-12, 12]) claimed.add(square(x * size + east, y * size + south));
    }
    const margin = hours > 0 ? 16 : 48;
    const [left, top, reach] = [(x - frame.left) * size, (y - frame.top) * size, name.length * 3.5 + margin];
    const room = { left: left - reach, right: left + reach, top: top - margin, bottom: top + margin };
    if (!placed.some((other) => overlap(other.room, room))) placed.push({ name, left, top, room });
  }
  return placed;
}

function overlap(a, b) {
  return a.left <= b.right && a.right >= b.left && a.top <= b.bottom && a.bottom >= b.top;
}

