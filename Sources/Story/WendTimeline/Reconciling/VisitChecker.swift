import WendGeometry
import WendModel

/// Checks stated visits against the points and against each other, and cuts out the times when the person was
/// elsewhere.
struct VisitChecker {
    /// Fixes this near to a visit's start or end may belong to the move beside it, since times are rounded.
    static let edgeMargin = TimeSpan.minutes(3)
    /// What a cut leaves of a visit is dropped if it is shorter.
    private static let shortestPart = TimeSpan.minutes(5)
    /// An open visit ends before a longer silence.
    private static let longestSilence = TimeSpan.days(7)
    /// Metres from which a visit that leaves no time for the way there and back has a wrong position. From the second,
    /// that holds for any visit shorter than both ways, and below it only for one shorter than one way.
    private static let wrongPositionDistance = (least: 50_000.0, far: 500_000.0)
    /// Metres between two visits that touch, within which the fixes are searched for the way between them. Nearer
    /// visits share their fixes, and a longer way shows as an absence.
    private static let shortWays = (from: 2 * StayLimits.spot, below: 2 * StayLimits.reach)

    /// A way out of a visit's reach takes at most this long, and is seen if its fixes follow each other within `longestStep`.
    private static let longestWayOut = TimeSpan.minutes(30)
    private static let longestStep = TimeSpan.minutes(2)

    let fixes: FixReader
    let geography: any Geography

    func checked(_ pieces: [Piece]) throws -> [Piece] {
        var result: [Piece] = []
        let misplaced = try misplacedPieces(in: pieces)
        for (index, piece) in pieces.enumerated() where !misplaced.contains(index) {
            let next = pieces.element(index + 1)
            if piece.kind != .stay {
                result.append(piece)
            } else if piece.isOpen {
                result.append(try lastingWhileSeen(piece, until: next?.start ?? .latest))
            } else {
                result += try parts(of: withoutWay(piece, to: next), after: result.last, before: next)
            }
        }
        return result
    }

    /// The indices of the stays that lie far from both neighbours, with no time to get there or back, and of the moves
    /// that lead there and back.
    private func misplacedPieces(in pieces: [Piece]) throws -> Set<Int> {
        let stays = pieces.indices.filter { pieces[$0].kind == .stay }
        var misplaced = Set<Int>()
        for number in stays.indices.dropFirst().dropLast() where !misplaced.contains(stays[number - 1]) {
            let (before, index, after) = (stays[number - 1], stays[number], stays[number + 1])
            let isStatedBothWays = before + 1 < index && index + 1 < after
            guard
                try isMisplaced(
                    pieces[index], between: pieces[before], and: pieces[after], isStatedBothWays: isStatedBothWays)
            else { continue }
            misplaced.formUnion(
                (before + 1..<after).filter { other in
                    [pieces[other].from, pieces[other].to].contains { $0?.isNear(pieces[index].to) == true }
                })
        }
        return misplaced
    }

    /// A visit often includes the way from it, but not if a move is stated for that way.
    private func isMisplaced(_ stay: Piece, between before: Piece, and after: Piece, isStatedBothWays: Bool) throws
        -> Bool
    {
        guard let origin = before.to, let position = stay.to, let goal = after.from,
            !origin.isWithin(Self.wrongPositionDistance.least, of: position)
        else { return false }
        let out = Hop(from: origin, to: position, geography: geography)
        let back = Hop(from: position, to: goal, geography: geography)
        func leavesNoTime(_ hop: Hop, _ time: TimeSpan) -> Bool {
            hop.metres > time.seconds * TravelLimits.fastestTrain && hop.leavesNoTimeToFly(in: time)
        }
        guard origin.isWithin(min(out.metres, back.metres) / 2, of: goal), leavesNoTime(out, stay.start - before.end),
            leavesNoTime(back, after.start - stay.end)
        else { return false }
        let needed = out.metres > Self.wrongPositionDistance.far ? out.travelTime + back.travelTime : back.travelTime
        guard stay.duration < (isStatedBothWays ? .days(1) : needed) else { return false }
        // A fix on the way shows that the journey was made, and only its times are wrong.
        return try fixes.first(from: before.end - out.travelTime, to: after.start + back.travelTime) { fix in
            [origin, position, goal].allSatisfy { !$0.isWithin(SojournFinder.longLeap, of: fix.position) }
        } == nil
    }

    /// An open visit ends with the last of the fixes that follow it at its place.
    private func lastingWhileSeen(_ stay: Piece, until limit: Instant) throws -> Piece {
        var stay = stay
        try fixes.scan(from: stay.end, to: limit) { fix in
            guard fix.time - stay.end <= Self.longestSilence, fix.position.isNear(stay.to, within: StayLimits.spot)
            else { return false }
            stay.end = fix.time
            return true
        }
        return stay
    }

