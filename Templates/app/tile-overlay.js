// The pictures of another map, over wend's own. They are the only thing that the page ever loads from another server,
// so it asks first.

import { form, formButtons } from "./controls.js";
import { showDialog } from "./dialog.js";
import { el } from "./dom.js";
import { MAX_ZOOM, map } from "./map.js";
import { notify } from "./notices.js";
import { key } from "./request.js";
import { recall, remember, session } from "./session.js";

/** Holds the host whose tiles the user left on. Another host needs a new answer. */
const CHOICE_COOKIE = "wend-tiles";

/** @type {L.Layer | undefined} */
let layer;
let hasAgreed = false;

export const showsTiles = () => layer !== undefined;

const choice = () => encodeURIComponent(session.status.tiles.host ?? "file");

export function restoreTiles() {
  if (!layer && !hasAgreed && session.status.tiles.url && recall(CHOICE_COOKIE) === choice()) showTiles();
}

export async function toggleTiles() {
  const { host } = session.status.tiles;
  if (layer) hideTiles();
  else if (!host || hasAgreed || (await askToLoadFrom(host))) showTiles();
  remember(CHOICE_COOKIE, layer ? choice() : "");
}

function hideTiles() {
  layer?.remove();
  layer = undefined;
}

function showTiles() {
  const { url: template, host, max_zoom: maxNativeZoom } = session.status.tiles;
  // Tiles from a file come from wend itself, and a picture's request can carry the key only in its address.
  const url = host ? template : `${template}&key=${key()}`;
  hasAgreed = true;
  // OpenStreetMap's tile policy forbids fetching ahead, so only the view in which the map comes to rest is loaded.
  layer = L.tileLayer(url, { maxNativeZoom, maxZoom: MAX_ZOOM, updateWhenIdle: true, updateWhenZooming: false });
  // The policy also asks for a referrer. The origin is one, and tells nothing of the view.
  layer.on("tileloadstart", ({ tile }) => (tile.referrerPolicy = "origin"));
  if (host) layer.once("tileerror", () => notify(`Some tiles did not come from ${host}. Check your connection.`));
  layer.addTo(map);
}

/** @param {string} host */
function askToLoadFrom(host) {
  return showDialog("Show the online map?", (close) => [
    el("p", {}, "It comes from ", el("strong", {}, host), ". That server will see your IP address and where ",
      "you look, which is often where you have been. It gets no names, times or tracks."),
    el("p", { class: "muted" }, "It stays on, also next time, until you turn it off."),
    form({}, () => close(true), formButtons("Show it", () => close())),
  ]);
}
