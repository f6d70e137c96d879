import WendModel

/// The one pass that decides what is a duplicate, for converting, previewing and importing alike.
///
/// A new record is compared with the existing records and the kept new ones near it in time, never with a dropped one.
/// Existing records all stay.
struct Sweep<Record: Matchable> {
    private(set) var duplicateCount = 0
    private(set) var existingCount = 0

    private let rules: DuplicateRules
    private let reach: TimeSpan
    private let onPair: ((DuplicatePair) throws -> Void)?
    private var kept: Window<Record>
    private var existing: Window<Record>

    init(rules: DuplicateRules, onPair: ((DuplicatePair) throws -> Void)?) {
        let reach = Record.reach(under: rules)
        self.rules = rules
        self.reach = reach.time
        self.onPair = onPair
        kept = Window(reach: reach)
        existing = Window(reach: reach)
    }

    /// Each source gives batches in time order, and each sink gets them so, with the values that they gained.
    mutating func run(
        new: () throws -> [Record]?, existing nextExisting: () throws -> [Record]?,
        keep: ([Record]) throws -> Void, keepExisting: ([Record]) throws -> Void
    ) throws {
        var existingKnownUntil = Instant(milliseconds: .min)
        while var batch = try new() {
            for record in batch {
                while existingKnownUntil <= record.sweepTime + reach {
                    existing.expire(before: record.sweepTime - reach)
                    var expired: [Record] = []
                    existing.moveExpired(to: &expired)
                    try keepExisting(expired)
                    let more = try nextExisting()
                    existing.records += more ?? []
                    existingKnownUntil = more?.last?.sweepTime ?? .never
                }
                try decide(record)
            }
            // The batch's memory is used again: other threads allocated it, so freeing it would not make it available
            // here.
            batch.removeAll(keepingCapacity: true)
            kept.moveExpired(to: &batch)
            try keep(batch)
        }
        try keep(kept.records)
        try keepExisting(existing.records)
        while let more = try nextExisting() { try keepExisting(more) }
    }

    @inline(__always) private mutating func decide(_ record: Record) throws {
        let instants = (record.sweepTime - reach)...(record.sweepTime + reach)
        if let (index, rule) = existing.firstMatch(for: record, within: instants, rules: rules) {
            existingCount += 1
            try report(record, matching: existing.records[index], by: rule, isExisting: true)
            existing.records[index].gain(from: record)
        } else if let (index, rule) = kept.firstMatch(for: record, within: instants, rules: rules) {
            try report(record, matching: kept.records[index], by: rule, isExisting: false)
            kept.records[index].gain(from: record)
        } else {
            kept.records.append(record)
        }
    }

    private mutating func report(_ dropped: Record, matching kept: Record, by rule: DuplicateRule, isExisting: Bool)
        throws
    {
        duplicateCount += 1
        try onPair?(
            DuplicatePair(kind: Record.kind, rule: rule, kept: kept.side, dropped: dropped.side, isExisting: isExisting)
        )
    }
}

/// Records in time order, of which those from `start` to `end` are near enough in time to match.
private struct Window<Record: Matchable> {
    var records: [Record] = []
    private var start = 0
    private var end = 0
    private let reach: Reach
    /// Only while the window is crowded.
    private var index: ProximityIndex?

    /// Up to this many records, comparing with each is quicker than an index.
    private static var mostWithoutIndex: Int { 32 }

    init(reach: Reach) { self.reach = reach }

    @inline(__always) mutating func expire(before instant: Instant) {
        while start < records.count, records[start].sweepTime < instant { start += 1 }
    }

    @inline(__always) mutating func firstMatch(
        for record: Record, within instants: ClosedRange<Instant>, rules: DuplicateRules
    )
        -> (Int, DuplicateRule)?
    {
        expire(before: instants.lowerBound)
        return start == records.count ? nil : search(for: record, until: instants.upperBound, rules: rules)
    }

    /// Hands over the records that can no longer change. That discards the index, so a crowded window waits until they
    /// are half of all.
    mutating func moveExpired(to expired: inout [Record]) {
        guard index == nil || start >= records.count - start else { return }
        expired += records[..<start]
        records.removeFirst(start)
        start = 0
        end = 0
        index = nil
    }

    private mutating func search(for record: Record, until last: Instant, rules: DuplicateRules) -> (
        Int, DuplicateRule
    )? {
        end = max(start, end)
        while end < records.count, records[end].sweepTime <= last { end += 1 }
        let anchor = end - start > Self.mostWithoutIndex ? record.anchor : nil
        for candidate in start..<(anchor == nil ? end : start + 1) {
            if let rule = records[candidate].matches(record, under: rules) { return (candidate, rule) }
        }
        guard let anchor else { return nil }
        updateIndex()
        var best: (Int, DuplicateRule)?
        index?.forEachCandidate(near: anchor, ending: record.ending, from: start) { [records] candidate in
            guard candidate < best?.0 ?? .max, let rule = records[candidate].matches(record, under: rules) else {
                return
            }
            best = (candidate, rule)
        }
        return best
    }

    private mutating func updateIndex() {
        if end > index?.capacity ?? 0 { index = ProximityIndex(reach: reach, capacity: end * 2) }
        for number in (index?.count ?? 0)..<end {
            index?.append(records[number].anchor, ending: records[number].ending)
        }
    }
}
