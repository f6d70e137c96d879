// Keeps the tiles of a layer, and lets coarser ones stand in for those that are on their way.

/** @template Tile */
export class TileStore {
  /**
   * @param {(z: number, x: number, y: number) => Promise<Tile>} ask
   * @param {() => void} onLoad
   * @param {number} mostKept
   */
  constructor(ask, onLoad, mostKept) {
    this.ask = ask;
    this.onLoad = onLoad;
    this.mostKept = mostKept;
    /** @type {Map<string, Tile | undefined>} Nothing while a tile is on its way. */
    this.tiles = new Map();
  }

  /**
   * Asks for the tiles of a frame that are missing, and gives each place that has a tile or a stand-in.
   * @param {import("../map/data.js").Box} frame
   * @param {number} z
   */
  covering({ left, top, right, bottom }, z) {
    const side = 2 ** z;
    const found = [];
    for (let x = Math.max(0, Math.floor(left * side)); x < Math.min(1, right) * side; x++) {
      for (let y = Math.max(0, Math.floor(top * side)); y < Math.min(1, bottom) * side; y++) {
        if (!this.tiles.has(`${z}/${x}/${y}`)) this.load(z, x, y);
        const tile = this.nearestLoaded(z, x, y);
        if (tile) found.push({ x, y, tile });
      }
    }
    return found;
  }

  /**
   * @param {number} z
   * @param {number} x
   * @param {number} y
   * @returns {Tile | undefined}
   */
  nearestLoaded(z, x, y) {
    return z < 0 ? undefined : this.tiles.get(`${z}/${x}/${y}`) ?? this.nearestLoaded(z - 1, x >> 1, y >> 1);
  }

  /**
   * @param {number} z
   * @param {number} x
   * @param {number} y
   */
  async load(z, x, y) {
    const { tiles } = this;
    const key = `${z}/${x}/${y}`;
    if (tiles.size >= this.mostKept) tiles.delete([...tiles.keys()][0]);
    tiles.set(key, undefined);
    // The status bar tells when the server is gone, and the next move of the map asks again.
    const tile = await this.ask(z, x, y).catch(() => undefined);
    if (!tile) {
      tiles.delete(key);
      return;
    }
    tiles.set(key, tile);
    this.onLoad();
  }
}
