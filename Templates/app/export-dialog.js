// Saves some dates in any format.

import { currentAddress } from "./address.js";
import * as api from "./api.js";
import { button, choice, field, form, formButtons, select } from "./controls.js";
import { showDialog } from "./dialog.js";
import { el } from "./dom.js";
import { notify } from "./notices.js";
import { session } from "./session.js";

/** The browser reads the file's address some time after the click, and does not tell when. */
const KEEP_DOWNLOAD_MILLISECONDS = 60000;

let lastFormat = "gpx";

/** @param {{name: string, remarks: string, content: Blob}} file */
export function save({ name, remarks, content }) {
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MILLISECONDS);
  notify(remarks ? `Exported ${name}. ${remarks}` : `Exported ${name}`);
}

/** @param {[string, string]} [dates] The first and the last. Without them, the whole history. */
export async function showExportDialog(dates) {
  const { first = "", last = "", has_private_places: hasPrivatePlaces } = session.status;
  const formats = (await api.formats()).formats.filter((format) => format.write);
  const [since, until] = (dates ?? [first, last]).map((value) => el("input", { type: "date", value, required: true }));
  const format = select(formats.map(({ name }) => [name, name]), lastFormat);
  const about = el("small");
  const zipped = el("input", { type: "checkbox" });
  const reconciled = el("input", { type: "checkbox" });
  // A trip's file is usually meant for someone else.
  const withoutHomes = el("input", { type: "checkbox", checked: currentAddress().view === "trip" });

  function describeFormat() {
    about.textContent = formats.find(({ name }) => name === format.value)?.summary ?? "";
  }
  function chooseEverything() {
    since.value = first;
    until.value = last;
  }
  async function exportFile() {
    lastFormat = format.value;
    save(await api.exportFile({
      format: format.value,
      since: since.value,
      until: until.value,
      split: zipped.checked ? "day" : undefined,
      reconcile: reconciled.checked ? 1 : undefined,
      homes: withoutHomes.checked ? "hide" : undefined,
    }));
  }
  format.addEventListener("change", describeFormat);
  describeFormat();
  showDialog("Export", (close) => [
    form({ class: "stack" }, () => exportFile().then(() => close()),
      el("div", { class: "side-by-side" },
        field("From", since), field("Until", until), button("All dates", chooseEverything)),
      field("Format", format, about),
      choice(withoutHomes, "Leave out my homes and their neighbourhoods"),
      choice(zipped, "A zip with a file for each day"),
      choice(reconciled, "Also the stays and moves that wend inferred"),
      hasPrivatePlaces && el("p", { class: "muted" }, "Private places are always left out."),
      formButtons("Export", () => close())),
  ]);
}

/** @param {api.Trip} trip */
export function showShareDialog(trip) {
  const withPhotos = el("input", { type: "checkbox" });
  showDialog("Share this trip", (close) => [
    el("p", {}, "You get one file to send to anyone: the map, the days and stops, and a slider that plays the route."),
    el("p", { class: "muted" }, "It holds none of your notes. Your homes and private places are left out, ",
      "with all stops and routes in their neighbourhoods. Nothing is uploaded."),
    form({ class: "stack" }, () => api.sharedPage(trip.start, withPhotos.checked).then(save).then(() => close()),
      choice(withPhotos, "Add my photos of the trip, without their metadata (up to 25 MB)"),
      formButtons("Save the page", () => close())),
  ]);
}
