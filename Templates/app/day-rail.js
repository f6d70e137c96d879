// A day's entries, in the panel and on the map. Selecting in one selects in the other.

import { middleOf } from "./dates.js";
import { entryDetails, entrySummary, isEditable, lookOf, mapLabelOf, positionsOf } from "./day-row.js";
import { byId, el, fill } from "./dom.js";
import { Drawing, setMarkState } from "./drawing.js";
import { openEditor, spanEditor } from "./editors.js";
import { entryActions } from "./entry-actions.js";
import { joined } from "./format.js";
import { bringIntoView } from "./map.js";
import { removePin } from "./pin.js";

/** @typedef {import("./api.js").Row} Row */
/** @typedef {{row: Row, item: HTMLElement, summary: HTMLElement, mark?: import("./drawing.js").Mark}} Entry */

/** @type {string | undefined} An instant in the selected entry, by which it is found again after a correction. */
let selectedInstant;

export class DayRail {
  /** @param {import("./api.js").Day} day */
  constructor(day) {
    this.day = day;
    this.drawing = new Drawing(day.rows.flatMap(positionsOf));
    /** @type {Entry | undefined} */
    this.selected = undefined;
    this.details = el("div", { class: "details" });
    this.spanSlot = el("div", { class: "span-slot" });
    this.entries = day.rows.map((row, index) => this.makeEntry(row, index));
    // Stays are drawn last, so that they lie above the lines that meet in them.
    for (const entry of this.entries.filter(({ row }) => row.kind !== "stay")) this.drawEntry(entry);
    for (const entry of this.entries.filter(({ row }) => row.kind === "stay")) this.drawEntry(entry);
    // Where labels collide, a name is worth more than a time, and a long stay more than a short one.
    const isNamed = (/** @type {Row} */ row) => Number(mapLabelOf(row, day.rows) !== row.time);
    for (const row of [...day.rows].sort((a, b) => isNamed(b) - isNamed(a) || (b.seconds ?? 0) - (a.seconds ?? 0))) {
      const [position] = positionsOf(row);
      if (row.kind === "stay" && position) this.drawing.name(position, mapLabelOf(row, day.rows));
    }
    this.frameTheGround();
    const items = el("ol", { class: "rail", "aria-label": "Entries" }, this.entries.map(({ item }) => item));
    this.element = el("div", {}, this.spanSlot, items);
  }

  /** A flight from the day before, or into the next, would shrink the rest of the day to a dot beside an ocean. */
  frameTheGround() {
    const drawn = this.entries.filter(({ mark }) => mark);
    const rest = drawn.filter(({ row }, index) => row.mode !== "flying" || (index > 0 && index < drawn.length - 1));
    if (rest.length < 2 || rest.length === drawn.length) return;
    this.drawing.extent = rest.flatMap(({ mark }) => mark?.extent ?? []);
  }

  /**
   * @param {Row} row
   * @param {number} index
   */
  makeEntry(row, index) {
    const attributes = { id: `entry-${index}`, class: "summary", "aria-expanded": "false" };
    const summary = el("button", attributes, entrySummary(row));
    /** @type {Entry} */
    const entry = { row, summary, item: el("li", { class: `entry ${lookOf(row)}` }, summary) };
    summary.addEventListener("click", () => this.select(entry === this.selected ? undefined : entry));
    summary.addEventListener("pointerenter", () => setMarkState(entry.mark, "hovered", true));
    summary.addEventListener("pointerleave", () => setMarkState(entry.mark, "hovered", false));
    return entry;
  }

  /** @param {Entry} entry */
  drawEntry(entry) {
    const { row } = entry;
    const positions = positionsOf(row);
    const behaviour = { label: joined(row.action, row.time), onClick: () => this.selectFromMap(entry) };
    const parts = positions.length > 1 && row.stretches;
    if (parts) entry.mark = this.drawing.stretches(parts, lookOf(row), behaviour);
    else if (positions.length > 1) entry.mark = this.drawing.line(positions, lookOf(row), behaviour);
    else if (positions.length === 1) entry.mark = this.drawing.dot(positions[0], lookOf(row), behaviour);
  }

  /** @param {Entry} entry */
  selectFromMap(entry) {
    this.select(entry, false);
    entry.summary.focus({ preventScroll: true });
  }

  /** @param {Entry | undefined} entry */
  select(entry, movesMap = true) {
    removePin();
    fill(this.spanSlot);
    this.details.remove();
    this.markSelected(false);
    this.selected = entry;
    this.markSelected(true);
    selectedInstant = entry && middleOf(entry.row);
    if (!entry) return;
    fill(this.details, entryDetails(entry.row), isEditable(entry.row) && entryActions(entry.row, this.day));
    entry.item.append(this.details);
    entry.item.scrollIntoView({ block: "nearest" });
    if (movesMap) bringIntoView(entry.mark?.extent ?? []);
  }

  /** @param {boolean} isOn */
  markSelected(isOn) {
    this.selected?.item.classList.toggle("selected", isOn);
    this.selected?.summary.setAttribute("aria-expanded", String(isOn));
    setMarkState(this.selected?.mark, "selected", isOn);
  }

  /** @param {1 | -1} direction */
  step(direction) {
    const entry = this.selected
      ? this.entries[this.entries.indexOf(this.selected) + direction]
      : this.entries.at(direction === 1 ? 0 : -1);
    if (!entry) return;
    this.select(entry);
    entry.summary.focus({ preventScroll: true });
  }

  /**
   * @param {boolean} isRedrawn
   * @param {string} [addressed] The instant in the address.
   */
  restoreSelection(isRedrawn, addressed) {
    const instant = Date.parse((isRedrawn ? selectedInstant : addressed) ?? "");
    const touching = this.entries.filter(({ row }) => {
      return isEditable(row) && Date.parse(row.start) <= instant && instant <= Date.parse(row.end);
    });
    // At a boundary, the entry that begins there is meant.
    this.select(touching.at(-1), false);
    // The form that had the focus is gone, so the keyboard goes on from its entry.
    if (document.activeElement === byId("panel")) this.selected?.summary.focus({ preventScroll: true });
  }

  editSpan() {
    const { date } = this.day;
    this.select(undefined);
    openEditor(this.spanSlot, () => spanEditor({ date, becomes: "stay" }));
  }
}
