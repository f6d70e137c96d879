// The drives of a year, with their purposes.

import { link } from "./address.js";
import * as api from "./api.js";
import { button, choice, field, form, formButtons, select, textInput } from "./controls.js";
import { clockTime, middleOf } from "./dates.js";
import { showDialog } from "./dialog.js";
import { el } from "./dom.js";
import { drawPlaces } from "./drawing.js";
import { suggestionChips } from "./editor-fields.js";
import { distanceEditor, openEditor } from "./editors.js";
import { save } from "./export-dialog.js";
import { counted, dayInYear, distance, distanceOf, joined, monthName } from "./format.js";
import { backLink, emptyState, figures, heading, list } from "./parts.js";
import { isImperial } from "./session.js";
import { allPlaces } from "./status.js";
import { yearChoice } from "./year-choice.js";

const NO_PURPOSE = "without a purpose";

let lastRate = "";

/**
 * @param {import("./address.js").Address} address
 * @returns {Promise<import("./stage.js").View>}
 */
export async function mileageView(address) {
  const { year, element: years, dates } = yearChoice(address);
  const log = await api.mileage(dates);
  const { drives, unknown_mode: unknown } = log;
  const purposes = Object.entries(log.purposes).sort((a, b) => b[1] - a[1]);
  const open = log.distance - purposes.reduce((sum, [, metres]) => sum + metres, 0);
  const totals = open > 0 ? [...purposes, /** @type {const} */ ([NO_PURPOSE, open])] : purposes;
  /** @param {string} month @param {string} [purpose] */
  const lacksSome = (month, purpose) => drives.some((drive) => {
    return drive.partial && drive.date.startsWith(month) && (!purpose || purpose === (drive.purpose ?? NO_PURPOSE));
  });
  const months = new Map(log.months.map(({ month, distance: metres, purposes: parts }) => {
    const named = Object.entries(parts).map(([name, part]) => `${name} ${distance(part, lacksSome(month, name))}`);
    return [month, joined(monthName(`${month}-01`), distance(metres, lacksSome(month)), ...named)];
  }));
  const known = [...new Set([...purposes.map(([purpose]) => purpose), "business", "commute", "private"])];
  const reached = new Set(drives.map((drive) => drive.to_place));
  const saving = drives.length > 0 && button("Save…", () => showSaveDialog(dates), { icon: "export" });
  return {
    title: `Mileage log ${year}`,
    layout: "wide",
    drawing: drawPlaces((await allPlaces()).places.filter(({ place }) => reached.has(place))),
    head: [
      backLink("Trips", link("trips")),
      heading("Mileage log", joined(counted(drives.length, "drive"), distanceOf(...drives)),
        el("span", { class: "buttons" }, years, saving)),
      totals.length > 0 && el("div", { class: "purposes" },
        figures(...totals.map(([name, metres]) => {
          return /** @type {[string, string]} */ ([distance(metres, lacksSome("", name)), name]);
        }))),
    ],
    body: [
      drives.length === 0 && emptyState(`No drives in ${year}`, "A move counts if its mode is driving."),
      unknown.count > 0 && el("small", { class: "padded uncounted" },
        `Not counted: ${counted(unknown.count, "journey")} of unknown mode`,
        unknown.distance > 0 ? `, ${distance(unknown.distance)}. ` : ". ",
        el("a", { href: link("doubts", year) }, "Review them")),
      drives.length > 0 && list(drives, (drive) => driveRow(drive, known),
        ({ date }) => months.get(date.slice(0, 7)) ?? "", drives.length),
    ],
  };
}

/**
 * @param {api.Drive} drive
 * @param {string[]} purposes Those to offer.
 */
function driveRow(drive, purposes) {
  const { start, date, offset, from, to, purpose, estimated } = drive;
  const slot = el("div");
  const length = drive.distance > 0 ? `${estimated && !drive.partial ? "≈ " : ""}${distanceOf(drive)}` : "Distance…";
  return el("div", { class: "logged" },
    el("div", { class: "item" },
      el("a", { class: "text", href: link("day", date, middleOf(drive)) },
        el("strong", {}, `${from} → ${to}`),
        el("small", {}, joined(dayInYear(date), clockTime(start, offset).slice(11)))),
      button(purpose ?? "Purpose…", () => openEditor(slot, () => purposeEditor(drive, purposes)), {
        id: `purpose-${start}`, class: purpose ? "chip suggestion" : "chip", title: "Set the purpose",
      }),
      button(length, () => openEditor(slot, () => distanceEditor(drive)), {
        id: `distance-${start}`, class: "chip length", title: `${estimated ? "Estimated. " : ""}Correct the distance`,
      })),
    slot);
}

/**
 * @param {api.Drive} drive
 * @param {string[]} purposes
 * @returns {import("./editors.js").Editor}
 */
function purposeEditor(drive, purposes) {
  const input = textInput({ value: drive.purpose });
  const forAll = el("input", { type: "checkbox" });
  return {
    fields: [
      field("Purpose", input),
      drive.arrival && choice(forAll, `For all drives to and from ${drive.to}, unless they have their own`),
      el("div", { class: "chips", role: "group", "aria-label": "Usual purposes" }, suggestionChips(purposes, input)),
    ],
    change: () => ({ at: forAll.checked ? drive.arrival : middleOf(drive), purpose: input.value }),
  };
}

/** @param {{since: string, until: string}} dates */
function showSaveDialog(dates) {
  const [since, until] = Object.values(dates).map((value) => el("input", { type: "date", value, required: true }));
  const format = select([["html", "A page to print"], ["csv", "CSV, for a spreadsheet"]]);
  const rate = textInput({ value: lastRate, inputmode: "decimal", placeholder: "0.30" });
  async function saveFile() {
    lastRate = rate.value.trim().replace(",", ".");
    const kind = format.value === "csv" ? "csv" : "html";
    save(await api.mileageFile({ since: since.value, until: until.value, format: kind, rate: lastRate || undefined }));
  }
  showDialog("Save the mileage log", (close) => [
    form({ class: "stack" }, () => saveFile().then(() => close()),
      el("div", { class: "side-by-side" }, field("From", since), field("Until", until)),
      field("Format", format),
      field(`Rate for a ${isImperial() ? "mile" : "kilometre"}, if you like`, rate),
      formButtons("Save", () => close())),
  ]);
}
