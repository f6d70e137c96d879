// The most visited places that have no name, or only the map's, to be named one after another from the keyboard.

import { link } from "./address.js";
import * as api from "./api.js";
import { button, form, textInput } from "./controls.js";
import { storeCorrection } from "./corrections.js";
import { el, fill } from "./dom.js";
import { Drawing, setMarkState } from "./drawing.js";
import { suggestionChips } from "./editor-fields.js";
import { counted, hours, joined, shortDate, townBeside, weekdayName } from "./format.js";
import { positionOf, toWorld } from "./geometry.js";
import { icon } from "./icons.js";
import { fit, map } from "./map.js";
import { reportingFailure } from "./notices.js";
import { backLink, emptyState, heading, webMapLink } from "./parts.js";
import { allPlaces, refresh } from "./status.js";
import { hasStreets, streetLayer } from "./street-layer.js";
import { showsTiles } from "./tile-overlay.js";

const PLACES_AT_ONCE = 50;
const LATEST_STAYS = 3;
const FARTHEST_PIN_METRES = 150;
const PIN_ROW_PIXELS = 28;
const ZOOM_WITH_STREETS = 18;
/** Farther out, since then only the surrounding towns and places tell where a place is. */
const ZOOM_WITHOUT_STREETS = 14.5;

/** How many places lie before those that are shown. One that keeps the map's name would otherwise come again. */
let skipped = 0;

/** @param {api.Place} place */
export function wantsName({ at, named, suggested_by: source }) {
  return at !== undefined && (!named || (source !== undefined && source !== "names"));
}

/** @returns {Promise<import("./stage.js").View>} */
export async function namingView() {
  const { places } = await allPlaces();
  const open = places.filter(wantsName).sort((a, b) => b.visits - a.visits || b.seconds - a.seconds);
  const nameless = open.slice(skipped < open.length ? skipped : 0).slice(0, PLACES_AT_ONCE);
  skipped = 0;
  const back = backLink("Places", link("places"));
  if (nameless.length === 0) {
    const body = [emptyState("Every place has a name", "To change one, open it under Places.")];
    return { title: "Name places", head: [back, heading("Name your places")], body };
  }
  // The places that have a name help to recognise those beside them.
  const settled = places.filter((place) => place.named && !wantsName(place));
  const drawing = new Drawing(nameless.map(positionOf)).places(settled);
  const pins = L.layerGroup().addTo(drawing.layers);
  /** @type {ReturnType<typeof namingRow>[]} */
  const rows = nameless.map((place, index) => {
    return namingRow(place, drawing, pins, (step) => rows[index + step]?.input.focus());
  });
  function bringInNext() {
    skipped = open.indexOf(nameless[0]) + rows.filter((row) => !row.element.classList.contains("saved")).length;
    return refresh();
  }
  const hasMore = open[open.length - 1] !== nameless[nameless.length - 1];
  const more = hasMore && button("Bring in the next", bringInNext, { class: "button more" });
  return {
    title: "Name places",
    drawing,
    head: [back, heading("Name your places", "Enter saves and goes on. The arrow keys skip.")],
    body: [el("ol", { class: "naming" }, rows.map((row) => row.element)), more],
    onShown: (isRedrawn) => isRedrawn || rows[0].input.focus(),
  };
}

/**
 * @param {api.Place} place
 * @param {Drawing} drawing
 * @param {L.LayerGroup} pins Holds the names on offer for the current place.
 * @param {(step: number) => void} moveOn Gives the focus to another row.
 * @returns {{input: HTMLInputElement, element: HTMLElement}}
 */
