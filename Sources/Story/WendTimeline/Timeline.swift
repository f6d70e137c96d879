import WendCleaning
import WendGeometry
import WendIO
import WendModel
import WendPlaces

// The timeline: what happened. `Track/` follows one device through the points, `Inference/` and `Modes/` find stays and
// moves in that track, `Reconciling/` fits them together with what the sources state, and `Correcting/` lays the user's
// word over the result. `Trips/`, `Days/` and `Countries/` are read from the entries.

/// One sequence of stays, moves and gaps, with the places, homes and trips in it. Every report reads it. Apart from
/// `hidden` and `veil`, it holds nothing of a private place. `Reconciler` lists what it guarantees.
package struct Timeline: Sendable {
    package struct Settings: Sendable {
        package let geography: any Geography
        package var zone = ZoneChoice.local
        /// Whether stays and moves are worked out from points.
        package var infers = true
        /// The rows of the places files, and those of the corrections.
        package var rows: [UserPlace] = []
        package var privacy = Privacy()
        /// Oldest first.
        package var corrections: [Correction] = []
        /// A shorter stay makes no home and no trip.
        package var minimumVisit: TimeSpan?
        /// What thin moves are laid onto.
        package var roads: (any RoadMap)?
        /// Whether their routes may be kept on disk. Those that show a private place may not.
        package var keepsRoutes = true

        package init(geography: any Geography) { self.geography = geography }
    }

    /// In time order, and without overlap. Only a selection leaves holes.
    package internal(set) var entries: [Entry]
    package let book: PlaceBook
    package let travels: Travels
    /// The points that show where the person was.
    package internal(set) var track: PointSeries
    package private(set) var warnings: [Diagnostic] = []
    /// How many stated visits and moves have no entry, because other records or the points contradict them.
    package let overruled: RecordCounts
    package let hidden: HiddenParts
    /// The entries have been through it, and any stated record that is shown beside them must be.
    package let veil: Veil
    package let settings: Settings
    /// Which entries and points it is limited to. Homes, trips and places were found before that.
    package private(set) var selection = Selection()
    /// When each stay at a home began, in order.
    private(set) var homeArrivals: [(time: Instant, place: Int)] = []

    /// `history` must still hold what lies in private places, since one of them may be home.
    package init(_ history: History, settings: Settings, spool: Spool, cache: ReconcilerCache? = nil) throws {
        var history = history
        history.removeOverruledGuesses()
        if settings.infers { try history.removeGuessesThatOverlapStatements() }
        let placed = try history.removeWhatTheUserDenies(settings: settings, spool: spool)
        self.settings = settings
        var reconciling = settings
        reconciling.privacy = settings.privacy.withoutBlocks
        let blurred = try reconciling.privacy.blurred(history, spool: spool)
        var blurredSettings = settings
        blurredSettings.rows = reconciling.privacy.blurred(settings.rows)

        var reconciler =
            try cache?.reconciler(of: blurred, placedByUser: placed, settings: reconciling, spool: spool)
            ?? Reconciler(blurred, placedByUser: placed, settings: reconciling, spool: spool)
        try reconciler.apply(settings.corrections, privacy: settings.privacy)
        if reconciler.overlongCount > 0 { warnings.append(.overlong(count: reconciler.overlongCount)) }
        let all = try EntryMaker(track: reconciler.track, settings: settings).entries(
            of: reconciler.pieces, nested: reconciler.nested)
        track = try reconciler.track.removing(settings.corrections.changes.deletedTimes, spool: spool)
        overruled = Self.overruledCounts(of: blurred, by: all)
        var travels = try Travels(learningHomesFrom: all, track: track, settings: blurredSettings)

        veil = settings.veil(over: history.visits + all.visits)
        hidden = try HiddenParts(of: history, entries: all, veil: veil, settings: settings)
        let routes = settings.roads.map { [track] in RouteLayer(roads: $0, track: track, settings: settings) }
        track = try settings.privacy.concealed(in: track, spool: spool)
        entries = try veil.shown(all, fixes: FixReader(track))
        if let fault = try routes?.lay(&entries) { warnings.append(fault) }
        book = try PlaceBook(listing: &entries, homes: travels.homes, veil: veil, settings: settings)
        try travels.findTrips(in: all, shown: entries, settings: blurredSettings)
        self.travels = travels
        homeArrivals = entries.compactMap { entry in
            entry.stay.flatMap { places[$0.place].isHome ? (entry.start.instant, $0.place) : nil }
        }
    }

    package func limited(to selection: Selection, spool: Spool) throws -> Timeline {
        var limited = self
        limited.selection = selection
        limited.entries = selection.applied(to: entries)
        limited.track = try selection.applied(to: track, spool: spool)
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
        let first = entries.partitionPoint { $0.end.instant >= start } - 1
        let last = entries.partitionPoint { $0.start.instant > end }
        let points = try (track.index(at: start) - 1..<track.index(at: end) + 1).clamped(to: 0..<track.count)
        var excerpt = self
        excerpt.entries = Array(entries[(first..<last + 1).clamped(to: entries.indices)])
        excerpt.track = try track.selecting([points])
        return excerpt
    }

    /// For each place its stays, nested ones too, in time order.
    package func staysByPlace() -> [[Entry]] { entries.staysByPlace(count: places.count) }

    /// The visit's own name, else the title of its place.
    package func title(of stay: Stay) -> String { stay.ownName ?? places[stay.place].title }

    /// The zone whose clocks count at a position.
    package func zone(at position: Position?) -> Zone? {
        if case .fixed(let zone) = settings.zone { zone } else { position.flatMap { geography.zone(at: $0).zone } }
    }

    /// A record counts as kept while an entry of its kind shares time with it, and for a visit its place.
    private static func overruledCounts(of history: History, by entries: [Entry]) -> RecordCounts {
        let visits = history.visits.count { visit in
            !visit.isInferred
                && !entries.during(visit.instants).contains { $0.isStay && visit.position.isNear($0.ends.to) }
        }
        let moves = history.moves.count { move in
            !move.isInferred
                && !entries.during(move.start..<move.end).contains {
                    !$0.isStay && !$0.isGap && ($0.instants.overlaps(move.start..<move.end) || $0.instants.isEmpty)
                }
        }
        return RecordCounts(visits: visits, moves: moves)
    }
}

extension Timeline.Settings {
    package func veil(over visits: @autoclosure () -> [Visit]) -> Veil {
        Veil(privacy, over: privacy.isEmpty ? [] : visits(), rows: rows, corrections: corrections)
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
