// Every route that the page calls, with the shape of its request and reply.
//
// Dates are local, as `2024-03-14`. Instants are UTC, as the commands write them. Distances are metres. A key in
// brackets is left out when it has no value. A refusal is a 4xx or 5xx with `{"error": TEXT}`, which the page shows.
//
// Every request may carry `units=imperial`, for the distances inside sentences, and `reveal=1`. Without the latter, no
// reply tells anything of a private place.

import { download, get, getBytes, post, upload } from "./request.js";

/** @typedef {[number, number]} LatLon */
/** @typedef {{points: number, visits: number, moves: number, shapes: number}} Counts */

// The state of the server

/**
 * @typedef {object} Status
 * @property {"loading" | "ready" | "empty" | "failed"} state `empty` is without any record.
 * @property {number} revision Changes whenever the history does, also through another process.
 * @property {string} [error] Why it failed, and what to do.
 * @property {{step: string, fraction?: number}} [progress] Of loading, or of an import's preview or storing.
 * @property {string[]} inputs The file names of what is shown.
 * @property {string} [archive] The path of the archive that takes corrections and imports.
 * @property {string} [suggested_archive] Without one: a free path at which to make it.
 * @property {string} [first] The first date with a record.
 * @property {string} [last] The last one.
 * @property {boolean} has_private_places
 * @property {"metric" | "imperial"} [units] As given to `wend open`.
 * @property {Tiles} tiles
 * @property {Streets} streets
 * @property {string[]} [warnings] From reading the inputs.
 * @property {string} [names_credit] To show where names come from OpenStreetMap.
 */

/**
 * @typedef {object} Tiles
 * @property {string} url With `{z}`, `{x}` and `{y}`. For an MBTiles file it is a route of this server.
 * @property {string} [host] Who would see the requests. A local file has none.
 * @property {string} credit Plain text.
 * @property {string} [credit_url]
 * @property {number} max_zoom
 */

/**
 * Answers at once, also while the server loads or imports.
 * @returns {Promise<Status>}
 */
export const status = () => get("/app/status");

/**
 * Stores what is shown in a new archive, and shows that from then on. An existing file is refused.
 * @param {string} path
 * @returns {Promise<{archive: string}>}
 */
export const makeArchive = (path) => post("/app/archive", { path });

// Days

/**
 * An entry as `wend timeline --json` has it, with the journal's wording and its line on the map. A row of the kind
 * `clock` tells that the clocks change, and one of the kind `points` stands for fixes outside any entry.
 * @typedef {object} Row
 * @property {"stay" | "move" | "gap" | "clock" | "points"} kind
 * @property {string} start
 * @property {string} end
 * @property {string} offset Such as `+02:00`.
 * @property {string} [end_offset]
 * @property {string} time As seen from the day: `09:10–10:25`, `until 08:13`, `from 19:20` or `all day`.
 * @property {number} [seconds] The whole entry's length.
 * @property {string} action A stay's title, or `Cycled`, `No record`, `Clocks go back 9 h`.
 * @property {string} [whereabouts] `from Berlin to Prague`, or for a nameless stay `1.2 km north of home`.
 * @property {"stated" | "inferred" | "repaired" | "corrected"} [basis]
 * @property {string} [why] For an inferred entry too.
 * @property {boolean} [confirmed]
 * @property {boolean} [open]
 * @property {boolean} [private] A stay in a private place that has been revealed.
 * @property {number} [lat]
 * @property {number} [lon]
 * @property {string} [place]
 * @property {string} [name]
 * @property {string} [town]
 * @property {string[]} [within] Nested visits have no rows of their own.
 * @property {string} [notes]
 * @property {string} [mode]
 * @property {number} [distance]
 * @property {boolean} [partial] Whether the distance lacks what a private place hides.
 * @property {LatLon[]} [path] For all but a stay: its known ends and the fixes between, thinned to about 1,000.
 * @property {boolean} [on_streets] For a move whose path was laid onto roads or rails.
 * @property {{path: LatLon[], guessed: boolean}[]} [stretches] The parts of a move's path, if any of them is a guess.
 */

