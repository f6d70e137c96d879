// Every correction and import, with the way to take it back.

import { link } from "./address.js";
import * as api from "./api.js";
import { button, form, formButtons } from "./controls.js";
import { ensureArchive, revert } from "./corrections.js";
import { showDialog } from "./dialog.js";
import { el } from "./dom.js";
import { dateRange, joined, moment } from "./format.js";
import { icon } from "./icons.js";
import { reportingFailure } from "./notices.js";
import { emptyState, group, heading, list } from "./parts.js";
import { importedThings, undoImport } from "./pending-import.js";
import { session } from "./session.js";
import { refresh } from "./status.js";

/** @returns {Promise<import("./stage.js").View>} */
export async function changesView() {
  const { archive } = session.status;
  const toDoubts = el("a", { class: "callout", href: link("doubts") }, icon("unknown"),
    el("span", {}, "Review the doubtful entries"), icon("next"));
  const head = [heading("Changes", archive), session.status.state === "ready" && toDoubts];
  if (!archive) {
    const make = button("Make an archive…", async () => (await ensureArchive()) && refresh());
    const advice = "An archive is one file that keeps your history, your corrections and later imports.";
    return { title: "Changes", layout: "alone", head, body: [emptyState("No archive yet", advice, make)] };
  }
  const { edits, imports } = await api.changes();
  const toDay = el("a", { class: "button", href: link("day") }, "Go to the timeline");
  return {
    title: "Changes",
    layout: "alone",
    head,
    body: [
      edits.length === 0 && emptyState("No corrections yet", "Select a day's stay or move to correct it.", toDay),
      group("Corrections", [...edits].reverse(), (all) => list(all, editRow, undefined, 20)),
      group("Imports", [...imports].reverse(), (all) => list(all, (entry) => importRow(entry, entry === all[0]))),
    ],
  };
}

/**
 * @param {string} title
 * @param {string} detail
 * @param {() => unknown} [undo]
 */
function changeRow(title, detail, undo) {
  return el("div", { class: "item change" },
    el("span", { class: "text" }, el("strong", {}, title), el("small", {}, detail)),
    undo && button("Undo", () => reportingFailure(undo), { icon: "undo", "aria-label": `Undo: ${title}` }));
}

/** @param {api.LoggedEdit} edit */
function editRow({ id, time, by, summary, note }) {
  const detail = joined(moment(time), by !== "user" && `suggested by ${by}`, note && `“${note}”`);
  return changeRow(summary, detail, () => revert(id));
}

/**
 * @param {api.LoggedImport} entry
 * @param {boolean} isLast Only the last import can be undone.
 */
function importRow({ id, time, inputs, added, changed, corrections, first, last }, isLast) {
  const dates = first && last && dateRange(first.slice(0, 10), last.slice(0, 10));
  const names = inputs.join(", ");
  const what = importedThings(added, changed, corrections);
  const askToUndo = () => showDialog("Undo this import?", (close) => [
    el("p", {}, `This takes back ${what}. The corrections that you made in this archive stay. `,
      "Until the next import, ", el("code", {}, "wend undo --redo"), " brings it back."),
    form({}, () => undoImport(id, time).then(() => close()), formButtons("Undo the import", () => close())),
  ]);
  return changeRow(names, joined(moment(time), what, dates), isLast ? askToUndo : undefined);
}
