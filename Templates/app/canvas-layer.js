// Lets the painter of `wend map` paint on the Leaflet map.

import { Painter } from "../map/draw.js";
import { el } from "./dom.js";
import { map, viewport } from "./map.js";

const darkScheme = matchMedia("(prefers-color-scheme: dark)");

/** A canvas as large as the map, painted again whenever the map moves. */
export class CanvasLayer extends L.Layer {
  /**
   * @param {"ground" | "streets" | "cells" | "points" | "names"} pane
   * @param {(painter: Painter) => void} paint
   */
  constructor(pane, paint) {
    super();
    this.pane = pane;
    this.paint = paint;
    this.canvas = el("canvas", { class: "leaflet-zoom-animated" });
    this.painted = { corner: map.getCenter(), zoom: 0 };
    this.isZooming = false;
    this.frame = 0;
    this.repaint = () => {
      cancelAnimationFrame(this.frame);
      this.frame = requestAnimationFrame(() => this.paintNow());
    };
  }

  onAdd() {
    map.getPane(this.pane).append(this.canvas);
    darkScheme.addEventListener("change", this.repaint);
    this.isZooming = false;
    this.repaint();
  }

  onRemove() {
    this.canvas.remove();
    darkScheme.removeEventListener("change", this.repaint);
  }

  getEvents() {
    return { move: this.repaint, resize: this.repaint, zoomanim: this.stretch, zoomend: this.endZoom };
  }

  paintNow() {
    if (this.isZooming || !this.canvas.isConnected) return;
    const view = viewport();
    this.painted = { corner: map.containerPointToLatLng([0, 0]), zoom: map.getZoom() };
    this.canvas.style.width = `${view.width}px`;
    this.canvas.style.height = `${view.height}px`;
    L.DomUtil.setTransform(this.canvas, map.containerPointToLayerPoint([0, 0]), 1);
    this.paint(new Painter(this.canvas, view));
  }

  /**
   * During Leaflet's zoom animation the last picture is scaled, in step with the lines above it.
   * @param {L.Events["zoomanim"]} target
   */
  stretch({ center, zoom }) {
    this.isZooming = true;
    const fromCentre = map.project(this.painted.corner, zoom).subtract(map.project(center, zoom));
    const corner = map.containerPointToLayerPoint(fromCentre.add(map.getSize().divideBy(2)));
    L.DomUtil.setTransform(this.canvas, corner, map.getZoomScale(zoom, this.painted.zoom));
  }

  endZoom() {
    this.isZooming = false;
    this.repaint();
  }
}
