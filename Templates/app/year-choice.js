// The year of a view whose address is `VIEW/YEAR`.

import { go, link } from "./address.js";
import { select } from "./controls.js";
import { session } from "./session.js";

/**
 * Without a year in the address, it is the last with a record.
 * @param {import("./address.js").Address} address
 */
export function yearChoice({ view, parts }) {
  const [first, last] = [session.status.first, session.status.last].map((date) => parseInt(date ?? "", 10));
  const years = Array.from({ length: last - first + 1 }, (_, index) => String(last - index).padStart(4, "0"));
  const year = years.includes(parts[0]) ? parts[0] : years[0];
  const element = select(years.map((other) => [other, other]), year);
  element.id = "year";
  element.setAttribute("aria-label", "Year");
  element.addEventListener("change", () => go(link(view, element.value)));
  return { year, element, dates: { since: `${year}-01-01`, until: `${year}-12-31` } };
}
