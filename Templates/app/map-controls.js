// The buttons, the scale and the credit around the map.

import { atlasLayer } from "./atlas-layer.js";
import { button, iconButton } from "./controls.js";
import { byId, el, fill } from "./dom.js";
import { map } from "./map.js";
import { isImperial, session } from "./session.js";
import { hasStreets, streetLayer } from "./street-layer.js";
import { restoreTiles, showsTiles, toggleTiles } from "./tile-overlay.js";

const ATLAS_CREDIT = "Natural Earth · GeoNames · © OpenStreetMap contributors";

/** @type {L.Control | undefined} */
let scale;
const tilesButton = button("Online map", async () => {
  await toggleTiles();
  updateMapControls();
}, { icon: "streets", class: "button floating" });

/** @param {() => void} showEverything */
export function addMapControls(showEverything) {
  atlasLayer.addTo(map);
  streetLayer.addTo(map);
  const zoom = el("div", { class: "floating" },
    iconButton("plus", "Zoom in", () => map.zoomIn()),
    iconButton("minus", "Zoom out", () => map.zoomOut()),
    iconButton("fit", "Show everything", showEverything));
  fill(byId("map-buttons"), tilesButton, zoom);
}

export function updateMapControls() {
  scale?.remove();
  scale = L.control.scale({ metric: !isImperial(), imperial: isImperial() }).addTo(map);

  const { tiles, names_credit: names } = session.status;
  restoreTiles();
  tilesButton.setAttribute("aria-pressed", String(showsTiles()));
  tilesButton.lastChild?.replaceWith(el("span", {}, tiles.url && !tiles.host ? "Your own map" : "Online map"));
  const target = { href: tiles.credit_url, target: "_blank", rel: "noreferrer" };
  // Beside OpenStreetMap's own streets, their credit is that of the names too.
  const namesCredit = names && (showsTiles() || !hasStreets()) && `${names} · `;
  fill(byId("credit"), namesCredit, showsTiles() ? el("a", target, tiles.credit) : ATLAS_CREDIT);
}
