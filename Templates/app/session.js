// What the page knows about the server, and what the user has chosen.

const UNITS_COOKIE = "wend-units";
const YEAR_SECONDS = 365 * 86400;

export const session = {
  /** @type {import("./api.js").Status} */
  status: {
    state: "loading",
    revision: -1,
    inputs: [],
    has_private_places: false,
    tiles: { url: "", credit: "", max_zoom: 0 },
    streets: { fetch: "idle" },
  },
  /** Never stored, so that every new page hides private places. */
  revealsPrivatePlaces: false,
  /** @type {string | undefined} The day that the Day and Calendar sections come back to. */
  date: undefined,
  /** @type {string | undefined} */
  chosenUnits: undefined,
};

/** A choice on this page comes first, then `--units`, then the choice of an earlier run. */
export function isImperial() {
  const units = session.chosenUnits ?? session.status.units;
  return (units ?? recall(UNITS_COOKIE)) === "imperial";
}

/** @param {string} units */
export function chooseUnits(units) {
  session.chosenUnits = units;
  remember(UNITS_COOKIE, units);
}

/**
 * Keeps a choice in a cookie and not in localStorage, because that belongs to one port, and each run has another.
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  document.cookie = `${name}=${value}; max-age=${YEAR_SECONDS}; samesite=strict`;
}

/** @param {string} name */
export function recall(name) {
  return document.cookie.split("; ").find((cookie) => cookie.startsWith(`${name}=`))?.slice(name.length + 1);
}
