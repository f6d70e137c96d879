// The list of countries, and one country.

import { link } from "./address.js";
import { el } from "./dom.js";
import { drawPlaces } from "./drawing.js";
import { counted, dateRange, joined, number } from "./format.js";
import { missingView } from "./message-views.js";
import { backLink, dayList, emptyState, figures, group, heading, list, listLink } from "./parts.js";
import { allCountries, allDays, allPlaces } from "./status.js";

/** @typedef {import("./stage.js").View} View */

/** @returns {Promise<View>} */
export async function countriesView() {
  const [report, { places }] = await Promise.all([allCountries(), allPlaces()]);
  const { countries, unknown_days: unknown, inferred_days: inferred } = report;
  const byDays = [...countries].sort((a, b) => b.days - a.days);
  const summary = joined(counted(countries.length, "country", "countries"),
    inferred > 0 && `${counted(inferred, "day")} inferred`,
    unknown > 0 && `${counted(unknown, "day")} unknown`);
  const rows = list(byDays, ({ code, name, days, first, last }) => listLink({
    href: link("country", code),
    badge: code,
    title: name,
    detail: dateRange(first, last),
    figure: counted(days, "day"),
    share: days / byDays[0].days,
  }));
  const advice = "No record lies on land. Import another export to see its countries.";
  return {
    title: "Countries",
    drawing: drawPlaces(places),
    closestZoom: 6,
    head: [heading("Countries", summary)],
    body: [countries.length > 0 ? rows : emptyState("No countries found", advice)],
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
  const { regions, regions_total: total } = country;
  return {
    title: "Country",
    drawing: drawPlaces(here),
    head: [
      backLink("Countries", link("countries")),
      heading(country.name, dateRange(country.first, country.last)),
      figures([number(country.days), country.days === 1 ? "day" : "days"],
        [number(here.length), here.length === 1 ? "place" : "places"],
        [total ? `${regions.length} of ${total}` : number(regions.length), "regions"]),
    ],
    body: [
      group("Regions", regions, (names) => el("p", { class: "padded muted" }, names.join(", "))),
      group("Days", days.filter(({ date }) => dates.has(date)).reverse(), dayList),
    ],
  };
}
