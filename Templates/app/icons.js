// Line drawings on a grid of 20 by 20.

const SVG = "http://www.w3.org/2000/svg";

/**
 * @param {number} x
 * @param {number} y
 * @param {number} r
 */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

const EYE = `M2 10q3-5.5 8-5.5t8 5.5q-3 5.5-8 5.5T2 10${ring(10, 10, 2.3)}`;

const PATHS = {
  previous: "M12 4.5 6.5 10l5.5 5.5",
  next: "m8 4.5 5.5 5.5L8 15.5",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  fit: "M4 8V4h4M12 4h4v4M16 12v4h-4M8 16H4v-4",
  close: "m5 5 10 10M15 5 5 15",
  check: "m4 10.5 4 4 8-9",
  day: `${ring(10, 10, 7)}M10 6v4l2.5 2`,
  calendar: "M3.5 5h13v11.5h-13zM3.5 8.5h13M7 3v3M13 3v3",
  stats: "M3 16.5h14M5.5 13.5V10M10 13.5v-10M14.5 13.5V7",
  trip: "M3 7h14v9H3zM7.5 7V4h5v3M6.5 7v9M13.5 7v9",
  place: `M10 17.5q-5.5-5.5-5.5-9.5a5.5 5.5 0 0 1 11 0q0 4-5.5 9.5${ring(10, 8, 1.8)}`,
  country: `${ring(10, 10, 7)}M3 10h14M10 3q-6 7 0 14M10 3q6 7 0 14`,
  explored: "m10 2.5 6.5 3.75v7.5L10 17.5l-6.5-3.75v-7.5z",
  import: "M10 3v9M6.5 8.5 10 12l3.5-3.5M3.5 13v3.5h13V13",
  export: "M10 12.5v-9M6.5 7 10 3.5 13.5 7M3.5 13v3.5h13V13",
  share: `${ring(5, 10, 2)}${ring(14.5, 5, 2)}${ring(14.5, 15, 2)}M6.8 9l5.9-3M6.8 11l5.9 3`,
  undo: "M7 4 3.5 7.5 7 11M3.5 7.5H12a4.25 4.25 0 0 1 0 8.5H8",
  settings: `M3 6h7M14 6h3M3 14h3M10 14h7${ring(12, 6, 2)}${ring(8, 14, 2)}`,
  shown: EYE,
  hidden: `${EYE}M4 17 16 3`,
  streets: "m3 5.5 4.5-2 5 2 4.5-2v11l-4.5 2-5-2-4.5 2zM7.5 3.5v11M12.5 5.5v11",
  points: `${ring(5, 14, 1.3)}${ring(9, 9.5, 1.3)}${ring(14.5, 12, 1.3)}${ring(14, 5, 1.3)}`,
  photo: `M3 4.5h14v11H3zM3 13l4-4 5 6.5M10.5 13l2.5-2.5 4 3.5${ring(13, 7.5, 0.8)}`,
  edit: "m4 16 .8-3.6L13.5 3.7l2.8 2.8-8.7 8.7zM11.7 5.5l2.8 2.8",
  walking: `${ring(11, 3.5, 1.2)}M10.5 7l-1 4.5 2.5 2.5.5 3.5M9.5 11.5l-2.5 6M6.5 10l1-2 3-1 1.5 2.5 2 1`,
  running: `${ring(13, 3.5, 1.2)}M11.5 7 9 11l3 2.5-1 4M9 11l-1.5 3h-4M6 8l2-1.5 3.5.5 2 3h2.5`,
  cycling: `${ring(5, 13, 3)}${ring(15, 13, 3)}M5 13l3-5.5h5.3M15 13l-2.5-8H11M8 7.5l2.5 5.5M6.5 5.5h2`,
  driving: "M3 14V10l2-5h10l2 5v4zM3 10h14M5 14v2M15 14v2M6 12h.5M13.5 12h.5",
  bus: "M4.5 3.5h11V15h-11zM4.5 10h11M6.5 15v2M13.5 15v2M7 12.5h.5M12.5 12.5h.5",
  train: "M5 6q0-3 5-3t5 3v6q0 2-2 2H7q-2 0-2-2zM5 9h10M7.5 14 6 17.5M12.5 14l1.5 3.5M9.8 11.5h.4",
  boat: "M3 12h14l-2.5 4.5h-9zM10 12V3l5 6.5h-5",
  flying: "M10 2.5q1 0 1 2V8l6.5 4v1.5L11 11.5V15l2 2.5-3-1-3 1L9 15v-3.5l-6.5 2V12L9 8V4.5q0-2 1-2",
  other: "M3.5 10h13M12 5.5l4.5 4.5-4.5 4.5",
  unknown: "M7 7.5a3 3 0 1 1 4.5 2.6Q10 11 10 12.5M10 15.5v.2",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", "icon");
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}
