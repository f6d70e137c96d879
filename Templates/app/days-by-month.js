// A table of how many days each month has at a place.

import { monthsOfYear } from "./dates.js";
import { el } from "./dom.js";
import { counted, monthAndYear, monthName } from "./format.js";

/** The fewest days of each shade. */
const SHADE_STEPS = [1, 2, 4, 10, 20];

/**
 * @param {string[]} dates In order.
 * @param {(month: string | undefined) => void} onChoice Pressing the chosen month again chooses none.
 */
export function daysByMonth(dates, onChoice) {
  const count = (/** @type {string} */ period) => dates.filter((date) => date.startsWith(period)).length;
  /** @type {HTMLElement | undefined} */
  let pressed;

  /** @param {string} month */
  function cell(month) {
    const days = count(month);
    if (days === 0) return el("span", { class: "square" });
    const title = `${monthAndYear(`${month}-01`)}: ${counted(days, "day")}`;
    const look = `square shade-${SHADE_STEPS.filter((step) => days >= step).length - 1}`;
    const square = el("button", { class: look, title, "aria-label": title, "aria-pressed": "false" }, String(days));
    square.addEventListener("click", () => {
      pressed?.setAttribute("aria-pressed", "false");
      pressed = pressed === square ? undefined : square;
      pressed?.setAttribute("aria-pressed", "true");
      onChoice(pressed && month);
    });
    return square;
  }

  const initials = monthsOfYear("2000").map((month) => el("th", { scope: "col" }, monthName(`${month}-01`)[0]));
  const rows = [...new Set(dates.map((date) => date.slice(0, 4)))].reverse().map((year) => el("tr", {},
    el("th", { scope: "row" }, year),
    monthsOfYear(year).map((month) => el("td", {}, cell(month))),
    el("td", {}, String(count(year)))));
  return el("table", { class: "by-month" },
    el("thead", {}, el("tr", {}, el("td"), initials, el("th", { scope: "col" }, "All"))), el("tbody", {}, rows));
}
