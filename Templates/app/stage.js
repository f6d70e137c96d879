// Puts a view into the panel and on the map.

import { keepClear } from "./atlas-layer.js";
import { byId, el, fill } from "./dom.js";
import { fit, map, showWorld } from "./map.js";
import { closeNearPopup } from "./near-popup.js";
import { removePin } from "./pin.js";
import { layStreetsUnder } from "./street-layer.js";

/**
 * A view changes nothing until it is shown, so one that arrives too late can simply be dropped.
 * @typedef {object} View
 * @property {string} title For the tab. The browser's history keeps it, so it holds no name of a place.
 * @property {import("./dom.js").Child[]} head Stays in sight in a wide window, and holds the element `#heading`.
 * @property {import("./dom.js").Child[]} [body] Scrolls.
 * @property {import("./dom.js").Child[]} [foot] Stays in sight.
 * @property {import("./drawing.js").Drawing} [drawing]
 * @property {number} [closestZoom] At which the drawing is first shown.
 * @property {"wide" | "alone"} [layout] `alone` is without the map.
 * @property {[string, string]} [dates] The first and last date that an export offers.
 * @property {(isRedrawn: boolean) => void} [onShown]
 * @property {(spot: L.LatLng | undefined) => void} [onHover] Of the mouse over the map.
 * @property {(spot: L.LatLng) => boolean} [onClick] On the map. It tells whether the view has taken the click.
 * @property {Record<string, (() => void) | undefined>} [keys] Shortcuts, by `KeyboardEvent.key`.
 */

const panel = byId("panel");

/** @type {View | undefined} */
let shown;

export const shownView = () => shown;

export function showEverything() {
  if (shown?.drawing) fit(shown.drawing.extent, shown.closestZoom);
  else showWorld();
}

/**
 * @param {View} view
 * @param {boolean} isRedrawn It is the same view as before, so the map and the scrolling stay as they are.
 */
export function show(view, isRedrawn) {
  // In a narrow window the whole panel scrolls, and otherwise only its body.
  const scrolled = isRedrawn ? panel.scrollTop || panel.querySelector(".panel-body")?.scrollTop : 0;
  const focused = panel.contains(document.activeElement) ? document.activeElement : null;
  shown?.drawing?.layers.remove();
  removePin();
  closeNearPopup();
  shown = view;

  const body = el("div", { class: "panel-body" }, view.body);
  const foot = view.foot && el("div", { class: "panel-foot" }, view.foot);
  fill(panel, el("div", { class: "panel-head" }, view.head), body, foot);
  document.body.dataset.layout = view.layout ?? "";
  for (const part of [body, panel]) part.scrollTop = scrolled ?? 0;
  document.title = `${view.title} · wend`;

  if (!isRedrawn) showEverything();
  view.drawing?.layers.addTo(map);
  keepClear(view.drawing?.labels ?? []);
  layStreetsUnder(view.drawing);

  // The focused element is gone. Its successor has the same id, if it had one.
  if (focused) ((focused.id && byId(focused.id)) || panel).focus({ preventScroll: true });
  if (!isRedrawn) byId("announcer").textContent = byId("heading").textContent;
  view.onShown?.(isRedrawn);
}

/** Whether drawing the view again would throw away something that the user has begun. */
export function holdsUnsavedInput() {
  const inputs = [...panel.querySelectorAll("input")].filter((input) => input.type === "text");
  return panel.querySelector(".editor") !== null || inputs.some((input) => input.value !== input.defaultValue);
}
