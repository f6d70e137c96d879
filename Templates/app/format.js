// Numbers and dates as people read them.

import { counted } from "../map/cells.js";
import { midnight } from "./dates.js";
import { isImperial } from "./session.js";

export { counted };

export const MILE_METRES = 1609.344;
const FOOT_METRES = 0.3048;

/** @param {number} value */
export const number = (value, decimals = 0) => value.toLocaleString("en", { maximumFractionDigits: decimals });

/**
 * A partial distance, which lacks what a private place hides, gets a plus.
 * @param {number} metres
 */
export function distance(metres, isPartial = false) {
  const sign = isPartial ? "+" : "";
  if (isImperial() && metres < MILE_METRES / 10) return `${number(metres / FOOT_METRES)}${sign} ft`;
  if (!isImperial() && metres < 999.5) return `${number(metres)}${sign} m`;
  const length = metres / (isImperial() ? MILE_METRES : 1000);
  return `${number(length, length < 100 ? 1 : 0)}${sign} ${isImperial() ? "mi" : "km"}`;
}

/**
 * The distance of some days, trips or drives together.
 * @param {...{distance?: number, partial?: boolean}} parts
 */
export function distanceOf(...parts) {
  return distance(parts.reduce((sum, part) => sum + (part.distance ?? 0), 0), parts.some((part) => part.partial));
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 59.5) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return `${minutes} min`;
  if (minutes >= 72 * 60) return counted(Math.round(minutes / 1440), "day");
  return minutes % 60 ? `${Math.floor(minutes / 60)} h ${minutes % 60} min` : `${minutes / 60} h`;
}

/**
 * A sum of times. It is never told in days, which would be taken for a number of dates.
 * @param {number} seconds
 */
export const hours = (seconds) => (seconds < 10 * 3600 ? duration(seconds) : `${number(seconds / 3600)} h`);

/** @param {Intl.DateTimeFormatOptions} options */
const dateFormat = (options) => new Intl.DateTimeFormat("en-GB", { timeZone: "UTC", ...options });

/** @param {Intl.DateTimeFormatOptions} options */
function dateWriter(options) {
  const format = dateFormat(options);
  return (/** @type {string} */ date) => format.format(midnight(date));
}

export const fullDate = dateWriter({ dateStyle: "full" });
export const shortDate = dateWriter({ dateStyle: "medium" });
export const dayInYear = dateWriter({ weekday: "short", day: "numeric", month: "short" });
export const dayAndMonth = dateWriter({ day: "numeric", month: "long" });
export const monthAndYear = dateWriter({ month: "long", year: "numeric" });
export const shortMonth = dateWriter({ month: "short", year: "numeric" });
export const monthName = dateWriter({ month: "long" });
export const weekdayName = dateWriter({ weekday: "short" });

const RANGES = dateFormat({ dateStyle: "medium" });

/**
 * @param {string} first
 * @param {string} last
 */
export const dateRange = (first, last) => RANGES.formatRange(midnight(first), midnight(last));

/**
 * When something was done at this computer, so in the browser's zone.
 * @param {string} instant
 */
export function moment(instant) {
  return new Date(instant).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} mode Such as `cycling`, or a source's `in subway`. */
export const modeName = (mode) => capitalised(mode.replace(/^in /, ""));

/** @param {(string | false | undefined)[]} parts */
export const joined = (...parts) => parts.filter(Boolean).join(" · ");

/**
 * The town, unless the title names it already.
 * @param {string} title
 * @param {string} [town]
 */
export const townBeside = (title, town) => (town && !title.includes(town) ? town : undefined);

export const RECORD_KINDS = /** @type {const} */ (["points", "visits", "moves", "shapes"]);

/** @param {import("./api.js").Counts} counts */
export function recordCounts(counts) {
  const kinds = RECORD_KINDS.filter((kind) => counts[kind] > 0);
  return kinds.map((kind) => counted(counts[kind], kind.slice(0, -1))).join(", ") || "no new records";
}
