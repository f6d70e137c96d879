import WendGeometry
import WendModel

/// Checks the ends and distances of stated moves against the points and against their neighbours.
struct MoveChecker {
    /// The points' line replaces a stated distance when it is this many times as long, and `leastShortfall` metres
    /// more.
    static let longerLine = 1.25
    private static let leastShortfall = 200.0
    /// The same for a drive on a phone export's path, which is smoothed and thin: the road is hardly shorter than the line.
    private static let longerDrive = 1.05
    /// Metres from its neighbour from which the end of a move may be a wrong coordinate.
    private static let wrongEndDistance = 10_000.0
    /// A stated distance with more than this share of the straight line to a wrong end was worked out from that end.
    private static let wrongDistanceShare = 0.9
    /// How near in time a path must have a point, to show that a move comes from the same phone.
    private static let pathMargin = TimeSpan.hours(1)
    /// A move begins where the record before it ended, if it follows within this time.
    private static let longestHandover = TimeSpan.minutes(10)

    let fixes: FixReader
    let geography: any Geography

    func checked(_ pieces: [Piece]) throws -> [Piece] {
        var pieces = pieces
        for index in pieces.indices where pieces[index].kind == .move {
            let previous = pieces.element(index - 1)
            let next = pieces.element(index + 1)
            try replaceWrongEnds(of: &pieces[index], after: previous, before: next)
            try measure(&pieces[index], after: previous, before: next)
            try correctFalseFlight(&pieces[index])
        }
        return pieces
    }

    /// An end is wrong if it cannot be reached from what is known beside it, and lies farther off than the other end.
    private func replaceWrongEnds(of move: inout Piece, after previous: Piece?, before next: Piece?) throws {
        let fixBefore = try fixes.last(from: previous?.end ?? .earliest, to: move.start)
        let fixAfter = try fixes.first(from: move.end, to: next?.start ?? .never)
        let before: Sighting? =
            fixBefore?.sighting ?? previous.flatMap { piece in piece.to.map { (piece.end, $0) } }
        let after: Sighting? =
            fixAfter?.sighting ?? next.flatMap { piece in piece.from.map { (piece.start, $0) } }
        let isImpossible = TravelLimits.isTooFast(move.straightLine ?? 0, in: move.duration, by: .flying)

        let halfOfMove = TimeSpan(milliseconds: move.duration.milliseconds / 2)

        func isWrong(_ end: Position?, at time: Instant, beside sighting: Sighting?, otherEnd: Position?) -> Bool {
            guard let end, let sighting, let otherEnd else { return false }
            let apart = end.distance(to: sighting.position)
            return apart > Self.wrongEndDistance && apart > 2 * otherEnd.distance(to: sighting.position)
                && (isImpossible
                    || TravelLimits.isTooFast(apart, in: (time - sighting.time).magnitude + halfOfMove, by: nil))
        }
        let isStartWrong = isWrong(move.from, at: move.start, beside: before, otherEnd: after?.position ?? move.to)
        let isEndWrong = isWrong(move.to, at: move.end, beside: after, otherEnd: before?.position ?? move.from)
        guard isStartWrong || isEndWrong else { return }

        let wrongLength = move.straightLine ?? 0
        if isStartWrong { move.from = before?.position }
        if isEndWrong { move.to = after?.position }
        if move.metres > Self.wrongDistanceShare * wrongLength, wrongLength > 2 * (move.straightLine ?? 0) {
            move.distance = nil
            if move.mode == .flying, move.straightLine ?? 0 < TravelLimits.shortestFlight { move.mode = nil }
        }
        if var source = move.move {
            source.route = []
            move.source = .move(source)
        }
        move.note(.unreachableEnd)
    }

    /// Phones take fast trains, and fixes that jump, for flights. Such a flight has no airport at either end, and is
    /// slower than any airliner. Only a phone export's path shows that a phone guessed it: a pilot's log stays as it
    /// is.
    private func correctFalseFlight(_ move: inout Piece) throws {
        guard move.mode == .flying, let from = move.from, let to = move.to,
            !TravelLimits.isTooFast(move.metres, in: move.duration, by: .train),
            !Hop(from: from, to: to, geography: geography).suitsFlight,
            [from, to].allSatisfy({ geography.locality(at: $0).airport == nil }),
            try fixes.first(from: move.start - Self.pathMargin, to: move.end + Self.pathMargin, where: \.isPath) != nil
        else { return }
        let isFasterThanCars = !TravelLimits.fitsUsualSpeed(move.metres, in: move.duration, by: .driving)
        move.mode = isFasterThanCars && move.metres > TravelLimits.shortestFlight ? .train : nil
        move.note(.noAirport)
    }

    /// A phone may state the ends of one leg, although the move's time holds the whole way. False if it does not.
    private func replaceEndsOfOneLeg(of move: inout Piece, origin: Position?, goal: Position?) throws -> Bool {
        let way = try fixes.positions(from: move.start, to: move.end)
        let stated = (move.from, move.to)
        if move.from?.isNear(way.first) == false, way.start(stated: move.from) == nil {
            move.from = origin ?? way.first
        }
        if move.to?.isNear(way.last) == false, way.end(stated: move.to) == nil { move.to = goal ?? way.last }
        guard stated != (move.from, move.to) else { return false }
        move.note(.endsOfOneLeg)
        return true
    }

