// Photos under a day's entries, on a trip's page and on the map.

import * as api from "./api.js";
import { el } from "./dom.js";
import { counted, joined, number } from "./format.js";
import { positionOf } from "./geometry.js";
import { map } from "./map.js";
import { modeClass } from "./modes.js";
import { reportingFailure } from "./notices.js";
import { group } from "./parts.js";
import { showPhotos, thumbnail } from "./photo-viewer.js";

/** @typedef {import("./api.js").Photo} Photo */
/** @typedef {import("./drawing.js").Drawing} Drawing */

const MOST_UNDER_ENTRY = 5;
const MOST_OF_TRIP = 12;
/** In pixels. Photos that lie closer together on the map share a pin. */
const PIN_DISTANCE = 56;
const PIN_SIZE = 36;

/**
 * The photos come after the day, which must not wait for them.
 * @param {import("./day-rail.js").DayRail} rail
 */
export function addPhotosOfDay({ day, entries, drawing }) {
  reportingFailure(async () => {
    const { photos } = await api.photos(day.date, day.date);
    const holders = entries.filter(({ row }) => row.kind !== "clock" && row.kind !== "gap").reverse();
    // At a boundary, a photo belongs to the entry that begins there.
    const holderOf = photos.map(({ time }) => holders.find(({ row }) => row.start <= time && time <= row.end));
    for (const entry of holders) {
      const own = photos.filter((_, index) => holderOf[index] === entry);
      if (own.length === 0) continue;
      // Under a stay, the line that passes the photos is that of the move which follows.
      const way = entry.row.kind === "stay" ? entries[entries.indexOf(entry) + 1] ?? entry : entry;
      entry.summary.after(photosUnderEntry(own, photos, way.row.mode));
    }
    addPins(photos, drawing);
  });
}

/**
 * @param {Photo[]} own
 * @param {Photo[]} all Those that the viewer turns through.
 * @param {string} [mode] Of the line that passes beside them.
 */
export function photosUnderEntry(own, all, mode) {
  const shown = own.slice(0, MOST_UNDER_ENTRY);
  return el("div", { class: `entry-photos ${modeClass(mode)}` }, tiles(shown, own.length - shown.length, all));
}

/**
 * A choice from the whole trip. The viewer leads to the others.
 * @param {string} first
 * @param {string} last
 * @param {Drawing} drawing
 */
export function photosOfTrip(first, last, drawing) {
  const slot = el("div");
  reportingFailure(async () => {
    const { photos } = await api.photos(first, last);
    const count = Math.min(photos.length, MOST_OF_TRIP);
    const shown = Array.from({ length: count }, (_, index) => photos[Math.floor(index * photos.length / count)]);
    slot.append(group(counted(photos.length, "photo"), shown, () => {
      return el("div", { class: "trip-photos" }, tiles(shown, photos.length - count, photos));
    }) || "");
    addPins(photos, drawing);
  });
  return slot;
}

/**
 * @param {Photo[]} shown
 * @param {number} moreCount How many further ones the last tile tells of.
 * @param {Photo[]} all Those that the viewer turns through.
 */
function tiles(shown, moreCount, all) {
  return shown.map((photo, index) => {
    const more = moreCount > 0 && index === shown.length - 1 && el("span", { class: "rest" }, `+${number(moreCount)}`);
    return tile(photo, all, more);
  });
}

/**
 * @param {Photo} photo
 * @param {Photo[]} all
 * @param {import("./dom.js").Child} badge
 */
function tile(photo, all, badge) {
  const label = joined(photo.name, photo.clock);
  const onclick = () => showPhotos(all, all.indexOf(photo));
  return el("button", { type: "button", class: "photo", "aria-label": label, title: label, onclick },
    thumbnail(photo), badge);
}

/**
 * @param {Photo[]} photos
 * @param {Drawing} drawing
 */
export function addPins(photos, drawing) {
  if (photos.length === 0) return;
  const pins = L.layerGroup();
  function draw() {
    pins.clearLayers();
    for (const { position, members } of clusters(photos, drawing)) {
      const count = members.length > 1 && el("span", { class: "count" }, number(members.length));
      const html = tile(members[0], members, count);
      L.DomEvent.disableClickPropagation(html);
      // The pin hangs below its spot, since the spot's name stands above it.
      const icon = L.divIcon({
        html, className: "photo-pin", iconSize: [PIN_SIZE, PIN_SIZE], iconAnchor: [PIN_SIZE / 2, -13],
      });
      L.marker(position, { icon, keyboard: false }).addTo(pins);
    }
  }
  pins.on("add", () => {
    draw();
    map.on("zoomend", draw);
  });
  pins.on("remove", () => map.off("zoomend", draw));
  pins.addTo(drawing.layers);
}

/**
 * @param {Photo[]} photos
 * @param {Drawing} drawing
 */
function clusters(photos, drawing) {
  /** @typedef {{position: api.LatLon, x: number, y: number, members: Photo[]}} Cluster */
  /** @type {Map<string, Cluster>} By the square of the map that each lies in. No square can hold two. */
  const found = new Map();
  for (const photo of photos) {
    const position = drawing.placed(positionOf(photo));
    const { x, y } = map.project(position, map.getZoom()).divideBy(PIN_DISTANCE);
    const [column, row] = [Math.floor(x), Math.floor(y)];
    const near = [0, -1, 1].flatMap((right) => [0, -1, 1].map((down) => found.get(`${column + right} ${row + down}`)))
      .find((other) => other && Math.abs(other.x - x) < 1 && Math.abs(other.y - y) < 1);
    if (near) near.members.push(photo);
    else found.set(`${column} ${row}`, { position, x, y, members: [photo] });
  }
  return [...found.values()];
}
