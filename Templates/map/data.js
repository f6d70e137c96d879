// Decodes what MapPage.swift wrote. Coordinates are Web Mercator, from 0 to 1 across the world.

const DIGITS = [];
[..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"].forEach((letter, digit) => {
  DIGITS[letter.charCodeAt(0)] = digit;
});

/** Reads the format of NumberStream.swift. */
class Reader {
  constructor(text) {
    this.text = text;
    this.offset = 0;
    this.startGrid();
  }

  startGrid() {
    this.step = 2 ** -this.number();
    this.x = this.y = 0;
  }

  number() {
    let coded = 0;
    for (let weight = 1; ; weight *= 32) {
      const digit = DIGITS[this.text.charCodeAt(this.offset++)];
      coded += (digit & 31) * weight;
      if (!(digit & 32)) return coded % 2 ? -(coded + 1) / 2 : coded / 2;
    }
  }

  list(readItem) {
    return Array.from({ length: this.number() }, readItem);
  }

  /** Vertices as x, y, x, y and so on, with their bounds. */
  line() {
    const line = { points: new Array(2 * this.number()), left: Infinity, top: 1, right: -Infinity, bottom: 0 };
    for (let index = 0; index < line.points.length; index += 2) {
      const x = (line.points[index] = (this.x += this.number()) * this.step);
      const y = (line.points[index + 1] = (this.y += this.number()) * this.step);
      line.left = Math.min(line.left, x);
      line.right = Math.max(line.right, x);
      line.top = Math.min(line.top, y);
      line.bottom = Math.max(line.bottom, y);
    }
    return line;
  }

  outlines() {
    const lines = () => this.list(() => this.line());
    return { land: lines(), coasts: lines(), borders: lines() };
  }

  /** A line, its place, and for each year its number of days with the first and the last. */
  cell() {
    const cell = this.line();
    cell.place = this.number();
    cell.years = [];
    for (let days = this.number(); days > 0; days = this.number()) {
      const first = this.number();
      cell.years.push({ year: dateOf(first).getUTCFullYear(), days, first, last: first + this.number() });
    }
    return cell;
  }
}

function dateOf(daysSince1970) {
  return new Date(daysSince1970 * 86400e3);
}

function readData(json) {
  const { levels, outlines, facts } = JSON.parse(json);
  const reader = new Reader(outlines);
  const world = reader.outlines();
  reader.startGrid();
  const tiles = reader.list(() => ({ ...reader.line(), ...reader.outlines() }));
  const places = facts.places.map(([town, region, country], n) => ({ town, region, country, hours: facts.hours[n] }));
  return { ...facts, places, world, tiles, levels: levels.map(readLevel) };
}

function readLevel(text) {
  const reader = new Reader(text);
  return { resolution: reader.number(), cells: reader.list(() => reader.cell()) };
}

/** The cells of one year, or of all when it is null. Sets each cell's `days`, `first` and `last`. */
function select(data, year) {
  const levels = data.levels.map(({ resolution, cells }) => ({
    resolution,
    cells: cells.filter((cell) => {
      const years = year === null ? cell.years : cell.years.filter((entry) => entry.year === year);
      cell.days = years.reduce((sum, entry) => sum + entry.days, 0);
      cell.first = years[0]?.first;
      cell.last = years.at(-1)?.last;
      return cell.days > 0;
    }),
  }));
  return { levels, labels: townLabels(levels[0].cells, data.places) };
}

/** Each town in the middle of its cells, those of the longest stays first. */
function townLabels(cells, places) {
  const towns = new Map();
  for (const cell of cells) {
    const { town: name, hours } = places[cell.place];
    if (!name) continue;
    if (!towns.has(cell.place)) towns.set(cell.place, { name, hours, x: 0, y: 0, cells: 0, days: 0 });
    const town = towns.get(cell.place);
    town.cells += 1;
    town.days = Math.max(town.days, cell.days);
    town.x += ((cell.left + cell.right) / 2 - town.x) / town.cells;
    town.y += ((cell.top + cell.bottom) / 2 - town.y) / town.cells;
  }
  return [...towns.values()].sort((a, b) => b.hours - a.hours || b.days - a.days || b.cells - a.cells);
}

function holds({ points }, x, y) {
  let inside = false;
  for (let a = 0, b = points.length - 2; a < points.length; b = a, a += 2) {
    if (points[a + 1] > y === points[b + 1] > y) continue;
    const share = (y - points[a + 1]) / (points[b + 1] - points[a + 1]);
    if (points[a] + share * (points[b] - points[a]) > x) inside = !inside;
  }
  return inside;
}

