// One place: its stays, its name and its roles.

import { link } from "./address.js";
import * as api from "./api.js";
import { button, choice, field, textInput } from "./controls.js";
import { daysByMonth } from "./days-by-month.js";
import { el, fill } from "./dom.js";
import { Drawing } from "./drawing.js";
import { nameField } from "./editor-fields.js";
import { openEditor } from "./editors.js";
import { dayInYear, hours, joined, number, townBeside } from "./format.js";
import { positionOf } from "./geometry.js";
import { missingView } from "./message-views.js";
import { backLink, figures, group, heading, list, webMapLink, yearOf } from "./parts.js";
import { session } from "./session.js";
import { allPlaces } from "./status.js";
import { hasStreets } from "./street-layer.js";

const ROLES = {
  home: "Home: trips start and end here",
  routine: "Routine: part of life at home",
  destination: "Destination of a trip",
  transit: "Only passed on a trip",
  private: "Private: hidden here and in every export",
};

/**
 * The address is `place/KEY`.
 * @param {import("./address.js").Address} address
 * @returns {Promise<import("./stage.js").View>}
 */
export async function placeView({ parts: [key = ""] }) {
  const [details, { places }] = await Promise.all([api.place(key), allPlaces()]);
  const { place, stays, dates, roles, radius } = details;
  if (!place) {
    const causes = session.status.has_private_places ? "It may be private, or have been" : "It may have been";
    const way = { label: "See all places", view: "places" };
    return missingView("This place is not shown", `${causes} moved, merged or deleted.`, way);
  }
  const drawing = new Drawing([positionOf(place)]);
  drawing.name(positionOf(place), place.title);
  drawing.places(places.filter((other) => other.place !== key));
  if (radius && roles.length > 0) drawing.circle(positionOf(place), radius);
  drawing.dot(positionOf(place), "stay selected", { radius: 8, label: place.title });

  const slot = el("div", { class: "padded" });
  function rename() {
    const { input, elements } = nameField(place?.name, key);
    return { fields: elements, change: () => ({ at: place?.at, name: input.value }) };
  }
  const stayRows = el("div");
  /** @param {string} [month] */
  function showStays(month) {
    const shown = stays.filter((stay) => !month || (stay.date.slice(0, 7) <= month && stay.last_date >= month));
    fill(stayRows, group("Stays", shown.reverse(), stayList));
  }
  showStays();
  return {
    title: "Place",
    closestZoom: hasStreets() ? 16.5 : 14.5,
    drawing,
    head: [
      backLink("Places", link("places")),
      heading(place.title, place.address ?? joined(details.whereabouts, townBeside(place.title, place.town))),
      figures([number(place.days), place.days === 1 ? "day" : "days"],
        [number(place.visits), place.visits === 1 ? "visit" : "visits"], [hours(place.seconds), "in all"]),
      place.at && el("div", { class: "buttons" },
        button("Rename", () => openEditor(slot, rename, place.title), { icon: "edit" }),
        button("Home, private…", () => openEditor(slot, () => roleEditor(place, details), place.title),
          { icon: "settings" }),
        roles.map((role) => el("span", { class: `tag ${role}` }, role))),
      webMapLink(details.web_map),
    ],
    body: [slot, group("Days by month", dates, (all) => daysByMonth(all, showStays)), stayRows],
  };
}

/** @param {api.PlaceDetails["stays"]} stays */
function stayList(stays) {
  return list(stays, ({ date, start, time, seconds }) => el("a", { class: "item", href: link("day", date, start) },
    el("strong", { class: "date" }, dayInYear(date)),
    el("span", { class: "text muted" }, time),
    el("span", { class: "figure" }, hours(seconds))), yearOf);
}

/**
 * @param {api.Place} place
 * @param {api.PlaceDetails} details
 * @returns {import("./editors.js").Editor}
 */
function roleEditor(place, { roles, radius }) {
  const boxes = Object.keys(ROLES).map((value) => {
    return el("input", { type: "checkbox", value, checked: roles.includes(value) });
  });
  const reach = textInput({ value: radius && `${radius}m`, placeholder: "100m" });
  return {
    fields: [
      el("fieldset", {}, el("legend", {}, "This place is"),
        Object.values(ROLES).map((label, index) => choice(boxes[index], label))),
      field("Within", reach, el("small", {}, "Such as 300m or 1000ft. A private circle reaches 500 m or more, and ",
        "lies off-centre, so that the tracks around it do not point at the place.")),
    ],
    change() {
      const role = boxes.filter((box) => box.checked).map((box) => box.value).join("+") || "none";
      return { at: place.at, role, radius: reach.value || undefined };
    },
  };
}
