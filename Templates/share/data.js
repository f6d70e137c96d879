// What SharedPage.swift wrote. For the app's map modules, this file also stands in for api.js and street-offer.js.

import { byId } from "../app/dom.js";

/** @typedef {import("../app/api.js").AtlasTile} AtlasTile */

/**
 * A stay, a move, or a gap between two positions.
 * @typedef {object} Stage
 * @property {"stay" | "move" | "gap"} kind
 * @property {string} title
 * @property {boolean} named
 * @property {string} [mode]
 * @property {string} [town]
 * @property {string} [whereabouts]
 * @property {number} [distance]
 * @property {boolean} [partial]
 * @property {number} [hours] Of a stay.
 * @property {number} [seconds] Of a way that ends in another time zone.
 * @property {import("../app/api.js").LatLon[]} path A stay has one position.
 */

/**
 * @typedef {object} Trip
 * @property {string} title
 * @property {"metric" | "imperial"} units
 * @property {Stage[]} stages In time order.
 * @property {{date: string, rows: {stage: number, time: string}[]}[]} days
 * @property {{stage: number, date: string, jpeg: string}[]} photos In time order, each in Base64.
 * @property {{atlas: Record<string, AtlasTile>, streets: Record<string, import("../app/api.js").StreetTile>}} tiles
 */

/** @type {Trip} */
export const trip = JSON.parse(byId("data").textContent ?? "");

/**
 * Where the page lacks a tile, the one above it serves.
 * @param {number} z
 * @param {number} x
 * @param {number} y
 * @returns {Promise<AtlasTile>}
 */
export async function atlasTile(z, x, y) {
  return trip.tiles.atlas[`${z}/${x}/${y}`] ?? atlasTile(z - 1, x >> 1, y >> 1);
}

/**
 * @param {number} z
 * @param {number} x
 * @param {number} y
 */
export const streetTile = async (z, x, y) => trip.tiles.streets[`${z}/${x}/${y}`] ?? {};

/** @param {string} id The photo's index. */
export async function picture(id) {
  const text = atob(trip.photos[Number(id)].jpeg);
  return new Blob([new Uint8Array(text.length).map((_, index) => text.charCodeAt(index))], { type: "image/jpeg" });
}

/** A shared page can fetch no streets, so it offers none. */
export const offerStreets = () => undefined;
