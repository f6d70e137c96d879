import WendModel

/// The one pass that decides what is a duplicate, for converting, previewing and importing alike.
///
/// A new record is compared with the existing records and the kept new ones near it in time, never with a dropped one.
/// Existing records all stay. So do records that one file tells apart, unless the user has set a limit.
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
        kept = Window(reach: reach, holdsNewRecords: true)
        existing = Window(reach: reach, holdsNewRecords: false)
    }

    /// Each source gives batches in time order, and each sink gets them so, with the values that they gained.
    mutating func run(
        new: () throws -> [Record]?, existing nextExisting: () throws -> [Record]?,
        keep: ([Record]) throws -> Void, keepExisting: ([Record]) throws -> Void
    ) throws {
        var existingKnownUntil = Instant(milliseconds: .min)
        var arrivals = Arrivals<Record>(rules: rules)
        while try arrivals.advance(reading: new) {
            for index in arrivals.batch.indices {
                let record = arrivals.batch[index]
                while existingKnownUntil <= record.sweepTime + reach {
                    existing.expire(before: record.sweepTime - reach)
                    var expired: [Record] = []
                    existing.moveExpired(to: &expired)
                    try keepExisting(expired)
                    let more = try nextExisting()
                    existing.records += more ?? []
                    existingKnownUntil = more?.last?.sweepTime ?? .never
                }
                try decide(record, at: index, of: arrivals)
            }
            // The batch's memory is used again: other threads allocated it, so freeing it would not make it available
            // here.
            var batch = arrivals.finishBatch()
            kept.moveExpired(to: &batch)
            try keep(batch)
        }
        try keep(kept.records)
        try keepExisting(existing.records)
        while let more = try nextExisting() { try keepExisting(more) }
    }

    @inline(__always) private mutating func decide(_ record: Record, at index: Int, of arrivals: Arrivals<Record>)
        throws
    {
        let instants = (record.sweepTime - reach)...(record.sweepTime + reach)
        if let match = existing.match(for: index, of: arrivals, within: instants) {
            existingCount += 1
            try report(record, matching: existing.records[match.index], by: match.rule, isExisting: true)
            existing.records[match.index].gain(from: record)
        } else if let match = kept.match(for: index, of: arrivals, within: instants) {
            try report(record, matching: kept.records[match.index], by: match.rule, isExisting: false)
            kept.records[match.index].gain(from: record)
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
    struct Match {
        let index: Int
        let rule: DuplicateRule
        let likeness: Int
    }

    var records: [Record] = []
    private var start = 0
    private var end = 0
    private let reach: Reach
    /// The origins of existing records are those of another reading, and mean nothing here.
    private let holdsNewRecords: Bool
    /// Only while the window is crowded.
    private var index: ProximityIndex?
    /// Beside the index, the latest record with each fingerprint.
    private var repeats: [Int: Int] = [:]

    /// Up to this many records, comparing with each is quicker than an index.
    private static var mostWithoutIndex: Int { 32 }
    /// One file can keep any number of records at one time and spot, and comparing them all would take quadratic time.
    /// An exact repeat is found beyond this limit too.
    private static var mostComparedInCell: Int { 128 }

    init(reach: Reach, holdsNewRecords: Bool) {
        self.reach = reach
        self.holdsNewRecords = holdsNewRecords
    }

    @inline(__always) mutating func expire(before instant: Instant) {
        while start < records.count, records[start].sweepTime < instant { start += 1 }
    }

    /// The most alike of the records that match, and of those the first.
    @inline(__always) mutating func match(
        for arrival: Int, of arrivals: Arrivals<Record>, within instants: ClosedRange<Instant>
    ) -> Match? {
        expire(before: instants.lowerBound)
        return start == records.count ? nil : search(for: arrival, of: arrivals, until: instants.upperBound)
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
        repeats = [:]
    }

    private mutating func search(for arrival: Int, of arrivals: Arrivals<Record>, until last: Instant) -> Match? {
        end = max(start, end)
        while end < records.count, records[end].sweepTime <= last { end += 1 }
        let record = arrivals.batch[arrival]
        let anchor = end - start > Self.mostWithoutIndex ? record.anchor : nil
        var best: Match?
        for candidate in start..<(anchor == nil ? end : start + 1) {
            consider(candidate, for: record, at: arrival, of: arrivals, best: &best)
            if best?.likeness == Record.fullLikeness { return best }
        }
        guard let anchor else { return best }
        updateIndex(withRepeats: arrivals.keepsApart)
        if arrivals.keepsApart, let candidate = repeats[record.fingerprint], candidate >= start {
            consider(candidate, for: record, at: arrival, of: arrivals, best: &best)
        }
        let limit = arrivals.keepsApart ? Self.mostComparedInCell : .max
        index?.forEachCandidate(near: anchor, ending: record.ending, from: start, limit: limit) { [self] in
            consider($0, for: record, at: arrival, of: arrivals, best: &best)
        }
        return best
    }

    @inline(__always) private func consider(
        _ number: Int, for record: Record, at arrival: Int, of arrivals: Arrivals<Record>, best: inout Match?
    ) {
        let candidate = records[number]
        let file = holdsNewRecords ? candidate.origin.value : .unknown
        if arrivals.keepsApart, file.isShared(with: record.origin.value), candidate.differs(from: record) { return }
        let likeness = arrivals.keepsApart ? candidate.likeness(to: record) : Record.fullLikeness
        if let best, likeness < best.likeness || likeness == best.likeness && number >= best.index { return }
        guard let rule = candidate.matches(record, under: arrivals.rules),
            likeness == Record.fullLikeness
                || !arrivals.hasRival(of: arrival, for: candidate, from: file, likeness: likeness)
        else { return }
        best = Match(index: number, rule: rule, likeness: likeness)
    }

    private mutating func updateIndex(withRepeats: Bool) {
        if end > index?.capacity ?? 0 { index = ProximityIndex(reach: reach, capacity: end * 2) }
        for number in (index?.count ?? 0)..<end {
            index?.append(records[number].anchor, ending: records[number].ending)
            if withRepeats { repeats[records[number].fingerprint] = number }
        }
    }
}
