// Takes dropped files from the upload through the preview to the archive.

import { currentAddress, go, link } from "./address.js";
import * as api from "./api.js";
import { byId } from "./dom.js";
import { beginFirstSteps } from "./first-steps.js";
import { counted, recordCounts } from "./format.js";
import { showProgress } from "./message-views.js";
import { notify } from "./notices.js";
import { updateOutputs } from "./outputs.js";
import { session } from "./session.js";
import { refresh } from "./status.js";

/**
 * @typedef {object} PendingImport
 * @property {string[]} names
 * @property {AbortController} controller Aborted when the import is cancelled.
 * @property {api.Limits} limits Those that the user has set.
 * @property {"reading" | "comparing" | "waiting"} step `comparing` is with other limits, after the first preview.
 * @property {api.Preview} [preview]
 */

export const importState = {
  /** @type {PendingImport | undefined} */
  pending: undefined,
  /** Why the last files could not be imported. */
  problem: "",
};

/** The server holds one pending import, so the steps that change it run strictly one after another. */
let lastStep = Promise.resolve();

/**
 * A step that fails drops the whole import, so that nothing is left half done.
 * @param {PendingImport} pending
 * @param {() => Promise<void>} step
 */
function enqueue(pending, step) {
  lastStep = lastStep.then(async () => {
    if (pending.controller.signal.aborted) return;
    try {
      await step();
    } catch (error) {
      if (pending.controller.signal.aborted) return;
      importState.problem = /** @type {Error} */ (error).message;
      cancelImport();
    }
  });
}

async function redraw() {
  if (currentAddress().view === "import") await refresh();
}

/** @param {File[]} files They join the import that is pending, if there is one. */
export function addFiles(files) {
  const isFirst = !importState.pending;
  const pending = importState.pending ?? { names: [], controller: new AbortController(), limits: {}, step: "reading" };
  Object.assign(importState, { pending, problem: "" });
  pending.names.push(...files.map((file) => file.name));
  pending.step = "reading";
  go(link("import"), { replace: currentAddress().view === "import" });
  enqueue(pending, async () => {
    // A page that crashed may have left files on the server.
    if (isFirst) await api.cancelImport();
    for (const file of files) {
      if (pending.controller.signal.aborted) return;
      const onProgress = (/** @type {number} */ fraction) => showProgress({ step: `Copying ${file.name}`, fraction });
      await api.addImportFile(file, onProgress, pending.controller.signal);
    }
  });
  compare(pending);
}

/** @param {PendingImport} pending */
function compare(pending) {
  const limits = { ...pending.limits };
  pending.limits = limits;
  enqueue(pending, async () => {
    // A later comparison is waiting, with more files or other limits.
    if (pending.limits !== limits) return;
    const preview = await api.previewImport(limits);
    if (pending.limits !== limits) return;
    Object.assign(pending, { preview, step: "waiting" });
    await redraw();
  });
}

/**
 * @param {PendingImport} pending
 * @param {api.Limits} limits
 */
export function changeLimits(pending, limits) {
  Object.assign(pending, { limits, step: "comparing" });
  compare(pending);
}

export function cancelImport() {
  importState.pending?.controller.abort();
  importState.pending = undefined;
  // Without a server there is nothing left to clean up, and the status bar says that it has stopped.
  const cancelled = api.cancelImport().catch(() => {});
  lastStep = Promise.all([lastStep, cancelled]).then(() => {});
  redraw();
}

/**
 * @param {PendingImport} pending
 * @param {string} [archive] The path of a new one.
 */
export async function confirmImport(pending, archive) {
  if (pending.step !== "waiting" || !pending.preview) throw new Error("Wait for the new counts, and then confirm.");
  const { kept, changed, corrections } = pending.preview;
  const added = importedThings(kept, changed.visits + changed.moves, corrections);
  const { import: id, last_date: date } = await api.confirmImport(archive).catch((error) => {
    // The archive has changed since the preview, so the user must see a new one.
    if (error.status === 409) {
      notify(error.message);
      changeLimits(pending, pending.limits);
    }
    throw error;
  });
  importState.pending = undefined;
  history.pushState(null, "", date ? link("day", date) : link("day"));
  await refresh();
  if (archive) beginFirstSteps();
  if (id === undefined) notify(`Showing ${added}, until wend stops.`);
  else await updateOutputs(`Imported ${added}.`, () => undoImport(id));
}

/**
 * @param {api.Counts} added
 * @param {number} changed How many visits and moves.
 * @param {number} corrections
 */
export function importedThings(added, changed, corrections) {
  const parts = [
    Object.values(added).some(Boolean) && recordCounts(added),
    changed > 0 && counted(changed, "changed record"),
    corrections > 0 && counted(corrections, "correction"),
  ];
  return parts.filter(Boolean).join(", ") || "values that were missing";
}

/**
 * @param {number} id
 * @param {string} [time] When it was made.
 */
export async function undoImport(id, time) {
  await api.undoImport(id, time);
  session.date = undefined;
  await refresh();
  await updateOutputs("The import is undone.");
}

export function acceptDroppedFiles() {
  const cover = byId("drop-cover");
  const holdsFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  /** @param {DragEvent} event */
  function allowDrop(event) {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    cover.hidden = false;
  }
  // The browser refuses a drop unless the last of these was cancelled, and the cover's appearing makes a `dragenter`.
  addEventListener("dragenter", allowDrop);
  addEventListener("dragover", allowDrop);
  cover.addEventListener("dragleave", () => (cover.hidden = true));
  addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    cover.hidden = true;
    if (["ready", "empty"].includes(session.status.state)) addFiles([...(event.dataTransfer?.files ?? [])]);
    else notify("A file can be imported only into a history that is open.");
  });
  addEventListener("pagehide", () => importState.pending && cancelImport());
}
