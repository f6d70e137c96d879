// What a search or a click on the map has found.

import * as api from "./api.js";
import { addDays } from "./dates.js";
import { Drawing, drawPlaces, drawRoutes } from "./drawing.js";
import { counted, distance, distanceOf, joined, modeName } from "./format.js";
import { positionOf } from "./geometry.js";
import { missingView } from "./message-views.js";
import { dayList, emptyState, group, heading, placeList, tripList } from "./parts.js";

/** @typedef {import("./stage.js").View} View */

const SEARCH_ADVICE = "Type a place, a town, a way of travelling or a time, such as “9 september”, “gym 2025” or "
  + "“cycling may 2024”.";
const DEGREE_METRES = 111195;
/** The routes of a longer time take too long to show while the user types. */
const MOST_DAYS_DRAWN = 366;

/**
 * @param {import("./address.js").Address} address
 * @returns {Promise<View>}
 */
export async function searchView({ question: { text } }) {
  if (!text) return { title: "Search", head: [heading("Search", SEARCH_ADVICE)] };
  const { days, places, trips, mode } = await api.search(text);
  const summary = joined(
    trips.length > 0 && counted(trips.length, "trip"),
    places.length > 0 && counted(places.length, "place"),
    days.length > 0 && counted(days.length, "day"),
    mode && days.length > 0 && `${distanceOf(...days)} (${mode})`);
  return {
    title: "Search",
    drawing: mode && days.length > 0 ? await drawMode(mode, days, places) : drawPlaces(places),
    head: [heading(`“${text}”`, summary)],
    body: [
      !summary && emptyState("Nothing found", SEARCH_ADVICE),
      group("Trips", [...trips].reverse(), tripList),
      ...placesAndDays(places, days),
    ],
  };
}

/**
 * The moves of that mode, on the latest of the days.
 * @param {string} mode
 * @param {api.DaySummary[]} days
 * @param {api.Place[]} places
 */
async function drawMode(mode, days, places) {
  const dates = days.map(({ date }) => date);
  const last = dates[dates.length - 1];
  const first = dates.find((date) => date > addDays(last, -MOST_DAYS_DRAWN)) ?? last;
  const { moves } = await api.routes(first, last);
  const found = moves.filter((move) => modeName(move.mode ?? "") === modeName(mode) && dates.includes(move.date));
  return drawRoutes({ moves: found }, places.map(positionOf)).places(places);
}

/**
 * @param {import("./address.js").Address} address
 * @returns {Promise<View>}
 */
export async function nearView({ question: { lat, lon, radius } }) {
  if (lat === undefined || lon === undefined || radius === undefined) {
    return missingView("When was I here?", "Click anywhere on the map.");
  }
  const { whereabouts, places, days } = await api.near(lat, lon, radius);
  const reach = radius / DEGREE_METRES;
  const drawing = new Drawing([[lat - reach, lon], [lat + reach, lon]]);
  drawing.circle([lat, lon], radius);
  drawing.places(places);
  return {
    title: "When was I here?",
    drawing,
    head: [heading(whereabouts || "Here", `${counted(days.length, "day")} within ${distance(radius)}`)],
    body: [
      days.length === 0 && emptyState("No record here", "Zoom out and click again, to look further around."),
      ...placesAndDays(places, days),
    ],
  };
}

/**
 * Only the first few places are shown at once, so that the days stay in sight.
 * @param {api.Place[]} places
 * @param {api.DaySummary[]} days
 */
function placesAndDays(places, days) {
  return [group("Places", places, (all) => placeList(all, 5)), group("Days", [...days].reverse(), dayList)];
}
