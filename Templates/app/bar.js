// The bar at the top: sections, search and tools.

import { currentAddress, go, link } from "./address.js";
import { button, iconButton } from "./controls.js";
import { byId, el, fill } from "./dom.js";
import { showExportDialog } from "./export-dialog.js";
import { icon } from "./icons.js";
import { clearNotices, reportingFailure } from "./notices.js";
import { session } from "./session.js";
import { showSettings } from "./settings-dialog.js";
import { shownView } from "./stage.js";
import { refresh } from "./status.js";

const TYPING_PAUSE_MILLISECONDS = 200;

/**
 * @param {import("./icons.js").IconName} name
 * @param {string} label
 * @param {string[]} views The link leads to the first, and is marked for all of them.
 */
function section(name, label, ...views) {
  return { views, element: el("a", { href: link(views[0]), title: label }, icon(name), el("span", {}, label)) };
}

const sections = [
  section("day", "Day", "day", ""),
  section("calendar", "Calendar", "calendar", "on"),
  section("stats", "Stats", "stats"),
  section("trip", "Trips", "trips", "trip", "mileage"),
  section("place", "Places", "places", "place", "towns", "regions", "naming"),
  section("country", "Countries", "countries", "country"),
  section("explored", "Explored", "explored"),
];
const importLink = section("import", "Import", "import");
const changesLink = section("undo", "Changes", "changes", "doubts");
const search = /** @type {HTMLInputElement} */ (byId("search-text"));
const exportButton = button("Export", () => reportingFailure(() => showExportDialog(shownView()?.dates)), {
  icon: "export",
  title: "Export",
  class: "tool",
});
const revealButton = iconButton("hidden", "Reveal private places", () => {
  session.revealsPrivatePlaces = !session.revealsPrivatePlaces;
  // A notice may name a place that is now hidden again.
  clearNotices();
  refresh();
});

export const focusSearch = () => search.select();

export function addBar() {
  const settings = iconButton("settings", "Settings", showSettings);
  fill(byId("sections"), sections.map(({ element }) => element));
  fill(byId("tools"), revealButton, importLink.element, exportButton, changesLink.element, settings);

  let timer = 0;
  function find() {
    clearTimeout(timer);
    const isSearching = currentAddress().view === "search";
    const text = search.value.trim();
    if (text || isSearching) go(link("search"), { question: { text }, replace: isSearching });
  }
  search.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(find, TYPING_PAUSE_MILLISECONDS);
  });
  byId("search").addEventListener("submit", (event) => {
    event.preventDefault();
    find();
    byId("panel").focus();
  });
}

/** @param {import("./address.js").Address} address */
export function updateBar({ view, question }) {
  const { status, revealsPrivatePlaces } = session;
  for (const { views, element } of [...sections, importLink, changesLink]) {
    element.setAttribute("aria-current", views.includes(view) ? "page" : "false");
  }
  for (const element of [byId("sections"), byId("search"), importLink.element, exportButton]) {
    element.hidden = status.state !== "ready";
  }
  changesLink.element.hidden = status.state !== "ready" && !(status.state === "empty" && status.archive);
  if (document.activeElement !== search || view !== "search") search.value = question.text ?? "";
  revealButton.hidden = !status.has_private_places;
  revealButton.setAttribute("aria-pressed", String(revealsPrivatePlaces));
  fill(revealButton, icon(revealsPrivatePlaces ? "shown" : "hidden"));
}
