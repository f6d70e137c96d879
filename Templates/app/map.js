// The one Leaflet map, which every view draws on.

import { metresPerPixel } from "../map/cells.js";
import { byId } from "./dom.js";
import { toWorld } from "./geometry.js";

/** @typedef {import("./api.js").LatLon} LatLon */

export const MAX_ZOOM = 19;
/** A single place is shown with its neighbourhood. */
const FIT_MAX_ZOOM = 15;
/** The least pixels around what is fitted: beside it for the buttons, and above it for a name. */
const LEAST_PADDING = { x: 52, y: 32 };
const prefersReducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;

export const map = L.map(byId("map"), {
  minZoom: 0,
  maxZoom: MAX_ZOOM,
  zoomSnap: 0.25,
  zoomControl: false,
  attributionControl: false,
  zoomAnimation: !prefersReducedMotion,
  fadeAnimation: !prefersReducedMotion,
  inertia: !prefersReducedMotion,
});

export function showWorld() {
  map.setView([30, 10], 2, { animate: false });
}

showWorld();
// The order of the panes is in map.css.
for (const pane of ["ground", "streets", "cells", "points", "names"]) map.createPane(pane);
new ResizeObserver(() => map.invalidateSize()).observe(byId("map"));

/** @returns {import("../map/draw.js").Viewport} */
export function viewport() {
  const { x: width, y: height } = map.getSize();
  const { lat, lng } = map.containerPointToLatLng([width / 2, height / 2]);
  return { ...toWorld([lat, lng]), size: 256 * 2 ** map.getZoom(), width, height };
}

/**
 * Where buttons, the scale and the credit hide the map, in its pixels.
 * @returns {import("../map/data.js").Box[]}
 */
export function coveredBoxes() {
  const corner = byId("map").getBoundingClientRect();
  return [...document.querySelectorAll("#map-buttons > *, #credit, .leaflet-control-scale")].map((control) => {
    const { left, top, right, bottom } = control.getBoundingClientRect();
    return { left: left - corner.x, top: top - corner.y, right: right - corner.x, bottom: bottom - corner.y };
  });
}

/** @param {number} latitude */
export function pixelMetresAt(latitude) {
  return metresPerPixel(toWorld([latitude, 0]).y, viewport().size);
}

/** @param {LatLon[]} positions With none, the map stays where it is. */
export function fit(positions, maxZoom = FIT_MAX_ZOOM) {
  if (positions.length === 0) return;
  map.invalidateSize();
  const { x, y } = map.getSize();
  const usual = Math.min(70, x / 8, y / 8);
  /** @type {L.Pixel} */
  const padding = [Math.max(usual, LEAST_PADDING.x), Math.min(Math.max(usual, LEAST_PADDING.y), y / 4)];
  map.fitBounds(L.latLngBounds(positions), { padding, maxZoom, animate: false });
}

/**
 * Moves the map only if these positions are out of sight, or a line too small to make out.
 * @param {LatLon[]} positions
 */
export function bringIntoView(positions, maxZoom = FIT_MAX_ZOOM) {
  if (positions.length === 0) return;
  const bounds = L.latLngBounds(positions);
  const isTiny = positions.length > 1 && Math.min(map.getBoundsZoom(bounds), maxZoom) - map.getZoom() > 3;
  if (isTiny || !map.getBounds().contains(bounds)) fit(positions, maxZoom);
}
