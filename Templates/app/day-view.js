// One day: its rail of entries beside the map.

import { go, link } from "./address.js";
import * as api from "./api.js";
import { weekStrip } from "./calendar-grid.js";
import { button, iconButton } from "./controls.js";
import { isDate } from "./dates.js";
import { DayRail } from "./day-rail.js";
import { el } from "./dom.js";
import { counted, distanceOf, fullDate, joined, shortDate } from "./format.js";
import { icon } from "./icons.js";
import { missingView } from "./message-views.js";
import { otherYearsLink } from "./on-this-day.js";
import { emptyState, heading, modeTotals } from "./parts.js";
import { addPhotosOfDay } from "./photos.js";
import { rawPoints } from "./raw-points.js";
import { session } from "./session.js";

/**
 * The address is `day/DATE`, and may go on with an instant in the entry to select.
 * @param {import("./address.js").Address} address
 * @returns {Promise<import("./stage.js").View>}
 */
export async function dayView({ parts }) {
  const date = parts[0] || session.date || session.status.last || "";
  if (!isDate(date)) return missingView("There is no such day", "A date is written like 2024-03-14.");
  const day = await api.day(date);
  const rail = new DayRail(day);
  addPhotosOfDay(rail);
  const points = rawPoints(date, rail.drawing);
  const turnTo = (/** @type {string | undefined} */ other) => () => other && go(link("day", other));

  return {
    title: shortDate(date),
    dates: [date, date],
    drawing: rail.drawing,
    head: [
      heading(fullDate(date), day.whereabouts || "No known place",
        iconButton("previous", "Previous day", turnTo(day.previous), { id: "previous", disabled: !day.previous }),
        iconButton("next", "Next day", turnTo(day.next), { id: "next", disabled: !day.next })),
      weekStrip(date),
      day.trip && el("a", { class: "trip-link", href: link("trip", day.trip.start) }, icon("trip"), day.trip.title),
    ],
    body: [rail.element, day.rows.every((row) => row.kind === "gap") && noRecord(day), otherYearsLink(date)],
    foot: [
      el("div", { class: "totals" },
        el("p", {}, el("strong", {}, distanceOf(day)), joined(day.places > 0 && counted(day.places, "place"))),
        points.button,
        button("Add", () => rail.editSpan(), { icon: "plus", title: "Add, replace or delete a span of time" })),
      modeTotals(day.modes),
    ],
    onHover: points.onHover,
    onClick: points.onClick,
    keys: {
      ArrowLeft: turnTo(day.previous),
      ArrowRight: turnTo(day.next),
      ArrowUp: () => rail.step(-1),
      ArrowDown: () => rail.step(1),
      Escape: () => rail.select(undefined),
    },
    onShown(isRedrawn) {
      session.date = date;
      if (!parts[0]) history.replaceState(null, "", link("day", date));
      rail.restoreSelection(isRedrawn, parts[1]);
      points.update();
    },
  };
}

/** @param {api.Day} day */
function noRecord({ previous, next }) {
  const nearest = [previous, next].map((date) => {
    return date && el("a", { class: "button", href: link("day", date) }, shortDate(date));
  });
  return emptyState("Nothing is recorded on this day",
    "Go to the nearest day with a record, import another export, or add what you remember.", ...nearest);
}
