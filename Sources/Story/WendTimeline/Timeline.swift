import WendCleaning
import WendGeometry
import WendIO
import WendModel
import WendPlaces

// The timeline: what happened. `Track/` follows one device through the points, `Inference/` and `Modes/` find stays and
// moves in that track, `Reconciling/` fits them together with what the sources state, and `Correcting/` lays the user's
// word over the result. `Chapters/` does all that for some months at a time, which an archive can keep. `Trips/`, `Days/`
// and `Countries/` are read from the entries.

/// One sequence of stays, moves and gaps, with the places, homes and trips in it. Every report reads it. Apart from
/// `hidden` and `veil`, it holds nothing of a private place. `Reconciler` lists what it guarantees.
package struct Timeline: Sendable {
    package struct Settings: Sendable {
        package let geography: any Geography
        package var zone = ZoneChoice.local
        /// Whether stays and moves are worked out from points.
        package var infers = true
        /// The rows of the places files, and those of the corrections.
        package var rows: [UserPlace] = [] { didSet { rowIndex = RowIndex(rows) } }
        private(set) var rowIndex = RowIndex([])
        package var privacy = Privacy()
        /// Oldest first.
        package var corrections: [Correction] = []
        /// A shorter stay makes no home and no trip.
        package var minimumVisit: TimeSpan?
        /// What thin moves are laid onto.
        package var roads: (any RoadMap)?
        /// Whether their routes may be kept on disk. Those that show a private place may not.
        package var keepsRoutes = true
        /// Whether it prepares what days and counts need of the points, which saves those a walk through all of them.
        package var surveysPoints = false

        package init(geography: any Geography) { self.geography = geography }
    }

    /// In time order, and without overlap. Only a selection leaves holes.
    package internal(set) var entries: [Entry]
    package let book: PlaceBook
    package let travels: Travels
    /// The points that show where the person was.
    package internal(set) var track: PointSeries
    /// The points of every device that are neither deleted nor hidden. Nil without a survey, and in an excerpt.
    package private(set) var shownPoints: PointSeries?
    /// Nil without a survey, and once the track is cut.
    private(set) var knownFootprints: Footprints?
    package private(set) var warnings: [Diagnostic] = []
    /// How many stated visits and moves have no entry, because other records or the points contradict them.
    package let overruled: RecordCounts
    package let mistimed: MistimedRecords
    package let hidden: HiddenParts
    /// The entries have been through it, and any stated record that is shown beside them must be.
    package let veil: Veil
    package let settings: Settings
    /// Which entries and points it is limited to. Homes, trips and places were found before that.
    package private(set) var selection = Selection()
    /// When each stay at a home began, in order.
    private(set) var homeArrivals: [(time: Instant, place: Int)] = []

    /// `history` must still hold what lies in private places, since one of them may be home.
    package init(_ history: History, settings: Settings, spool: Spool, cache: ChapterCache? = nil) throws {
        self.settings = settings
        var writer = ChapterWriter(of: history, settings: settings, spool: spool, cache: cache)
        var whole = try writer.whole()
        whole.entries.removeNestedTwins(rows: settings.rowIndex)
        let all = whole.entries
        track = whole.track
        shownPoints = settings.surveysPoints ? whole.shownPoints : nil
        knownFootprints = settings.surveysPoints ? whole.footprints : nil
        overruled = whole.overruled
        mistimed = whole.mistimed
        let overlongCount = StatedRecords.overlongCount(in: history)
        warnings = (overlongCount > 0 ? [.overlong(count: overlongCount)] : []) + writer.warnings

        var blurredSettings = settings
        blurredSettings.rows = settings.privacy.withoutBlocks.blurred(settings.rows)
        var travels = Travels(learningHomesFrom: all, track: whole.trackSummary, settings: blurredSettings)
        veil = settings.veil(over: history.visits + all.visits)
        hidden = HiddenParts(
            visits: history.visits, entries: all, fixes: whole.hiddenFixes, veil: veil, settings: settings)
        entries = try veil.shown(all, fixes: nil)
        entries.takeWays(from: whole.shownMoves)
        book = try PlaceBook(listing: &entries, homes: travels.homes, veil: veil, settings: settings)
        // Where nothing is hidden, one list serves as both, and the other can go.
        travels.findTrips(in: settings.privacy.isEmpty ? entries : all, shown: entries, settings: blurredSettings)
        self.travels = travels
        homeArrivals = entries.compactMap { entry in
            entry.stay.flatMap { places[$0.place].isHome ? (entry.start.instant, $0.place) : nil }
        }
    }

    package func limited(to selection: Selection, spool: Spool) throws -> Timeline {
        guard selection != Selection() else { return self }
        var limited = self
        limited.selection = selection
        limited.knownFootprints = nil
        limited.entries = selection.applied(to: entries)
        limited.track = try spool.filter(track, selection.accepts)
        return limited
    }

    /// In the order of their first stays.
    package var places: [Place] { book.places }
    package var geography: any Geography { settings.geography }

    /// Only the entries and points around these instants, which is much less work for `days()`. Its days are right only
    /// for the dates that these instants touch.
    package func excerpt(around instants: ClosedRange<Instant>) throws -> Timeline {
        // A day is at most a day and a half away, and a change of the clocks looks two days back.
        let margin = TimeSpan.days(4)
        let start = instants.lowerBound - margin
        let end = instants.upperBound + margin
        // One more on each side, since a point or a change of the clocks is judged by its neighbour.
        let points = try (track.index(at: start) - 1..<track.index(at: end) + 1).clamped(to: 0..<track.count)
        var excerpt = self
        excerpt.knownFootprints = nil
        excerpt.shownPoints = nil
        excerpt.entries = entries.reaching(into: start..<end + TimeSpan(milliseconds: 1))
        excerpt.track = try track.selecting([points])
        // Days look at their points many times, and those of a kept chapter are picked anew for each look.
        if points.count <= 16 * Spool.blockSize { excerpt.track = PointSeries(Array(try excerpt.track.loaded())) }
        return excerpt
    }

    /// For each place its stays, nested ones too, in time order.
    package func staysByPlace() -> [[Entry]] {
        var stays = [[Entry]](repeating: [], count: places.count)
        for outer in entries where outer.isStay {
            for entry in outer.withNested { if let place = entry.stay?.place { stays[place].append(entry) } }
        }
        return stays
    }

    /// The visit's own name, else the title of its place.
    package func title(of stay: Stay) -> String { stay.ownName ?? places[stay.place].title }

    /// The zone whose clocks count at a position.
    package func zone(at position: Position?) -> Zone? {
        if case .fixed(let zone) = settings.zone { zone } else { position.flatMap { geography.zone(at: $0).zone } }
    }
}

