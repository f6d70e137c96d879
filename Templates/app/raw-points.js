// The fixes of a day, as the sources recorded them.

import * as api from "./api.js";
import { CanvasLayer } from "./canvas-layer.js";
import { button } from "./controls.js";
import { correct } from "./corrections.js";
import { el } from "./dom.js";
import { counted, distance, joined, number } from "./format.js";
import { positionOf, toWorld } from "./geometry.js";
import { map, viewport } from "./map.js";
import { notify, reportingFailure } from "./notices.js";

const RADIUS_PIXELS = 3;
const HOVER_PIXELS = 8;

/** The choice holds from day to day. */
let isWanted = false;

/**
 * A button that shows and hides the points, and what the day's view must call for them.
 * @param {string} date
 * @param {import("./drawing.js").Drawing} drawing
 */
export function rawPoints(date, drawing) {
  /** @type {(api.Point & {x: number, y: number})[]} */
  let points = [];
  const tooltip = L.tooltip({ direction: "top", offset: [0, -6] });
  const layer = new CanvasLayer("points", (painter) => {
    const { context, size } = painter;
    context.beginPath();
    for (const frame of painter.frames) {
      for (const { x, y } of points) {
        const [left, top] = [(x - frame.left) * size, (y - frame.top) * size];
        context.moveTo(left + RADIUS_PIXELS, top);
        context.arc(left, top, RADIUS_PIXELS, 0, 2 * Math.PI);
      }
    }
    painter.stroke("land", 2);
    painter.fill("point");
  }).on("remove", () => tooltip.remove()).addTo(drawing.layers);

  async function load() {
    toggle.setAttribute("aria-pressed", String(isWanted));
    const reply = isWanted ? await api.points(date) : undefined;
    points = reply && isWanted ? reply.points.map((point) => ({ ...point, ...toWorld(positionOf(point)) })) : [];
    layer.repaint();
    return reply;
  }

  const toggle = button("Points", () => reportingFailure(async () => {
    isWanted = !isWanted;
    const reply = await load();
    if (reply?.total === 0) notify("This day has no raw points, only stays and moves.");
    else if (reply && reply.total > reply.points.length) {
      notify(`Showing ${number(reply.points.length)} of ${counted(reply.total, "point")}.`);
    }
  }), { id: "points", icon: "points", title: "Show the raw points" });

  /**
   * The nearest point that is under the mouse.
   * @param {L.LatLng} spot
   */
  function pointAt(spot) {
    const mouse = toWorld([spot.lat, spot.wrap().lng]);
    let reach = HOVER_PIXELS / viewport().size;
    let nearest;
    for (const point of points) {
      const away = Math.hypot(point.x - mouse.x, point.y - mouse.y);
      if (away < reach) [nearest, reach] = [point, away];
    }
    return nearest;
  }

  /** @param {L.LatLng | undefined} spot */
  function onHover(spot) {
    const point = spot && pointAt(spot);
    if (spot && point) tooltip.setLatLng(spot).setContent(el("span", {}, describe(point))).addTo(map);
    else tooltip.remove();
  }

  /**
   * Offers to drop the point that was clicked on, and tells whether there is one.
   * @param {L.LatLng} spot
   */
  function onClick(spot) {
    const point = pointAt(spot);
    if (!point) return false;
    const drop = () => reportingFailure(() => {
      map.closePopup();
      return correct({ at: point.time, point: `${point.lat},${point.lon}`, "drop-point": true });
    });
    const content = el("div", { class: "near" }, el("strong", {}, describe(point)), button("Drop this point", drop));
    L.popup({ closeButton: false }).setLatLng(spot).setContent(content).openOn(map);
    return true;
  }

  drawing.takesClick = onClick;
  return { button: toggle, update: () => reportingFailure(load), onHover, onClick };
}

/** @param {api.Point} point */
function describe({ clock, accuracy }) {
  return joined(clock, accuracy !== undefined && `± ${distance(accuracy)}`);
}
