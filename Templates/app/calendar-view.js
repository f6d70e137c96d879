// A year or a month at a glance, with its routes on the map.

import { go, link } from "./address.js";
import * as api from "./api.js";
import { byDate, monthGrids, shadeLegend } from "./calendar-grid.js";
import { iconButton } from "./controls.js";
import { addDays, datesOfMonth, isDate, monthsOfYear } from "./dates.js";
import { drawRoutes } from "./drawing.js";
import { counted, distanceOf, joined, monthAndYear } from "./format.js";
import { missingView } from "./message-views.js";
import { backLink, dayRows, group, heading, tabs, yearOf } from "./parts.js";
import { session } from "./session.js";
import { allDays } from "./status.js";

/**
 * The address is `calendar/2024` or `calendar/2024-03`.
 * @param {import("./address.js").Address} address
 * @returns {Promise<import("./stage.js").View>}
 */
export async function calendarView({ parts }) {
  const { first = "", last = "" } = session.status;
  const period = parts[0] || (session.date ?? last).slice(0, 4);
  const isYear = period.length === 4;
  if (!isDate(isYear ? `${period}-01-01` : `${period}-01`)) {
    return missingView("There is no such year or month", "They are written like 2024 and 2024-03.");
  }
  const months = isYear ? monthsOfYear(period) : [period];
  const dates = months.flatMap(datesOfMonth);
  const [since, until] = [dates[0], dates[dates.length - 1]];
  const [calendar, routes] = await Promise.all([allDays(), api.routes(since, until)]);
  const { days } = calendar;
  const known = byDate(calendar);

  const recorded = days.filter(({ date }) => date.startsWith(period));
  const hidden = calendar.hidden.filter((date) => date.startsWith(period)).length;
  const missing = dates.filter((date) => date >= first && date <= last && !known.has(date)).length;
  const summary = recorded.length + hidden === 0
    ? "No record. Choose another time, or import an export that covers this one."
    : joined(counted(recorded.length, "day"), distanceOf(...recorded), hidden > 0 && `${hidden} hidden`,
      missing > 0 && `${missing} without a record`);

  const turnTo = (/** @type {string} */ date) => () => go(link("calendar", date.slice(0, period.length)));
  const earlier = since > first ? turnTo(addDays(since, -1)) : undefined;
  const later = until < last ? turnTo(addDays(until, 1)) : undefined;
  const unit = isYear ? "year" : "month";
  const title = isYear ? period : monthAndYear(since);
  const years = [...new Set(days.map(yearOf))].map((year) => {
    return { text: year, href: link("calendar", year), isCurrent: year === period };
  });
  return {
    title,
    layout: isYear ? "wide" : undefined,
    dates: [since, until],
    drawing: drawRoutes(routes),
    head: [
      !isYear && backLink(period.slice(0, 4), link("calendar", period.slice(0, 4))),
      heading(title, summary,
        iconButton("previous", `Previous ${unit}`, () => earlier?.(), { id: "previous", disabled: !earlier }),
        iconButton("next", `Next ${unit}`, () => later?.(), { id: "next", disabled: !later })),
      isYear && years.length > 1 && tabs("Year", years),
    ],
    body: [monthGrids(months, known), !isYear && group("Days", recorded, dayRows)],
    foot: [shadeLegend()],
    keys: { ArrowLeft: earlier, ArrowRight: later },
  };
}
