// Columns for the years, months, weeks or days of a review. Each leads to its own review, or to its day.

import { link } from "./address.js";
import { select } from "./controls.js";
import { el, fill } from "./dom.js";
import * as format from "./format.js";
import { modeClass } from "./modes.js";

/** @typedef {import("./api.js").Figures} Figures */

/**
 * @typedef {object} Measure
 * @property {(part: Figures) => [string, number][]} layers From the bottom, each with the class of its colour.
 * @property {(value: number) => string} write
 */

/** With more columns than this, only some have a label. */
const MOST_LABELS = 13;

/** It stays from one review to the next, so that one mode can be followed through the years. */
let chosen = "Distance";

/** @param {string} period Such as `2024`, `2024-03`, `2024-W09` or `2024-03-14`. */
export function periodTitle(period) {
  if (period.includes("W")) return `Week ${Number(period.slice(6))} of ${period.slice(0, 4)}`;
  if (period.length === 4) return period;
  return period.length === 7 ? format.monthAndYear(`${period}-01`) : format.fullDate(period);
}

/**
 * @param {Figures} part
 * @param {number} count Of all the parts.
 */
function columnLabel({ period, first }, count) {
  if (period.length === 4) return period;
  if (period.length === 7) return format.monthName(first).slice(0, 3);
  return period === first && count === 7 ? format.weekdayName(first) : String(Number(period.slice(-2)));
}

/**
 * @param {Figures[]} parts
 * @returns {Map<string, Measure>}
 */
function measuresOf(parts) {
  const total = (/** @type {string} */ mode) => parts.reduce((sum, part) => sum + (part.distances[mode] ?? 0), 0);
  const modes = [...new Set(parts.flatMap((part) => Object.keys({ ...part.distances, ...part.seconds })))];
  modes.sort((a, b) => total(b) - total(a));
  /**
   * @param {string[]} shown
   * @param {"distances" | "seconds"} key
   * @returns {Measure}
   */
  const byMode = (shown, key) => ({
    layers: (part) => shown.map((mode) => [modeClass(mode), part[key][mode] ?? 0]),
    write: key === "seconds" ? format.hours : format.distance,
  });
  /** @type {Map<string, Measure>} */
  const measures = new Map([["Distance", byMode(modes, "distances")]]);
  if (modes.includes("flying")) {
    measures.set("Distance without flights", byMode(modes.filter((mode) => mode !== "flying"), "distances"));
  }
  measures.set("Time on the move", byMode(modes, "seconds"));
  measures.set("Known and new places", {
    layers: ({ places, new_places: added }) => [["known", places - added], ["plain", added]],
    write: (value) => format.counted(value, "place"),
  });
  measures.set("Nights away", {
    layers: (part) => [["plain", part.nights_away]],
    write: (value) => format.counted(value, "night"),
  });
  for (const mode of modes) measures.set(format.modeName(mode), byMode([mode], "distances"));
  return measures;
}

/**
 * @param {Figures[]} parts
 * @param {Measure} measure
 */
function columns(parts, { layers, write }) {
  const sums = parts.map((part) => layers(part).reduce((sum, [, value]) => sum + value, 0));
  const most = Math.max(...sums);
  const labelStep = Math.ceil(parts.length / MOST_LABELS);
  const items = parts.map((part, index) => {
    const { period, first, days } = part;
    const title = `${periodTitle(period)}: ${days > 0 ? write(sums[index]) : "no record"}`;
    const href = days > 0 && link(period === first ? "day" : "stats", period);
    const stack = layers(part).filter(([, value]) => value > 0).map(([look, value]) => {
      return el("span", { class: look, "--share": value / most });
    });
    return el("li", {}, el("a", { href, title, "aria-label": title }, stack),
      el("small", { "aria-hidden": "true" }, index % labelStep === 0 && columnLabel(part, parts.length)));
  });
  return [el("small", { class: "top" }, most > 0 ? write(most) : "None"), el("ol", {}, items)];
}

/**
 * @param {Figures[]} parts
 * @param {HTMLElement} [control] Stands beside the choice of what is measured.
 */
export function statsChart(parts, control) {
  const measures = measuresOf(parts);
  const choice = select([...measures.keys()].map((name) => [name, name]), chosen);
  const plot = el("div");
  const element = el("figure", { class: "columns" }, el("figcaption", {}, choice, control), plot);
  const draw = () => fill(plot, columns(parts, /** @type {Measure} */ (measures.get(choice.value))));
  function choose() {
    chosen = choice.value;
    draw();
  }
  choice.setAttribute("aria-label", "The chart shows");
  choice.addEventListener("change", choose);
  draw();
  return {
    element,
    /** @param {string} mode */
    showMode(mode) {
      if (!measures.has(format.modeName(mode))) return;
      choice.value = format.modeName(mode);
      choose();
      element.scrollIntoView({ block: "nearest" });
    },
  };
}