/**
 * @typedef {object} Day
 * @property {string} date
 * @property {string} whereabouts Such as `Berlin, Germany`; may be empty.
 * @property {Row[]} rows A date without a record has the gap that covers it, or none.
 * @property {number} distance
 * @property {boolean} [partial]
 * @property {{mode: string, distance: number, seconds: number}[]} modes The farthest first; gaps are `unknown`.
 * @property {number} places How many different ones.
 * @property {string} [previous] The nearest earlier date with a record.
 * @property {string} [next] The nearest later one.
 * @property {{title: string, start: string}} [trip]
 */

/**
 * Any valid date has a reply.
 * @param {string} date
 * @returns {Promise<Day>}
 */
export const day = (date) => get("/app/day", { date });

/**
 * @typedef {object} Point
 * @property {number} lat
 * @property {number} lon
 * @property {string} time
 * @property {string} clock Such as `09:10`.
 * @property {number} [accuracy]
 */

/**
 * The raw points of a date, thinned evenly to at most 20,000 of the `total`.
 * @param {string} date
 * @returns {Promise<{points: Point[], total: number}>}
 */
export const points = (date) => get("/app/points", { date });

/** @typedef {{date: string, distance: number, partial?: boolean, whereabouts: string}} DaySummary */

/**
 * @typedef {object} Calendar
 * @property {DaySummary[]} days Every date with a record that is shown, in order.
 * @property {string[]} hidden The dates that were spent wholly in private places.
 */

/** @returns {Promise<Calendar>} */
export const calendar = () => get("/app/calendar");

/**
 * @typedef {object} Routes
 * @property {{date: string, mode?: string, path: LatLon[]}[]} moves Thinned to about 30,000 positions in all.
 */

/**
 * The moves that touch these dates.
 * @param {string} since
 * @param {string} until
 * @returns {Promise<Routes>}
 */
export const routes = (since, until) => get("/app/routes", { since, until });

// Photos

/**
 * @typedef {object} Photo
 * @property {string} id It tells nothing of the path, and holds until the inputs are read again.
 * @property {string} name Of its file.
 * @property {string} time
 * @property {string} date The local one.
 * @property {string} clock Such as `08:15`.
 * @property {number} lat Its own, else that of the stay or move at its time.
 * @property {number} lon
 */

/**
 * In time order.
 * @param {string} since
 * @param {string} until
 * @returns {Promise<{photos: Photo[]}>}
 */
export const photos = (since, until) => get("/app/photos", { since, until });

/**
 * It is empty if the photo holds no picture, or may not be shown.
 * @param {string} id
 * @param {"small" | "large"} size
 */
export const picture = (id, size) => getBytes("/app/photo", { id, size });

// Trips, places and countries

/**
 * A trip as `wend trips --json` has it, with its local dates, its total and the positions of its stops.
 * @typedef {object} Trip
 * @property {string} title
 * @property {string} start
 * @property {string} first_date
 * @property {string} last_date
 * @property {number} days
 * @property {string[]} countries
 * @property {number} distance
 * @property {boolean} [partial]
 * @property {Record<string, number>} distances By mode.
 * @property {boolean} under_way
 * @property {{town?: string, role: "destination" | "transit", date: string, lat: number, lon: number}[]} stops
 */

/**
 * Oldest first. Without a home there are none, and `why` says so.
 * @returns {Promise<{trips: Trip[], why?: string}>}
 */
export const trips = () => get("/app/trips");

/**
 * A place as `wend places --json` has it, with the keys from `named` on added.
 * @typedef {object} Place
 * @property {string} place
 * @property {string} title
 * @property {string} [name]
 * @property {string} [address]
 * @property {number} lat
 * @property {number} lon
 * @property {string} [town]
 * @property {string} [country]
 * @property {number} seconds
 * @property {number} visits
 * @property {number} days How many dates its stays touch.
 * @property {string} [suggested_by] Where a name that is only a suggestion comes from.
 * @property {boolean} named False where the title only says whereabouts it is.
 * @property {string} [at] An instant at which an edit finds the place. One with only nested stays has none.
 * @property {string} last_date
 * @property {boolean} [private]
 */

/**
 * All of them, those with the most time first.
 * @returns {Promise<{places: Place[]}>}
 */
export const places = () => get("/app/places");

