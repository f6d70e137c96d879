import WendCleaning
import WendIO
import WendModel

/// Where somebody was at one instant.
typealias Sighting = (time: Instant, position: Position)

extension Point {
    var sighting: Sighting { (time, position) }
}

/// One outing as a watch or a GPS logger recorded it, from pressing start to pressing stop.
struct TrackLog: Lasting {
    /// How long a log lasts. What reports for longer is a tracker.
    static let durations = TimeSpan.minutes(5)...TimeSpan.hours(12)
    /// The mean time between its fixes is at most this.
    static let longestInterval = TimeSpan.seconds(30)
    /// No phone reports this often, so such fixes tell a watch's workout from a phone's guess at a walk.
    static let watchInterval = TimeSpan.seconds(10)
    /// A workout begins and ends within this time of its fixes.
    fileprivate static let slack = TimeSpan.minutes(2)

    /// A hike lasts at least so long, and gets no farther than so many metres a second would take it.
    private static let shortestHike = TimeSpan.hours(1)
    private static let fastestHike = 2.0

    /// The `Point.trackKey` of its fixes.
    let trackKey: UInt64
    let first: Sighting
    let last: Sighting
    let isAsDenseAsWatch: Bool

    var start: Instant { first.time }
    var isRoundTrip: Bool { first.position.isNear(last.position) }
    /// Whether it is a round trip, or lasts long and ends no farther away than a walk would, and so no errand.
    var isOuting: Bool {
        let time = last.time - first.time
        return isRoundTrip
            || (time >= Self.shortestHike
                && first.position.isNear(last.position, within: time.seconds * Self.fastestHike))
    }
    /// With that of its last fix.
    var instants: Range<Instant> { first.time..<last.time + TimeSpan(milliseconds: 1) }

    func sharesEnd(with other: TrackLog) -> Bool {
        [first, last].contains { $0.position.isNear(other.first.position) || $0.position.isNear(other.last.position) }
    }

    /// Whether it is a move that the log's own file states.
    func states(_ move: Move) -> Bool {
        hasTimes(of: move) || (Piece(move).isLoggedWorkout && instants.contains(move.instants.middle))
    }

    fileprivate func hasTimes(of move: Move) -> Bool {
        max((move.start - first.time).magnitude, (move.end - last.time).magnitude) <= Self.slack
    }
}

extension History {
    /// The logs among its points, given the runs of dense fixes that `SingleTrack` found.
    ///
    /// A log is no single run if it has a long break, or if it has no device and neither have the phone's fixes. Its
    /// workout then tells where it begins and ends.
    func logs(with denseRuns: [TrackLog]) throws -> [TrackLog] {
        let fixes = FixReader(points)
        let runs = SpanIndex(denseRuns)
        var workouts: [TrackLog] = []
        for move in moves where Piece(move).isSport && TrackLog.durations.contains(move.duration) {
            guard let from = move.from, let to = move.to,
                !runs.touching(move.instants).contains(where: { $0.hasTimes(of: move) }),
                let fix = try fixes.first(
                    from: move.start, to: move.start + TrackLog.slack, where: { $0.position == from && !$0.isPath }),
                try move.name != nil || move.duration <= points.during(move.instants).count * TrackLog.watchInterval
            else { continue }
            workouts.append(
                TrackLog(
                    trackKey: fix.trackKey, first: (move.start, from), last: (move.end, to), isAsDenseAsWatch: true))
        }
        let index = SpanIndex(workouts)
        return workouts
            + denseRuns.filter { run in !index.touching(run.instants).contains { $0.trackKey == run.trackKey } }
    }

    /// Without the fixes and the moves of those logs.
    func removing(_ logs: [TrackLog], spool: Spool) throws -> History {
        let times = Dictionary(grouping: logs, by: \.trackKey).mapValues { Coverage($0.map(\.instants)) }
        let anyTime = Coverage(logs.map(\.instants))
        var rest = self
        var latest: Point?
        rest.points = try spool.filter(points) { point in
            guard anyTime.contains(point.time), times[point.trackKey]?.contains(point.time) == true else { return true }
            // A phone that has no device either puts its fixes among the log's.
            if let latest, latest.trackKey == point.trackKey, point.time - latest.time <= TrackLog.longestInterval,
                !point.position.isNear(latest.position)
            {
                return true
            }
            latest = point
            return false
        }
        _ = rest.takeMoves(of: logs)
        return rest
    }

    /// Removes the moves that the files of those logs state, and gives them.
    mutating func takeMoves(of logs: [TrackLog]) -> [Move] {
        guard !logs.isEmpty else { return [] }
        let index = SpanIndex(logs)
        func isStated(_ move: Move) -> Bool { index.touching(move.instants).contains { $0.states(move) } }
        defer { moves.removeAll(where: isStated) }
        return moves.filter(isStated)
    }
}
