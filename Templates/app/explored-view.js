// Everywhere the user has been, as the hexagons of `wend map`.

import * as cells from "../map/cells.js";
import { readExploration } from "../map/data.js";
import { visitedTowns } from "../map/labels.js";
import { go, link } from "./address.js";
import * as api from "./api.js";
import { CanvasLayer } from "./canvas-layer.js";
import { el } from "./dom.js";
import { Drawing } from "./drawing.js";
import { counted, joined } from "./format.js";
import { fromWorld, toWorld } from "./geometry.js";
import { map, viewport } from "./map.js";
import { emptyState, group, heading, list, tabs } from "./parts.js";
import { daysLegend } from "./region-colours.js";
import { cached } from "./status.js";

const explored = cached(async () => {
  const written = await api.explored();
  return { facts: written.facts, exploration: readExploration(written) };
});

/**
 * The address is `explored`, or `explored/YEAR`.
 * @param {import("./address.js").Address} address
 * @returns {Promise<import("./stage.js").View>}
 */
export async function exploredView({ parts }) {
  const { facts, exploration } = await explored();
  const chosen = facts.years.find(({ year }) => String(year) === parts[0]);
  const levels = cells.selectYear(exploration, chosen?.year);
  const finest = levels[0]?.cells ?? [];
  if (finest.length === 0) {
    const advice = "Stays and tracks on the ground paint this map. Import an export that has some.";
    return { title: "Explored", head: [heading("Explored")], body: [emptyState("Nothing explored yet", advice)] };
  }
  const towns = visitedTowns(finest, exploration.localities);
  const years = facts.years.map(({ year }) => {
    return { text: String(year), href: link("explored", String(year)), isCurrent: year === chosen?.year };
  });
  return {
    title: "Explored",
    ...drawCells(levels, towns, exploration.localities),
    head: [
      heading(`${(chosen ?? facts).area} explored`, cells.summariseCells(finest, exploration.localities)),
      tabs("Year", [{ text: "All", href: link("explored"), isCurrent: !chosen }, ...years]),
    ],
    body: [group("Towns, by the area explored", towns, townList)],
    foot: [daysLegend()],
  };
}

/** @param {ReturnType<typeof visitedTowns>} towns */
function townList(towns) {
  /** @type {Map<string, number>} A town that lies in two regions comes twice. */
  const cellsByName = new Map();
  for (const town of towns) cellsByName.set(town.name, (cellsByName.get(town.name) ?? 0) + town.cells);
  return list([...cellsByName].sort((a, b) => b[1] - a[1]), ([text, count]) => {
    const onclick = () => go(link("search"), { question: { text } });
    return el("button", { class: "item", onclick },
      el("strong", { class: "text" }, text), el("span", { class: "figure" }, counted(count, "cell")));
  });
}

/**
 * @param {cells.Level[]} levels
 * @param {import("../map/labels.js").Label[]} towns
 * @param {import("../map/data.js").Locality[]} localities
 */
function drawCells(levels, towns, localities) {
  const { left, top, right, bottom } = cells.boxAround(levels[0].cells);
  const drawing = new Drawing([]);
  drawing.labels = towns;
  drawing.extent = [fromWorld(left, top), fromWorld(right, bottom)];
  const tooltip = L.tooltip({ direction: "top", offset: [0, -10] });
  /** @type {cells.ShownCell | undefined} */
  let hovered;

  function visibleCells() {
    const { y, size } = viewport();
    return cells.levelFor(levels, cells.metresPerPixel(y, size)).cells;
  }
  const layer = new CanvasLayer("cells", (painter) => painter.paintCells(visibleCells(), hovered));
  layer.on("remove", () => tooltip.remove()).addTo(drawing.layers);

  /** @param {L.LatLng | undefined} spot */
  function onHover(spot) {
    const mouse = spot && toWorld([spot.lat, spot.lng]);
    const cell = mouse && cells.cellAt(visibleCells(), mouse.x, mouse.y, viewport().size);
    if (cell !== hovered) layer.repaint();
    hovered = cell;
    if (!spot || !cell) {
      tooltip.remove();
      return;
    }
    const [where, ...when] = cells.describeCell(cell, localities);
    tooltip.setLatLng(spot).setContent(el("span", {}, el("strong", {}, where), joined(...when))).addTo(map);
  }
  return { drawing, onHover };
}