/**
 * @typedef {object} PlaceDetails
 * @property {Place} [place] Left out, with empty lists, when no place has that key any more.
 * @property {{date: string, last_date: string, time: string, start: string, seconds: number}[]} stays Oldest first;
 *   `time` as in a row.
 * @property {string[]} dates Those that its stays touch, in order.
 * @property {string[]} suggestions Names to offer, the best first.
 * @property {string} [whereabouts] For a nameless place, such as `1.2 km north of home`.
 * @property {string[]} roles Those that the user gave it.
 * @property {number} [radius] Within which they hold.
 * @property {{site: string, url: string}} [web_map] Where to look up what it is.
 */

/** @param {string} key @returns {Promise<PlaceDetails>} */
export const place = (key) => get("/app/place", { place: key });

/**
 * A country as `wend countries --json` has it, with the dates that count.
 * @typedef {object} Country
 * @property {string} code
 * @property {string} name
 * @property {number} days
 * @property {string} first
 * @property {string} last
 * @property {string[]} regions
 * @property {Record<string, number>} region_days
 * @property {number | null} regions_total
 * @property {string[]} dates
 */

/** @returns {Promise<{countries: Country[], unknown_days: number, inferred_days: number}>} */
export const countries = () => get("/app/countries");

/**
 * A row of `wend places --group --json`, with the name of its country.
 * @typedef {{title: string, region?: string, country_name?: string, days: number, places: number}} Area
 */

/** @returns {Promise<{areas: Area[]}>} */
export const towns = () => get("/app/towns");

/** @returns {Promise<{areas: Area[]}>} */
export const regions = () => get("/app/regions");

// Statistics

/**
 * @typedef {"days" | "distance" | "places" | "new_places" | "towns" | "countries" | "trips" | "flights" | "nights_away"
 *   } Count
 */

/**
 * A period as `wend stats --json` has it.
 * @typedef {Record<Count, number> & Record<"period" | "first" | "last", string>
 *   & Record<"distances" | "seconds", Record<string, number>> & {partial?: boolean}} Figures
 */

/** @typedef {{name: string, days: number, new: boolean}} Tally In the history's first period nothing is `new`. */

/**
 * @typedef {object} Review
 * @property {Figures} figures
 * @property {Figures} [before] The period before, or as much of it as the history has of this one so far.
 * @property {Figures[]} parts Its years, months, weeks or days. A day's `period` is its date.
 * @property {(Tally & {place: string, seconds: number})[]} places The ten with the most time.
 * @property {Tally[]} towns The most days first.
 * @property {(Tally & {code: string})[]} countries
 * @property {string[]} trips The `start` of each that touches it.
 * @property {DaySummary} [busiest_day]
 * @property {string} [previous] The nearest earlier period with a record.
 * @property {string} [next]
 */

/**
 * @param {string} period Such as `2024`, `2024-03` or `2024-W09`; empty for the whole history.
 * @param {string} [by] `week` gives a year's weeks in place of its months.
 * @returns {Promise<Review>}
 */
export const review = (period, by = "") => get("/app/review", { period, by });

/**
 * That day in every year, oldest first, with the keys of the places that took most of it and the title of its trip.
 * @param {string} monthAndDay Such as `03-14`.
 * @returns {Promise<{days: (DaySummary & {places: string[], trip?: string})[]}>}
 */
export const onThisDay = (monthAndDay) => get("/app/on", { day: monthAndDay });

// Finding

/**
 * @typedef {object} Found
 * @property {DaySummary[]} days Those that fit the time, the mode and the words, oldest first. Words fit a day through
 *   its towns, countries and places.
 * @property {string} [mode] The one that the text names. The distances of the days are then of it alone.
 * @property {Place[]} places As `wend places --find` matches them.
 * @property {Trip[]} trips Those whose title or stops it matches.
 */

/**
 * A time is such as `2024-03`, `14 March 2024`, `mar 2024` or `9 september`, and stands before or after the words.
 * @param {string} text
 * @returns {Promise<Found>}
 */
export const search = (text) => get("/app/search", { text });

/**
 * @typedef {object} Nearby
 * @property {string} whereabouts The town and country of the position; may be empty.
 * @property {Place[]} places Those within the radius, with the most time first.
 * @property {DaySummary[]} days Those with a stay or a fix within the radius, oldest first.
 */

/**
 * When was I here?
 * @param {number} lat
 * @param {number} lon
 * @param {number} radius
 * @returns {Promise<Nearby>}
 */
