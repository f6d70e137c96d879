import WendCleaning
import WendIO
import WendModel
import WendPlaces

/// The points that show where the person was: those of one device at a time, without flagged fixes, spikes and other
/// wrong fixes. Vague fixes stay, since they can keep a stay going.
struct FollowedTrack {
    let points: PointSeries
    let falseStays: [FalseStay]
    /// Its logs, and among them those that are left out because their clock was off.
    private(set) var logs: [TrackLog] = []
    private(set) var mistimedLogs: [TrackLog] = []

    init(of history: History, privacy: Privacy, geography: any Geography, spool: Spool) throws {
        func follow(_ history: History, by choice: SingleTrack? = nil) throws -> FollowedTrack {
            try FollowedTrack(
                of: history, by: choice ?? SingleTrack(of: history), privacy: privacy, geography: geography,
                spool: spool)
        }
        let choice = try SingleTrack(of: history)
        let logs = try choice.hasRawFixes ? history.logs(with: choice.denseRuns) : []
        var mistimed: [TrackLog] = []
        if !logs.isEmpty {
            var phone = try history.removing(logs, spool: spool)
            let followed = try follow(phone)
            phone.points = try spool.filter(followed.points) { $0.source != .photo }
            phone.removeRecords(at: followed.falseStays)
            mistimed = try MistimedLogs(phone: PhoneBesideLogs(in: history, beside: phone)).among(logs)
        }
        self = try mistimed.isEmpty ? follow(history, by: choice) : follow(history.removing(mistimed, spool: spool))
        (self.logs, mistimedLogs) = (logs, mistimed)
    }

    private init(of history: History, by choice: SingleTrack, privacy: Privacy, geography: any Geography, spool: Spool)
        throws
    {
        var choice = choice
        var spikes = try Outliers.spikeIndices(in: history.points, isEager: true)[...]
        var index = -1
        var finder = SojournFinder()
        var reachable = ReachableFixes()
        var track = try spool.filter(history.points) { point in
            index += 1
            if spikes.first == index {
                spikes.removeFirst()
                return false
            }
            guard choice.follows(point) else { return false }
            finder.add(point)
            reachable.add(point)
            return true
        }
        let wrong = try WrongFixes(
            among: finder.sojourns, of: track, statedMoves: history.moves, privacy: privacy, geography: geography)
        falseStays = wrong.falseStays
        if !wrong.ranges.isEmpty {
            track = try track.removing(wrong.ranges)
            if !reachable.isAllReachable {
                reachable = ReachableFixes()
                try track.forEach { reachable.add($0) }
            }
        }
        points = reachable.isAllReachable ? track : try track.selecting(reachable.ranges)
    }
}

extension PointSeries {
    /// The ranges may overlap, and come in any order.
    func removing(_ ranges: [Range<Int>]) throws -> PointSeries {
        var kept: [Range<Int>] = []
        var next = 0
        for range in ranges.sorted(by: { $0.lowerBound < $1.lowerBound }) {
            if next < range.lowerBound { kept.append(next..<range.lowerBound) }
            next = Swift.max(next, range.upperBound)
        }
        return try selecting(kept + [next..<count])
    }
}

/// Finds the fixes that can be reached from the one before. The others are wrong, or come from a second device that
/// has no name.
private struct ReachableFixes {
    /// A far place with at most this many fixes is taken back when more fixes in a row contradict it.
    private static let doubtfulCount = 3
    /// Metres of a step after which the fixes count as those of a far place.
    private static let farStep = 50_000.0

    /// The indices of the reachable fixes.
    private(set) var ranges: [Range<Int>] = []
    private(set) var isAllReachable = true
    private var index = -1
    private var last: Point?
    /// The first fix after the latest far step, the fix before that step, and how many have been kept since.
    private var arrival: (index: Int, origin: Point?, count: Int) = (0, nil, 0)
    /// The fixes that have been refused in a row, as far as they agree with each other.
    private var refused: (index: Int, first: Point, last: Point)?

    mutating func add(_ point: Point) {
        index += 1
        guard let last, !last.position.isWithin(Outliers.shortestJump, of: point.position) else { return keep(point) }
        let step = Step(from: last, to: point)
        if step.isImpossible, step.metres > 2 * (point.accuracy ?? 0) { return refuse(point) }
        if step.metres > Self.farStep, !point.isVague { arrival = (index, last, 0) }
        keep(point)
    }

    private mutating func keep(_ point: Point) {
        if let range = ranges.last, range.upperBound == index {
            ranges[ranges.count - 1] = range.lowerBound..<index + 1
        } else {
            ranges.append(index..<index + 1)
        }
        guard !point.isVague else { return }
        last = point
        arrival.count += 1
        refused = nil
    }

    private mutating func refuse(_ point: Point) {
        isAllReachable = false
        var run =
            refused.flatMap { Step(from: $0.last, to: point).isImpossible ? nil : $0 } ?? (
                index: index, first: point, last: point
            )
        run.last = point
        refused = run
        guard arrival.count <= Self.doubtfulCount, index - run.index >= Self.doubtfulCount,
            arrival.origin.map({ !Step(from: $0, to: run.first).isImpossible }) ?? true
        else { return }
        while let range = ranges.last, range.upperBound > arrival.index {
            ranges.removeLast()
            if range.lowerBound < arrival.index { ranges.append(range.lowerBound..<arrival.index) }
        }
        ranges.append(run.index..<index)
        arrival = (run.index, arrival.origin, index - run.index)
        keep(point)
    }
}
