// Which towns are named on a map, and where.

/** @typedef {{name: string, x: number, y: number, isMinor: boolean}} Label A minor one needs more room around it. */
/** @typedef {Label & {hours: number, days: number, cells: number}} VisitedTown */

/** The world's width in pixels from which towns that were only passed are named too. */
const CLOSE_SIZE = 60000;

/**
 * @param {import("./data.js").Box} a
 * @param {import("./data.js").Box} b
 */
export function overlap(a, b) {
  return a.left <= b.right && a.right >= b.left && a.top <= b.bottom && a.bottom >= b.top;
}

/**
 * Each town in the middle of its cells, those of the longest stays first.
 * @param {import("./cells.js").ShownCell[]} cells
 * @param {import("./data.js").Locality[]} localities
 */
export function visitedTowns(cells, localities) {
  /** @type {Map<number, VisitedTown>} */
  const towns = new Map();
  for (const cell of cells) {
    const { town: name, hours } = localities[cell.place];
    if (!name) continue;
    const town = towns.get(cell.place) ?? { name, hours, isMinor: hours === 0, x: 0, y: 0, cells: 0, days: 0 };
    towns.set(cell.place, town);
    town.cells += 1;
    town.days = Math.max(town.days, cell.days);
    town.x += ((cell.left + cell.right) / 2 - town.x) / town.cells;
    town.y += ((cell.top + cell.bottom) / 2 - town.y) / town.cells;
  }
  return [...towns.values()].sort((a, b) => b.hours - a.hours || b.days - a.days || b.cells - a.cells);
}

/**
 * The labels that have room, with their pixels.
 * @param {Label[]} labels The most important first.
 * @param {import("./data.js").Box} frame
 * @param {number} size The width of the whole world in pixels.
 */
export function placedLabels(labels, frame, size) {
  /** @type {{name: string, left: number, top: number, isMinor: boolean, room: import("./data.js").Box}[]} */
  const placed = [];
  const claimed = new Set();
  const square = (/** @type {number} */ x, /** @type {number} */ y) => `${Math.floor(x / 24)},${Math.floor(y / 24)}`;
  for (const { name, x, y, isMinor } of labels) {
    if (isMinor && !labels[0].isMinor && size < CLOSE_SIZE) break;
    if (x < frame.left || x > frame.right || y < frame.top || y > frame.bottom) continue;
    // A town blocks the squares around it even when its own name has no room, so that no suburb is named instead.
    if (claimed.has(square(x * size, y * size))) continue;
    for (const east of [-12, 12]) {
      for (const south of [-12, 12]) claimed.add(square(x * size + east, y * size + south));
    }
    const margin = isMinor ? 48 : 16;
    const [left, top, reach] = [(x - frame.left) * size, (y - frame.top) * size, name.length * 3.5 + margin];
    const room = { left: left - reach, right: left + reach, top: top - margin, bottom: top + margin };
    if (!placed.some((other) => overlap(other.room, room))) placed.push({ name, left, top, isMinor, room });
  }
  return placed;
}