export const near = (lat, lon, radius) => get("/app/near", { lat, lon, radius });

// Maps

/**
 * @typedef {object} AtlasTile
 * @property {string} outlines One `NumberStream` of the outlines in the tile and a margin of a sixteenth around it.
 * @property {string} region_borders Another `NumberStream`, with the borders of regions.
 * @property {{name: string, lat: number, lon: number, radius: number}[]} towns At most 40 whose centres lie in the
 *   tile, the largest first.
 */

/**
 * A Web Mercator tile of the atlas, drawn 512 pixels wide. `z` is at most 12.
 * @param {number} z
 * @param {number} x
 * @param {number} y
 * @returns {Promise<AtlasTile>}
 */
export const atlasTile = (z, x, y) => get("/app/atlas", { z, x, y });

/** @typedef {{country: string, name?: string}} Region */

/**
 * The region under each of a tile's 256 by 256 pixels, row after row. `runs` has pairs of a place in `regions`, counted
 * from 1 with 0 for none, and a number of pixels.
 * @param {number} z
 * @param {number} x
 * @param {number} y
 * @returns {Promise<{regions: Region[], runs: number[]}>}
 */
export const regionTile = (z, x, y) => get("/app/region-tile", { z, x, y });

/**
 * The data of the page of `wend map`, without its `outlines`. With no cell at all, `levels` may be empty.
 * @returns {Promise<import("../map/data.js").WrittenCells>}
 */
export const explored = () => get("/app/explored");

// Streets

/**
 * @typedef {object} Streets
 * @property {string} [version] Changes whenever the fetched tiles do. Without any there is none.
 * @property {"idle" | "running" | "too_large" | "done" | "failed"} fetch The latest one.
 * @property {string} [size] Of its tiles, once that is known. Such as `38.2 MB`.
 * @property {number} [fraction] How much of that has come.
 * @property {string} [outcome] What it did, or why it failed.
 * @property {number} [names_id] The correction that holds the names which it found.
 */

/**
 * @typedef {object} StreetLabel
 * @property {string} name
 * @property {"town" | "district" | "main_street" | "street" | "water" | "park" | "landmark" | "shop"} kind
 * @property {number} rank Among those of its kind, the lower comes first.
 * @property {number[]} at Its x and y, or for a street those of both ends of a straight stretch.
 */

/**
 * A tile is 4,096 units wide. One that has not been fetched has no keys.
 * @typedef {object} StreetTile
 * @property {Record<string, string>} [shapes] The data of an SVG path for each ink of `StreetPicture`.
 * @property {StreetLabel[]} [labels]
 */

/**
 * @param {number} z
 * @param {number} x
 * @param {number} y
 * @returns {Promise<StreetTile>}
 */
export const streetTile = (z, x, y) => get("/app/streets/tile", { z, x, y });

/**
 * How many squares a fetch would ask for, and sentences on who would learn what. It sends nothing.
 * @returns {Promise<{blocks: number, question: string[]}>}
 */
export const missingStreets = () => get("/app/streets/missing");

/**
 * Starts what `wend streets` does; the status tells how it goes. Private places add no square even with `reveal=1`.
 * @param {boolean} large Without it, a large fetch ends as `too_large` before its first tile.
 * @returns {Promise<Streets>}
 */
export const fetchStreets = (large) => post("/app/streets/fetch", { large });

/**
 * Where the streets have a place's name and its suggested ones.
 * @param {string} key
 * @returns {Promise<{offers: {name: string, lat: number, lon: number}[]}>}
 */
export const offers = (key) => get("/app/streets/offers", { place: key });

// Corrections

/**
 * The options of `wend edit`. The page gives times as instants, with `Z` or an offset.
 * @typedef {object} EditOptions
 * @property {string} [at]
 * @property {string} [span] `START..END`
 * @property {string} [name]
 * @property {string} [stay] `LAT,LON`
 * @property {string} [mode]
 * @property {boolean} [delete]
 * @property {string} [start]
 * @property {string} [end]
 * @property {boolean} [split]
 * @property {string} [note]
 * @property {boolean} [confirm]
 * @property {string} [role] Such as `home+private`, or `none`.
 * @property {string} [radius] Such as `300m`.
 * @property {string} [title]
 * @property {string} [purpose] An empty one takes it away.
 * @property {string} [distance] Such as `12.5km`.
 * @property {string} [place] In place of `stay`: the key of a known place.
 * @property {string} [point] With `drop-point`: the point's `LAT,LON`, since another may have the same time.
 * @property {boolean} [ask] An edit that replaces many entries is then a 409, whose error is the question.
 */

