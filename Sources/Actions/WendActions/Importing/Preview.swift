import WendCleaning
import WendFormatCore
import WendIO
import WendPlaces
import WendReading
import WendStore
import WendStory

/// What inputs would add to records that are there already. An import stores exactly this.
package struct Preview {
    package private(set) var loaded: LoadedRecords
    /// The inferred visits and moves that were taken out of the existing ones, since the inputs give better ones.
    package private(set) var replaced = History()
    /// The existing segments that a later export among the inputs tells differently.
    package let changed: ChangedSegments
    /// The corrections that archives among the inputs bring along, and those of them that are not there yet.
    package let corrections: (all: [Correction], new: [Correction])
    /// For each kind that has duplicates, the pairs that lie farthest apart: those that test the limits.
    package let examples: [DuplicatePair]
    /// By the first day of the local month.
    package let knownByMonth: [CalendarDate: Int]
    /// The instants within which existing points were read.
    let comparedInstants: ClosedRange<Instant>

    /// `existing` gives the records to compare with and the corrections that lie over them, and `onPair` sees
    /// every duplicate outside private places.
    package init(
        of inputs: [String], options: StoryOptions, pipeline: Pipeline,
        existing: @escaping (ClosedRange<Instant>) throws -> (records: History, corrections: [Correction]),
        onPair: @escaping (DuplicatePair) throws -> Void = { _ in }
    ) throws {
        let addsRecords = options.infers || options.visitPointStep != nil
        var reading = options.reading
        if !addsRecords, !reading.quality.dropsOutliers {
            reading.input.wanted = options.selection.period.widestInstants
        }
        let read = try pipeline.read(inputs, settings: reading)
        // An import stores records in private places too. They are hidden only from what is shown.
        var privacy = Privacy(options.places + read.corrections.places)
        var widest = WidestPairs()
        var knownByDate = [CalendarDate: Int]()
        var instants = Instant.earliest...Instant.latest
        var stored = History()
        var revised = History()
        var known: [Correction] = []
        var baseline = Baseline(
            load: {
                instants = $0
                (stored, known) = try existing($0)
                privacy = Privacy(privacy.circles + known.places)
                return stored
            },
            onPair: { pair in
                if pair.isExisting, let date = pair.dropped.time?.date { knownByDate[date, default: 0] += 1 }
                guard !privacy.hides(pair) else { return }
                widest.consider(pair)
                try onPair(pair)
            })
        var replay = ReplayPhase(of: read, settings: reading, pipeline: pipeline)
        if addsRecords {
            baseline.prepare = { new, existing, report in
                revised = try Self.addGuesses(
                    to: &new, revising: &existing, report: &report, options: options, spool: pipeline.spool)
                stored = existing
            }
        } else {
            replay.pointSelection = options.selection
            replay.spanSelection = options.selection
        }
        loaded = try replay.run(against: baseline)
        loaded.report.unread.remove(Captions.Track.field)
        loaded.report.warnOfImplausibleYears(beyond: reading.horizon)
        replaced = try revised.merged(with: loaded.removeOverruledGuesses(stored: stored), spool: pipeline.spool)
        try loaded.removeOwnRepairs(corrections: known, options: options, spool: pipeline.spool)
        changed = replay.changed
        let brought = read.corrections.chosen(by: options)
        corrections = (brought, KnownCorrections(known).missing(among: brought))
        examples = widest.pairs
        comparedInstants = instants
        knownByMonth = Dictionary(knownByDate.map { ($0.key.firstOfMonth, $0.value) }, uniquingKeysWith: +)
    }

    /// Adds inferred records and visit points, and then selects. Gives the existing guesses that it takes out.
    private static func addGuesses(
        to new: inout History, revising existing: inout History, report: inout Report, options: StoryOptions,
        spool: Spool
    ) throws -> History {
        if options.infers { new.removeOverruledGuesses() }
        let revision =
            options.infers
            ? try GuessReviser(options: options, naming: nil, spool: spool).revise(&existing, with: new) : nil
        var added = revision?.new ?? History()
        added.points = try options.visitPoints(for: new.merged(with: added, spool: spool), spool: spool)
        added = try options.selection.applied(to: added, spool: spool).merged(
            with: revision?.outsidePeriod ?? History(), spool: spool)
        report.inferred += added.counts
        new = try options.selection.applied(to: new, spool: spool).merged(with: added, spool: spool)
        return revision?.replaced ?? History()
    }

    /// Compares with any inputs. A single archive is compared with just as `import` does.
    package init(
        of inputs: [String], against others: [String], options: StoryOptions, pipeline: Pipeline,
        onPair: @escaping (DuplicatePair) throws -> Void = { _ in }
    ) throws {
        for path in others where path != "-" && pipeline.openFiles[path] == nil && FileStatus(path) == nil {
            throw Diagnostic.system("open", path)
        }
        var othersReport = Report()
        func existing(within instants: ClosedRange<Instant>) throws -> (History, [Correction]) {
            guard !others.isEmpty else { return (History(), []) }
            if others.count == 1, pipeline.openFiles[others[0]] == nil, try Archive.isArchive(at: others[0]) {
                let archive = try Archive(path: others[0])
                return (
                    try archive.history(pointsWithin: instants, spool: pipeline.spool), try archive.corrections()
                )
            }
            // Filters apply to the inputs only, and not to the records that they are compared with.
            var plain = options.reading
            plain.format = nil
            plain.quality = PointQuality()
            let loaded = try pipeline.load(others, settings: plain)
            othersReport = loaded.report
            return (loaded.history, loaded.corrections)
        }
        try self.init(
            of: inputs, options: options, pipeline: pipeline, existing: existing, onPair: onPair)
        loaded.report.warnings += othersReport.warnings
        if othersReport.skippedCount > 0 {
            loaded.report.warnings.append(
                Diagnostic("in what was compared against, skipped \(othersReport.skipped.tally)"))
        }
    }
}

