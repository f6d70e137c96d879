// What the panels of several views are made of.

import { link } from "./address.js";
import { button } from "./controls.js";
import { el } from "./dom.js";
import {
  capitalised, counted, dateRange, dayInYear, distance, distanceOf, duration, hours, joined, townBeside,
} from "./format.js";
import { icon } from "./icons.js";
import { modeClass, modeIcon } from "./modes.js";

/** @typedef {import("./dom.js").Child} Child */

const ITEMS_AT_ONCE = 100;

/**
 * @param {string} title
 * @param {string} [subtitle]
 * @param {Child[]} actions
 */
export function heading(title, subtitle, ...actions) {
  const text = el("div", {}, el("h1", { id: "heading" }, title), subtitle && el("p", { class: "muted" }, subtitle));
  return el("div", { class: "heading" }, text, actions);
}

/**
 * @param {string} label
 * @param {string} href
 */
export const backLink = (label, href) => el("a", { class: "back", href }, icon("previous"), label);

/**
 * @param {string} title
 * @param {string} advice
 * @param {Child[]} actions
 */
export function emptyState(title, advice, ...actions) {
  const buttons = el("div", { class: "buttons" }, actions);
  return el("div", { class: "empty" }, el("h2", {}, title), el("p", {}, advice), buttons);
}

/** @param {[string, string][]} pairs Each value with its label. */
export function figures(...pairs) {
  const items = pairs.map(([value, label]) => el("div", {}, el("dt", {}, label), el("dd", {}, value)));
  return el("dl", { class: "figures" }, items);
}

/**
 * Links of which one is the current page.
 * @param {string} label
 * @param {{text: string, href: string, isCurrent: boolean}[]} choices
 */
export function tabs(label, choices) {
  return el("nav", { class: "chips", "aria-label": label }, choices.map(({ text, href, isCurrent }) =>
    el("a", { id: `tab-${text}`, class: "chip", href, "aria-current": isCurrent && "page" }, text)));
}

/**
 * @param {object} item
 * @param {string} item.href
 * @param {string} item.title
 * @param {string} [item.detail]
 * @param {string} [item.figure]
 * @param {Child} [item.badge]
 * @param {number} [item.share] From 0 to 1, drawn as a bar.
 */
export function listLink({ href, title, detail, figure, badge, share }) {
  return el("a", { class: "item", href },
    badge && el("span", { class: "badge", "aria-hidden": "true" }, badge),
    el("span", { class: "text" },
      el("strong", {}, title),
      detail && el("small", {}, detail),
      share !== undefined && el("span", { class: "share", "--share": share })),
    figure && el("span", { class: "figure" }, figure));
}

/**
 * A list that makes its rows a hundred at a time.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} makeRow
 * @param {(item: Item) => string} [groupOf] The subheading above a run of items.
 * @param {number} atFirst
 */
export function list(items, makeRow, groupOf, atFirst = ITEMS_AT_ONCE) {
  const rows = el("ul", { class: "list" });
  const more = button("Show more", () => addRows().querySelector("a")?.focus(), { class: "button more" });
  let count = 0;
  function addRows() {
    const added = items.slice(count, count + (count ? ITEMS_AT_ONCE : atFirst)).map((item, index) => {
      const before = items[count + index - 1];
      const startsGroup = groupOf && (before === undefined || groupOf(before) !== groupOf(item));
      return el("li", {}, startsGroup && el("h3", {}, groupOf(item)), makeRow(item));
    });
    rows.append(...added);
    count += added.length;
    more.hidden = count === items.length;
    return added[0];
  }
  addRows();
  return el("div", {}, rows, more);
}

/**
 * A subheading and its content, or nothing when there is none.
 * @template Item
 * @param {string} title
 * @param {Item[]} items
 * @param {(items: Item[]) => HTMLElement} makeContent
 */
export function group(title, items, makeContent) {
  return items.length > 0 && el("section", {}, el("h2", { class: "group" }, title), makeContent(items));
}

/** @param {{date: string}} item */
export const yearOf = ({ date }) => date.slice(0, 4);

/** @param {import("./api.js").DaySummary} day */
function dayLink({ date, whereabouts, distance: metres, partial }) {
  return el("a", { class: "item", href: link("day", date) },
    el("strong", { class: "date" }, dayInYear(date)),
    el("span", { class: "text muted" }, whereabouts),
    metres > 0 && el("span", { class: "figure" }, distance(metres, partial)));
}

/** @param {import("./api.js").DaySummary[]} days */
export const dayList = (days) => list(days, dayLink, yearOf);

/** @param {import("./api.js").DaySummary[]} days Under a heading that already tells their year. */
export const dayRows = (days) => list(days, dayLink);

/**
 * @param {import("./api.js").Place[]} places
 * @param {number} [atFirst]
 */
export function placeList(places, atFirst) {
  return list(places, (place) => listLink({
    href: link("place", place.place),
    badge: icon(place.private ? "hidden" : "place"),
    title: place.title,
    detail: joined(townBeside(place.title, place.town), counted(place.visits, "visit"), hours(place.seconds),
      place.private && "private"),
    figure: counted(place.days, "day"),
  }), undefined, atFirst);
}

/** @param {import("./api.js").Trip[]} trips */
export function tripList(trips) {
  const tripYear = (/** @type {import("./api.js").Trip} */ trip) => trip.first_date.slice(0, 4);
  return list(trips, (trip) => {
    const [mode] = Object.entries(trip.distances).sort((a, b) => b[1] - a[1])[0] ?? [];
    const length = trip.under_way ? "under way" : counted(trip.days, "day");
    return listLink({
      href: link("trip", trip.start),
      badge: el("span", { class: `mode ${modeClass(mode)}` }, modeIcon(mode)),
      title: trip.title,
      detail: joined(dateRange(trip.first_date, trip.last_date), length),
      figure: distanceOf(trip),
    });
  }, new Set(trips.map(tripYear)).size > 1 ? tripYear : undefined);
}

/**
 * A bar of the distance by mode, and its key.
 * @param {{mode: string, distance: number, partial?: boolean, seconds?: number}[]} modes
 */
export function modeTotals(modes) {
  const travelled = modes.filter((total) => total.distance > 0);
  const bar = travelled.map((total) => el("span", { class: modeClass(total.mode), "--share": total.distance }));
  const key = travelled.map(({ mode, distance: metres, partial, seconds }) => {
    const title = joined(capitalised(mode), seconds ? duration(seconds) : "");
    const name = el("span", { class: "unseen" }, `${title} `);
    return el("li", { class: `mode ${modeClass(mode)}`, title }, modeIcon(mode), name, distance(metres, partial));
  });
  const content = [el("div", { class: "mode-bar" }, bar), el("ul", {}, key)];
  return travelled.length > 0 && el("div", { class: "mode-totals" }, content);
}

/**
 * Opens a place on another site, which learns of it only when the link is followed.
 * @param {import("./api.js").PlaceDetails["web_map"]} webMap
 */
export function webMapLink(webMap) {
  if (!webMap) return undefined;
  const title = `This sends the place's position to ${webMap.site}`;
  return el("a", { href: webMap.url, target: "_blank", rel: "noreferrer", title }, `Look it up on ${webMap.site} ↗`);
}
