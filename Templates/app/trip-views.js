// The list of trips, and one trip.

import { go, link } from "./address.js";
import * as api from "./api.js";
import { field, iconButton, textInput } from "./controls.js";
import { el } from "./dom.js";
import { Drawing, drawRoutes } from "./drawing.js";
import { openEditor } from "./editors.js";
import { showExportDialog, showShareDialog } from "./export-dialog.js";
import { capitalised, counted, dateRange, dayInYear, distanceOf, joined, number } from "./format.js";
import { positionOf } from "./geometry.js";
import { missingView } from "./message-views.js";
import { reportingFailure } from "./notices.js";
import { backLink, dayRows, emptyState, figures, group, heading, modeTotals, tripList } from "./parts.js";
import { photosOfTrip } from "./photos.js";
import { allDays, allTrips } from "./status.js";

/** @typedef {import("./stage.js").View} View */

/** @param {api.Trip} trip */
const destinationsOf = (trip) => trip.stops.filter((stop) => stop.role === "destination");

/**
 * Each trip's destinations, which lead to it.
 * @param {api.Trip[]} trips
 */
function drawDestinations(trips) {
  const drawing = new Drawing(trips.flatMap(destinationsOf).map(positionOf));
  for (const trip of trips) {
    const label = joined(trip.title, dateRange(trip.first_date, trip.last_date));
    for (const stop of destinationsOf(trip)) {
      drawing.dot(positionOf(stop), "place", { label, onClick: () => go(link("trip", trip.start)) });
      if (stop.town) drawing.name(positionOf(stop), stop.town);
    }
  }
  return drawing;
}

/** @returns {Promise<View>} */
export async function tripsView() {
  const { trips, why } = await allTrips();
  const toMileage = el("a", { class: "button", href: link("mileage") }, "Mileage log");
  if (trips.length === 0) {
    const advice = capitalised(joined(why)) || "A trip is time away from home.";
    const toPlaces = el("a", { class: "button", href: link("places") }, "Choose your home under Places");
    const head = [heading("Trips", undefined, toMileage)];
    return { title: "Trips", head, body: [emptyState("No trips found", advice, toPlaces)] };
  }
  return {
    title: "Trips",
    drawing: drawDestinations(trips),
    closestZoom: 7,
    head: [heading("Trips", joined(counted(trips.length, "trip"), distanceOf(...trips)), toMileage)],
    body: [tripList([...trips].reverse())],
  };
}

/**
 * The address is `trip/START`.
 * @param {import("./address.js").Address} address
 * @returns {Promise<View>}
 */
export async function tripView({ parts: [start] }) {
  const trip = (await allTrips()).trips.find((other) => other.start === start);
  if (!trip) {
    const way = { label: "See all trips", view: "trips" };
    return missingView("This trip is not there any more", "An import or a correction may have changed it.", way);
  }
  const { first_date: first, last_date: last } = trip;
  const [{ days }, routes] = await Promise.all([allDays(), api.routes(first, last)]);
  const drawing = drawRoutes(routes, trip.stops.map(positionOf));
  for (const stop of trip.stops) {
    const [radius, label] = [stop.role === "transit" ? 4 : 7, joined(stop.town, dayInYear(stop.date))];
    drawing.dot(positionOf(stop), "stay", { radius, label, onClick: () => go(link("day", stop.date)) });
    if (stop.town && stop.role === "destination") drawing.name(positionOf(stop), stop.town);
  }
  const slot = el("div");
  const { partial } = trip;
  const modes = Object.entries(trip.distances).map(([mode, metres]) => ({ mode, distance: metres, partial }));
  const countries = trip.countries.length;
  return {
    title: `Trip, ${dateRange(first, last)}`,
    dates: [first, last],
    drawing,
    head: [
      backLink("Trips", link("trips")),
      heading(trip.title, joined(dateRange(first, last), trip.under_way && "under way"),
        iconButton("edit", "Change the title", () => openEditor(slot, () => titleEditor(trip), trip.title)),
        iconButton("share", "Share this trip", () => showShareDialog(trip)),
        iconButton("export", "Export this trip", () => reportingFailure(() => showExportDialog([first, last])))),
      slot,
      figures([number(trip.days), trip.days === 1 ? "day" : "days"], [distanceOf(trip), "travelled"],
        [number(countries), countries === 1 ? "country" : "countries"]),
      modeTotals(modes.sort((a, b) => b.distance - a.distance)),
    ],
    body: [
      photosOfTrip(first, last, drawing),
      group("Days", days.filter(({ date }) => date >= first && date <= last), dayRows),
    ],
  };
}

/**
 * @param {api.Trip} trip
 * @returns {import("./editors.js").Editor}
 */
function titleEditor(trip) {
  const input = textInput({ value: trip.title, required: true });
  return { fields: [field("Title", input)], change: () => ({ at: trip.start, title: input.value }) };
}
