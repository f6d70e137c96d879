import WendCleaning
import WendFormatCore
import WendIO
import WendPlaces
import WendReading
import WendTimeline

/// Who gets the records, which decides how much of the timeline they need.
package struct Audience: Sendable {
    let capabilities: Capabilities
    /// Whether the caller reads the timeline too, as a split by trips does.
    let needsTimeline: Bool

    package init(_ capabilities: Capabilities, needsTimeline: Bool = false) {
        self.capabilities = capabilities
        self.needsTimeline = needsTimeline
    }
}

extension Capabilities {
    /// For a caller that only counts records, or takes only points.
    package static let withoutNames = Capabilities(
        kinds: Set(RecordKind.allCases), fields: RecordFields.all.subtracting(.name))
}

/// A history as records again: corrected, named, without what is private, and selected.
package struct Retelling {
    package private(set) var history: History
    package private(set) var report: Report
    /// Nil where the records needed none.
    package let timeline: Timeline?
    package let settings: Timeline.Settings
    package let options: StoryOptions
    /// What the inferred records were inferred from, before any selection. Nil unless that is all as the sources stated.
    package private(set) var inferredFrom: History?

    private let spool: Spool
    private let hasSelectedPoints: Bool

    /// Reads the inputs, and works out their timeline only if the records depend on it.
    package init(reading inputs: [String], options: StoryOptions, audience: Audience, pipeline: Pipeline) throws {
        let inputs = options.reconciles ? inputs.sorted() : inputs
        let usesAllRecords = options.infers || options.reconciles || audience.needsTimeline
        var reading = options.reading
        // An archive can skip the points outside the period. If they turn out to matter, it is read again.
        if !usesAllRecords, !reading.quality.dropsOutliers, inputs.allSatisfy(pipeline.canReadAgain) {
            reading.input.wanted = options.selection.period.widestInstants
        }
        var read = try pipeline.read(inputs, settings: reading)
        let settings = options.timelineSettings(corrections: read.corrections)
        let needsTimeline =
            usesAllRecords || Self.needsNames(read.visits, settings: settings, options: options, audience: audience)
        if needsTimeline, read.hasSkippedPoints { read = try pipeline.read(inputs, settings: options.reading) }

        var replay = ReplayPhase(of: read, settings: options.reading, pipeline: pipeline)
        if !needsTimeline, options.visitPointStep == nil, !settings.corrections.changeEntries {
            replay.pointSelection = options.selection
        }
        let records = try replay.run()
        let timeline =
            needsTimeline
            ? try Timeline(records.history, until: reading.horizon, settings: settings, spool: pipeline.spool) : nil
        try self.init(
            of: records, settings: settings, timeline: timeline, options: options, audience: audience,
            spool: pipeline.spool)
    }

    init(
        of records: LoadedRecords, settings: Timeline.Settings, timeline: Timeline?, options: StoryOptions,
        audience: Audience, spool: Spool
    ) throws {
        try self.init(startingFrom: records, settings: settings, timeline: timeline, options: options, spool: spool)
        let veil = timeline?.veil ?? settings.veil(over: history.visits)
        if options.reconciles, let timeline {
            let entries = timeline.records(includingGaps: true)
            (history.visits, history.moves) = (entries.visits, entries.moves)
        } else {
            if options.infers { history.removeOverruledGuesses() }
            try history.correctRecords(settings: settings, onlyRecorded: options.infers)
            conceal(behind: veil)
            if options.infers, settings.corrections.isEmpty { inferredFrom = history }
        }
        let storedGuesses = options.reconciles ? RecordCounts() : history.guessCounts
        if let timeline { try take(from: timeline, for: audience.capabilities) }
        if audience.capabilities.namesMoveEnds {
            history.nameMoveEnds(rows: settings.rows, veil: veil, geography: settings.geography)
        }
        try finish()
        report.countAdditions(in: history, storedGuesses: storedGuesses, areRepaired: options.reconciles)
        balance()
    }

    /// The stated records as they are, for a report that shows them beside the timeline.
    init(evidenceIn records: LoadedRecords, for timeline: Timeline, options: StoryOptions, spool: Spool) throws {
        try self.init(
            startingFrom: records, settings: timeline.settings, timeline: timeline, options: options, spool: spool)
        conceal(behind: timeline.veil)
        try finish()
        balance()
    }

    private init(
        startingFrom records: LoadedRecords, settings: Timeline.Settings, timeline: Timeline?, options: StoryOptions,
        spool: Spool
    ) throws {
        self.timeline = timeline
        self.settings = settings
        self.options = options
        self.spool = spool
        hasSelectedPoints = records.pointSelection == options.selection
        history = records.history
        history.points = try settings.shown(history.points, spool: spool)
        history.shapes = history.shapes.compactMap(settings.privacy.concealed)
        report = records.report
        report.warnings += timeline?.warnings ?? []
    }

    /// Whether the place book could give any visit a name that its source did not.
    private static func needsNames(
        _ visits: some Collection<Visit>, settings: Timeline.Settings, options: StoryOptions, audience: Audience
    ) -> Bool {
        let format = audience.capabilities
        let showsNames =
            format.namesMoveEnds
            || (format.fields.contains(.name) && format.kinds.contains(.visit)
                && options.selection.kinds.contains(.visit))
        guard showsNames, !visits.isEmpty || settings.corrections.changeEntries else { return false }
        guard settings.corrections.isEmpty, settings.rows.isEmpty else { return true }
        return visits.contains { $0.name == nil } && (format.showsTitles || visits.contains { $0.name != nil })
    }

    private mutating func conceal(behind veil: Veil) {
        guard !veil.privacy.isEmpty else { return }
        history.visits = history.visits.compactMap(veil.shown)
        history.moves = history.moves.compactMap(veil.shown)
    }

    /// Takes the timeline's guesses, names and lines.
    private mutating func take(from timeline: Timeline, for format: Capabilities) throws {
        if options.infers, !options.reconciles {
            history = try history.merged(with: timeline.additions(to: history), spool: spool)
        }
        history.visits = history.visits.map { timeline.named($0, orTitle: format.showsTitles) }
        // Where the points are written, they show the way themselves. A log of moves is read for its figures.
        guard options.reconciles, !options.selection.kinds.contains(.point), !format.namesMoveEnds else { return }
        let fixes = FixReader(timeline.track)
        for (index, move) in history.moves.enumerated() {
            let line = try timeline.line(of: move, fixes: fixes)
            if !line.isGuessed { history.moves[index].route = line.positions }
        }
    }

    private mutating func finish() throws {
        report.warnOfNoMatch(options.selection, among: history.moves)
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

    private mutating func balance() {
        report.balance(remaining: history)
        report.warnOfImplausibleYears(beyond: options.reading.horizon)
    }
}