    /// Where the next visit follows without a move, the way to it lies in the end of this one. The fixes can show that
    /// way even when it is too short to leave the visit's reach.
    private func withoutWay(_ stay: Piece, to next: Piece?) throws -> Piece {
        guard let next, next.kind == .stay, next.start - stay.end <= Self.edgeMargin, let position = stay.to,
            let goal = next.from, !position.isNear(goal, within: Self.shortWays.from)
        else { return stay }
        let usualTime = TravelLimits.usualTime(for: position.distance(to: goal), by: .walking)
        let earliest = max(stay.start + Self.shortestPart, stay.end - 2 * usualTime)
        guard position.distance(to: goal) < Self.shortWays.below,
            let departure = try fixes.last(
                from: earliest, to: stay.end, where: { $0.position.isNear(position, within: StayLimits.core) }),
            let arrival = try fixes.last(from: departure.time, to: stay.end),
            arrival.position.distance(to: goal) < arrival.position.distance(to: position)
        else { return stay }
        return stay.part(from: stay.start, to: departure.time, because: .pointsElsewhere)
    }

    /// Consecutive fixes away from a visit, with the fixes at the visit before and after them.
    private struct Absence {
        var lastThere: Point?
        var first: Point
        var last: Point
        var nextThere: Point?
    }

    /// An absence is noticed only beyond the visit's reach, but dense fixes also show the way up to there and back. Left in
    /// the visit, that way would have to be covered in no time, and a run would become a drive.
    private func widened(_ absence: Absence, from stay: Piece, at position: Position) throws -> Absence {
        /// `way` leads from the absence towards the visit. Gives its fixes up to the one that has arrived.
        func arriving(along way: [Point], from edge: Point) -> ArraySlice<Point> {
            let dense = zip([edge] + way, way).prefix {
                ($1.time - $0.time).magnitude <= Self.longestStep && !$1.isPath
            }
            let metres = dense.map { position.distance(to: $1.position) }
            let arrival = metres.min().flatMap { nearest in metres.firstIndex { $0 <= nearest + StayLimits.core } }
            return way.prefix(arrival.map { $0 + 1 } ?? 0)
        }
        var (before, after): ([Point], [Point]) = ([], [])
        if let there = absence.lastThere {
            try fixes.forEach(from: max(stay.start, there.time - Self.longestWayOut), to: there.time) {
                before.append($0)
            }
        }
        if let there = absence.nextThere {
            try fixes.forEach(from: there.time, to: min(stay.end, there.time + Self.longestWayOut)) { after.append($0) }
        }
        var widened = absence
        let out = arriving(along: before.reversed(), from: absence.first)
        if out.count > 1 { (widened.lastThere, widened.first) = (out[out.count - 1], out[out.count - 2]) }
        let back = arriving(along: after, from: absence.last)
        if back.count > 1 { (widened.nextThere, widened.last) = (back[back.count - 1], back[back.count - 2]) }
        return widened
    }

    /// What remains of a visit without the times when the points lie elsewhere, and the ways there and back.
    private func parts(of stay: Piece, after previous: Piece?, before next: Piece?) throws -> [Piece] {
        guard let position = stay.from else { return [stay] }
        func wayTime(_ fix: Point) -> TimeSpan {
            Hop(from: position, to: fix.position, geography: geography).travelTime
        }
        let absences = try absences(from: stay, at: position).filter { absence in
            // A lone fix is wrong if the fixes around it leave no time to go there.
            guard absence.first == absence.last, let left = absence.lastThere, let back = absence.nextThere else {
                return true
            }
            return back.time - left.time > 2 * wayTime(absence.first)
        }.map { try widened($0, from: stay, at: position) }
        guard let firstAbsence = absences.first, let lastAbsence = absences.last else { return [stay] }

        var times: [(start: Instant, end: Instant)] = []
        var start = stay.start
        for absence in absences {
            times.append(
                (start, max(absence.lastThere?.time ?? .earliest, absence.first.time - wayTime(absence.first))))
            start = min(absence.nextThere?.time ?? .latest, absence.last.time + wayTime(absence.last))
        }
        times.append((start, stay.end))

        // A part without fixes of its own is dropped if what is known beyond it is nearer to the fixes elsewhere.
        func favours(_ away: Point, _ known: Position?) -> Bool {
            known.map { $0.distance(to: away.position) < $0.distance(to: position) } ?? false
        }
        if lastAbsence.nextThere == nil {
            let later = try fixes.first(from: stay.end - Self.edgeMargin, to: next?.start ?? .never)
            if favours(lastAbsence.last, later?.position ?? next?.from) { times.removeLast() }
        }
        if firstAbsence.lastThere == nil {
            let earlier = try fixes.last(from: previous?.end ?? .earliest, to: stay.start + Self.edgeMargin)
            if favours(firstAbsence.first, earlier?.position ?? previous?.to) { times.removeFirst() }
        }
        return times.filter { $0.end - $0.start >= Self.shortestPart }.map {
            stay.part(from: $0.start, to: $0.end, because: .pointsElsewhere)
        }
    }

    private func absences(from stay: Piece, at position: Position) throws -> [Absence] {
        var absences: [Absence] = []
        var lastThere: Point?
        var isAway = false
        let plane = Plane(origin: position)
        try fixes.forEach(from: stay.start + Self.edgeMargin, to: stay.end - Self.edgeMargin) { fix in
            if plane.offset(of: fix.position).length <= StayLimits.reach + (fix.accuracy ?? 0) {
                if isAway { absences[absences.count - 1].nextThere = fix }
                lastThere = fix
                isAway = false
            } else if isAway {
                absences[absences.count - 1].last = fix
            } else {
                absences.append(Absence(lastThere: lastThere, first: fix, last: fix))
                isAway = true
            }
        }
        return absences
    }
}
