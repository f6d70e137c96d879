// The fields from which corrections are made.

import * as api from "./api.js";
import { button, field, textInput } from "./controls.js";
import { clockTime } from "./dates.js";
import { el, fill } from "./dom.js";
import { capitalised, counted, distance, joined, townBeside } from "./format.js";
import { MODES, modeClass, modeIcon } from "./modes.js";
import { reportingFailure } from "./notices.js";
import { allPlaces } from "./status.js";

const MOST_PLACES_OFFERED = 6;

/**
 * Buttons that each put a name into a field and send its form.
 * @param {string[]} names
 * @param {HTMLInputElement} input
 */
export function suggestionChips(names, input) {
  return names.map((name) => button(name, () => {
    input.value = name;
    input.form?.requestSubmit();
  }, { class: "chip suggestion" }));
}

/**
 * @param {string | undefined} name
 * @param {string | undefined} place The key of the place whose suggestions are offered.
 */
export function nameField(name, place) {
  const input = textInput({ value: name, required: true });
  const chips = el("div", { class: "chips", role: "group", "aria-label": "Suggested names" });
  if (place) reportingFailure(async () => fill(chips, suggestionChips((await api.place(place)).suggestions, input)));
  const hint = el("small", {}, "It names every stay at this place.");
  return { input, elements: [field("Name", input, hint), chips] };
}

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * Offers the places that fit what is typed, the near and much visited first. At first the best is chosen.
 * @param {api.LatLon | undefined} near
 * @param {string | undefined} current The key of a place not to offer.
 */
export function knownPlaceField(near, current) {
  const input = textInput({ placeholder: "Name or town" });
  const offers = el("div", { class: "known-places", role: "radiogroup", "aria-label": "Known places" });
  /** @type {api.Place[]} */
  let places = [];
  /** @type {api.Place | undefined} */
  let chosen;
  const metresTo = (/** @type {api.Place} */ { lat, lon }) => (near ? L.latLng(near).distanceTo([lat, lon]) : 0);
  const remoteness = (/** @type {api.Place} */ place) => {
    return (metresTo(place) + 100) / Math.sqrt(place.visits) / (place.named ? 4 : 1);
  };

  /** @param {api.Place} place */
  function offer(place) {
    const { title, town, visits } = place;
    const detail = joined(townBeside(title, town), counted(visits, "visit"));
    const attributes = { type: "radio", name: "place", class: "unseen", checked: place === chosen };
    return el("label", { class: "item" }, el("input", { ...attributes, onchange: () => (chosen = place) }),
      el("span", { class: "text" }, el("strong", {}, title), el("small", {}, detail)),
      near && el("span", { class: "figure" }, distance(metresTo(place))));
  }
  function find() {
    const words = plain(input.value).split(" ");
    const found = places.filter(({ title, town }) => words.every((word) => plain(joined(title, town)).includes(word)));
    [chosen] = found;
    fill(offers, found.slice(0, MOST_PLACES_OFFERED).map(offer));
  }
  input.addEventListener("input", find);
  reportingFailure(async () => {
    const others = (await allPlaces()).places.filter(({ place }) => place !== current);
    places = others.sort((a, b) => remoteness(a) - remoteness(b));
    find();
    // The form has grown since it was scrolled into view.
    offers.closest("form")?.scrollIntoView({ block: "nearest" });
  });
  function key() {
    if (!chosen) throw new Error("No known place has that name.");
    return chosen.place;
  }
  return { elements: [field("I was at", input), offers], key };
}

/** @param {string | undefined} current */
export function modeField(current) {
  const modes = [...new Set([...MODES, current ?? MODES[0]])];
  const inputs = modes.map((value) => {
    const checked = value === current;
    return el("input", { type: "radio", name: "mode", class: "unseen", required: true, value, checked });
  });
  const choices = modes.map((mode, index) => {
    return el("label", { class: `chip mode ${modeClass(mode)}` }, inputs[index], modeIcon(mode), capitalised(mode));
  });
  return {
    element: el("fieldset", {}, el("legend", {}, "Mode"), el("div", { class: "chips" }, choices)),
    value: () => inputs.find((input) => input.checked)?.value,
  };
}

/**
 * A field for an instant, shown on the clock of where the user was. It has whole minutes, so as long as it is
 * unchanged its value is the exact instant, which leaves no sliver of an entry behind.
 * @param {string} label
 * @param {string} instant
 * @param {string} offset
 */
export function instantField(label, instant, offset) {
  const input = el("input", { type: "datetime-local", value: clockTime(instant, offset), required: true });
  const isChanged = () => input.value !== input.defaultValue;
  const value = () => (isChanged() ? `${input.value}:00${offset}` : instant);
  return { element: field(label, input), isChanged, value };
}

/**
 * A field for a clock time whose zone the server works out.
 * @param {string} label
 * @param {string} value
 */
export function clockField(label, value) {
  const input = el("input", { type: "datetime-local", value, required: true });
  return { element: field(label, input), value: () => input.value.replace("T", " ") };
}

/** @param {api.Row} row */
export function boundaryFields({ start, end, offset, end_offset: endOffset = offset }) {
  return [instantField("Start", start, offset), instantField("End", end, endOffset)];
}