extension [Correction] {
    /// What the options leave of them. One that changes entries outside the chosen dates would add records of that time.
    /// Private places always come along.
    fileprivate func chosen(by options: StoryOptions) -> [Correction] {
        let dates = options.selection.period.widestInstants ?? .earliest ... .latest
        return compactMap { correction in
            var chosen = correction
            chosen.changes.removeAll { change in
                if case .addPlace(let place) = change, place.isPrivate { return false }
                guard case .all = options.correctionUse else { return true }
                return change.span.map { !dates.overlaps($0.lowerBound...$0.upperBound) } ?? false
            }
            return chosen.changes.isEmpty ? nil : chosen
        }
    }
}

extension Privacy {
    fileprivate func hides(_ pair: DuplicatePair) -> Bool {
        !isEmpty
            && [pair.kept.position, pair.dropped.position].compactMap(\.self).contains { position in
                pair.dropped.time.map { hides(position, on: $0.date...$0.date) } ?? everHides(position)
            }
    }
}

/// For each kind, the pair farthest apart in space and the one farthest apart in time.
private struct WidestPairs {
    private var widest: [RecordKind: (inSpace: DuplicatePair, inTime: DuplicatePair)] = [:]
    private var record: (kind: RecordKind?, metres: Double, time: TimeSpan) = (nil, 0, .zero)

    mutating func consider(_ pair: DuplicatePair) {
        let metres = pair.metresApart ?? 0
        let time = pair.timeApart ?? .zero
        if record.kind != pair.kind {
            let known = widest[pair.kind] ?? (pair, pair)
            widest[pair.kind] = known
            record = (pair.kind, known.inSpace.metresApart ?? 0, known.inTime.timeApart ?? .zero)
        }
        if metres > record.metres { widest[pair.kind]?.inSpace = pair }
        if time > record.time { widest[pair.kind]?.inTime = pair }
        record = (pair.kind, max(metres, record.metres), max(time, record.time))
    }

    var pairs: [DuplicatePair] {
        RecordKind.allCases.compactMap { widest[$0] }.flatMap { inSpace, inTime in
            inTime.timeApart ?? .zero > inSpace.timeApart ?? .zero ? [inSpace, inTime] : [inSpace]
        }
    }
}
