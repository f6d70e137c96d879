// Units, streets, the places file, and the list of shortcuts.

import * as api from "./api.js";
import { button, choice, fileButton } from "./controls.js";
import { storeCorrection } from "./corrections.js";
import { showDialog } from "./dialog.js";
import { el } from "./dom.js";
import { reportingFailure } from "./notices.js";
import { showOutputs } from "./outputs.js";
import { chooseUnits, isImperial, session } from "./session.js";
import { refresh } from "./status.js";
import { fetchStreets } from "./street-offer.js";

const SHORTCUTS = [
  ["← →", "The previous or next day with a record"],
  ["↑ ↓", "The previous or next entry of the day"],
  ["/", "Search"],
  ["Ctrl Z", "Undo the last correction"],
  ["Esc", "Close a form or an entry"],
];

/**
 * @param {string} units
 * @param {string} label
 */
function unitChoice(units, label) {
  const checked = isImperial() === (units === "imperial");
  function onchange() {
    chooseUnits(units);
    refresh();
  }
  return choice(el("input", { type: "radio", name: "units", checked, onchange }), label);
}

/** @param {File} file */
async function remember(file) {
  if (await storeCorrection(() => api.remember(file))) await refresh();
}

export function showSettings() {
  const { archive, inputs, state } = session.status;
  showDialog("Settings", (close) => [
    el("fieldset", {}, el("legend", {}, "Distances"),
      unitChoice("metric", "Kilometres"), unitChoice("imperial", "Miles")),
    state === "ready" && el("div", { class: "field" },
      el("span", {}, "Streets"),
      el("p", {}, "A map of where you have been, kept on this computer. It also names your places."),
      button("Fetch what is missing…", () => {
        close();
        reportingFailure(fetchStreets);
      })),
    state === "ready" && el("div", { class: "field" },
      el("span", {}, "Keep up to date"),
      button("Journal and daily files…", () => {
        close();
        reportingFailure(showOutputs);
      })),
    state === "ready" && el("div", { class: "field" },
      el("span", {}, "Places file"),
      el("p", {}, "A CSV with name, lat, lon, radius and role names many places at once, or makes them private."),
      fileButton("Remember a places file…", {}, ([file]) => {
        close();
        reportingFailure(() => remember(file));
      })),
    el("div", { class: "field" }, el("span", {}, "Keys"),
      el("dl", { class: "keys" }, SHORTCUTS.flatMap(([keys, does]) => [
        el("dt", {}, keys.split(" ").map((key) => el("kbd", {}, key))),
        el("dd", {}, does),
      ]))),
    el("div", { class: "field" }, el("span", {}, archive ? "Archive" : "Shown, without an archive"),
      el("p", {}, archive ?? (inputs.join(", ") || "Nothing yet"))),
    el("div", { class: "buttons" }, button("Close", () => close())),
  ]);
}