/** @typedef {EditOptions & {"drop-point"?: boolean}} Edit */

/** @typedef {{id: number, summary: string, warnings?: string[], hides_place?: boolean}} StoredEdit */

/**
 * With `reveal=1` it also finds a stay in a private place.
 * @param {Edit} change
 * @returns {Promise<StoredEdit>}
 */
export const edit = (change) => post("/api/edits", change);

/** @param {number} id @returns {Promise<{reverted: number, summary: string}>} */
export const revert = (id) => post("/api/edits", { revert: id });

/**
 * `wend edit --remember`; the body is the places file.
 * @param {File} file
 * @returns {Promise<StoredEdit>}
 */
export const remember = (file) => upload("/app/remember", file);

/** @typedef {{id: number, time: string, by: string, summary: string, note?: string}} LoggedEdit */

/**
 * @typedef {object} LoggedImport
 * @property {number} id
 * @property {string} time
 * @property {string[]} inputs
 * @property {Counts} added
 * @property {number} changed How many visits and moves a later export told differently.
 * @property {number} corrections How many it brought along from another archive.
 * @property {string} [first]
 * @property {string} [last]
 */

/**
 * What `wend edits` and `wend imports` give. Both are empty without an archive.
 * @returns {Promise<{edits: LoggedEdit[], imports: LoggedImport[]}>}
 */
export const changes = () => get("/app/changes");

// Importing. The server holds one pending import.

/**
 * Adds a file of any size to the pending import. The body is the file, and the query has its `name`.
 * @param {File} file
 * @param {(fraction: number) => void} onProgress
 * @param {AbortSignal} signal
 * @returns {Promise<object>}
 */
export const addImportFile = (file, onProgress, signal) => upload("/app/import/file", file, onProgress, signal);

/**
 * The limits within which two records are duplicates, in seconds and metres. One that is left out is the default.
 * @typedef {object} Limits
 * @property {number} [point_time] Its default, "in the same second", has no number.
 * @property {number} [point_distance]
 * @property {number} [visit_arrival]
 * @property {number} [visit_departure]
 * @property {number} [visit_distance]
 */

/**
 * @typedef {object} Pair
 * @property {string} kind
 * @property {boolean} existing
 * @property {number} [seconds]
 * @property {number} [metres]
 * @property {string} [date]
 * @property {LatLon} [kept_position]
 * @property {LatLon} [dropped_position]
 */

/**
 * What `wend preview --json` gives, with the limits that held, and the dates and positions of the examples.
 * @typedef {object} Preview
 * @property {{path: string, format: string}[]} inputs
 * @property {Counts} read
 * @property {Counts} kept What is new.
 * @property {Counts} duplicates
 * @property {Counts} existing The part of the duplicates that is there already.
 * @property {Counts} changed The part of those that a later export tells differently.
 * @property {number} corrections How many would come along from another archive.
 * @property {Record<string, number>} skipped
 * @property {string[]} warnings
 * @property {{month: string, new: number, existing: number}[]} months
 * @property {Pair[]} examples
 * @property {Limits} limits
 * @property {boolean} changes_anything
 */

/**
 * Compares the pending files with what is shown.
 * @param {Limits} limits
 * @returns {Promise<Preview>}
 */
export const previewImport = (limits) => post("/app/import/preview", limits);

/**
 * Stores what the last preview showed; if the archive has changed so that it would differ, that is a 409 and the import
 * stays pending. Where there is no archive, `archive` names a new one, which also takes what was shown before. Without
 * that, the files are only shown, until the server stops. The reply has the last date of what was new.
 * @param {string} [archive]
 * @returns {Promise<{import?: number, last_date?: string}>}
 */
export const confirmImport = (archive) => post("/app/import/confirm", { archive });

/**
 * Drops the pending import and its files, if there are any.
 * @returns {Promise<object>}
 */
export const cancelImport = () => post("/app/import/cancel", {}, { keepalive: true });