function namingRow(place, drawing, pins, moveOn) {
  const input = textInput({ placeholder: place.title, "aria-label": `Name for ${place.title}` });
  const clues = el("div", { class: "clues" });
  const mark = drawing.dot(positionOf(place), "stay", { radius: 4, label: place.title, onClick: () => input.focus() });

  // The list is not drawn again and the focus moves on at once, so that typing never waits for the server.
  async function save() {
    const name = input.value.trim();
    moveOn(1);
    const store = () => api.edit({ at: place.at, name });
    if (name && (await storeCorrection(store, place.title))) element.classList.add("saved");
  }
  async function showClues() {
    const { stays, suggestions, whereabouts, web_map: webMap } = await api.place(place.place);
    const latest = stays.slice(-LATEST_STAYS).reverse().map(({ date, time, start }) => {
      return el("a", { href: link("day", date, start) }, `${weekdayName(date)} ${shortDate(date)}, ${time}`);
    });
    const chips = el("div", { class: "chips" }, suggestionChips(suggestions, input));
    fill(clues, whereabouts && el("p", {}, whereabouts), latest, webMapLink(webMap), chips);
    if (element.classList.contains("current")) element.scrollIntoView({ block: "nearest" });
  }
  /** @param {string} name */
  function choose(name) {
    input.value = name;
    input.form?.requestSubmit();
  }
  async function showPins() {
    const { offers } = await api.offers(place.place);
    if (!element.classList.contains("current")) return;
    const placed = offers.map((offer) => ({ name: offer.name, position: drawing.placed(positionOf(offer)) }));
    // The point of a park may lie far from the stay, which must stay in the middle of the map.
    const near = placed.filter(({ position }) => L.latLng(position).distanceTo(mark.extent[0]) <= FARTHEST_PIN_METRES);
    pinOffers(near, choose, pins);
    drawing.pinned = near.map(({ name, position }) => ({ name, ...toWorld(position) }));
    streetLayer.repaint();
  }
  function becomeCurrent() {
    element.parentElement?.querySelector(".current")?.dispatchEvent(new Event("leave"));
    element.classList.add("current");
    setMarkState(mark, "selected", true);
    fit(mark.extent, hasStreets() || showsTiles() ? ZOOM_WITH_STREETS : ZOOM_WITHOUT_STREETS);
    pins.clearLayers();
    if (hasStreets()) reportingFailure(showPins);
    if (!clues.hasChildNodes()) reportingFailure(showClues);
  }
  function onleave() {
    element.classList.remove("current");
    setMarkState(mark, "selected", false);
  }

  input.addEventListener("focus", () => element.classList.contains("current") || becomeCurrent());
  input.addEventListener("input", () => element.classList.remove("saved"));
  input.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    moveOn(event.key === "ArrowDown" ? 1 : -1);
  });
  const town = townBeside(place.title, place.town);
  const facts = el("small", {}, joined(town, counted(place.visits, "visit"), hours(place.seconds)));
  const saved = el("span", { class: "tick", role: "img", "aria-label": "Saved" }, icon("check"));
  const element = el("li", { onleave }, form({}, save, input, saved, facts, clues));
  return { input, element };
}

/**
 * Each pin has its name as a button. These stand in two columns beside the pins, where none covers another.
 * @param {{name: string, position: api.LatLon}[]} offers
 * @param {(name: string) => void} choose
 * @param {L.LayerGroup} pins
 */
function pinOffers(offers, choose, pins) {
  const pixelOf = (/** @type {L.Position} */ position) => map.project(position, map.getZoom());
  const centre = pixelOf(map.getCenter());
  const lowest = { left: -Infinity, right: -Infinity };
  pins.clearLayers();
  for (const { name, position } of offers.sort((a, b) => b.position[0] - a.position[0])) {
    const { x, y } = pixelOf(position);
    const side = x < centre.x ? "left" : "right";
    lowest[side] = Math.max(y, lowest[side] + PIN_ROW_PIXELS);
    const drop = lowest[side] - y;
    const label = button(name, () => choose(name), { class: "chip", tabindex: -1, "aria-label": `Call it ${name}` });
    const html = el("div", { class: side, "--drop": `${drop}px` }, label);
    L.DomEvent.disableClickPropagation(html);
    const pin = L.divIcon({ html, className: "offer", iconSize: [12, 12], iconAnchor: [6, 6] });
    L.marker(position, { icon: pin, keyboard: false }).addTo(pins);
  }
}
