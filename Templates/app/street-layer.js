// Street tiles. They are the only thing that the page ever loads from another server, so each page asks first.

import { form, formButtons } from "./controls.js";
import { showDialog } from "./dialog.js";
import { el } from "./dom.js";
import { MAX_ZOOM, map } from "./map.js";
import { notify } from "./notices.js";
import { key } from "./request.js";
import { session } from "./session.js";

/** @type {L.Layer | undefined} */
let layer;
let hasAgreed = false;

export const showsStreets = () => layer !== undefined;

export async function toggleStreets() {
  const { host } = session.status.tiles;
  if (layer) hideStreets();
  else if (!host || hasAgreed || (await askToLoadFrom(host))) showStreets();
}

function hideStreets() {
  layer?.remove();
  layer = undefined;
}

function showStreets() {
  const { url: template, host, max_zoom: maxNativeZoom } = session.status.tiles;
  // Tiles from a file come from wend itself, and a picture's request can carry the key only in its address.
  const url = host ? template : `${template}&key=${key()}`;
  hasAgreed = true;
  // OpenStreetMap's tile policy forbids fetching ahead, so only the view in which the map comes to rest is loaded.
  layer = L.tileLayer(url, { maxNativeZoom, maxZoom: MAX_ZOOM, updateWhenIdle: true, updateWhenZooming: false });
  // The policy also asks for a referrer. The origin is one, and tells nothing of the view.
  layer.on("tileloadstart", ({ tile }) => (tile.referrerPolicy = "origin"));
  if (host) layer.once("tileerror", () => notify(`Some streets did not come from ${host}. Check your connection.`));
  layer.addTo(map);
}

/** @param {string} host */
function askToLoadFrom(host) {
  return showDialog("Show streets?", (close) => [
    el("p", {}, "Street maps come from ", el("strong", {}, host), ". That server will see your IP address and where ",
      "you look, which is often where you have been. It gets no names, times or tracks."),
    el("p", { class: "muted" }, "For streets without a network, start wend with --tiles and a raster MBTiles file."),
    form({}, () => close(true), formButtons("Show streets", () => close())),
  ]);
}
