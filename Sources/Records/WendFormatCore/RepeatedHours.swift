import WendModel
import WendSyntax

/// A record with a clock reading from the hour that comes twice when the clocks go back.
struct UnsureRecord {
    enum Draft {
        case point(PointDraft)
        case visit(SpanDraft)
        case move(SpanDraft)
    }

    let draft: Draft
    /// Among the records of its kind in its batch, and later among those that are held back.
    var index: Int
    /// Its time, or its start and perhaps its end.
    var times: [Timestamp]

    var kind: RecordKind {
        switch draft {
        case .point: .point
        case .visit: .visit
        case .move: .move
        }
    }

    /// Only the records of one track follow each other in time.
    fileprivate var track: UInt64 {
        switch draft {
        case .point(let draft): draft.point.trackKey
        case .visit(let draft): draft.visit.isNested ? 1 : 0
        case .move: 0
        }
    }

    /// Each time that still comes twice is taken as the first, unless it is an end before the start.
    fileprivate func add(to batch: inout RecordBatch) {
        let start = times[0].firstTime
        let end = times.dropFirst().first.map { $0.instant < start.instant ? $0.secondTime : $0.firstTime }
        switch draft {
        case .point(var draft):
            draft.time = .found(start)
            batch.add(draft)
        case .visit(var draft), .move(var draft):
            draft.start = .found(start)
            draft.end = end.map(Required.found) ?? .absent
            if kind == .visit { batch.addVisit(draft) } else { batch.addMove(draft) }
        }
    }
}

/// Tells by the order of a file's records which of two hours their clock readings mean.
///
/// Chunks are read in any order and may end within that hour. So this sees the batches as they are delivered, and holds
/// the records of the hour back until the next record outside it.
struct RepeatedHours {
    /// The records of one kind.
    private struct Series {
        let kind: RecordKind
        /// Of the last record that was in no doubt.
        var lastSure: Instant?
        var held: [UnsureRecord] = []

        /// Adds the held records to `batch`. `next` is the time of the record after them.
        mutating func release(before next: Instant?, into batch: inout RecordBatch) {
            guard !held.isEmpty else { return }
            let runs = Dictionary(grouping: held) { Run.Key($0) }.sorted { $0.value[0].index < $1.value[0].index }
            for (_, records) in runs { Run(records, after: lastSure, before: next).add(to: &batch) }
            held = []
        }
    }

    private var series = [Series(kind: .point), Series(kind: .visit), Series(kind: .move)]

    /// The batch without the records that are still in doubt, and with those that no longer are.
    mutating func settling(_ batch: RecordBatch) -> RecordBatch {
        var settled = batch
        if !batch.unsure.isEmpty { settled.removeUnsure() }
        settled.sourceLocation = 0
        for number in series.indices {
            let kind = series[number].kind
            var start = 0
            func passSure(upTo end: Int) {
                guard start < end else { return }
                series[number].release(before: batch.time(of: kind, at: start), into: &settled)
                series[number].lastSure = batch.time(of: kind, at: end - 1)
            }
            for var record in batch.unsure where record.kind == kind {
                passSure(upTo: record.index)
                start = record.index + 1
                record.index = series[number].held.count
                series[number].held.append(record)
            }
            passSure(upTo: batch.count(of: kind))
        }
        return settled
    }

    /// Adds the records with which the file ended.
    mutating func finish(into batch: inout RecordBatch) {
        for number in series.indices { series[number].release(before: nil, into: &batch) }
    }
}

/// The records of one track in one repeated hour, in the order of the file.
private struct Run {
    struct Key: Hashable {
        private let track: UInt64
        private let day: Int64?

        init(_ record: UnsureRecord) {
            track = record.track
            day = record.times.first(where: \.comesTwice)?.instant.seconds.flooredQuotient(86400)
        }
    }

    private let records: [UnsureRecord]
    /// The times of the records around them.
    private let previous: Instant?
    private let next: Instant?

    /// A step back up to this long is a row that was written late, and no change of the clocks.
    private static let jitter = TimeSpan.minutes(1)

    init(_ records: [UnsureRecord], after previous: Instant?, before next: Instant?) {
        self.records = records
        self.previous = previous
        self.next = next
    }

    func add(to batch: inout RecordBatch) {
        let settled = settled()
        for record in settled ?? records { record.add(to: &batch) }
        guard settled == nil else { return }
        let problem =
            "records in the hour that comes twice when clocks go back, whose order does not tell which is meant"
        batch.tally(problem + ", were put in the first", count: records.count)
    }

    /// Oldest first. Nil unless the readings show the clocks going back exactly once.
    private func settled() -> [UnsureRecord]? {
        guard let isOldestFirst else { return nil }
        var ordered = isOldestFirst ? records : records.reversed()
        let places = ordered.indices.flatMap { record in
            ordered[record].times.indices.filter { ordered[record].times[$0].comesTwice }.map { (record, $0) }
        }
        let readings = places.map { ordered[$0].times[$1] }
        let stepsBack = readings.indices.dropFirst().filter {
            readings[$0 - 1].instant - readings[$0].instant > Self.jitter
        }
        guard let turn = stepsBack.count == 1 ? stepsBack[0] : isHourly(readings) ? 1 : nil else { return nil }
        for (record, time) in places[turn...] { ordered[record].times[time] = ordered[record].times[time].secondTime }
        return ordered
    }

    /// The records around the hour show it, or else most steps within it. Nil for a file in no order.
    private var isOldestFirst: Bool? {
        let starts = records.map { $0.times[0].instant }
        let votes = [previous.map { $0 < starts[0] }, next.map { $0 > starts[starts.count - 1] }].compactMap(\.self)
        guard votes.isEmpty else { return votes.first == votes.last ? votes.first : nil }
        let ends = records.map { $0.times[$0.times.count - 1].instant }
        let steps = Array(zip(starts, starts.dropFirst())) + zip(ends, ends.dropFirst())
        return steps.count(where: <) >= steps.count(where: >)
    }

    /// Whether a log with one record an hour shows the same reading twice, as opposed to having a row twice.
    private func isHourly(_ readings: [Timestamp]) -> Bool {
        guard readings.count == 2, records.allSatisfy({ $0.times.count == 1 }),
            (readings[1].instant - readings[0].instant).magnitude <= Self.jitter
        else { return false }
        let first = readings[0].instant
        let second = readings[1].secondTime.instant
        let step = second - first
        let neighbours = [previous, next].compactMap(\.self)
        return !neighbours.isEmpty
            && neighbours.allSatisfy { (($0 < first ? first - $0 : $0 - second) - step).magnitude <= Self.jitter }
    }
}

extension RecordBatch {
    fileprivate func time(of kind: RecordKind, at index: Int) -> Instant {
        kind == .point ? points[index].time : kind == .visit ? visits[index].start : moves[index].start
    }
}
