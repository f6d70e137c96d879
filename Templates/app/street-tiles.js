// The tiles that `wend streets` has fetched, as the page holds them.

import * as api from "./api.js";
import { reportingFailure } from "./notices.js";

/**
 * @typedef {object} Square A part of the world, which is 2^z of them wide.
 * @property {number} z
 * @property {number} x
 * @property {number} y
 */
/** @typedef {Square & {paths: Map<string, Path2D>, labels: api.StreetLabel[]}} StreetTile */

/** The side of a tile, in the numbers of its paths and labels. */
export const TILE_UNITS = 4096;
/** Below this level the atlas is as good, and covers the whole world alike. */
export const FIRST_LEVEL = 8;
const DEEPEST_LEVEL = 15;
/** By how many levels a coarser tile may stand in for one that has not been fetched. */
const FARTHEST_STAND_IN = 4;
const MOST_TILES_KEPT = 120;

/** @type {Map<string, StreetTile | "absent" | "loading">} The one that was used last is the last. */
const tiles = new Map();
/** @type {string | undefined} */
let version;

/**
 * A tile never changes, but one that was absent may have come.
 * @param {string | undefined} current Of the streets file.
 * @returns {boolean} Whether it is another than before.
 */
export function followVersion(current) {
  if (current === version) return false;
  version = current;
  for (const [key, tile] of tiles) {
    if (!current || typeof tile === "string") tiles.delete(key);
  }
  return true;
}

/**
 * The finest tile that holds a square, as far as it has been loaded. It asks for what is missing.
 * @param {Square} square
 * @param {() => void} onLoad
 * @returns {{tile?: StreetTile, isSettled: boolean}}
 */
export function tileFor({ z, x, y }, onLoad) {
  const finest = Math.min(z, DEEPEST_LEVEL);
  let isSettled = true;
  for (let level = finest; version && level >= Math.max(FIRST_LEVEL - 1, finest - FARTHEST_STAND_IN); level--) {
    const square = { z: level, x: x >> (z - level), y: y >> (z - level) };
    if (isSettled && !tiles.has(keyOf(square))) load(square).then(onLoad);
    const tile = tiles.get(keyOf(square));
    if (tile === "loading") isSettled = false;
    if (typeof tile !== "object") continue;
    tiles.delete(keyOf(square));
    tiles.set(keyOf(square), tile);
    return { tile, isSettled };
  }
  return { isSettled };
}

/** @param {Square} square */
export const keyOf = ({ z, x, y }) => `${z}/${x}/${y}`;

/** @param {Square} square */
async function load(square) {
  const asked = version;
  if (tiles.size >= MOST_TILES_KEPT) tiles.delete([...tiles.keys()][0]);
  tiles.set(keyOf(square), "loading");
  const { shapes, labels = [] } = await api.streetTile(square.z, square.x, square.y).catch(reportOnce);
  if (asked !== version) return;
  const paths = new Map(Object.entries(shapes ?? {}).map(([ink, data]) => [ink, new Path2D(data)]));
  tiles.set(keyOf(square), shapes ? { ...square, paths, labels } : "absent");
}

let lastFailure = "";

/**
 * A damaged file fails alike for every tile.
 * @param {Error} error
 * @returns {api.StreetTile}
 */
function reportOnce(error) {
  if (error.message !== lastFailure) reportingFailure(() => Promise.reject(error));
  lastFailure = error.message;
  return {};
}