extension [Entry] {
    /// Gives each move what its chapter has worked out from the points: its visible length, and its route.
    fileprivate mutating func takeWays(from shownMoves: [Entry]) {
        var ways = shownMoves[...]
        for index in indices where !ways.isEmpty {
            guard var move = self[index].move else { continue }
            let time = self[index].instants
            ways = ways.drop { $0.start.instant < time.lowerBound || $0.end.instant < time.upperBound }
            guard let way = ways.first, way.instants == time else { continue }
            ways.removeFirst()
            (move.mode, move.distance) = (way.move?.mode, way.move?.distance)
            self[index].kind = .move(move)
            self[index].distance = way.distance
            self[index].route = way.route
        }
    }
}

extension Timeline.Settings {
    package func veil(over visits: @autoclosure () -> [Visit]) -> Veil {
        Veil(privacy, over: privacy.isEmpty ? [] : visits(), rows: rows, corrections: corrections)
    }

    /// Leaves out the points that are deleted or hidden.
    package func shown(_ points: PointSeries, spool: Spool) throws -> PointSeries {
        let points = try points.removing(corrections.changes.droppedPoints)
        return try privacy.concealed(in: points.removing(corrections.changes.deletedTimes, spool: spool), spool: spool)
    }
}

extension PlaceBook {
    /// The book of the entries' stays. Each stay learns its place and its name.
    fileprivate init(
        listing entries: inout [Entry], homes: [WendTimeline.Home], veil: Veil, settings: Timeline.Settings
    ) throws {
        // An open stay counts up to its last evidence.
        let visits = entries.lazy.flatMap(\.withNested).compactMap { entry in
            var visit = entry.stay?.visit
            visit?.end = entry.end.instant
            return visit
        }
        try self.init(
            of: Array(visits), homes: homes.map { Home(centre: $0.centre, isPrivate: $0.isPrivate, dates: $0.dates) },
            rows: settings.rows, corrections: settings.corrections, veil: veil, geography: settings.geography)
        var listings = listings[...]
        for index in entries.indices {
            entries[index].updateStays { stay in
                stay.listing = listings.removeFirst()
                stay.visit.name = stay.listing.name?.text
            }
        }
    }
}

extension Diagnostic {
    fileprivate static func overlong(count: Int) -> Diagnostic {
        Diagnostic(
            "\(count.counted("record")) of more than \(StatedRecords.mostDays.grouped) days must have a wrong end, "
                + "so such a visit counts as open, and such a move is left out", remedy: "correct the end in the input")
    }
}
