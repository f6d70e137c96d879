// The review of a year, a month, a week or the whole history.

import { go, link } from "./address.js";
import * as api from "./api.js";
import { iconButton } from "./controls.js";
import { el } from "./dom.js";
import { drawPlaces, drawRoutes } from "./drawing.js";
import * as format from "./format.js";
import { icon } from "./icons.js";
import { missingView } from "./message-views.js";
import { modeClass, modeIcon } from "./modes.js";
import { backLink, emptyState, group, heading, list, listLink, tabs, tripList, yearOf } from "./parts.js";
import { session } from "./session.js";
import { periodTitle, statsChart } from "./stats-chart.js";
import { allDays, allPlaces, allTrips } from "./status.js";

const { counted, dateRange, distance, joined, number } = format;
const FIRST_LISTED = 5;

/**
 * The address is `stats/all`, `stats/2024`, `stats/2024/week`, `stats/2024-03` or `stats/2024-W09`.
 * @param {import("./address.js").Address} address
 * @returns {Promise<import("./stage.js").View>}
 */
export async function statsView({ parts: [named, by] }) {
  const period = named || (session.date ?? session.status.last ?? "").slice(0, 4);
  if (!/^(all|\d{4}(-\d\d|-W\d\d)?)$/.test(period)) {
    return missingView("There is no such period", "They are written like 2024, 2024-03 and 2024-W09.");
  }
  const isAll = period === "all";
  const [review, { days }, { trips }] = await Promise.all([api.review(isAll ? "" : period, by), allDays(), allTrips()]);
  const { figures, before, previous, next } = review;
  const drawing = isAll
    ? drawPlaces((await allPlaces()).places) : drawRoutes(await api.routes(figures.first, figures.last));

  const year = isAll ? period : period.slice(0, 4);
  const turnTo = (/** @type {string | undefined} */ other) => () => other && go(link("stats", other));
  const choices = ["all", ...new Set(days.map(yearOf))].map((name) => {
    return { text: format.capitalised(name), href: link("stats", name), isCurrent: name === period };
  });
  const title = isAll ? "All years" : periodTitle(period);
  const summary = joined((isAll || period.includes("W")) && dateRange(figures.first, figures.last),
    `${counted(figures.days, "day")} with a record`);
  const steps = !isAll && period === year ? tabs("Columns", [
    { text: "Months", href: link("stats", year), isCurrent: by !== "week" },
    { text: "Weeks", href: link("stats", year, "week"), isCurrent: by === "week" },
  ]) : undefined;
  const chart = statsChart(review.parts, steps);
  return {
    title,
    layout: "wide",
    dates: [figures.first, figures.last],
    drawing,
    head: [
      period !== year && backLink(year, link("stats", year)),
      heading(title, summary, ...(isAll ? [] : [
        iconButton("previous", "Period before", turnTo(previous), { id: "previous", disabled: !previous }),
        iconButton("next", "Period after", turnTo(next), { id: "next", disabled: !next }),
      ])),
      period === year && tabs("Year", choices),
    ],
    body: figures.days === 0 ? [emptyState("Nothing is recorded then", "Choose another time.")] : [
      tiles(figures, before),
      before && el("small", { class: "padded" },
        `Compared with ${dateRange(before.first, before.last)} (${counted(before.days, "day")} with a record).`),
      chart.element,
      group("Travel", modesOf(figures, before), (modes) => el("div", { class: "travel" }, modes.map((mode) => {
        return modeRow(mode, figures, before, () => chart.showMode(mode));
      }))),
      ...highlights(review),
      group("Trips", trips.filter(({ start }) => review.trips.includes(start)), tripList),
      ...whereabouts(review),
      el("div", { class: "padded" },
        el("a", { class: "callout", href: link("on") }, icon("calendar"), el("span", {}, "On this day"), icon("next"))),
    ],
    keys: { ArrowLeft: turnTo(previous), ArrowRight: turnTo(next) },
  };
}

/**
 * Such as `▲ 12`. More is neither good nor bad, so it has no colour.
 * @param {number} now
 * @param {number} before
 * @param {(value: number) => string} write
 */
function change(now, before, write) {
  return now === before ? "as before" : `${now > before ? "▲" : "▼"} ${write(Math.abs(now - before))}`;
}

