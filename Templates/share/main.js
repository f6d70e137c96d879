// The page of `wend share`: a trip's days, its map and its player.

import { atlasLayer, keepClear } from "../app/atlas-layer.js";
import { iconButton } from "../app/controls.js";
import { entrySummary, lookOf } from "../app/day-row.js";
import { byId, el, fill } from "../app/dom.js";
import { Drawing, setMarkState } from "../app/drawing.js";
import { dateRange, dayInYear, distance, joined, number } from "../app/format.js";
import { bringIntoView, fit, map } from "../app/map.js";
import { figures, heading, modeTotals } from "../app/parts.js";
import { addPins, photosUnderEntry } from "../app/photos.js";
import { session } from "../app/session.js";
import { followStreets, layStreetsUnder, streetLayer } from "../app/street-layer.js";
import { trip } from "./data.js";
import { Player, positionAlong } from "./player.js";

session.chosenUnits = trip.units;
const { stages, days } = trip;
const hasStreets = Object.keys(trip.tiles.streets).length > 0;
/** Without streets there is nothing to see from close by. */
const CLOSEST_ZOOM = hasStreets ? 15 : 13;

/** The page knows neither the file, the time nor the position of a photo, so each takes after its stage. */
const photos = trip.photos.map(({ stage, date }, index) => {
  const { title, path: [[lat, lon] = [0, 0]] } = stages[stage];
  return { id: String(index), name: title, stage, date, time: "", clock: "", lat, lon };
});

const drawing = new Drawing(stages.flatMap((stage) => stage.path));
const player = new Player(stages, showMoment);
const caption = el("p", { class: "muted" }, "Play the route, or choose a day or a stop.");
const traveller = L.circleMarker([0, 0], { radius: 8, className: "dot traveller", interactive: false });
/** @type {HTMLElement[][]} A stage has a row on each of its days. */
const rows = stages.map(() => []);
const marks = drawStages();
let current = -1;

/** The lines come first, so that the dots lie above them. */
function drawStages() {
  /** @type {(import("../app/drawing.js").Mark | undefined)[]} */
  const drawn = [];
  /** @param {number} index */
  const behaviour = (index) => ({ label: stages[index].title, onClick: () => player.goTo(index) });
  for (const [index, stage] of stages.entries()) {
    if (stage.path.length > 1) drawn[index] = drawing.line(stage.path, lookOf(stage), behaviour(index));
  }
  for (const [index, { kind, path }] of stages.entries()) {
    if (kind === "stay") drawn[index] = drawing.dot(path[0], "stay", { radius: 5, ...behaviour(index) });
  }
  return drawn;
}

/** The longest stays have the first choice of room. A nameless one stands for its town, if it is the longest there. */
function nameStays() {
  const towns = new Set();
  const stays = stages.filter((stage) => stage.kind === "stay").sort((a, b) => (b.hours ?? 0) - (a.hours ?? 0));
  for (const { named, title, town, path } of stays) {
    if (named || (town && !towns.has(town))) drawing.name(path[0], named ? title : town ?? "");
    towns.add(town);
  }
}

/**
 * @param {number} index
 * @param {number} part
 */
function showMoment(index, part) {
  const line = marks[index]?.extent;
  if (line) traveller.setLatLng(positionAlong(line, part)).addTo(map).bringToFront();
  else traveller.remove();
  if (index === current) return;
  for (const other of [current, index]) {
    setMarkState(marks[other], "hovered", other === index && stages[index].kind !== "stay");
    for (const row of rows[other] ?? []) row.classList.toggle("selected", other === index);
  }
  current = index;
  if (!rows[index].some((row) => row.contains(document.activeElement))) {
    rows[index][0]?.scrollIntoView({ block: "nearest" });
  }
  const day = days.find((other) => other.rows.some((row) => row.stage === index));
  const { title, distance: metres, partial } = stages[index];
  const time = day?.rows.find((row) => row.stage === index)?.time;
  const action = metres ? `${title} ${distance(metres, partial)}` : title;
  caption.textContent = joined(day && dayInYear(day.date), time, action);
  caption.className = "";
  player.slider.setAttribute("aria-valuetext", caption.textContent);
  if (line) bringIntoView(line, CLOSEST_ZOOM);
}

/** @param {import("./data.js").Trip["days"][number]} day */
function daySection(day) {
  const towns = [...new Set(day.rows.flatMap((row) => stages[row.stage].town ?? []))];
  const items = day.rows.map(({ stage: index, time }) => {
    const { kind, title, mode, town, distance: metres, partial, seconds } = stages[index];
    const summary = entrySummary({ kind, action: title, mode, town, distance: metres, partial, time, seconds });
    const choose = () => {
      player.goTo(index);
      fit(marks[index]?.extent ?? [], CLOSEST_ZOOM);
    };
    const own = photos.filter((photo) => photo.stage === index && photo.date === day.date);
    const row = el("li", { class: `entry ${lookOf(stages[index])}` },
      el("button", { type: "button", class: "summary", onclick: choose }, summary),
      own.length > 0 && photosUnderEntry(own, photos, kind === "stay" ? stages[index + 1]?.mode : mode));
    rows[index].push(row);
    return row;
  });
  function showDay() {
    player.pause();
    fit(day.rows.flatMap((row) => marks[row.stage]?.extent ?? []), CLOSEST_ZOOM);
  }
  return el("section", {},
    el("h2", { class: "day" },
      el("button", { type: "button", onclick: showDay }, dayInYear(day.date), el("small", {}, towns.join(", ")))),
    el("ol", { class: "rail" }, items));
}

function head() {
  /** @type {Map<string, number>} */
  const byMode = new Map();
  for (const { mode = "unknown", distance: metres = 0 } of stages) byMode.set(mode, (byMode.get(mode) ?? 0) + metres);
  const modes = [...byMode].map(([mode, metres]) => ({ mode, distance: metres }));
  const isWhole = stages.every((stage) => stage.kind === "stay" || (stage.distance !== undefined && !stage.partial));
  const stops = stages.filter((stage) => stage.kind === "stay").length;
  return [
    heading(trip.title, dateRange(days[0].date, days[days.length - 1].date)),
    figures([number(days.length), days.length === 1 ? "day" : "days"],
      [distance(modes.reduce((sum, total) => sum + total.distance, 0)), isWhole ? "travelled" : "or more"],
      [number(stops), stops === 1 ? "stop" : "stops"]),
    modeTotals(modes.sort((a, b) => b.distance - a.distance)),
  ];
}

const showEverything = () => fit(drawing.extent, CLOSEST_ZOOM);

nameStays();
fill(byId("head"), head());
fill(byId("days"), days.map(daySection));
fill(byId("player"), player.button, caption, player.slider);
fill(byId("map-buttons"), el("div", { class: "floating" },
  iconButton("plus", "Zoom in", () => map.zoomIn()),
  iconButton("minus", "Zoom out", () => map.zoomOut()),
  iconButton("fit", "Show everything", showEverything)));
L.control.scale({ metric: trip.units === "metric", imperial: trip.units !== "metric" }).addTo(map);
showEverything();
session.status.streets.version = hasStreets ? "shared" : undefined;
for (const layer of [atlasLayer, streetLayer, drawing.layers]) layer.addTo(map);
addPins(photos.filter((photo) => stages[photo.stage].kind === "stay"), drawing);
followStreets();
keepClear(drawing.labels);
layStreetsUnder(drawing);
