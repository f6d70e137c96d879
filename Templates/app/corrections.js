// Stores corrections and takes them back.

import * as api from "./api.js";
import { field, form, formButtons, textInput } from "./controls.js";
import { showDialog } from "./dialog.js";
import { el } from "./dom.js";
import { notify, reportingFailure } from "./notices.js";
import { offerToCleanOutputs } from "./outputs.js";
import { session } from "./session.js";
import { refresh } from "./status.js";

const QUESTION_STATUS = 409;

/** @type {number[]} The corrections made on this page that still hold, oldest first. */
let undoable = [];

/**
 * A stored summary tells an entry by a time within it, and holds no name, since its place may become private. The user
 * chose a row or a place, and not that time.
 * @param {string} summary Such as `The stay at 2024-03-14 15:00: deleted`.
 * @param {string} [subject]
 */
const naming = (summary, subject) => (subject ? summary.replace(/^The \w+ at .*?(?=: )/, () => subject) : summary);

export function archivePathInput() {
  return textInput({ value: session.status.suggested_archive, required: true });
}

/** Offers to make an archive where there is none, and tells whether there is one now. */
export async function ensureArchive() {
  if (session.status.archive) return true;
  const path = archivePathInput();
  const answer = await showDialog("Keep your corrections", (close) => [
    el("p", {}, "wend never changes your export. It keeps corrections in an archive: one file on this computer, ",
      "with your history in it. Next time, open that file."),
    form({ class: "stack" }, async () => {
      session.status.archive = (await api.makeArchive(path.value)).archive;
      close(true);
    }, field("New archive", path), formButtons("Make the archive", () => close())),
  ]);
  return answer === true;
}

/**
 * Stores a correction and offers to undo it, but leaves the view as it is.
 * @param {() => Promise<api.StoredEdit>} store
 * @param {string} [subject] What the user has selected, as the page calls it.
 * @returns {Promise<boolean>} False when the user wanted no archive.
 */
export async function storeCorrection(store, subject) {
  if (!(await ensureArchive())) return false;
  const { id, summary, warnings = [], hides_place: hidesPlace } = await store();
  undoable.push(id);
  notify([naming(summary, subject), ...warnings].join(". Note: "), () => revert(id));
  if (hidesPlace) reportingFailure(offerToCleanOutputs);
  return true;
}

/**
 * Asks first if it would replace many entries.
 * @param {api.Edit} change
 * @param {string} [selected] What the user has selected, as the page calls it.
 */
export async function correct(change, selected) {
  // The time of a split is the user's own choice, and a place that has just become private is not named.
  const subject = change.split || change.role?.includes("private") ? undefined : selected;
  try {
    if (!(await storeCorrection(() => api.edit({ ...change, ask: true }), subject))) return;
  } catch (error) {
    const { status, message } = /** @type {Error & {status?: number}} */ (error);
    if (status !== QUESTION_STATUS) throw error;
    const isAgreed = await showDialog("Change so many entries?", (close) => [
      el("p", {}, message, " You can undo that at any time."),
      form({}, () => close(true), formButtons("Change them", () => close())),
    ]);
    if (!isAgreed || !(await storeCorrection(() => api.edit(change), subject))) return;
  }
  await refresh();
}

/** @param {number} id */
export async function revert(id) {
  const { summary } = await api.revert(id);
  undoable = undoable.filter((other) => other !== id);
  notify(`Taken back: ${summary}`);
  await refresh();
}

export async function undoLastCorrection() {
  const id = undoable.pop();
  if (id === undefined) notify("Nothing to undo on this page. Earlier corrections are under Changes.");
  else await revert(id);
}
