import WendCleaning
import WendIO
import WendModel

/// Records that are there already, and that new ones are compared against.
package struct Baseline {
    /// Gives the existing history. Points outside the range cannot match, and may be left out.
    package let load: (ClosedRange<Instant>) throws -> History
    package let onPair: (DuplicatePair) throws -> Void
    /// Changes the new and the existing records, each in one piece, before they are compared.
    package var prepare: ((_ new: inout History, _ existing: inout History, inout Report) throws -> Void)?

    package init(
        load: @escaping (ClosedRange<Instant>) throws -> History, onPair: @escaping (DuplicatePair) throws -> Void
    ) {
        self.load = load
        self.onPair = onPair
    }
}

/// The second phase, which replays what was read in time order.
package struct ReplayPhase {
    /// The points to keep, and the other records to keep. Choosing them as they pass is cheaper than afterwards, but is
    /// right only if nothing is to be worked out from the rest.
    package var pointSelection = Selection()
    package var spanSelection = Selection()
    /// What `run` has found to change among the records of its baseline.
    package private(set) var changed = ChangedSegments()

    private let pipeline: Pipeline
    private let settings: ReadSettings
    private let readPhase: ReadPhase
    private var report: Report
    private var spool: Spool { pipeline.spool }

    package init(of readPhase: ReadPhase, settings: ReadSettings, pipeline: Pipeline) {
        self.pipeline = pipeline
        self.settings = settings
        self.readPhase = readPhase
        report = readPhase.report
    }

    package mutating func run(against baseline: Baseline? = nil) throws -> LoadedRecords {
        pipeline.meter?.begin("Sorting", total: report.read.points)
        var (sorter, others) = readPhase.drain()
        let matchable = baseline?.prepare == nil ? matchableInstants(around: sorter.extent) : .earliest ... .latest
        var existing = try baseline?.load(matchable) ?? History()
        var directory = readPhase.directory
        directory.learn(from: existing.visits, others.visits)

        let isOnePass = baseline?.prepare == nil && !settings.quality.dropsOutliers
        var comparison = try sweep(
            sorter.drain(), others: others, against: isOnePass ? existing : History(), onPair: baseline?.onPair)
        others = History()
        // A visit may have got its id or its name from a duplicate.
        directory.learn(from: comparison.existing.visits, comparison.new.visits)
        directory.complete(&comparison.new.visits)
        if settings.quality.dropsOutliers {
            let remaining = try Outliers.removed(from: comparison.new.points)
            comparison.new.points = PointSeries()
            comparison.new.points = try spool.collect(remaining)
        }
        if !isOnePass, let baseline {
            var new = comparison.new
            try baseline.prepare?(&new, &existing, &report)
            comparison = try Deduplicator(rules: settings.duplicates, spool: spool, onPair: baseline.onPair)
                .compare(new, with: existing)
            try report.count(comparison, of: new)
        }
        directory.complete(&comparison.existing.visits)
        directory.complete(&comparison.changed.after.visits)
        changed = comparison.changed

        report.isComparison = baseline != nil
        report.balance(remaining: comparison.new)
        return LoadedRecords(
            history: comparison.new, existing: comparison.existing, report: report, corrections: readPhase.corrections,
            photos: readPhase.photos, timedPhotos: readPhase.timedPhotos, pointSelection: pointSelection,
            captions: readPhase.captions,
            marks: readPhase.marks)
    }

    private func matchableInstants(around extent: ClosedRange<Instant>?) -> ClosedRange<Instant> {
        let reach = settings.duplicates?.pointReach ?? .zero
        return extent.map { ($0.lowerBound - reach)...($0.upperBound + reach) } ?? .earliest ... .earliest
    }

    /// Localises, filters and deduplicates in one pass over the points.
    private mutating func sweep(
        _ sorted: PointStream, others: History, against existing: History, onPair: ((DuplicatePair) throws -> Void)?
    ) throws -> Comparison {
        let quality = settings.quality
        let meter = pipeline.meter
        let selection = pointSelection
        let names = DeviceNames(readPhase.deviceNames)
        let wantedDevices = quality.devices.map(names.devices)
        var clock = LocalClock(settings.zone, geography: pipeline.geography, visits: others.visits, moves: others.moves)
        var devices: Set<Device> = []
        var points = sorted.changing { batch in
            meter?.advance(by: batch.count)
            clock.localise(&batch)
            names.rename(&batch)
            if wantedDevices != nil { devices.formUnion(batch.lazy.compactMap(\.device)) }
            quality.filter(&batch, wantedDevices: wantedDevices)
            selection.filter(&batch)
        }
        if let layer = quality.preferredLayer { points = try layer.preferred(in: spool.collect(points)) }

        let comparison = try Deduplicator(rules: settings.duplicates, spool: spool, onPair: onPair).compare(
            points: points,
            others: { [spanSelection] in
                clock.finish()
                var selected = History(visits: clock.visits, moves: clock.moves, shapes: others.shapes)
                spanSelection.filterSpansAndShapes(of: &selected)
                return selected
            }, with: existing)
        report.count(comparison)
        report.warnOfNoMatch(spanSelection, among: others.moves)
        if wantedDevices?.isDisjoint(with: devices) == true {
            report.warnOfNoMatch(.device, among: devices.map(\.name))
        }
        report.warnOfUnplaced(clock.unplacedCount)
        return comparison
    }
}
