// Sets up a journal and daily files, and keeps them up to date.

import * as api from "./api.js";
import { button, field, form, formButtons, select, textInput } from "./controls.js";
import { ensureArchive } from "./corrections.js";
import { showDialog } from "./dialog.js";
import { el } from "./dom.js";
import { notify, reportingFailure } from "./notices.js";
import { session } from "./session.js";

/** One output may leave hundreds of files alone, each for the same reason. */
const SHOWN_PROBLEMS = 3;

/** @param {api.WrittenOutput} output */
function outcomeOf({ title, outcome, errors, warnings }) {
  return [`${title}: ${outcome}.`, ...[...errors, ...warnings].slice(0, SHOWN_PROBLEMS)].join("\n");
}

const keepsFiles = async () => (await api.outputs()).outputs.some(({ command }) => command !== "streets");

/** It asks first, since a journal that has lost a private place does not get it back by an undo. */
export async function offerToCleanOutputs() {
  if (!(await keepsFiles())) return;
  const isAgreed = await showDialog("Take it out of your files too?", (close) => [
    el("p", {}, "The journal and the files that wend keeps for you still show what is now private. ",
      "Otherwise it goes with the next import."),
    form({}, () => close(true), formButtons("Take it out now", () => close())),
  ]);
  if (isAgreed) await updateOutputs();
}

/**
 * Tells what has happened, and then what became of the outputs.
 * @param {string} [event] Such as `Imported 20 points.`
 * @param {() => Promise<unknown>} [undo]
 */
export async function updateOutputs(event, undo) {
  const tell = (/** @type {string[]} */ ...lines) => notify([event, ...lines].filter(Boolean).join("\n"), undo);
  if (event) tell();
  try {
    if (!(await keepsFiles())) return;
    tell("Updating your files…");
    /** @type {api.WrittenOutput[]} */
    const outputs = [];
    for (const output of (await api.updateOutputs()).outputs) outputs.push(await rebuiltIfAgreed(output));
    tell(...outputs.map(outcomeOf));
    const failed = outputs.filter(({ errors }) => errors.length > 0);
    if (failed.length > 0) showProblems(failed.map(outcomeOf));
  } catch (error) {
    showProblems([/** @type {Error} */ (error).message]);
  }
}

/**
 * A journal does not take back a private place by itself, nor give up what a restored archive lacks.
 * @param {api.WrittenOutput} output
 */
async function rebuiltIfAgreed(output) {
  if (!output.refusal) return output;
  const isAgreed = await showDialog("Write the journal anew?", (close) => [
    el("p", {}, `${output.title} ${output.refusal}.`),
    el("p", {}, "Written anew, it has only what this archive has now, and shows a place that is no longer private. ",
      "Your own text stays."),
    form({}, () => close(true), formButtons("Write it anew", () => close())),
  ]);
  return isAgreed ? (await api.rebuildJournal(output.number)).outputs[0] : output;
}

/**
 * A notice fades, and a file that is out of date must not go unseen.
 * @param {string[]} problems
 */
function showProblems(problems) {
  showDialog("Not everything was updated", (close) => [
    ...problems.map((problem) => el("p", { class: "problem" }, problem)),
    el("div", { class: "buttons" }, button("Close", () => close())),
  ]);
}

/**
 * @param {string} title
 * @param {string} about
 * @param {string} name Of the folder that is proposed, beside the archive.
 * @param {HTMLSelectElement} [format]
 * @returns {Promise<boolean>} Whether it was set up.
 */
async function setUp(title, about, name, format) {
  if (!(await ensureArchive())) return false;
  const folder = textInput({ value: session.status.archive?.replace(/[^/]*$/, name), required: true });
  /** @type {api.WrittenOutput | undefined} */
  const written = await showDialog(title, (close) => [
    el("p", {}, about),
    form({ class: "stack" }, async () => close(await api.addOutput(folder.value, format?.value)),
      field("Folder on this computer", folder),
      format && field("Format", format),
      el("p", { class: "muted" }, "Each import brings it up to date. Private places are left out."),
      formButtons("Write it", () => close())),
  ]);
  if (written?.errors.length) showProblems([outcomeOf(written)]);
  else if (written) notify(outcomeOf(written));
  return written !== undefined;
}

export function setUpJournal() {
  const about = "A Markdown note for each day, place and trip, with a sketch of your way. " +
    "The folder can be your Obsidian vault: what you write there stays.";
  return setUp("Keep a journal", about, "Journal");
}

async function setUpDailyFiles() {
  const formats = (await api.formats()).formats.filter((format) => format.write);
  const format = select(formats.map(({ name }) => [name, name]), "gpx");
  return setUp("Keep daily files", "A file for each day, for other programs to read.", "Days", format);
}

export async function showOutputs() {
  const { outputs } = await api.outputs();
  showDialog("Keep up to date", (close) => {
    const closingFor = (/** @type {() => unknown} */ action) => () => {
      close();
      reportingFailure(action);
    };
    /** @param {api.SavedOutput} output */
    function row({ number, title, command }) {
      const stop = closingFor(() => api.forgetOutput(number).then(showOutputs));
      return el("li", {},
        el("span", {}, title, command === "streets" && el("small", {}, "Only “wend update” fetches without asking.")),
        button("Stop", stop, { "aria-label": `Stop: ${title}` }));
    }
    return [
      el("p", {}, outputs.length > 0
        ? "These follow each import, here or with “wend update”. Stopping one leaves its files."
        : "wend can keep a journal and a file for each day, and write them again after each import."),
      outputs.length > 0 && el("ul", { class: "outputs" }, outputs.map(row)),
      el("div", { class: "buttons" },
        button("Add a journal…", closingFor(setUpJournal)), button("Add daily files…", closingFor(setUpDailyFiles))),
      el("div", { class: "buttons" },
        outputs.some(({ command }) => command !== "streets") &&
          button("Update now", closingFor(updateOutputs), { class: "button primary" }),
        button("Close", () => close())),
    ];
  });
}
