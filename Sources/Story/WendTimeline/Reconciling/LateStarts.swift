import WendCleaning
import WendGeometry
import WendModel

/// The second explanation of a contradiction: the phone was late. It often wakes an hour into a drive, and a source then
/// lets the stay last until that moment. The journey began earlier, in the part of the stay that no fix covers.
struct LateStarts {
    /// Metres a second along the straight line, which dates the start of a drive well.
    private static let drivingPace = 18.0
    /// The share of a fast train's pace that it has from a standing start.
    private static let startingShare = 0.75
    /// Metres a second above which what is seen next is a vehicle, whatever the source calls it.
    private static let slowestVehicle = 5.0
    /// No phone sleeps through more metres of a ride that it then records.
    private static let longestWay = (usual: 400_000.0, fromAirport: 150_000.0)
    /// A move follows a stay if it begins within this time.
    private static let longestHandover = TimeSpan.minutes(10)

    let fixes: FixReader
    let geography: any Geography

    func dated(_ pieces: [Piece]) throws -> [Piece] {
        var pieces = pieces
        for index in pieces.indices.dropFirst() where pieces[index].kind == .move && pieces[index - 1].kind == .stay {
            guard let departure = try departure(from: pieces[index - 1], by: pieces[index]) else { continue }
            var (stay, move) = (pieces[index - 1], pieces[index])
            stay.note(.leftEarlier)
            if try !separateWayOut(from: &stay, and: &move, leavingAt: departure) {
                stay.end = departure
                move.begin(at: departure, from: stay.to)
            }
            (pieces[index - 1], pieces[index]) = (stay, move)
        }
        return pieces
    }

    /// A ride that only leads back to the stay is not the rest of the way out. After a long silence nobody knows when that
    /// was taken, so the stay gives up its unseen time, and the ride begins where it is first seen. False if that does
    /// not apply.
    private func separateWayOut(from stay: inout Piece, and move: inout Piece, leavingAt departure: Instant) throws
        -> Bool
    {
        let unseen = try stay.unseenTime(atEnd: true, fixes: fixes, ignoring: VisitChecker.edgeMargin)
        guard let origin = stay.to, move.to?.isNear(origin) == true,
            TravelLimits.isIdle(unseen, usualTime: stay.end - departure),
            let first = try firstTrueFix(of: move, after: stay, at: origin)
        else { return false }
        let (from, metres) = (first.position, try fixes.length(from: first.time, to: move.end).rounded())
        let way = try fixes.positions(from: first.time, to: move.end)
        guard way.allSatisfy({ $0.isWithin(origin.distance(to: from) + StayLimits.reach, of: origin) }) else {
            return false
        }
        stay.end = stay.end - unseen
        move.from = from
        move.measure(anewAs: metres)
        return true
    }

    /// Whether the unseen way can be the start of the ride that follows, and is not rather a flight or a crossing.
    private func isOverland(_ hop: Hop, from origin: Position) -> Bool {
        let leavesAirport = geography.locality(at: origin).airport != nil
        return hop.metres <= (leavesAirport ? Self.longestWay.fromAirport : Self.longestWay.usual) && !hop.joinsAirports
            && hop.metresAtSea < hop.metres / 3
    }

    /// The first fix away from the stay. A phone may make up further points to catch up with, at a speed that no car has.
    private func firstTrueFix(of move: Piece, after stay: Piece, at origin: Position) throws -> Point? {
        var found: Point?
        var previous: Point?
        try fixes.scan(from: move.start, to: move.end) { fix in
            defer { previous = fix }
            guard found != nil, let previous else {
                if !fix.position.isNear(origin) { found = fix }
                return true
            }
            let reach = ((fix.time - stay.end).seconds + Point.timeRounding) * TravelLimits.fastestTrain
            guard !origin.isWithin(reach, of: fix.position) else { return false }
            let step = Step(from: previous, to: fix)
            if step.speed > TravelLimits.topSpeed(of: .driving, over: step.metres) { found = fix }
            return true
        }
        return found
    }

    /// Nil unless the move is first seen farther from the stay than it can have got.
    private func departure(from stay: Piece, by move: Piece) throws -> Instant? {
        guard move.mode != .flying, !stay.isOpen, move.start - stay.end <= Self.longestHandover, let origin = stay.to
        else { return nil }
        let fix = try firstTrueFix(of: move, after: stay, at: origin)
        // Without a fix, a stated start far away may be only that of the last leg, in a move that has time for all.
        guard let seen = fix?.position ?? move.from, !seen.isNear(origin) else { return nil }
        let hop = Hop(from: origin, to: seen, geography: geography)
        let time = fix?.time ?? move.start
        let rest = Position.distance(seen, move.to) ?? 0
        let pace = rest / max(Point.timeRounding, (move.end - time).seconds)
        let topSpeed = TravelLimits.usualTopSpeed(of: .driving, over: hop.metres)
        let statedSpeed =
            move.mode.isMotorisedOnTheGround ? TravelLimits.usualTopSpeed(of: move.mode, over: hop.metres) : 0
        let fastest = max(topSpeed, statedSpeed, pace / Self.startingShare)
        let isLate =
            fix == nil
            ? hop.metres + rest > (move.end - stay.end).seconds * fastest
            : hop.metres > ((time - stay.end).seconds + Point.timeRounding) * fastest
        guard isLate, isOverland(hop, from: origin), pace <= TravelLimits.fastestTrain,
            !(move.mode.isHumanPowered || move.isSport) || pace > Self.slowestVehicle
        else { return nil }

        let speed = pace > topSpeed ? pace * Self.startingShare : Self.drivingPace
        // The fixes of the stay's last minutes may be the old position that a phone reports as it wakes.
        let spare = try stay.unseenTime(atEnd: true, fixes: fixes, ignoring: VisitChecker.edgeMargin)
        let departure = max(time - .seconds(Int(hop.metres / speed)), stay.end - spare)
        return departure < stay.end && hop.metres <= (time - departure).seconds * TravelLimits.fastestTrain
            ? departure : nil
    }
}

extension Piece {
    /// A stay keeps at least its time divided by this.
    private static let keptTimeDivisor: Int64 = 4

    /// The most that a stay can give to a journey.
    var mostSpareTime: TimeSpan { duration - TimeSpan(milliseconds: duration.milliseconds / Self.keptTimeDivisor) }

    /// How much of that no fix covers, at its end or at its start.
    func unseenTime(atEnd: Bool, fixes: FixReader, ignoring margin: TimeSpan = .zero) throws -> TimeSpan {
        func isThere(_ fix: Point) -> Bool { fix.position.isNear(to) }
        let unseen =
            atEnd
            ? try fixes.last(from: start, to: end - margin, where: isThere).map { end - $0.time }
            : try fixes.first(from: start + margin, to: end, where: isThere).map { $0.time - start }
        return min(mostSpareTime, unseen ?? mostSpareTime)
    }

    fileprivate mutating func begin(at time: Instant, from origin: Position?) {
        if let missing = Position.distance(origin, from), missing > StayLimits.reach {
            distance = distance.map { ($0 + missing).rounded() }
        }
        from = origin
        start = time
        note(.lateStart)
    }
}
