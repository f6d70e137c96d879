// Importing: the place to drop files, the wait, and the preview.

import { button, fileButton } from "./controls.js";
import { el } from "./dom.js";
import { knownArchives } from "./first-steps.js";
import { icon } from "./icons.js";
import { previewView } from "./import-preview.js";
import { progressBar } from "./message-views.js";
import { reportingFailure } from "./notices.js";
import { showOutputs } from "./outputs.js";
import { heading } from "./parts.js";
import { addFiles, cancelImport, importState } from "./pending-import.js";
import { session } from "./session.js";
import { refresh } from "./status.js";

const WAYS_TO_EXPORT = [
  ["Android", "Settings › Location › Location services › Timeline › Export Timeline data"],
  ["iPhone", "Google Maps › your picture › Your Timeline › … › Location and privacy settings › Export"],
  ["Before 2024", "A Google Takeout from back then. Do not unzip it."],
  ["Other apps", "Strava, Apple Health, Swarm and many more: the download of your account, as it is"],
];

/** @returns {Promise<import("./stage.js").View>} */
export async function importView() {
  const { pending, problem } = importState;
  if (pending?.preview && pending.step !== "reading") return previewView(pending, pending.preview);
  if (pending) {
    return {
      title: "Import",
      layout: "alone",
      head: [heading("Looking for what is new", pending.names.join(", "))],
      body: [progressBar("Reading"), el("div", { class: "padded" }, button("Cancel", cancelImport))],
    };
  }
  const isFirst = session.status.state === "empty";
  return {
    title: "Import",
    layout: "alone",
    head: [isFirst
      ? heading("See where you have been", "Your location history, on your own computer. Nothing leaves it.")
      : heading("Import", "You will see what is new and what is a duplicate, before anything is stored.")],
    body: [el("div", { class: "stack padded" },
      el("p", { class: "problem", role: "alert" }, problem),
      await knownArchives("Open", refresh),
      el("div", { class: "drop-zone" },
        icon("import"),
        el("strong", {}, "Drop an export here"),
        el("p", { class: "muted" }, "Timeline.json, a Takeout zip, GPX, KML, CSV and more, of any size"),
        fileButton("Choose files…", { multiple: true, class: "button primary" }, addFiles)),
      !isFirst && button("Journal and daily files…", () => reportingFailure(showOutputs)),
      el("h2", {}, "Where do I get my history?"),
      el("p", { class: "muted" }, "Google keeps your Timeline on your phone. Export it there, and copy the file here."),
      el("dl", { class: "keys" }, WAYS_TO_EXPORT.flatMap(([from, way]) => [el("dt", {}, from), el("dd", {}, way)])))],
  };
}
