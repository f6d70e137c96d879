// Days as squares that are shaded by distance.

import { link } from "./address.js";
import { datesOfMonth, weekOf, weekday } from "./dates.js";
import { el, fill } from "./dom.js";
import { MILE_METRES, distanceOf, fullDate, joined, monthName, weekdayName } from "./format.js";
import { reportingFailure } from "./notices.js";
import { isImperial, session } from "./session.js";
import { allDays } from "./status.js";

/** @typedef {Map<string, import("./api.js").DaySummary | null>} DaysByDate Null for a day that is wholly hidden. */

/** The least distance of each shade, in kilometres or miles. */
const SHADE_STEPS = [0, 2, 10, 50, 250];
/** @type {Record<string, number | undefined>} */
const DAYS_BY_KEY = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };

/**
 * @param {import("./api.js").Calendar} calendar
 * @returns {DaysByDate}
 */
export function byDate({ days, hidden }) {
  /** @type {DaysByDate} */
  const dates = new Map(days.map((day) => [day.date, day]));
  for (const date of hidden) dates.set(date, null);
  return dates;
}

/**
 * @param {string} date
 * @param {DaysByDate} days
 */
function shadeOf(date, days) {
  const { first = "", last = "" } = session.status;
  const day = days.get(date);
  if (day === null) return "outside";
  if (!day) return date < first || date > last ? "outside" : "no-record";
  const length = day.distance / (isImperial() ? MILE_METRES : 1000);
  return `shade-${SHADE_STEPS.filter((step) => length >= step).length - 1}`;
}

/**
 * @param {string} date
 * @param {DaysByDate | undefined} days Nothing while they are loading.
 * @param {boolean} isCurrent
 * @param {string} [prefix] Shown before the day's number.
 */
function square(date, days, isCurrent, prefix) {
  const day = days?.get(date);
  const lack = day === null ? "hidden" : days && "no record";
  const label = joined(fullDate(date), day ? joined(day.whereabouts, distanceOf(day)) : lack);
  return el("a", {
    href: link("day", date),
    class: `square ${days ? shadeOf(date, days) : "outside"}`,
    title: label,
    "data-date": date,
    "aria-label": label,
    "aria-current": isCurrent && "date",
  }, prefix && el("small", {}, prefix), String(Number(date.slice(8))));
}

/**
 * The week around a date. Its shades come later, so that the day itself never waits for the whole calendar.
 * @param {string} date
 */
export function weekStrip(date) {
  const strip = el("nav", { class: "week", "aria-label": "This week" });
  const dates = weekOf(date);
  /** @param {DaysByDate} [days] */
  const draw = (days) => fill(strip, dates.map((other) => square(other, days, other === date, weekdayName(other))));
  draw();
  reportingFailure(async () => draw(byDate(await allDays())));
  return strip;
}

/**
 * Tab stops once among all the squares, and the arrow keys move within them.
 * @param {string[]} months Such as `2024-03`.
 * @param {DaysByDate} days
 */
export function monthGrids(months, days) {
  const grids = el("div", { class: months.length > 1 ? "months" : "months single" }, months.map((month) => {
    const dates = datesOfMonth(month);
    const initials = weekOf(dates[0]).map((date) => weekdayName(date)[0]);
    return el("section", {},
      months.length > 1 && el("h2", {}, el("a", { href: link("calendar", month) }, monthName(dates[0]))),
      el("div", { class: "month initials", "aria-hidden": "true" }, initials.map((letter) => el("span", {}, letter))),
      el("div", { class: "month", "--first-column": weekday(dates[0]) + 1 },
        dates.map((date) => square(date, days, date === session.date))));
  }));
  const squares = [...grids.querySelectorAll("a")].filter((anchor) => anchor.dataset.date);
  const tabStop = squares.find((anchor) => anchor.dataset.date === session.date) ?? squares[0];
  for (const anchor of squares) anchor.tabIndex = anchor === tabStop ? 0 : -1;

  grids.addEventListener("keydown", (event) => {
    const index = squares.findIndex((anchor) => anchor === event.target);
    const step = DAYS_BY_KEY[event.key];
    if (index < 0 || !step || event.altKey) return;
    event.preventDefault();
    squares[index + step]?.focus();
  });
  return grids;
}

export function shadeLegend() {
  /**
   * @param {string} shade
   * @param {string} label
   */
  const item = (shade, label) => el("li", {}, el("span", { class: `square ${shade}` }), label);
  const last = SHADE_STEPS.length - 1;
  return el("ul", { class: "shades", "aria-label": "Shades" },
    item("no-record", "No record"),
    SHADE_STEPS.map((step, n) => item(`shade-${n}`, n < last ? `${step}+` : `${step}+ ${isImperial() ? "mi" : "km"}`)));
}
