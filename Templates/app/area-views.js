// The days in each town and region.

import { go, link } from "./address.js";
import * as api from "./api.js";
import { el } from "./dom.js";
import { Drawing } from "./drawing.js";
import { capitalised, counted, joined } from "./format.js";
import { positionOf } from "./geometry.js";
import { emptyState, heading, list, tabs } from "./parts.js";
import { allPlaces } from "./status.js";

/** @param {string} current The name of one of these views. */
export function placeTabs(current) {
  return tabs("Group", ["places", "towns", "regions"].map((view) => {
    return { text: capitalised(view), href: link(view), isCurrent: view === current };
  }));
}

/**
 * The address is `towns` or `regions`.
 * @param {import("./address.js").Address} address
 * @returns {Promise<import("./stage.js").View>}
 */
export async function areasView({ view }) {
  const [{ areas }, { places }] = await Promise.all([view === "towns" ? api.towns() : api.regions(), allPlaces()]);
  const rows = list(areas, ({ title, region, country_name: country, days, places: count }) => {
    // What lies in no town is found through its region or country.
    const text = title.replace(/^Elsewhere in /, "");
    return el("button", { class: "item", onclick: () => go(link("search"), { question: { text } }) },
      el("span", { class: "text" },
        el("strong", {}, title),
        el("small", {}, joined(region !== title && region, country, counted(count, "place"))),
        el("span", { class: "share", "--share": days / areas[0].days })),
      el("span", { class: "figure" }, counted(days, "day")));
  });
  // Each town's name stands at its place with the most time.
  const chief = new Map([...places].reverse().map((place) => [place.town, place]));
  const drawing = new Drawing(places.map(positionOf));
  return {
    title: capitalised(view),
    drawing: drawing.places(places, (place) => chief.get(place.town) === place && place.town),
    head: [heading(capitalised(view), "By the days with a stay there"), placeTabs(view)],
    body: [areas.length > 0 ? rows : emptyState("No places found", "Import an export with visits.")],
  };
}
