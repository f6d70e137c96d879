// Starts the page, and connects the keyboard, the map and dropped files to it.

import { addBar, focusSearch } from "./bar.js";
import { undoLastCorrection } from "./corrections.js";
import { byId, isTyping } from "./dom.js";
import { addMapControls } from "./map-controls.js";
import { map } from "./map.js";
import { closeNearPopup, showNearPopup } from "./near-popup.js";
import { reportingFailure } from "./notices.js";
import { acceptDroppedFiles } from "./pending-import.js";
import { movePin } from "./pin.js";
import { draw, onStatus } from "./router.js";
import { session } from "./session.js";
import { showEverything, shownView } from "./stage.js";
import { watchStatus } from "./status.js";

/** @param {L.LatLng} spot */
function pointAt(spot) {
  if (movePin(spot) || shownView()?.onClick?.(spot)) return;
  if (session.status.state === "ready") reportingFailure(() => showNearPopup(spot));
}

/** @param {KeyboardEvent} event */
function shortcutFor(event) {
  if (isTyping(event) || event.altKey || event.defaultPrevented) return undefined;
  if (event.ctrlKey || event.metaKey) {
    return event.key === "z" && !event.shiftKey ? () => reportingFailure(undoLastCorrection) : undefined;
  }
  if (event.key === "/") return focusSearch;
  // Leaflet handles the other keys while the map has the focus.
  if (event.target === byId("map")) return event.key === "Enter" ? () => pointAt(map.getCenter()) : undefined;
  return shownView()?.keys?.[event.key];
}

addEventListener("keydown", (event) => {
  const action = shortcutFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
addEventListener("popstate", draw);
map.on("click", ({ latlng }) => pointAt(latlng));
map.on("dblclick zoomstart", closeNearPopup);
map.on("mousemove", ({ latlng }) => shownView()?.onHover?.(latlng));
map.on("mouseout", () => shownView()?.onHover?.(undefined));

addBar();
addMapControls(showEverything);
acceptDroppedFiles();
watchStatus(onStatus);
