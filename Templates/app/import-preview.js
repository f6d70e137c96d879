// What an import would add, what it takes for duplicates, and the limits that decide.

import { button, field, form, formButtons } from "./controls.js";
import { archivePathInput } from "./corrections.js";
import { addDays } from "./dates.js";
import { byId, el } from "./dom.js";
import { Drawing } from "./drawing.js";
import { knownArchives } from "./first-steps.js";
import * as format from "./format.js";
import { limitSliders } from "./import-limits.js";
import { fit } from "./map.js";
import { reportingFailure } from "./notices.js";
import { group, heading, list } from "./parts.js";
import { cancelImport, changeLimits, confirmImport } from "./pending-import.js";
import { session } from "./session.js";

/** @typedef {import("./api.js").Preview} Preview */
/** @typedef {import("./pending-import.js").PendingImport} PendingImport */

/** Duplicates lie metres apart, so the map goes as close as it can. */
const PAIR_ZOOM = 19;

/**
 * @param {PendingImport} pending
 * @param {Preview} preview
 * @returns {Promise<import("./stage.js").View>}
 */
export async function previewView(pending, preview) {
  const { examples, warnings, skipped } = preview;
  // The examples are the least alike pairs. If even they are exact, no limit has decided anything.
  const isPlain = Object.keys(pending.limits).length === 0 && examples.every((pair) => !pair.metres && !pair.seconds);
  const drawing = new Drawing(examples.flatMap(positionsOf));
  const notes = [
    ...(preview.corrections > 0 ? [`Brings along ${format.counted(preview.corrections, "correction")}.`] : []),
    ...Object.entries(skipped).map(([reason, count]) => `Left out ${format.number(count)}: ${reason}`),
    ...warnings,
  ];
  /** @param {import("./api.js").Limits} limits */
  function onLimits(limits) {
    byId("panel").setAttribute("aria-busy", "true");
    changeLimits(pending, { ...pending.limits, ...limits });
  }
  const foldedLimits = () => el("details", { class: "folded" },
    el("summary", {}, "Also leave out records that are nearly the same"), limitSliders(preview.limits, onLimits));
  return {
    title: "Import",
    layout: isPlain ? "alone" : "wide",
    drawing: isPlain ? undefined : drawing,
    head: [heading(preview.changes_anything ? "Ready to import" : "Nothing new in here", pending.names.join(", "))],
    body: [
      countTable(preview),
      group("By month", preview.months, monthChart),
      ...(isPlain ? [preview.changes_anything && foldedLimits()] : [
        el("h2", { class: "group" }, "Records are duplicates within"),
        limitSliders(preview.limits, onLimits),
        group("The least alike duplicates", examples, (pairs) => el("div", {},
          el("small", { class: "padded" }, "If these are the same, the limits are safe. A red ring is left out."),
          list(pairs, (pair) => pairRow(pair, drawing)))),
      ]),
      group("Notes", notes, (all) => list(all, (note) => el("p", { class: "item muted" }, note), undefined, 5)),
    ],
    foot: [await decision(pending, preview)],
  };
}

/** @param {Preview} preview */
function countTable({ read, kept, duplicates, existing, changed }) {
  const hasChanges = Object.values(changed).some(Boolean);
  const columns = ["Read", "New", "Already there", "Repeated", ...(hasChanges ? ["Changed"] : [])];
  const rows = format.RECORD_KINDS.filter((kind) => read[kind] > 0).map((kind) => {
    const counts = [read[kind], kept[kind], existing[kind] - changed[kind], duplicates[kind] - existing[kind]];
    if (hasChanges) counts.push(changed[kind]);
    return el("tr", {},
      el("th", { scope: "row" }, format.capitalised(kind)), counts.map((count) => el("td", {}, format.number(count))));
  });
  return el("table", { class: "counts" },
    el("thead", {}, el("tr", {}, el("td"), columns.map((name) => el("th", { scope: "col" }, name)))),
    el("tbody", {}, rows));
}

/** @param {Preview["months"]} months In order. Those without a record are missing, and get an empty column. */
function monthChart(months) {
  const byMonth = new Map(months.map((counts) => [counts.month, counts]));
  const most = Math.max(1, ...months.map((counts) => counts.new + counts.existing));
  const [first, last] = [months[0].month, months[months.length - 1].month];
  const columns = [];
  for (let month = first; month <= last; month = addDays(`${month}-01`, 31).slice(0, 7)) {
    const { new: added = 0, existing = 0 } = byMonth.get(month) ?? {};
    const counts = `${format.number(added)} new, ${format.number(existing)} already there`;
    const title = `${format.monthAndYear(`${month}-01`)}: ${counts}`;
    columns.push(el("li", { title, "aria-label": title },
      el("span", { class: "new", "--share": added / most }),
      el("span", { class: "known", "--share": existing / most })));
  }
  return el("figure", { class: "chart" },
    el("ol", {}, columns),
    el("figcaption", {},
      el("span", {}, format.shortMonth(`${first}-01`)),
      el("span", {}, el("i", { class: "new" }), "New", el("i", { class: "known" }), "Already there"),
      el("span", {}, format.shortMonth(`${last}-01`))));
}

/** @param {import("./api.js").Pair} pair */
function positionsOf({ kept_position: kept, dropped_position: dropped }) {
  return kept && dropped ? [kept, dropped] : [];
}

/**
 * Also draws the pair.
 * @param {import("./api.js").Pair} pair
 * @param {Drawing} drawing
 */
function pairRow(pair, drawing) {
  const apart = [pair.metres !== undefined && format.distance(pair.metres),
    pair.seconds !== undefined && format.duration(pair.seconds)].filter(Boolean).join(" and ");
  const title = `Two ${pair.kind}s${apart && `, ${apart} apart`}`;
  const positions = positionsOf(pair);
  const onClick = () => fit(positions.map((position) => drawing.placed(position)), PAIR_ZOOM);
  if (positions.length > 0) {
    drawing.line(positions, "gap");
    drawing.dot(positions[1], "dropped", { radius: 10, label: `${title}: this one is left out`, onClick });
    drawing.dot(positions[0], "place", { radius: 5, label: `${title}: this one is kept`, onClick });
  }
  const detail = format.joined(pair.date && format.shortDate(pair.date), pair.existing ? "already there" : "repeated");
  return el("button", { class: "item", onclick: onClick, disabled: positions.length === 0 },
    el("strong", { class: "text" }, title), el("span", { class: "figure" }, detail));
}

/**
 * @param {PendingImport} pending
 * @param {Preview} preview
 */
async function decision(pending, preview) {
  if (!preview.changes_anything) {
    return el("div", { class: "totals" },
      el("p", {}, "All of this is there already. Try another export."), button("Close", cancelImport));
  }
  if (session.status.archive) return form({}, () => confirmImport(pending), formButtons("Import", cancelImport));
  const path = archivePathInput();
  const look = button("Only look", () => reportingFailure(() => confirmImport(pending)), {
    title: "Show it until wend stops, and store nothing",
  });
  return form({ class: "stack" }, () => confirmImport(pending, path.value),
    await knownArchives("Add to this archive", () => changeLimits(pending, pending.limits)),
    field("Keep it in a new archive on this computer", path), formButtons("Import", cancelImport, look));
}
