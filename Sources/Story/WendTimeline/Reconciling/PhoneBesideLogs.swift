import WendCleaning
import WendGeometry
import WendModel

/// Holds a log against where the phone was, by the log's own clock or with some error of it.
struct PhoneBesideLogs {
    /// By how much a clock can be off: no zone lies farther from UTC.
    private static let hourErrors = (-14...14).filter { $0 != 0 }.map(TimeSpan.hours)
    /// Two clocks that are both right may tell one moment this far apart, since phones notice a way late.
    private static let slack = TimeSpan.minutes(10)
    /// Metres within which the phone counts as having been at an end of a log.
    private static let nearEnd = 500.0
    /// A way of the phone that is farther from an instant says nothing about it.
    private static let longestWay = TimeSpan.hours(12)
    /// So many fixes must show the phone out on a log's round.
    private static let leastFixesOnRound = 3
    /// A fix of the phone is on a log's line if the log comes within these metres of it, within that time.
    private static let nearLine = 250.0
    private static let fixSlack = TimeSpan.minutes(2)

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

    /// Whether the phone's ways leave no time for a log that does not fit. Its own times must then be sure: it has fixes on a ride meanwhile, or
    /// it was at the log's ends some whole hours earlier or later.
    func contradicts(_ log: TrackLog) throws -> Bool {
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

    /// The error of the log's clock with which the phone went along, minute by minute. Nil if it needs none, or none will do.
    func errorOfCompany(of log: TrackLog) throws -> TimeSpan? {
        guard try !isAccompanied(log, withError: .zero) else { return nil }
        return try possibleErrors(of: log).first { try isAccompanied(log, withError: $0) }
    }

    private func isAccompanied(_ log: TrackLog, withError error: TimeSpan) throws -> Bool {
        var fixesOnRound: [Position] = []
        var isAlong = true
        try fixes.scan(from: log.first.time - error, to: log.last.time - error) { fix in
            let time = fix.time + error
            isAlong =
                try logFixes.first(from: time - Self.fixSlack, to: time + Self.fixSlack) {
                    $0.trackKey == log.trackKey && $0.position.isNear(fix.position, within: Self.nearLine)
                } != nil
            let isNew = !fix.position.isNear(fixesOnRound.last ?? log.first.position, within: Self.nearLine)
            if isAlong, isNew, !fix.position.isNear(log.first.position, within: Self.nearLine) {
                fixesOnRound.append(fix.position)
            }
            return isAlong
        }
        return isAlong && fixesOnRound.count >= Self.leastFixesOnRound
    }

    private func possibleErrors(of log: TrackLog) throws -> [TimeSpan] {
        let offset = try logFixes.first(from: log.start)?.localOffset.span ?? .zero
        return (Self.hourErrors + [offset, .zero - offset]).filter { $0 != .zero }
    }

    /// The errors of its clock with which the phone would have been at both its ends.
    func clockErrors(of log: TrackLog) throws -> Set<TimeSpan> {
        try Set(possibleErrors(of: log).filter { try fits(log, withError: $0, within: Self.nearEnd) })
    }

    func fits(_ log: TrackLog, withError error: TimeSpan = .zero, within metres: Double = StayLimits.reach) throws
        -> Bool
    {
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

extension Move {
    /// Whether it leads too far for a phone at rest to have imagined it.
    fileprivate var getsAway: Bool { Piece(self).straightLine ?? 0 > StayLimits.reach }
}
