import WendCleaning
import WendGeometry
import WendModel

/// Finds the logs whose clock was hours off, as when an app writes local time as UTC. Believing one would take journeys
/// that never happened.
///
/// A phone that lies elsewhere proves nothing, since people leave it behind. One that is under way is with the person. So
/// a log is mistimed only if the phone's ways leave no time for it, and even then the phone's own times must be sure: it has
/// fixes on a ride meanwhile, or it was at the log's ends some whole hours earlier or later.
struct MistimedLogs {
    /// By how much a clock can be off: no zone lies farther from UTC.
    private static let hourErrors = (-14...14).filter { $0 != 0 }.map(TimeSpan.hours)
    /// Two clocks that are both right may tell one moment this far apart, since phones notice a way late.
    private static let slack = TimeSpan.minutes(10)
    /// Metres within which the phone counts as having been at an end of a log.
    private static let nearEnd = 500.0
    /// A way of the phone that is farther from an instant says nothing about it.
    private static let longestWay = TimeSpan.hours(12)
    /// How long a clock is taken to stay off.
    private static let lastingError = TimeSpan.days(12)

    private let logFixes: FixReader
    private let fixes: FixReader
    private let visits: SpanIndex<Visit>
    private let moves: SpanIndex<Move>

    /// `phone` is what the history holds beside its logs, with only the points that are followed.
    init(in history: History, beside phone: History) {
        logFixes = FixReader(history.points)
        fixes = FixReader(phone.points)
        visits = SpanIndex(phone.visits.filter { !$0.isInferred })
        moves = SpanIndex(
            phone.moves.filter { !$0.isInferred && !$0.isLoggedFlight && !Piece($0).isTooFast && !Piece($0).isCrawl })
    }

    /// Once a device's clock is known to be off, less is needed for its other logs of that time: that they fit the phone
    /// only with the same error.
    ///
    /// A log that shares its time and device with a right one stays, since nobody can tell whose fix is whose.
    func among(_ logs: [TrackLog]) throws -> [TrackLog] {
        let proven = try logs.filter(isMistimed).map { (log: $0, errors: try clockErrors(of: $0)) }
        guard !proven.isEmpty else { return [] }
        let verdicts = try logs.map { log in
            let near = proven.filter {
                $0.log.trackKey == log.trackKey && ($0.log.start - log.start).magnitude <= Self.lastingError
            }
            return try near.contains { $0.log.instants == log.instants }
                || (!near.isEmpty && !fits(log, within: StayLimits.reach)
                    && !clockErrors(of: log).isDisjoint(with: near.flatMap(\.errors)))
        }
        let right = SpanIndex(zip(logs, verdicts).compactMap { $1 ? nil : $0 })
        return zip(logs, verdicts).compactMap { log, isMistimed in
            isMistimed && !right.touching(log.instants).contains { $0.trackKey == log.trackKey } ? log : nil
        }
    }

    private func isMistimed(_ log: TrackLog) throws -> Bool {
        guard try !fits(log, within: StayLimits.reach) else { return false }
        let core =
            min(log.start + Self.slack, log.instants.middle)..<max(log.last.time - Self.slack, log.instants.middle)
        let rides = moves.touching(core).filter { $0.getsAway && Piece($0).mode.isMotorised }
        guard
            try isOutOfReach(log.first) || isOutOfReach(log.last)
                || rides.contains(where: { try passes(log, on: $0, during: core) })
        else { return false }
        return try rides.contains { try fixes.hasAny(within: $0.instants.clamped(to: core)) }
            || !clockErrors(of: log).isEmpty
    }

    /// The errors of its clock with which the phone would have been at both its ends.
    private func clockErrors(of log: TrackLog) throws -> Set<TimeSpan> {
        let offset = try logFixes.first(from: log.start)?.localOffset.span ?? .zero
        return try Set(Self.hourErrors + [offset, .zero - offset]).filter {
            try $0 != .zero && fits(log, withError: $0, within: Self.nearEnd)
        }
    }

    private func fits(_ log: TrackLog, withError error: TimeSpan = .zero, within metres: Double) throws -> Bool {
        try [log.first, log.last].allSatisfy { try isSeen(($0.time - error, $0.position), within: metres) }
    }

    private func isSeen(_ end: Sighting, within metres: Double) throws -> Bool {
        let time = end.time - Self.slack..<end.time + Self.slack
        let stated =
            try visits.touching(time).map(\.position) + ends(of: moves.touching(time), during: time).map(\.position)
        return try stated.contains { $0.isNear(end.position, within: metres) }
            || fixes.first(from: time.lowerBound, to: time.upperBound) {
                $0.position.isNear(end.position, within: metres)
            } != nil
    }

    /// Whether the phone's last or next way leaves less than half the usual time to get to that end of a log.
    private func isOutOfReach(_ end: Sighting) throws -> Bool {
        guard try !isSeen(end, within: StayLimits.reach) else { return false }
        let time = end.time - Self.longestWay..<end.time + Self.longestWay
        // It has come from the one fix and will go to the other, so somebody carried it there.
        let origin = try fixes.last(from: time.lowerBound, to: end.time).flatMap { latest in
            try fixes.last(from: time.lowerBound, to: latest.time) { !$0.position.isNear(latest.position) }
        }
        let goal = try fixes.first(from: end.time, to: time.upperBound).flatMap { next in
            try fixes.first(from: next.time, to: time.upperBound) { !$0.position.isNear(next.position) }
        }
        let carried =
            try ends(of: moves.touching(time).filter(\.getsAway), during: time)
            + [origin, goal].compactMap { $0?.sighting }
        return carried.contains {
            let usualTime = TravelLimits.usualTime(for: $0.position.distance(to: end.position), byAir: true)
            return !$0.position.isNear(end.position) && 2 * ($0.time - end.time).magnitude < usualTime
        }
    }

    /// Whether the ride is seen beyond all that the log reaches. A flight is seldom seen, but no short way on the ground
    /// lies within it.
    private func passes(_ log: TrackLog, on ride: Move, during core: Range<Instant>) throws -> Bool {
        var reach = 0.0
        try logFixes.forEach(from: log.first.time, to: log.last.time) {
            if $0.trackKey == log.trackKey { reach = max(reach, $0.position.distance(to: log.first.position)) }
        }
        let time = ride.instants.clamped(to: core)
        let seen =
            try fixes.positions(from: time.lowerBound, to: time.upperBound)
            + ends(of: [ride], during: time).map(\.position)
        if seen.isEmpty, ride.mode == .flying, time == core { return reach < TravelLimits.shortestFlight }
        return seen.contains { !$0.isNear(log.first.position, within: reach + StayLimits.reach) }
    }

    /// Only those of moves without fixes, since fixes tell better.
    private func ends(of moves: [Move], during time: Range<Instant>) throws -> [Sighting] {
        try moves.filter { try !fixes.hasAny(within: $0.instants) }.flatMap { move in
            [(move.start, Piece(move).from), (move.end, Piece(move).to)].compactMap { instant, position in
                instant >= time.lowerBound && instant <= time.upperBound ? position.map { (instant, $0) } : nil
            }
        }
    }
}

/// What a timeline keeps of the logs that it left out.
package struct MistimedRecords: Sendable {
    /// When each began by its own clock, in order.
    package var starts: [Instant] = []
    /// The times of the moves that their files state.
    package var moves: [Range<Instant>] = []
}

extension Move {
    /// Whether it leads too far for a phone at rest to have imagined it.
    fileprivate var getsAway: Bool { Piece(self).straightLine ?? 0 > StayLimits.reach }
}
