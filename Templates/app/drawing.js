// What a view puts on the map: lines, dots and circles. Their colours are in map.css.

import { narrowestSpan } from "../map/cells.js";
import { go, link } from "./address.js";
import { CanvasLayer } from "./canvas-layer.js";
import { el } from "./dom.js";
import { capitalised, hours, joined, shortDate } from "./format.js";
import { curved, fromWorld, nearLongitude, positionOf, toWorld } from "./geometry.js";
import { coveredBoxes } from "./map.js";
import { modeClass } from "./modes.js";

/** @typedef {import("./api.js").LatLon} LatLon */
/** @typedef {{label?: string, onClick?: () => void}} Behaviour */
/** @typedef {{paths: L.Path[], extent: LatLon[]}} Mark */

/** More dots than this make the map slow, and the rest are the places with the least time. */
const MOST_PLACES_DRAWN = 3000;
const LONGEST_NAME = 32;
/** From so many visits a nameless place has a number, which tells it from its neighbours. */
const OFTEN = 3;

export class Drawing {
  /** @param {LatLon[]} positions Of all that will be drawn, so that a day across the date line stays in one piece. */
  constructor(positions) {
    const span = positions.length > 0 ? narrowestSpan(positions.map((position) => toWorld(position).x)) : undefined;
    this.meridian = span ? fromWorld(span.left + span.width / 2, 0.5)[1] : 0;
    this.layers = L.layerGroup();
    /** @type {(spot: L.LatLng) => boolean} Whether something that lies over the marks has taken a click on one. */
    this.takesClick = () => false;
    /** @type {LatLon[]} What the map shows at first. */
    this.extent = positions.map((position) => this.placed(position));
    /** @type {import("../map/labels.js").Label[]} */
    this.labels = [];
    /** @type {{x: number, y: number}[][]} Its lines and dots on the world, of which the map's own names keep clear. */
    this.courses = [];
    /** @type {{name: string, x: number, y: number}[]} What pins name, and the map need not. */
    this.pinned = [];
    new CanvasLayer("names", (painter) => painter.paintLabels(this.labels, { rise: 14, covered: coveredBoxes() }))
      .addTo(this.layers);
  }

  /**
   * Writes a name above a position. Where there is no room for all, the earlier ones are shown.
   * @param {LatLon} position
   * @param {string} name
   */
  name(position, name) {
    const letters = [...name];
    const shown = letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
    this.labels.push({ name: shown, isMinor: false, ...toWorld(position) });
  }

  /** @param {LatLon} position */
  placed(position) {
    return nearLongitude(position, this.meridian);
  }

  /**
   * @param {LatLon[]} path
   * @param {string} look
   * @param {Behaviour} behaviour
   * @returns {Mark}
   */
  line(path, look, behaviour = {}) {
    const extent = curved([this.placed(path[0]), ...path.slice(1)]);
    // The wider line beneath sets this one off from the ground, and is easier to hit.
    const paths = ["casing", "line"].map((part) => L.polyline(extent, optionsFor(`${part} ${look}`, behaviour)));
    paths[0].on("add", () => paths[0].bringToBack());
    // An arc may bulge beyond its ends.
    if (extent.length > path.length) this.extent = this.extent.concat(extent);
    return this.add({ paths, extent }, behaviour);
  }

  /**
   * One mark for the parts of a line, of which the guessed ones are dashed.
   * @param {{path: LatLon[], guessed: boolean}[]} parts
   * @param {string} look
   * @param {Behaviour} behaviour
   * @returns {Mark}
   */
  stretches(parts, look, behaviour) {
    const marks = parts.map(({ path, guessed }) => this.line(path, guessed ? `${look} guessed` : look, behaviour));
    return { paths: marks.flatMap((mark) => mark.paths), extent: marks.flatMap((mark) => mark.extent) };
  }

  /**
   * @param {LatLon} position
   * @param {string} look
   * @param {Behaviour & {radius?: number}} behaviour The radius is in pixels.
   * @returns {Mark}
   */
  dot(position, look, { radius = 6, ...behaviour } = {}) {
    const centre = this.placed(position);
    const path = L.circleMarker(centre, { radius, ...optionsFor(`dot ${look}`, behaviour) });
    return this.add({ paths: [path], extent: [centre] }, behaviour);
  }

  /**
   * @param {LatLon} position
   * @param {number} radius In metres.
   */
  circle(position, radius) {
    L.circle(this.placed(position), { radius, className: "area", interactive: false }).addTo(this.layers);
  }

  /**
   * @param {Mark} mark
   * @param {Behaviour} behaviour
   */
  add(mark, { label, onClick }) {
    for (const path of mark.paths) {
      if (label) path.bindTooltip(() => el("span", {}, label), { sticky: true, direction: "top", offset: [0, -8] });
      if (onClick) path.on("click", ({ latlng }) => this.takesClick(latlng) || onClick());
      path.addTo(this.layers);
    }
    this.courses.push(mark.extent.map(toWorld));
    return mark;
  }

  /**
   * Dots that grow with the time spent, and lead to their places.
   * @param {import("./api.js").Place[]} places Those with the most time first.
   * @param {(place: import("./api.js").Place) => string | false | undefined} labelOf
   */
  places(places, labelOf = (place) => (place.named || place.visits >= OFTEN) && place.title) {
    const drawn = places.slice(0, MOST_PLACES_DRAWN);
    for (const place of drawn) {
      const label = labelOf(place);
      if (label) this.name(positionOf(place), label);
    }
    for (const place of drawn.reverse()) {
      this.dot(positionOf(place), "place", {
        radius: 3.5 + 2 * Math.log10(1 + place.seconds / 3600),
        label: joined(place.title, hours(place.seconds)),
        onClick: () => go(link("place", place.place)),
      });
    }
    return this;
  }
}

/**
 * @param {string} className
 * @param {Behaviour} behaviour
 */
function optionsFor(className, { label, onClick }) {
  return { className, smoothFactor: 0.3, interactive: Boolean(label || onClick), bubblingMouseEvents: !onClick };
}

/** @param {import("./api.js").Place[]} places */
export const drawPlaces = (places) => new Drawing(places.map(positionOf)).places(places);

/**
 * Moves that lead to their days.
 * @param {import("./api.js").Routes} routes
 * @param {LatLon[]} others Further positions that will be drawn.
 */
export function drawRoutes({ moves }, others = []) {
  const drawing = new Drawing(moves.flatMap((move) => move.path).concat(others));
  for (const { date, mode, path } of moves.filter((move) => move.path.length > 1)) {
    const label = joined(shortDate(date), mode && capitalised(mode));
    drawing.line(path, `thin ${modeClass(mode)}`, { label, onClick: () => go(link("day", date)) });
  }
  return drawing;
}

/**
 * @param {Mark | undefined} mark
 * @param {"selected" | "hovered"} state
 * @param {boolean} isOn
 */
export function setMarkState(mark, state, isOn) {
  for (const path of mark?.paths ?? []) path.getElement()?.classList.toggle(state, isOn);
  // Several stays at one place share a spot, where the last would cover the selected one.
  if (isOn && state === "selected" && mark?.paths.length === 1) mark.paths[0].bringToFront();
}
