// Chooses the view for the address and the server's state.

import { currentAddress } from "./address.js";
import { areasView } from "./area-views.js";
import { updateBar } from "./bar.js";
import { calendarView } from "./calendar-view.js";
import { changesView } from "./changes-view.js";
import { countriesView, countryView } from "./country-views.js";
import { dayView } from "./day-view.js";
import { byId } from "./dom.js";
import { doubtsView } from "./doubts-view.js";
import { exploredView } from "./explored-view.js";
import { nearView, searchView } from "./finding-views.js";
import { updateFirstSteps } from "./first-steps.js";
import { importView } from "./import-view.js";
import { showLoadWarnings } from "./load-warnings.js";
import { updateMapControls } from "./map-controls.js";
import { failureView, loadingView, missingView, showProgress } from "./message-views.js";
import { mileageView } from "./mileage-view.js";
import { namingView } from "./naming-view.js";
import { onThisDayView } from "./on-this-day.js";
import { placeView } from "./place-view.js";
import { placesView } from "./places-view.js";
import { session } from "./session.js";
import { holdsUnsavedInput, show } from "./stage.js";
import { statsView } from "./stats-view.js";
import { historyVersion } from "./status.js";
import { followStreets } from "./street-layer.js";
import { updateOffer } from "./street-offer.js";
import { tripView, tripsView } from "./trip-views.js";

/** @typedef {import("./stage.js").View} View */

/** @type {Map<string, (address: import("./address.js").Address) => View | Promise<View>>} */
const VIEWS = new Map(Object.entries({
  "": dayView,
  day: dayView,
  calendar: calendarView,
  on: onThisDayView,
  stats: statsView,
  trips: tripsView,
  trip: tripView,
  places: placesView,
  place: placeView,
  towns: areasView,
  regions: areasView,
  naming: namingView,
  countries: countriesView,
  country: countryView,
  explored: exploredView,
  search: searchView,
  near: nearView,
  import: importView,
  changes: changesView,
  doubts: doubtsView,
  mileage: mileageView,
}));

let askedVersion = "";
let lastAsked = 0;
let shownScene = "";

/** @param {import("./address.js").Address} address */
function viewFor(address) {
  const { state, error } = session.status;
  if (state === "loading") return loadingView();
  if (state === "failed") return failureView("This history cannot be opened", error ?? "");
  // An archive can be empty because of a correction, which must remain undoable.
  if (state === "empty" && address.view !== "changes") return importView();
  return VIEWS.get(address.view)?.(address) ?? missingView("There is no such page", "Check the address.");
}

export async function draw() {
  const asked = ++lastAsked;
  const address = currentAddress();
  askedVersion = historyVersion();
  updateBar(address);
  updateMapControls();
  byId("panel").setAttribute("aria-busy", "true");
  /** @type {View} */
  let view;
  try {
    view = await viewFor(address);
  } catch (error) {
    view = failureView("This cannot be shown", /** @type {Error} */ (error).message, draw);
  }
  if (asked !== lastAsked) return;
  // Hiding private places counts as another scene, so that the map does not stay centred on one.
  const scene = () => JSON.stringify([currentAddress(), view.layout, session.revealsPrivatePlaces]);
  show(view, scene() === shownScene);
  shownScene = scene();
  byId("panel").removeAttribute("aria-busy");
}

/** @type {import("./status.js").Listener} */
export async function onStatus(isForced) {
  followStreets();
  updateOffer();
  updateFirstSteps();
  showLoadWarnings();
  if (isForced || (historyVersion() !== askedVersion && !holdsUnsavedInput())) await draw();
  showProgress(session.status.progress);
}
