import WendCleaning
import WendFormatCore
import WendIO
import WendPlaces
import WendReading
import WendTimeline

/// A history as records again: corrected, repaired, named, without what is private, and selected.
package struct Retelling {
    package private(set) var history: History
    package private(set) var report: Report
    /// Nil where the records needed none.
    package let timeline: Timeline?
    package let settings: Timeline.Settings
    package let options: StoryOptions
    /// What the inferred records were inferred from, before any selection. Nil unless that is all as the sources stated.
    package private(set) var inferredFrom: History?

    /// The visits that the selection would keep at some date. One that began before the period may reach into it.
    package private(set) var visitsAtAnyDate: [Visit] = []
    package private(set) var captions = Captions()
    package private(set) var audience = Audience(.everything)
    /// The stated visits and moves, and the time of all records. Nil unless they were repaired.
    private(set) var beforeRepair: (stated: History, extent: ClosedRange<Instant>)?

    /// The records as they were read, and the visits and moves as they are told before any selection. Nil without
    /// corrections.
    private(set) var aroundCorrections: (read: History, told: History)?

    /// The stays whose position the user gave. Nil where the audience also gets the points that contradict them.
    private(set) var placedStays: PlacedStays?

    let spool: Spool
    private let hasSelectedPoints: Bool
    private var veil: Veil?
    /// Kept only where a private place or a deletion may have taken something out.
    private var hiding: LoadedRecords?

    init(
        of records: LoadedRecords, settings: Timeline.Settings, timeline: Timeline?, options: StoryOptions,
        audience: Audience, spool: Spool
    ) throws {
        var usable = records
        let marks = audience.ignoredMarks.intersection(records.marks)
        // An upload may take hours, and a program may keep the result, so no point stays behind in an archive.
        let points = try spool.holding(records.pointsThatMatter(for: options, settings: settings))
        usable.history.points = try points.unmarked(by: marks, spool: spool)
        let placed =
            audience.ignoredMarks.contains(.outlier) ? try PlacedStays(in: usable.history, settings: settings) : nil
        if let placed { usable.history.points = try placed.uncontradicted(usable.history.points, spool: spool) }
        try self.init(
            startingFrom: usable, points: settings.shown(usable.history.points, spool: spool), settings: settings,
            timeline: timeline, options: options, spool: spool)
        self.audience = audience
        placedStays = placed
        report.markedPointCount = points.count - usable.history.points.count
        if settings.hidesRecords { hiding = records }
        let veil = timeline?.veil ?? settings.veil(over: history.visits)
        self.veil = veil
        if options.reconciles, let timeline {
            let entries = timeline.records(includingGaps: true)
            (history.visits, history.moves) = (entries.visits, entries.moves)
        } else {
            if options.infers { history.removeOverruledGuesses() }
            try history.correctRecords(settings: settings, onlyRecorded: options.infers)
            conceal(behind: veil)
            history.moves = try settings.privacy.withoutTitlesOfStops(history.moves, along: points)
            if options.infers, settings.corrections.isEmpty { inferredFrom = history }
        }
        let storedGuesses = options.reconciles ? RecordCounts() : history.guessCounts
        var stated = repair(whereRead: records.history)
        if let timeline {
            let guesses = options.infers && !options.reconciles ? timeline.additions(to: history) : History()
            history = try history.merged(with: guesses, spool: spool)
            stated = try stated?.merged(with: guesses, spool: spool)
            if !options.isAsImported {
                history.visits = try OrderedWork.map(history.visits) {
                    timeline.named($0, orTitle: audience.capabilities.showsTitles)
                }
            }
            try takeLines(from: timeline, for: audience.capabilities)
        }
        if audience.capabilities.namesMoveEnds {
            history.nameMoveEnds(
                rows: options.isAsImported ? [] : settings.rows, veil: veil, geography: settings.geography)
        }
        try takeCaptions(from: usable)
        if !settings.corrections.isEmpty {
            aroundCorrections = (records.history, History(visits: history.visits, moves: history.moves))
        }
        try finish()

        // The counts are those of the stated records, so that they add up to what was read.
        var counted = history
        if var stated {
            options.selection.filterSpansAndShapes(of: &stated)
            (counted.visits, counted.moves) = (stated.visits, stated.moves)
            for kind in [RecordKind.visit, .move] {
                report.gainedByRepair[kind] = history.counts[kind] - counted.counts[kind]
            }
        }
        report.countAdditions(in: counted, storedGuesses: storedGuesses, areRepaired: options.reconciles)
        balance(counted)
    }

    /// The same with nothing private and nothing deleted, which tells what an earlier run may have written. Nil where
    /// that makes no difference.
    package func withNothingHidden() throws -> Retelling? {
        guard let hiding else { return nil }
        var settings = settings
        settings.privacy = Privacy()
        settings.keepsRoutes = false
        settings.corrections.removeAll(where: \.deletes)
        let timeline = try timeline.map { _ in
            try Timeline(of: hiding, options: options, settings: settings, spool: spool)
        }
        return try Retelling(
            of: hiding, settings: settings, timeline: timeline, options: options, audience: audience, spool: spool)
    }

    /// All that was read. Nil unless a private place or a deletion may have taken something out of it.
    package var recordsWithHiddenOnes: History? { hiding?.history }

    /// Whether any of these records lies in a private place, or has the name of one beside it.
    package func findsPrivatePlace(in other: History) throws -> Bool {
        guard !settings.privacy.isEmpty else { return false }
        // A title such as Home may be written for a place that only shares it with a hidden one.
        let hasHiddenName = other.visits.contains { old in
            old.name != nil && veil?.covers(old) == true
                && !visitsAtAnyDate.contains { $0.position == old.position && $0.name == old.name }
        }
        return try hasHiddenName || settings.privacy.hidesAnything(in: other)
    }

    /// Whether any of these records is private or deleted.
    package func hidesAnything(in other: History) throws -> Bool {
        try findsPrivatePlace(in: other)
            || spool.filter(other.points, DeletedCopies(settings.corrections).contains).count > 0
    }

    /// Whether any of these records has a name from OpenStreetMap.
    package var creditCheck: (History) -> Bool {
        let names = Set(
            (timeline?.places ?? []).filter { $0.nameSource?.isOpenStreetMap == true }.compactMap(\.name))
        return { [isInherited = captions.creditsOpenStreetMap] history in
            guard isInherited || !names.isEmpty else { return false }
            let written = history.visits.map(\.name) + history.moves.flatMap { [$0.fromName, $0.toName] }
            return written.contains { $0.map { isInherited || names.contains($0) } ?? false }
        }
    }

    /// The stated records as they are, for a report that shows them beside the timeline.
    init(evidenceIn records: LoadedRecords, for timeline: Timeline, options: StoryOptions, spool: Spool) throws {
        // The timeline has sifted the points already, but for those in the future.
        var points = timeline.shownPoints ?? PointSeries()
        let rest = (timeline.shownPoints == nil ? .earliest : options.reading.horizon ?? .never)..<Instant.never
        points.append(contentsOf: try timeline.settings.shown(records.history.points.during(rest), spool: spool))
        try self.init(
            startingFrom: records, points: points, settings: timeline.settings, timeline: timeline, options: options,
            spool: spool)
        conceal(behind: timeline.veil)
        try finish()
        balance(history)
    }

    private init(
        startingFrom records: LoadedRecords, points: PointSeries, settings: Timeline.Settings, timeline: Timeline?,
        options: StoryOptions,
        spool: Spool
    ) throws {
        self.timeline = timeline
        self.settings = settings
        self.options = options
        self.spool = spool
        hasSelectedPoints = records.pointSelection == options.selection
        history = records.history
        history.points = points
        history.shapes = history.shapes.compactMap(settings.privacy.concealed)
        report = records.report
        report.warnings += timeline?.warnings ?? []
    }

    private mutating func conceal(behind veil: Veil) {
        guard !veil.privacy.isEmpty else { return }
        history.visits = history.visits.compactMap(veil.shown)
        history.moves = history.moves.compactMap(veil.shown)
    }

    /// Repairs the visits and moves if the audience wants that and `read` has points. Gives them as they were then.
    private mutating func repair(whereRead read: History) -> History? {
        guard let timeline, let extent = read.extent, audience.getsRepairs, !options.reconciles, read.points.count > 0,
            read.hasStatedSpans
        else { return nil }
        let stated = History(visits: history.visits, moves: history.moves)
        let told = timeline.repairs(of: stated)
        // A kind that is not written stays as it is, so that the report counts what was stated.
        let kinds = audience.capabilities.kinds
        if kinds.contains(.visit) || options.visitPointStep != nil { history.visits = told.visits }
        if kinds.contains(.move) { history.moves = told.moves }
        beforeRepair = (stated, extent)
        countRepairs(of: stated)
        return stated
    }

    private mutating func countRepairs(of stated: History) {
        report.repaired.visits = stated.visits.count { visit in
            options.selection.accepts(visit)
                && !history.visits.starting(at: visit.start).contains {
                    $0.end == visit.end && $0.position == visit.position
                }
        }
        report.repaired.moves = stated.moves.count { move in
            options.selection.accepts(move)
                && !history.moves.starting(at: move.start).contains {
                    $0.end == move.end && $0.mode == move.mode && $0.distance == move.distance ?? $0.distance
                }
        }
    }

    private mutating func takeCaptions(from records: LoadedRecords) throws {
        captions = records.captions
        captions.tracks = captions.tracks.consolidated
        if hiding != nil {
            // A single wrong fix is no place that the caption could name.
            let all = try records.history.points.removing(settings.corrections.changes.droppedPoints)
            captions.tracks = try captions.tracks.whole(in: history.points, of: all)
        }
        captions.tracks = captions.tracks.compactMap {
            Captions.Track(
                $0.instants, name: options.omitted.contains(.name) ? nil : $0.name,
                notes: options.omitted.contains(.notes) ? nil : $0.notes)
        }
    }

    /// Gives each reconciled move the timeline's line as its route, unless that line is a guess.
    private mutating func takeLines(from timeline: Timeline, for format: Capabilities) throws {
        // A log of moves is read for its figures.
        guard options.reconciles, !format.namesMoveEnds else { return }
        // Where the points are written, they show the way themselves, unless it was laid onto streets.
        let writesPoints = options.selection.kinds.contains(.point)
        let onStreets = timeline.timesOnStreets
        let fixes = FixReader(timeline.track)
        for (index, move) in history.moves.enumerated() where !writesPoints || onStreets.contains(move.instants) {
            let line = try timeline.line(of: move, fixes: fixes)
            if !line.isGuessed { history.moves[index].route = line.positions }
        }
    }

    /// Applies the selection and the omitted fields, and adds the points through visits.
    private mutating func finish() throws {
        report.warnOfNoMatch(options.selection, among: history.moves)
        visitsAtAnyDate = try History(visits: history.visits.filter(options.selection.atAnyDate.accepts))
            .removing(options.omitted, spool: spool).visits
        let added = try options.selection.applied(
            to: History(points: options.visitPoints(for: history, spool: spool)), spool: spool
        ).removing(options.omitted, spool: spool)
        report.inferred.points = added.points.count
        if hasSelectedPoints {
            options.selection.filterSpansAndShapes(of: &history)
        } else {
            history = try options.selection.applied(to: history, spool: spool)
        }
        history = try history.removing(options.omitted, spool: spool).merged(with: added, spool: spool)
    }

    private mutating func balance(_ counted: History) {
        report.balance(remaining: counted)
        report.warnOfImplausibleYears(beyond: options.reading.horizon)
    }
}

