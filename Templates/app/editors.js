// The forms that turn what the user enters into one `wend edit`.

import { field, form, formButtons, select, textInput } from "./controls.js";
import { correct } from "./corrections.js";
import { middleOf } from "./dates.js";
import { positionsOf } from "./day-row.js";
import { el, fill } from "./dom.js";
import { boundaryFields, clockField, instantField, knownPlaceField, modeField, nameField } from "./editor-fields.js";
import { MILE_METRES, joined } from "./format.js";
import { pinField, removePin } from "./pin.js";
import { isImperial } from "./session.js";

/** @typedef {import("./api.js").Row} Row */

/**
 * @typedef {object} Editor
 * @property {import("./dom.js").Child[]} fields
 * @property {() => import("./api.js").Edit | undefined} change Nothing when the user has changed nothing.
 * @property {string} [verb] On its button.
 */

/**
 * @param {HTMLElement} slot
 * @param {() => Editor} makeEditor
 * @param {string} [subject] What is being corrected, for the message afterwards.
 */
export function openEditor(slot, makeEditor, subject) {
  removePin();
  const { fields, change, verb = "Save" } = makeEditor();
  const opener = document.activeElement;
  function close() {
    removePin();
    fill(slot);
    if (opener instanceof HTMLElement) opener.focus();
  }
  function save() {
    const edit = change();
    return edit ? correct(edit, subject) : close();
  }
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key === "Escape") close();
    // An arrow key on one of the form's buttons must not leave the entry or the day.
    event.stopPropagation();
  }
  fill(slot, form({ class: "editor stack", onkeydown }, save, fields, formButtons(verb, close)));
  slot.scrollIntoView({ block: "nearest" });
  const first = slot.querySelector("input:checked") ?? slot.querySelector("input, select, textarea");
  if (first instanceof HTMLElement) first.focus();
  if (first instanceof HTMLInputElement && first.type === "text") first.select();
}

/** @param {Row} row @returns {Editor} */
export function nameEditor(row) {
  const { input, elements } = nameField(row.name, row.place);
  return { fields: elements, change: () => ({ at: middleOf(row), name: input.value }) };
}

/** @param {Row} row @returns {Editor} */
export function positionEditor(row) {
  const { input, element } = pinField(positionsOf(row)[0]);
  return { fields: [element], change: () => ({ at: middleOf(row), stay: input.value }) };
}

/**
 * A stay keeps its times. A gap or a move becomes a stay for the times that the user gives.
 * @param {Row} row
 * @returns {Editor}
 */
export function knownPlaceEditor(row) {
  const place = knownPlaceField(positionsOf(row)[0], row.place);
  if (row.kind === "stay") return { fields: place.elements, change: () => ({ at: middleOf(row), place: place.key() }) };
  const [from, until] = boundaryFields(row);
  return {
    fields: [...place.elements, el("div", { class: "side-by-side" }, from.element, until.element)],
    change: () => ({ span: `${from.value()}..${until.value()}`, place: place.key() }),
  };
}

/** @param {{start: string, end: string, distance?: number}} move @returns {Editor} */
export function distanceEditor(move) {
  const [unit, metres] = isImperial() ? ["mi", MILE_METRES] : ["km", 1000];
  const value = String(Number(((move.distance ?? 0) / metres).toFixed(2)));
  const input = textInput({ value, required: true, inputmode: "decimal" });
  return {
    fields: [field(`Distance in ${unit}`, input)],
    change: () => ({ at: middleOf(move), distance: input.value.replace(/,(?=\d{1,2}$)/, ".") + unit }),
  };
}

/** @param {Row} row @returns {Editor} */
export function modeEditor(row) {
  const mode = modeField(row.mode);
  return { fields: [mode.element], change: () => ({ at: middleOf(row), mode: mode.value() }) };
}

/** @param {Row} row @returns {Editor} */
export function noteEditor(row) {
  const input = textInput({});
  const hint = el("small", {}, "An empty note removes the one that you wrote.");
  return { fields: [field("Note", input, hint)], change: () => ({ at: middleOf(row), note: input.value }) };
}

/** @param {Row} row @returns {Editor} */
export function timesEditor(row) {
  const boundaries = boundaryFields(row);
  return {
    fields: [...boundaries.map(({ element }) => element), el("small", {}, "The neighbouring entries give way.")],
    change() {
      const [start, end] = boundaries.map((boundary) => (boundary.isChanged() ? boundary.value() : undefined));
      return start || end ? { at: middleOf(row), start, end } : undefined;
    },
  };
}

/** @param {Row} row @returns {Editor} */
export function splitEditor(row) {
  const time = instantField("Split at", middleOf(row), row.offset);
  return {
    verb: "Split",
    fields: [time.element],
    change() {
      // The server would split whichever entry holds the time, and that would not be the one that the user sees.
      const instant = Date.parse(time.value());
      if (instant <= Date.parse(row.start) || instant >= Date.parse(row.end)) {
        throw new Error(`Choose a time within this entry (${row.time}).`);
      }
      return { at: time.value(), split: true };
    },
  };
}

/**
 * @param {Row} row
 * @param {Row[]} others The day's other entries of its kind.
 * @returns {Editor}
 */
export function mergeEditor(row, others) {
  const next = others.findIndex((other) => other.start >= row.end);
  const chosen = String(next < 0 ? others.length - 1 : next);
  const partner = select(others.map((other, index) => [String(index), joined(other.time, other.action)]), chosen);
  const mode = row.kind === "move" ? modeField(row.mode) : undefined;
  const hint = el("small", {}, `Both, and all between them, become one ${mode ? "move" : "stay at this place"}.`);
  return {
    verb: "Merge",
    fields: [field("Merge with", partner, hint), mode?.element],
    change() {
      const other = others[Number(partner.value)];
      const span = other.start < row.start ? `${other.start}..${row.end}` : `${row.start}..${other.end}`;
      return mode ? { span, mode: mode.value() } : { span, stay: `${row.lat},${row.lon}`, name: row.name };
    },
  };
}

/**
 * Replaces what a span of time holds.
 * @param {{date: string, becomes: "stay" | "move", row?: Row}} start The span is at first that of the row.
 * @returns {Editor}
 */
export function spanEditor({ date, becomes, row }) {
  const [from, until] = row
    ? boundaryFields(row)
    : [clockField("Start", `${date}T12:00`), clockField("End", `${date}T13:00`)];
  const kind = select([["stay", "A stay"], ["move", "A move"], ["nothing", "Nothing: delete it"]], becomes);
  const details = el("div", { class: "stack" });
  /** @type {() => import("./api.js").Edit} */
  let replacement;

  function showDetails() {
    removePin();
    if (kind.value === "stay") {
      const position = pinField(row && positionsOf(row)[0]);
      const name = textInput({});
      fill(details, position.element, field("Name, if you like", name));
      replacement = () => ({ stay: position.input.value, name: name.value || undefined });
    } else if (kind.value === "move") {
      const mode = modeField(row?.mode);
      fill(details, mode.element);
      replacement = () => ({ mode: mode.value() });
    } else {
      fill(details, el("small", {}, "Its entries and points are hidden. You can undo that at any time."));
      replacement = () => ({ delete: true });
    }
  }
  kind.addEventListener("change", showDetails);
  showDetails();
  return {
    fields: [from.element, until.element, field("This time was", kind), details],
    change: () => ({ span: `${from.value()}..${until.value()}`, ...replacement() }),
  };
}
