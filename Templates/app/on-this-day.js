// One day of the year, in every year.

import { go, link } from "./address.js";
import * as api from "./api.js";
import { iconButton } from "./controls.js";
import { addDays, isDate } from "./dates.js";
import { el, fill } from "./dom.js";
import { drawPlaces } from "./drawing.js";
import { counted, dayAndMonth, distanceOf, fullDate, joined } from "./format.js";
import { icon } from "./icons.js";
import { missingView } from "./message-views.js";
import { reportingFailure } from "./notices.js";
import { emptyState, heading, listLink, yearOf } from "./parts.js";
import { allDays, allPlaces } from "./status.js";

/** Every day of the year has a date in it. */
const LEAP_YEAR = "2000";

/** On the clock of this computer, such as `03-14`. */
function today() {
  const now = new Date();
  return [now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0")).join("-");
}

/**
 * The address is `on/03-14`, or `on` for today.
 * @param {import("./address.js").Address} address
 * @returns {Promise<import("./stage.js").View>}
 */
export async function onThisDayView({ parts }) {
  const day = parts[0] || today();
  const date = `${LEAP_YEAR}-${day}`;
  if (!isDate(date)) return missingView("There is no such day", "A day of the year is written like 03-14.");
  const [{ days }, { places }] = await Promise.all([api.onThisDay(day), allPlaces()]);
  const visited = places.filter(({ place }) => days.some((other) => other.places.includes(place)));
  const turnBy = (/** @type {number} */ step) => () => go(link("on", addDays(date, step).slice(5)));
  const years = [...days].reverse().map((found) => el("section", { class: "anniversary" },
    listLink({
      href: link("day", found.date),
      badge: yearOf(found),
      title: found.whereabouts || "No known place",
      detail: joined(fullDate(found.date), found.trip && `on the trip “${found.trip}”`),
      figure: found.distance > 0 ? distanceOf(found) : undefined,
    }),
    el("div", { class: "chips" }, found.places.map((key) => {
      return el("a", { class: "chip", href: link("place", key) }, visited.find(({ place }) => place === key)?.title);
    }))));
  return {
    title: "On this day",
    drawing: drawPlaces(visited),
    head: [
      heading(`On ${dayAndMonth(date)}`, `In ${counted(days.length, "year")}`,
        iconButton("previous", "Previous day", turnBy(-1), { id: "previous" }),
        iconButton("next", "Next day", turnBy(1), { id: "next" })),
    ],
    body: days.length > 0 ? years : [emptyState("No year has a record of this day", "Turn to another with ← and →.")],
    keys: { ArrowLeft: turnBy(-1), ArrowRight: turnBy(1) },
  };
}

/**
 * Leads from a date to the other years that have its day. It is filled later, so that the day never waits for it.
 * @param {string} date
 */
export function otherYearsLink(date) {
  const slot = el("div", { class: "padded" });
  reportingFailure(async () => {
    const count = (await allDays()).days.filter((day) => day.date !== date && day.date.endsWith(date.slice(4))).length;
    const text = `This day in ${counted(count, "other year")}`;
    fill(slot, count > 0 && el("a", { class: "trip-link", href: link("on", date.slice(5)) }, icon("calendar"), text));
  });
  return slot;
}
