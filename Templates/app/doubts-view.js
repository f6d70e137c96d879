// The entries of a year that are most worth correcting.

import { go, link } from "./address.js";
import * as api from "./api.js";
import { button } from "./controls.js";
import { correct } from "./corrections.js";
import { clockTime, middleOf } from "./dates.js";
import { lookOf, positionsOf } from "./day-row.js";
import { el } from "./dom.js";
import { Drawing, setMarkState } from "./drawing.js";
import * as editors from "./editors.js";
import { counted, dayInYear, distanceOf, joined } from "./format.js";
import { bringIntoView } from "./map.js";
import { reportingFailure } from "./notices.js";
import { backLink, emptyState, heading, list } from "./parts.js";
import { yearChoice } from "./year-choice.js";

/**
 * @param {import("./address.js").Address} address
 * @returns {Promise<import("./stage.js").View>}
 */
export async function doubtsView(address) {
  const { year, element: years, dates } = yearChoice(address);
  const { entries, total } = await api.doubts(dates);
  const drawing = new Drawing(entries.flatMap(positionsOf));
  const count = joined(counted(total, "entry", "entries"), total > 1 && "the weightiest first");
  return {
    title: `Doubtful entries ${year}`,
    layout: "wide",
    drawing,
    head: [backLink("Changes", link("changes")), heading("Doubtful entries", count, years)],
    body: [
      total === 0
        ? emptyState(`Nothing is in doubt in ${year}`, "Gaps, unknown modes and contradictions would be listed here.")
        : list(entries, (doubt) => doubtRow(doubt, entries.indexOf(doubt), drawing)),
      total > entries.length && el("small", { class: "padded" }, "The next ones follow as you settle these."),
    ],
  };
}

/**
 * @param {api.Doubt} doubt
 * @param {number} rank Its buttons have it in their ids, so that the focus passes to the entry that moves up.
 * @param {Drawing} drawing
 */
function doubtRow(doubt, rank, drawing) {
  const { kind, date, start, offset, title, why } = doubt;
  const href = link("day", date, middleOf(doubt));
  const positions = positionsOf(doubt);
  const behaviour = { label: joined(dayInYear(date), title), onClick: () => go(href) };
  const mark = positions.length > 1
    ? drawing.line(positions, `thin ${lookOf(doubt)}`, behaviour)
    : positions[0] && drawing.dot(positions[0], "stay", behaviour);
  const slot = el("div");
  /**
   * @param {string} label
   * @param {() => editors.Editor} makeEditor
   */
  const opening = (label, makeEditor) => button(label, () => editors.openEditor(slot, makeEditor), { class: "chip" });
  const confirm = () => reportingFailure(() => correct({ at: middleOf(doubt), confirm: true }));
  const actions = [
    kind !== "gap" && button("It is right", confirm, { id: `confirm-${rank}`, class: "chip" }),
    kind === "move" && opening("Mode", () => editors.modeEditor(doubt)),
    kind === "move" && opening("Distance", () => editors.distanceEditor(doubt)),
    kind === "gap" && opening("I travelled", () => editors.spanEditor({ date, becomes: "move", row: doubt })),
    kind !== "move" && opening("I was at…", () => editors.knownPlaceEditor(doubt)),
  ];
  const pointing = {
    onmouseenter: () => setMarkState(mark, "selected", true),
    onmouseleave: () => setMarkState(mark, "selected", false),
    onclick: () => bringIntoView(mark?.extent ?? []),
  };
  const length = kind === "move" && doubt.distance !== undefined && distanceOf(doubt);
  return el("div", { class: "logged doubt", ...pointing },
    el("div", { class: "item" },
      el("span", { class: "text" },
        el("strong", {}, title, length && [" · ", el("span", { class: "unbroken" }, length)]), el("small", {}, why)),
      el("a", { class: "figure", href }, dayInYear(date), el("br"), clockTime(start, offset).slice(11))),
    el("div", { class: "chips", role: "group", "aria-label": "Correct" }, actions),
    slot);
}
