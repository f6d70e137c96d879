// The list of countries, and one country.

import { go, link } from "./address.js";
import { el } from "./dom.js";
import { Drawing, drawPlaces } from "./drawing.js";
import { counted, dateRange, joined, number } from "./format.js";
import { positionOf } from "./geometry.js";
import { missingView } from "./message-views.js";
import { backLink, dayList, emptyState, figures, group, heading, list, listLink, tabs } from "./parts.js";
import { colourIn, daysLegend } from "./region-colours.js";
import { allCountries, allDays, allPlaces } from "./status.js";

/** @typedef {import("./stage.js").View} View */

/** @param {import("./api.js").Country} country */
function regionCount({ regions, regions_total: total }) {
  return total ? `${regions.length} of ${total}` : number(regions.length);
}

/** @param {import("./api.js").Country[]} countries */
function regionList(countries) {
  const regions = countries.flatMap(({ code, region_days: days }) => {
    return Object.entries(days).map(([name, count]) => ({ code, name, count }));
  });
  regions.sort((a, b) => b.count - a.count);
  return group("Regions", regions, (all) => list(all, ({ code, name, count }) => el("p", { class: "item" },
    countries.length > 1 && el("span", { class: "badge" }, code),
    el("span", { class: "text" },
      el("strong", {}, name), el("span", { class: "share", "--share": count / all[0].count })),
    el("span", { class: "figure" }, counted(count, "day"))), undefined, 8));
}

/**
 * The address is `countries`, or `countries/regions` to colour those.
 * @param {import("./address.js").Address} address
 * @returns {Promise<View>}
 */
export async function countriesView({ parts }) {
  const isByRegion = parts[0] === "regions";
  const [report, { places }] = await Promise.all([allCountries(), allPlaces()]);
  const { countries, unknown_days: unknown, inferred_days: inferred } = report;
  const byDays = [...countries].sort((a, b) => b.days - a.days);
  const summary = joined(counted(countries.length, "country", "countries"),
    inferred > 0 && `${counted(inferred, "day")} inferred`,
    unknown > 0 && `${counted(unknown, "day")} unknown`);
  const drawing = new Drawing(places.map(positionOf));
  for (const { code, name, days } of countries) {
    // A small country has no room for its colour, so each has a dot at the place with the most time.
    const place = places.find(({ country }) => country === code);
    const label = joined(name, counted(days, "day"));
    if (place) drawing.dot(positionOf(place), "place", { radius: 3, label, onClick: () => go(link("country", code)) });
  }
  const rows = list(byDays, (country) => listLink({
    href: link("country", country.code),
    badge: country.code,
    title: country.name,
    detail: joined(Boolean(country.regions_total) && `${regionCount(country)} regions`,
      dateRange(country.first, country.last)),
    figure: counted(country.days, "day"),
    share: country.days / byDays[0].days,
  }));
  const advice = "No record lies on land. Import another export to see its countries.";
  return {
    title: "Countries",
    ...colourIn(drawing, countries, isByRegion),
    closestZoom: 4.5,
    head: [
      heading("Countries", summary),
      tabs("Colour", [
        { text: "By country", href: link("countries"), isCurrent: !isByRegion },
        { text: "By region", href: link("countries", "regions"), isCurrent: isByRegion },
      ]),
    ],
    foot: [daysLegend()],
    body: countries.length > 0 ? [rows, isByRegion && regionList(byDays)] : [emptyState("No countries found", advice)],
  };
}

/**
 * The address is `country/CODE`.
 * @param {import("./address.js").Address} address
 * @returns {Promise<View>}
 */
export async function countryView({ parts: [code] }) {
  const [{ countries }, { places }, { days }] = await Promise.all([allCountries(), allPlaces(), allDays()]);
  const country = countries.find((other) => other.code === code);
  if (!country) {
    const way = { label: "See all countries", view: "countries" };
    return missingView("No day in this country", "The history has no record there.", way);
  }
  const here = places.filter((place) => place.country === code);
  const dates = new Set(country.dates);
  return {
    title: "Country",
    ...colourIn(drawPlaces(here), [country], true),
    closestZoom: 6.5,
    head: [
      backLink("Countries", link("countries")),
      heading(country.name, dateRange(country.first, country.last)),
      figures([number(country.days), country.days === 1 ? "day" : "days"],
        [number(here.length), here.length === 1 ? "place" : "places"],
        [regionCount(country), "regions"]),
    ],
    foot: [daysLegend()],
    body: [
      regionList([country]),
      group("Days", days.filter(({ date }) => dates.has(date)).reverse(), dayList),
    ],
  };
}
