import WendCleaning
import WendGeometry
import WendIO
import WendModel

/// Finds the logs whose clock was hours off, as when an app writes local time as UTC. Believing one would take journeys
/// that never happened.
///
/// That the phone was elsewhere is not enough, since people leave it at home. Either the phone was at the log's ends some
/// whole hours earlier or later, or it was on a ride meanwhile.
struct MistimedLogs {
    /// By how much a clock can be off: no zone lies farther from UTC.
    private static let hourErrors = (-14...14).filter { $0 != 0 }.map(TimeSpan.hours)
    /// The phone was at an end of a log if it is seen this near, in time and in metres.
    private static let nearTime = TimeSpan.minutes(10)
    private static let nearEnd = 500.0
    /// A sighting that is farther from an instant says nothing about it.
    private static let longestSilence = TimeSpan.days(3)

    private let logFixes: FixReader
    private let fixes: FixReader
    private let visits: SpanIndex<Visit>
    private let moves: SpanIndex<Move>
    private let geography: any Geography

    /// `phone` is what the history holds beside its logs, with only the points that are followed.
    init(in history: History, beside phone: History, geography: any Geography) {
        logFixes = FixReader(history.points)
        fixes = FixReader(phone.points)
        visits = SpanIndex(phone.visits.filter { !$0.isInferred })
        moves = SpanIndex(phone.moves.filter { !$0.isInferred && !Piece($0).isTooFast && !Piece($0).isCrawl })
        self.geography = geography
    }

    func contains(_ log: TrackLog) throws -> Bool {
        let rides = moves.touching(log.instants).filter {
            Piece($0).mode.isMotorised && Piece($0).straightLine ?? 0 > StayLimits.reach
        }
        guard try isRuledOut(log.first) || isRuledOut(log.last) || rides.contains(where: { try passes(log, on: $0) })
        else { return false }
        // Only its fixes show that a ride's own times are right.
        return try rides.contains { try fixes.hasAny(within: $0.instants.clamped(to: log.instants)) }
            || fitsAtAnotherHour(log)
    }

    private func fitsAtAnotherHour(_ log: TrackLog) throws -> Bool {
        let offset = try logFixes.first(from: log.start)?.localOffset.span ?? .zero
        return try (Self.hourErrors + [offset, .zero - offset].filter { $0 != .zero }).contains { error in
            try [log.first, log.last].allSatisfy { try isSeen(($0.time - error, $0.position), within: Self.nearEnd) }
        }
    }

    private func isSeen(_ end: Sighting, within metres: Double) throws -> Bool {
        let time = end.time - Self.nearTime..<end.time + Self.nearTime
        let stated = try visits.touching(time).map(\.position) + endsOfMovesWithoutFixes(during: time).map(\.position)
        return try stated.contains { $0.isNear(end.position, within: metres) }
            || fixes.first(from: time.lowerBound, to: time.upperBound) {
                $0.position.isNear(end.position, within: metres)
            }
                != nil
    }

    /// Whether the phone cannot have been at that end of a log: there was no time to get there, or it lay elsewhere. A
    /// visit shows that only if the phone is seen there afterwards, since one that is switched off seems to stay too.
    private func isRuledOut(_ end: Sighting) throws -> Bool {
        guard try !isSeen(end, within: StayLimits.reach) else { return false }
        let (earliest, latest) = (end.time - Self.longestSilence, end.time + Self.longestSilence)
        let before =
            try endsOfMovesWithoutFixes(during: earliest..<end.time)
            + [fixes.last(from: earliest, to: end.time)?.sighting].compactMap(\.self)
        let after =
            try endsOfMovesWithoutFixes(during: end.time..<latest)
            + [fixes.first(from: end.time, to: latest)?.sighting].compactMap(\.self)
        let (last, next) = (before.max { $0.time < $1.time }, after.min { $0.time < $1.time })
        let hasNoTime = [last, next].compactMap(\.self).contains {
            Hop(from: $0.position, to: end.position, geography: geography).isImpossible(
                in: ($0.time - end.time).magnitude)
        }
        guard !hasNoTime, let next, !next.position.isNear(end.position) else { return hasNoTime }
        return next.position.isNear(last?.position)
            || visits.touching(end.time..<end.time).contains { $0.position.isNear(next.position) }
    }

    /// Whether the ride is seen, while the log runs, beyond all that the log reaches. A flight is seldom seen, but no
    /// short way on the ground lies within it.
    private func passes(_ log: TrackLog, on ride: Move) throws -> Bool {
        var reach = 0.0
        try logFixes.forEach(from: log.first.time, to: log.last.time) {
            if $0.trackKey == log.trackKey { reach = max(reach, $0.position.distance(to: log.first.position)) }
        }
        let time = ride.instants.clamped(to: log.instants)
        let seen =
            try fixes.positions(from: time.lowerBound, to: time.upperBound)
            + endsOfMovesWithoutFixes(during: time).map(\.position)
        if seen.isEmpty, ride.mode == .flying, time == log.instants { return reach < TravelLimits.shortestFlight }
        return seen.contains { !$0.isNear(log.first.position, within: reach + StayLimits.reach) }
    }

    /// Where a move has fixes, they tell better than its ends do.
    private func endsOfMovesWithoutFixes(during time: Range<Instant>) throws -> [Sighting] {
        try moves.touching(time).filter { try !fixes.hasAny(within: $0.instants) }.flatMap { move in
            [(move.start, Piece(move).from), (move.end, Piece(move).to)].compactMap { instant, position in
                instant >= time.lowerBound && instant <= time.upperBound ? position.map { (instant, $0) } : nil
            }
        }
    }
}

extension Point {
    var sighting: Sighting { (time, position) }
}