/**
 * `wend undo`. It is refused unless `id` is the last import.
 * @param {number} id
 * @param {string} [time] Of that import. An id is used again after an undo, so a page that has lain open needs both.
 * @returns {Promise<object>}
 */
export const undoImport = (id, time) => post("/app/import/undo", { id, time });

// Exporting

/** @typedef {{name: string, summary: string, write: boolean, extension?: string, kinds: string[]}} Format */

/**
 * What `wend formats --json` gives.
 * @returns {Promise<{formats: Format[]}>}
 */
export const formats = () => get("/app/formats");

/**
 * One file, or with `split=day` a zip of days, named by `Content-Disposition`. Private places are left out even with
 * `reveal=1`. Dates without a record are a 400. `reconcile=1` is `convert --reconcile`, and `homes=hide` leaves
 * out what `wend share` does.
 * @param {{format: string, since: string, until: string, split?: "day", reconcile?: 1, homes?: "hide"}} choice
 * @returns {Promise<{name: string, remarks: string, content: Blob}>}
 */
export const exportFile = (choice) => download("/app/export", choice);

/**
 * The page of `wend share`.
 * @param {string} at An instant of the trip.
 * @param {boolean} withPhotos
 */
export const sharedPage = (at, withPhotos) => download("/app/share", { at, photos: withPhotos ? 1 : undefined });

// Saved outputs

/**
 * One of `wend update --list --json`.
 * @typedef {object} SavedOutput
 * @property {number} number
 * @property {"journal" | "convert" | "streets"} command
 * @property {string} title
 */

/**
 * A `refusal` says why a journal waits for `rebuildJournal`.
 * @typedef {SavedOutput & {outcome: string, warnings: string[], errors: string[], refusal?: string}} WrittenOutput
 */

/** @returns {Promise<{outputs: SavedOutput[]}>} */
export const outputs = () => get("/app/outputs");

/**
 * Writes an output, and saves it.
 * @param {string} folder
 * @param {string} [format] That of daily files. Without it, the output is a journal.
 * @returns {Promise<WrittenOutput>}
 */
export const addOutput = (folder, format) => post("/app/outputs/add", { folder, format });

/** @param {number} number */
export const forgetOutput = (number) => post("/app/outputs/forget", { number });

/**
 * Writes the journals and files again. It fetches no streets.
 * @returns {Promise<{outputs: WrittenOutput[]}>}
 */
export const updateOutputs = () => post("/app/outputs/update", {});

/**
 * @param {number} number
 * @returns {Promise<{outputs: WrittenOutput[]}>}
 */
export const rebuildJournal = (number) => post("/app/outputs/rebuild", { number });

/**
 * The paths of archives that this user has, for a page that was opened without an input.
 * @returns {Promise<{archives: string[]}>}
 */
export const knownArchives = () => get("/app/archives");

/** @param {string} path One of the known archives. */
export const openArchive = (path) => post("/app/archives/open", { path });

// The mileage log and the doubtful entries

/**
 * @typedef {object} Drive
 * @property {string} start
 * @property {string} end
 * @property {string} date
 * @property {string} offset
 * @property {string} from
 * @property {string} to
 * @property {string} [to_place] The key of that place.
 * @property {number} distance
 * @property {boolean} [partial]
 * @property {boolean} estimated
 * @property {string} [purpose]
 * @property {string} [arrival] An instant of the stay that it leads to.
 */

/**
 * What `wend mileage --json` gives.
 * @typedef {object} Mileage
 * @property {Drive[]} drives
 * @property {number} distance
 * @property {Record<string, number>} purposes
 * @property {{month: string, distance: number, purposes: Record<string, number>}[]} months
 * @property {{count: number, distance: number}} unknown_mode
 */

/** @param {{since: string, until: string}} dates @returns {Promise<Mileage>} */
export const mileage = (dates) => get("/app/mileage", dates);

/** @param {{since: string, until: string, format: "csv" | "html", rate?: string}} choice */
export const mileageFile = (choice) => download("/app/mileage/file", choice);

/** @typedef {Row & {date: string, title: string}} Doubt */

/**
 * What `wend doubts --json` gives, but only the first hundred of the `total`, and each with its `path`.
 * @param {{since: string, until: string}} dates
 * @returns {Promise<{entries: Doubt[], total: number}>}
 */
export const doubts = (dates) => get("/app/doubts", dates);
