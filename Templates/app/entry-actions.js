// The buttons that correct a selected entry.

import { button } from "./controls.js";
import { correct } from "./corrections.js";
import { middleOf } from "./dates.js";
import { isEditable } from "./day-row.js";
import { el } from "./dom.js";
import * as editors from "./editors.js";
import { reportingFailure } from "./notices.js";

/**
 * @param {import("./api.js").Row} row
 * @param {import("./api.js").Day} day
 */
export function entryActions(row, { date, rows }) {
  const slot = el("div");
  const subject = `${row.action}, ${row.time}`;
  const others = rows.filter((other) => other !== row && other.kind === row.kind && isEditable(other));

  /**
   * @param {string} label
   * @param {() => editors.Editor} makeEditor
   */
  const opening = (label, makeEditor) => {
    return button(label, () => editors.openEditor(slot, makeEditor, subject), { class: "chip" });
  };
  /**
   * @param {string} label
   * @param {"stay" | "move"} becomes
   */
  const replacing = (label, becomes) => opening(label, () => editors.spanEditor({ date, becomes, row }));
  /**
   * @param {string} label
   * @param {import("./api.js").Edit} change
   */
  const atOnce = (label, change) => {
    const onclick = () => reportingFailure(() => correct({ at: middleOf(row), ...change }, subject));
    return button(label, onclick, { class: change.delete ? "chip danger" : "chip" });
  };

  const isStay = row.kind === "stay";
  const wasAt = opening("I was at…", () => editors.knownPlaceEditor(row));
  const actions = row.kind === "gap" ? [wasAt, replacing("Add a stay", "stay"), replacing("Add a move", "move")] : [
    isStay && opening("Rename", () => editors.nameEditor(row)),
    isStay ? wasAt : opening("Distance", () => editors.distanceEditor(row)),
    isStay ? opening("Move pin", () => editors.positionEditor(row)) : opening("Mode", () => editors.modeEditor(row)),
    opening("Times", () => editors.timesEditor(row)),
    opening("Note", () => editors.noteEditor(row)),
    opening("Split", () => editors.splitEditor(row)),
    others.length > 0 && opening("Merge", () => editors.mergeEditor(row, others)),
    isStay ? replacing("Was a move", "move") : replacing("Was a stay", "stay"),
    !row.confirmed && atOnce("Confirm", { confirm: true }),
    atOnce("Delete", { delete: true }),
  ];
  return el("div", {}, el("div", { class: "chips", role: "group", "aria-label": "Correct" }, actions), slot);
}
