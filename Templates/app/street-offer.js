// Offers to fetch streets where the map has none, and shows how that goes. The server does the fetching.

import * as api from "./api.js";
import { button, form, formButtons, iconButton } from "./controls.js";
import { ensureArchive, revert } from "./corrections.js";
import { showDialog } from "./dialog.js";
import { byId, el, fill } from "./dom.js";
import { notify, reportingFailure } from "./notices.js";
import { updateOutputs } from "./outputs.js";
import { session } from "./session.js";
import { historyVersion, refresh } from "./status.js";

let isMapBare = false;
let isDismissed = false;
/** Whether the page has yet to tell how a fetch ended. */
let isAwaited = false;
/** @type {{version: string, blocks: number} | undefined} */
let missing;
let shownCard = "";

/** @param {boolean} isBare Whether the map is close enough for streets, and has none. */
export function offerStreets(isBare) {
  isMapBare = isBare;
  updateOffer();
}

/** Call it with each status. */
export function updateOffer() {
  const { state, streets } = session.status;
  const isRunning = streets.fetch === "running";
  if (isAwaited && !isRunning) reportingFailure(() => conclude(streets));
  isAwaited = isRunning;
  const mayOffer = state === "ready" && isMapBare && !isDismissed && !isRunning;
  const version = [historyVersion(), streets.version].join();
  if (mayOffer && missing?.version !== version) countMissing(version);
  showCard(isRunning ? "progress" : mayOffer && missing?.blocks ? "offer" : "");
  if (!isRunning) return;
  const isNaming = streets.fraction === 1;
  byId("street-step").textContent =
    isNaming ? "Naming your places" : streets.size ? `Fetching ${streets.size} of streets` : "Looking up the map";
  if (streets.fraction && !isNaming) byId("street-progress").setAttribute("value", String(streets.fraction));
  else byId("street-progress").removeAttribute("value");
}

/** @param {string} version */
async function countMissing(version) {
  const count = { version, blocks: 0 };
  missing = count;
  // Without an answer there is no offer. Settings has one too, which tells what is wrong.
  count.blocks = await api.missingStreets().then(({ blocks }) => blocks, () => 0);
  updateOffer();
}

/** @param {"offer" | "progress" | ""} card */
function showCard(card) {
  if (card === shownCard) return;
  shownCard = card;
  function dismiss() {
    isDismissed = true;
    updateOffer();
  }
  fill(byId("street-offer"),
    card === "progress" && el("label", {},
      el("span", { id: "street-step" }), el("progress", { id: "street-progress" })),
    card === "offer" && [
      el("p", {}, "No streets here yet"),
      button("Fetch streets…", () => reportingFailure(fetchStreets), { class: "button primary" }),
      iconButton("close", "Not now", dismiss),
    ]);
}

export async function fetchStreets() {
  if (!(await ensureArchive())) return;
  const { blocks, question } = await api.missingStreets();
  if (blocks === 0) return notify("No square of your history is missing.");
  const after = "The map then works without a network, and your nameless places get names from it.";
  if (await ask("Fetch streets?", [...question, after], "Fetch")) await begin(false);
}

/** @param {boolean} mayBeLarge */
async function begin(mayBeLarge) {
  await api.fetchStreets(mayBeLarge);
  isAwaited = true;
  await refresh();
}

/** @param {api.Streets} streets */
async function conclude({ fetch, size, outcome = "", names_id: id }) {
  if (fetch === "failed") throw new Error(outcome);
  if (fetch === "done") await updateOutputs(outcome, id === undefined ? undefined : () => revert(id));
  if (fetch !== "too_large") return;
  const reason = "That is a large download. No tile has been fetched yet.";
  if (await ask(`Fetch ${size}?`, [reason], "Go on")) await begin(true);
}

/**
 * @param {string} title
 * @param {string[]} sentences
 * @param {string} action
 */
function ask(title, sentences, action) {
  return showDialog(title, (close) => [
    ...sentences.map((sentence) => el("p", {}, sentence)),
    form({}, () => close(true), formButtons(action, () => close())),
  ]);
}
