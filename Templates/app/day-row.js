// How one row of a day reads.

import { link } from "./address.js";
import { el } from "./dom.js";
import { capitalised, distanceOf, duration, joined, townBeside } from "./format.js";
import { icon } from "./icons.js";
import { modeClass, modeIcon } from "./modes.js";

/** @typedef {import("./api.js").Row} Row */
/** @typedef {Omit<Row, "start" | "end" | "offset">} ShownRow */

/** @param {Row} row */
export const isEditable = ({ kind }) => kind === "stay" || kind === "move" || kind === "gap";

/**
 * The classes that a row has both in the rail and on the map.
 * @param {Pick<Row, "kind" | "mode">} row
 */
export const lookOf = ({ kind, mode }) => (kind === "move" ? `move ${modeClass(mode)}` : kind);

/**
 * @param {Row} row
 * @returns {import("./api.js").LatLon[]}
 */
export function positionsOf({ kind, lat, lon, path }) {
  return kind === "stay" && lat !== undefined && lon !== undefined ? [[lat, lon]] : path ?? [];
}

/**
 * A title such as "A place in Kyoto" tells nothing on a map of Kyoto, so the time stands in for it. On a day in several
 * towns, the longest stay in each gets the town's name.
 * @param {Row} row
 * @param {Row[]} rows Those of its day.
 */
export function mapLabelOf({ name, action, town, time, within, seconds = 0 }, rows) {
  if (!name && within?.length === 1) return within[0];
  if (name || !town || !action.endsWith(town)) return action;
  const stays = rows.filter((other) => other.kind === "stay");
  const isLongest = stays.every((other) => other.town !== town || (other.seconds ?? 0) <= seconds);
  return isLongest && stays.some((other) => other.town !== town) ? town : time;
}

/** @param {ShownRow} row */
function symbolOf({ kind, mode }) {
  if (kind === "move") return modeIcon(mode);
  return kind !== "stay" && kind !== "gap" && icon(kind === "clock" ? "day" : "points");
}

/** @param {ShownRow} row */
function tagsOf(row) {
  const basis = row.basis !== "stated" && row.basis;
  const tags = [row.private && "private", row.confirmed ? "confirmed" : basis];
  return tags.map((tag) => tag && el("span", { class: `tag ${tag}`, title: tag === basis && row.why }, tag));
}

/**
 * The line that is always shown.
 * @param {ShownRow} row
 */
export function entrySummary(row) {
  const isStay = row.kind === "stay";
  const length = row.seconds ? duration(row.seconds) : "";
  const reachesBeyondDay = /^(until|from|all)/.test(row.time);
  const inner = row.within && `At ${row.within.join(", ")}`;
  const detail = isStay
    ? joined(inner, row.whereabouts ?? townBeside(row.action, row.town), row.notes)
    : joined(row.whereabouts, row.kind === "gap" && Boolean(row.distance) && "in a straight line");
  return [
    el("span", { class: "time" }, row.time),
    el("span", { class: "track" }, el("span", { class: "symbol" }, symbolOf(row))),
    el("span", { class: "text" },
      el("span", { class: "action" }, row.action,
        !isStay && row.distance ? [" ", el("span", { class: "unbroken" }, distanceOf(row))] : ""),
      (isStay || detail) && el("small", {}, isStay && tagsOf(row), detail)),
    // A stay has its tags beneath its name, which needs the whole width.
    ...(isStay ? [] : tagsOf(row)),
    el("span", { class: "figure" }, length, length && reachesBeyondDay && el("small", {}, " in all")),
  ];
}

/**
 * What a selected row adds.
 * @param {Row} row
 */
export function entryDetails(row) {
  const { kind, why, basis, within, notes, open, place } = row;
  return [
    kind === "clock" && el("p", {}, row.action),
    why && el("p", { class: "why" }, el("strong", {}, `${capitalised(basis ?? "")}. `), why),
    within?.length ? el("p", {}, `Also at ${within.join(", ")}`) : undefined,
    open && el("p", {}, "The record does not say when this stay ended."),
    notes && el("p", { class: "note" }, notes),
    place && el("a", { href: link("place", place) }, "All visits to this place"),
  ];
}
