// Leads from a first import to streets and a journal, and back to the archive on the next day.

import * as api from "./api.js";
import { button, iconButton } from "./controls.js";
import { byId, el, fill } from "./dom.js";
import { reportingFailure } from "./notices.js";
import { setUpJournal } from "./outputs.js";
import { session } from "./session.js";
import { fetchStreets } from "./street-offer.js";

/** Nothing is offered until this page has made an archive. */
let isShown = false;
let hasJournal = false;
let drawnSteps = "";

export function beginFirstSteps() {
  isShown = true;
  updateFirstSteps();
}

/** Call it with each status. */
export function updateFirstSteps() {
  const { archive, state, streets } = session.status;
  const needsStreets = !streets.version && streets.fetch !== "running";
  const isWanted = isShown && state === "ready" && (needsStreets || !hasJournal);
  const steps = [isWanted, needsStreets, hasJournal].join();
  if (steps === drawnSteps) return;
  drawnSteps = steps;
  async function writeJournal() {
    hasJournal = await setUpJournal();
    updateFirstSteps();
  }
  function dismiss() {
    isShown = false;
    updateFirstSteps();
  }
  fill(byId("first-steps"), isWanted && [
    el("p", {}, "Your history is now kept in ", el("strong", { title: archive }, archive?.split("/").pop()), ". Next:"),
    needsStreets && button("Get streets and names…", () => reportingFailure(fetchStreets), {
      id: "first-streets",
      class: "button primary",
    }),
    !hasJournal && button("Keep a journal…", () => reportingFailure(writeJournal), {
      class: needsStreets ? "button" : "button primary",
    }),
    iconButton("close", "Dismiss the next steps", dismiss),
  ]);
}

/**
 * For the empty page of someone who has been here before.
 * @param {string} action What each archive's button says.
 * @param {() => unknown} onOpened
 */
export async function knownArchives(action, onOpened) {
  const { state, inputs } = session.status;
  const archives = state === "empty" && inputs.length === 0 ? (await api.knownArchives()).archives : [];
  const row = (/** @type {string} */ path) => {
    const open = () => reportingFailure(() => api.openArchive(path).then(onOpened));
    return el("li", {}, el("span", {}, path),
      button(action, open, { class: "button primary", "aria-label": `${action} ${path}` }));
  };
  return archives.length > 0 && el("ul", { class: "outputs" }, archives.map(row));
}