/**
 * @param {api.Figures} figures
 * @param {api.Figures} [before]
 */
function tiles(figures, before) {
  /** @type {[api.Count, string, string][]} Each with its label for one and for more. */
  const shown = [
    ["distance", "", "travelled"], ["places", "place", "places"], ["new_places", "new place", "new places"],
    ["towns", "town", "towns"], ["countries", "country", "countries"], ["trips", "trip", "trips"],
    ["flights", "flight", "flights"], ["nights_away", "night away", "nights away"],
  ];
  return el("dl", { class: "tiles" }, shown.map(([key, one, more]) => {
    const write = key === "distance" ? distance : (/** @type {number} */ value) => number(value);
    return el("div", {},
      el("dt", {}, figures[key] === 1 && one ? one : more),
      el("dd", {}, key === "distance" ? format.distanceOf(figures) : write(figures[key])),
      before && el("dd", { class: "change", title: `Before: ${write(before[key])}` },
        change(figures[key], before[key], write)));
  }));
}

/**
 * The farthest first, and then those that were used only before.
 * @param {api.Figures} figures
 * @param {api.Figures} [before]
 */
function modesOf({ distances }, before) {
  const modes = new Set([...Object.keys(distances), ...Object.keys(before?.distances ?? {})]);
  return [...modes].sort((a, b) => (distances[b] ?? 0) - (distances[a] ?? 0));
}

/**
 * @param {string} mode
 * @param {api.Figures} figures
 * @param {api.Figures | undefined} before
 * @param {() => void} onclick
 */
function modeRow(mode, { distances, seconds, partial }, before, onclick) {
  const metres = distances[mode] ?? 0;
  // A gap adds its distance to the unknown mode but no time, so the two would not fit together.
  const hasTime = mode !== "unknown" && seconds[mode] > 0;
  return el("button", { class: `item mode ${modeClass(mode)}`, title: "Show only this in the chart", onclick },
    el("span", { class: "badge" }, modeIcon(mode)),
    el("span", { class: "text" },
      el("span", {}, el("strong", {}, format.modeName(mode)), " ",
        hasTime && el("small", {}, format.hours(seconds[mode]))),
      metres > 0 && el("span", { class: "share", "--share": metres / Math.max(...Object.values(distances)) })),
    el("span", { class: "figure total" }, el("strong", {}, distance(metres, partial && metres > 0)),
      before && el("small", {}, change(metres, before.distances[mode] ?? 0, distance))));
}

/** @param {api.Review} review */
function highlights({ busiest_day: day, countries, towns }) {
  const firsts = [...new Set([...countries, ...towns].filter((area) => area.new).map(({ name }) => name))];
  return [
    group("Farthest in a day", day ? [day] : [], ([farthest]) => {
      const { date, whereabouts: detail } = farthest;
      const figure = format.distanceOf(farthest);
      return listLink({ href: link("day", date), title: format.fullDate(date), detail, figure });
    }),
    group("For the first time", firsts, (names) => el("div", { class: "chips padded" }, names.map((text) => {
      return el("button", { class: "chip", onclick: () => go(link("search"), { question: { text } }) }, text);
    }))),
  ];
}

/** @param {api.Review} review */
function whereabouts({ figures, places, towns, countries }) {
  // The search understands years and months, and gives a town's days in them.
  const time = figures.period.includes("W") ? "" : figures.period;
  return [
    group("Most time", places, (all) => list(all, ({ place, name, days, seconds }) => listLink({
      href: link("place", place),
      title: name,
      detail: `on ${counted(days, "day")}`,
      figure: format.hours(seconds),
    }), undefined, FIRST_LISTED)),
    group("Towns", towns, (all) => list(all, ({ name, days }) => {
      const onclick = () => go(link("search"), { question: { text: `${name} ${time}`.trim() } });
      return el("button", { class: "item", onclick },
        el("span", { class: "text" },
          el("strong", {}, name), el("span", { class: "share", "--share": days / all[0].days })),
        el("span", { class: "figure" }, counted(days, "day")));
    }, undefined, FIRST_LISTED)),
    group("Countries", countries, (all) => list(all, ({ code, name, days }) => listLink({
      href: link("country", code),
      badge: code,
      title: name,
      figure: counted(days, "day"),
      share: days / all[0].days,
    }))),
  ];
}
