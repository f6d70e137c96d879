// All places.

import { link } from "./address.js";
import { placeTabs } from "./area-views.js";
import { select } from "./controls.js";
import { el, fill } from "./dom.js";
import { drawPlaces } from "./drawing.js";
import { counted } from "./format.js";
import { icon } from "./icons.js";
import { wantsName } from "./naming-view.js";
import { emptyState, heading, placeList } from "./parts.js";
import { allPlaces } from "./status.js";

/** @typedef {import("./api.js").Place} Place */

/** @type {Record<string, (a: Place, b: Place) => number>} */
const ORDERS = {
  "Most time": (a, b) => b.seconds - a.seconds,
  "Most days": (a, b) => b.days - a.days,
  "Most visits": (a, b) => b.visits - a.visits,
  "Latest visit": (a, b) => b.last_date.localeCompare(a.last_date),
  Name: (a, b) => Number(b.named) - Number(a.named) || a.title.localeCompare(b.title),
};

let chosenOrder = "Most time";

/** @returns {Promise<import("./stage.js").View>} */
export async function placesView() {
  const { places } = await allPlaces();
  if (places.length === 0) {
    const advice = "A place is where you stayed for a while. Import an export with visits, or add a stay to a day.";
    return { title: "Places", head: [heading("Places")], body: [emptyState("No places found", advice)] };
  }
  const open = places.filter(wantsName);
  const nameless = open.filter((place) => !place.named).length;
  const task = nameless === open.length
    ? `Name your ${counted(nameless, "nameless place")}` : `Check the names of ${counted(open.length, "place")}`;
  const order = select(Object.keys(ORDERS).map((name) => [name, name]), chosenOrder);
  const rows = el("div");
  function showRows() {
    chosenOrder = order.value;
    fill(rows, placeList([...places].sort(ORDERS[chosenOrder])));
  }
  order.setAttribute("aria-label", "Order");
  order.addEventListener("change", showRows);
  showRows();
  return {
    title: "Places",
    drawing: drawPlaces(places),
    head: [
      heading("Places", counted(places.length, "place"), order),
      placeTabs("places"),
      open.length > 0 && el("a", { class: "callout", href: link("naming") }, icon("edit"),
        el("span", {}, task), icon("next")),
    ],
    body: [rows],
  };
}