    /// A fix between two others, with the metres to it, from it, and past it.
    private struct Corner {
        let out: Double
        let back: Double
        let direct: Double

        var detour: Double { out + back - direct }
        /// Such a fix may be a mast's, and so is no evidence against a stated distance.
        var turnsBack: Bool { max(out, back) > direct }
        /// Underground, a phone can report a mast this far off.
        var isFarSpike: Bool { min(out, back) > max(MoveChecker.wrongEndDistance, 2 * direct) }
    }

    private func corners(of move: Piece, from origin: Position?, to goal: Position?) throws -> [Corner] {
        let way = try ([origin] + fixes.positions(from: move.start, to: move.end) + [goal]).compactMap(\.self)
        return way.indices.dropFirst().dropLast().map { index in
            Corner(
                out: way[index - 1].distance(to: way[index]), back: way[index].distance(to: way[index + 1]),
                direct: way[index - 1].distance(to: way[index + 1]))
        }
    }

    /// Whether the `metres` along the fixes of a move rule out its stated distance by far.
    private func isFarShort(_ move: Piece, of metres: Double, from origin: Position?, to goal: Position?) throws -> Bool
    {
        guard let stated = move.distance, case let least = Self.longerLine * stated + Self.leastShortfall,
            metres > least,
            !move.isDeclaredWorkout, move.mode != .flying || stated < TravelLimits.shortestFlight
        else { return false }
        let spikes = try corners(of: move, from: origin ?? move.from, to: goal ?? move.to).filter(\.isFarSpike)
        return metres - (spikes.map(\.detour).max() ?? 0) > least
    }

    /// Google often states less for a drive than its own path shows. Other fixes are noisier, and an odometer knows better.
    private func isShortDrive(_ move: Piece, of metres: Double) throws -> Bool {
        guard move.mode == .driving, move.move?.route.isEmpty == true, let stated = move.distance,
            case let least = Self.longerDrive * stated + Self.leastShortfall, metres > least,
            try fixes.first(from: move.start, to: move.end, where: { !$0.isPath }) == nil
        else { return false }
        let sharpTurns = try corners(of: move, from: nil, to: nil).filter(\.turnsBack)
        return metres - sharpTurns.map(\.detour).reduce(0, +) > least
    }

    /// Gives a move without a distance one, and replaces a stated distance that is far too short or impossibly long.
    private func measure(_ move: inout Piece, after previous: Piece?, before next: Piece?) throws {
        var meter = PathMeter()
        var firstFix: Position?
        var fixCount = 0
        try fixes.forEach(from: move.start, to: move.end) { fix in
            firstFix = firstFix ?? fix.position
            fixCount += 1
            meter.add(fix.position, accuracy: fix.accuracy ?? 0)
        }
        let origin = previous.flatMap { move.start - $0.end <= Self.longestHandover ? $0.to : nil }
        let goal = next.flatMap { $0.start - move.end <= Self.longestHandover ? $0.from : nil }

        /// Metres along the move's line.
        func length(from start: Position?, to end: Position?) -> Double? {
            guard let firstFix, MoveLine.followsFixes(fixCount, route: move.move?.route ?? []) else {
                let line = ([start] + (move.move?.route ?? []) + [end]).compactMap(\.self)
                return line.count > 1 ? line.length.rounded() : nil
            }
            let ends = (Position.distance(start, firstFix) ?? 0) + (Position.distance(meter.anchor, end) ?? 0)
            return (meter.metres + ends).rounded()
        }

        let isFarLonger = try isFarShort(move, of: meter.metres, from: origin, to: goal)
        if !isFarLonger, fixCount > 2, move.from?.isNear(firstFix) == false || move.to?.isNear(meter.anchor) == false,
            try replaceEndsOfOneLeg(of: &move, origin: origin, goal: goal)
        {
            move.distance = move.distance.map { max($0, length(from: move.from, to: move.to) ?? 0) }
        }
        guard let stated = move.distance else {
            // The fixes of a flight are too few to tell its length without its ends.
            let isUnknown = move.mode == .flying && (move.from ?? origin == nil || move.to ?? goal == nil)
            return move.distance = isUnknown ? nil : length(from: move.from ?? origin, to: move.to ?? goal)
        }
        if isFarLonger {
            // Such a move states only its last leg, so its start is no better than its distance.
            if firstFix?.isNear(move.from, within: StayLimits.spot) != true { move.from = origin ?? firstFix }
            if meter.anchor?.isNear(move.to) != true { move.to = goal ?? move.to }
            move.distance = length(from: move.from, to: move.to)
            move.note(.longerByPoints(stated: stated, measured: move.metres))
        } else if TravelLimits.isTooFast(stated, in: move.duration, by: nil) || move.isTooFast && firstFix != nil,
            let line = length(from: move.from ?? origin, to: move.to ?? goal), line < stated / 2
        {
            move.distance = line
            move.note(.impossibleDistance(stated: stated))
        } else if try isShortDrive(move, of: meter.metres) {
            let way = try fixes.positions(from: move.start, to: move.end)
            move.distance = length(from: way.start(stated: move.from), to: way.end(stated: move.to))
            move.note(.longerByPoints(stated: stated, measured: move.metres))
        }
    }
}
