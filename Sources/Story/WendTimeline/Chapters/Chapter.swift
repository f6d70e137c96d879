import WendCleaning
import WendGeometry
import WendIO
import WendModel
import WendPlaces

/// All that the timeline takes from the points of about three months. It is made from the records of that time and of a
/// margin around it, and from nothing else, so it can be kept for as long as those stay the same.
struct Chapter {
    /// No step of reconciling looks this far ahead, and only the choice between two positions looks further back.
    static let margin = TimeSpan.days(16)
    /// How far its entries and its track reach into the next chapter, where `Seam` looks for an entry that both have.
    static let overlap = TimeSpan.days(5)

    /// They have not been through the veil, since a private place may be home.
    var entries: [Entry] = []
    /// The moves as they are shown, with their visible lengths and their routes. None if there is no veil and no map.
    var shownMoves: [Entry] = []
    /// The followed points, without the deleted and the hidden ones.
    var track = PointSeries()
    var trackSummary = TrackSummary()
    var overruled = RecordCounts()
    var mistimed = MistimedRecords()
    var hiddenFixes = HiddenFixes()
    /// These two are empty unless the settings ask for a survey.
    var shownPoints = PointSeries()
    var footprints = Footprints()
}

/// A chapter whose thin moves still wait for their streets, which are looked up for all chapters at once.
struct ChapterDraft {
    private var chapter = Chapter()
    private var shown: [Entry] = []
    private(set) var paths: [(index: Int, path: ThinPath)] = []

    /// `history` holds the records around `time`, and the settings only the corrections there.
    init(of history: History, during time: Range<Instant>, settings: Timeline.Settings, spool: Spool) throws {
        let stated = history
        var history = history
        history.removeOverruledGuesses()
        if settings.infers { try history.removeGuessesThatOverlapStatements() }
        let placed = try history.removeWhatTheUserDenies(settings: settings, spool: spool)
        var reconciling = settings
        reconciling.privacy = settings.privacy.withoutBlocks
        var blurred = try reconciling.privacy.blurred(history, spool: spool)
        var reconciler = try Reconciler(blurred, placedByUser: placed, settings: reconciling, spool: spool)
        try reconciler.apply(settings.corrections, privacy: settings.privacy)
        var entries = try EntryMaker(track: reconciler.track, settings: settings).entries(
            of: reconciler.pieces, nested: reconciler.nested)
        let wholeTrack = try reconciler.track.removing(settings.corrections.changes.deletedTimes, spool: spool)
        try entries.markLastSightings(along: wholeTrack)

        let track = try settings.privacy.concealed(in: wholeTrack, spool: spool)
        let veil = settings.veil(over: history.visits + entries.visits)
        let shown = try veil.shown(entries, fixes: FixReader(track))
        let overlap = time.upperBound..<time.upperBound + Chapter.overlap
        chapter.entries = entries.reaching(into: time.lowerBound..<overlap.upperBound)
        chapter.track = try track.during(time)
        chapter.track.append(contentsOf: try track.during(overlap))
        chapter.trackSummary = try TrackSummary(of: wholeTrack.during(time))
        let mistimedMoves = blurred.takeMoves(of: reconciler.mistimedLogs)
        chapter.mistimed = MistimedRecords(
            starts: reconciler.mistimedLogs.map(\.start).filter(time.contains).sorted(),
            moves: mistimedMoves.filter { time.contains($0.start) }.map(\.instants))
        chapter.overruled = blurred.overruledCounts(startingIn: time, by: entries)
        // A log counts as a move, whether or not its file states one.
        chapter.overruled.moves += chapter.mistimed.starts.count
        chapter.hiddenFixes = try HiddenFixes(among: history.points.during(time), settings: settings)
        if settings.surveysPoints {
            chapter.shownPoints = try settings.shown(stated.points, spool: spool).during(time)
            chapter.footprints = try Footprints(of: track, beside: shown, during: time, geography: settings.geography)
        }
        guard settings.roads != nil || !settings.privacy.isEmpty else { return }
        self.shown = shown.reaching(into: time.lowerBound..<overlap.upperBound)
        if settings.roads != nil { paths = try RouteLayer(settings: settings).paths(of: self.shown, along: wholeTrack) }
    }

    /// There is a match for each of `paths`, or none at all.
    func finished(with matches: ArraySlice<PathMatch>, settings: Timeline.Settings) -> Chapter {
        var shown = shown
        RouteLayer(settings: settings).lay(matches, of: paths, on: &shown)
        var chapter = chapter
        chapter.shownMoves = shown.filter { $0.move != nil }
        return chapter
    }
}

extension [Entry] {
    /// With one more on each side, since a route begins and ends at the stays beside it.
    func reaching(into time: Range<Instant>) -> [Entry] {
        let first = partitionPoint { $0.end.instant >= time.lowerBound } - 1
        let last = partitionPoint { $0.start.instant >= time.upperBound }
        return Array(self[(first..<Swift.max(first, last) + 1).clamped(to: indices)])
    }
}

extension History {
    /// A record counts as kept while an entry of its kind shares time with it, and for a visit its place.
    fileprivate func overruledCounts(startingIn time: Range<Instant>, by entries: [Entry]) -> RecordCounts {
        let visits = visits.count { visit in
            !visit.isInferred && time.contains(visit.start)
                && !entries.during(visit.instants).contains { entry in
                    entry.isStay && entry.withNested.contains { visit.position.isNear($0.ends.to) }
                }
        }
        let moves = moves.count { move in
            !move.isInferred && time.contains(move.start)
                && !entries.during(move.start..<move.end).contains {
                    !$0.isStay && !$0.isGap && ($0.instants.overlaps(move.start..<move.end) || $0.instants.isEmpty)
                }
        }
        return RecordCounts(visits: visits, moves: moves)
    }
}
