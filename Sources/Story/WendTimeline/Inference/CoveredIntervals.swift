import WendIO
import WendModel

/// The times that visits and moves account for. Inference fills the gaps between them.
struct CoveredIntervals {
    /// A stay or a move.
    struct Interval {
        var start: Instant
        var end: Instant
        var from: Position?
        var to: Position?
        var isInferred = false
    }

    private enum Event {
        case fix(Fix)
        case interval(Interval)
    }

    /// A raw fix this soon after the one before is passed over: it adds nothing, and would make the work quadratic.
    private static let finestStep = TimeSpan.seconds(10)

    /// Enough to be worth another thread's while.
    private static let intervalsInPart = 256

    private var intervals: [Interval] = []

    /// `pieces` are in time order and do not overlap.
    init(_ pieces: [Piece] = []) {
        intervals = pieces.map {
            Interval(
                start: $0.start, end: $0.end, from: $0.from, to: $0.to, isInferred: $0.kind == .stay && $0.isInferred)
        }
    }

    /// The stays that the fixes show between the intervals. `arrivals` count as further fixes, and are in time order.
    func stays(along track: PointSeries, arrivals: [Fix] = [], geography: any Geography) throws -> [Visit] {
        var finder = StayFinder(geography: geography)
        var arrivals = arrivals[...]
        try walk(along: track) {
            switch $0 {
            case .fix(let fix):
                while arrivals.first?.time ?? .never < fix.time { finder.add(arrivals.removeFirst()) }
                finder.add(fix)
            case .interval(let interval): finder.interrupt(at: interval.start, interval.from)
            }
        }
        for arrival in arrivals { finder.add(arrival) }
        return finder.finish()
    }

    /// The moves that lead from each interval to the next.
    func moves(along track: PointSeries, geography: any Geography) throws -> [Move] {
        // No move crosses an interval, so the parts between some of them are done on every core. After an interval of
        // `finestStep` or more, it no longer matters when the fix before it came.
        let cuts = stride(from: Self.intervalsInPart, to: intervals.count, by: Self.intervalsInPart).filter {
            intervals[$0].end - intervals[$0].start >= Self.finestStep
        }
        let parts = Array(zip([nil] + cuts, cuts + [nil]) as Zip2Sequence<[Int?], [Int?]>)
        return try OrderedWork.map(parts) { first, last in
            var part = self
            part.intervals = Array(intervals[(first ?? 0)..<(last.map { $0 + 1 } ?? intervals.count)])
            let start = try first.map { try track.index(at: intervals[$0].start) } ?? 0
            let end = try last.map { try track.index(at: intervals[$0].start) } ?? track.count
            return try part.movesOnOneCore(along: track.selecting([start..<end]), geography: geography)
        }.flatMap(\.self)
    }

    private func movesOnOneCore(along track: PointSeries, geography: any Geography) throws -> [Move] {
        var finder = MoveFinder(geography: geography)
        try walk(along: track) {
            switch $0 {
            case .fix(let fix): finder.add(fix)
            case .interval(let interval): finder.arrive(at: interval)
            }
        }
        finder.arrive(at: nil)
        return finder.moves
    }

    /// The intervals and the fixes between them, in time order.
    private func walk(along track: PointSeries, _ body: (Event) -> Void) throws {
        var ahead = intervals[...]
        var nextStart = ahead.first?.start ?? .never
        var free = Instant.earliest
        try track.forEachBatch { batch in
            for point in batch {
                while point.time >= nextStart, let interval = ahead.popFirst() {
                    body(.interval(interval))
                    free = max(free, interval.end)
                    nextStart = ahead.first?.start ?? .never
                }
                guard point.time >= free else { continue }
                free = point.time + (point.isPath ? .zero : Self.finestStep)
                body(.fix(Fix(point)))
            }
        }
        for interval in ahead { body(.interval(interval)) }
    }
}