extension LoadedRecords {
    /// Those around the selected period, unless something is worked out from the others. The margin is for the choice
    /// between a path and raw fixes.
    fileprivate func pointsThatMatter(for options: StoryOptions, settings: Timeline.Settings) throws -> PointSeries {
        guard let period = options.selection.period.widestInstants, !options.infers, options.visitPointStep == nil,
            captions.tracks.isEmpty || !settings.hidesRecords
        else { return history.points }
        return try history.points.during(period.lowerBound - .hours(1)..<period.upperBound + .hours(1))
    }
}

extension Array where Element: Span {
    /// They must be in order.
    fileprivate func starting(at instant: Instant) -> ArraySlice<Element> {
        self[partitionPoint { $0.start >= instant }...].prefix { $0.start == instant }
    }
}

extension History {
    fileprivate var hasStatedSpans: Bool { visits.contains { !$0.isInferred } || moves.contains { !$0.isInferred } }
}

extension Timeline.Settings {
    /// Whether a private place or a deletion may take records out.
    var hidesRecords: Bool { !privacy.isEmpty || corrections.contains(where: \.deletes) }
}

extension Correction {
    fileprivate var deletes: Bool {
        changes.contains {
            switch $0 {
            case .delete, .dropPoint: true
            default: false
            }
        }
    }
}
