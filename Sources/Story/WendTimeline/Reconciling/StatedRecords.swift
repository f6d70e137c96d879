import WendCleaning
import WendGeometry
import WendModel
import WendPlaces

/// Puts the visits and moves of the sources into one sequence without overlaps.
struct StatedRecords {
    /// A visit or move of more days has a wrong end.
    static let mostDays = 1000
    /// What an overlap leaves of a record is dropped if it is shorter.
    private static let shortestRemainder = TimeSpan.minutes(1)
    /// A visit may end this long after its neighbour, and still count as nested in it.
    private static let longestOverhang = TimeSpan.minutes(10)
    /// How many earlier moves each is compared with, which keeps the work linear.
    private static let comparedMoves = 8

    /// In time order.
    private(set) var pieces: [Piece] = []
    /// The visits that lie inside others, by arrival.
    private(set) var nested: [Visit] = []

    private let mayMerge: (Piece, Piece) -> Bool

    /// `mayMerge` can keep two stays at one place apart.
    init(visits: [Visit], moves: [Move], logs: [TrackLog], mayMerge: @escaping (Piece, Piece) -> Bool) {
        self.mayMerge = mayMerge
        var visits = visits
        for index in visits.indices where visits[index].duration ?? .zero > .days(Self.mostDays) {
            visits[index].end = nil
        }
        let possibleMoves = moves.filter { $0.duration <= .days(Self.mostDays) }
        let ways = SpanIndex(possibleMoves)

        let stays = merged(outerVisits(among: visits.withoutOpenTwins.withoutLateCheckIns(during: ways)), ways: ways)
        var moves = LoggedFlights.preferred(among: possibleMoves, beside: stays)
        moves.markWorkouts(of: logs)
        moves = Self.withoutRepeats(moves)
        pieces = Self.withoutOverlaps(Bookings(among: stays, moves: moves).stays + moves)
        nested.sort { $0.start < $1.start }
    }

    static func overlongCount(in history: History) -> Int {
        history.visits.count { $0.duration ?? .zero > .days(mostDays) }
            + history.moves.count { $0.duration > .days(mostDays) }
    }

    /// Sets aside the visits that a source calls nested, unless nothing is around them.
    private mutating func outerVisits(among visits: [Visit]) -> [Visit] {
        guard visits.contains(where: \.isNested) else { return visits }
        let outer = Coverage(visits.filter { !$0.isNested }.map(\.instants))
        nested = visits.filter { $0.isNested && outer.contains($0.instants.middle) }
        return visits.filter { !$0.isNested || !outer.contains($0.instants.middle) }
    }

    /// Joins the visits at one place that overlap or touch, and nests those that lie within a neighbour's time.
    private mutating func merged(_ visits: [Visit], ways: SpanIndex<Move>) -> [Piece] {
        let visits = visits.sorted { ($0.start, $1.instants.upperBound) < ($1.start, $0.instants.upperBound) }
        var stays: [Piece] = []
        // The stay that lasts longest so far.
        var current: Int?
        for visit in visits {
            let stay = Piece(visit)
            // A list that gives only dates tells neither the order of a day's visits nor the ways between them.
            if let last = stays.last, last.isOpen, stay.isOpen, last.start == stay.start {
                nested.append(visit)
                continue
            }
            if let index = current, visit.start <= stays[index].end,
                visit.position.isNear(stays[index].to)
            {
                let earlier = stays[index]
                let isMostlyInside = earlier.end > visit.start && earlier.end >= visit.instants.middle
                let hasOtherName = visit.name != nil && earlier.visit?.name != nil && visit.name != earlier.visit?.name
                let isAtOneSpot = isMostlyInside && visit.position.isNear(earlier.to, within: StayLimits.spot)
                if earlier.visit?.isAtSamePlace(as: visit) == true || (isAtOneSpot && !hasOtherName),
                    mayMerge(earlier, stay)
                {
                    stays[index].merge(stay)
                    continue
                }
                // A visit that a move of its own leads to is no part of the one around it.
                let arrival = visit.start - Self.longestOverhang..<visit.start
                var hasOwnWay: Bool {
                    ways.touching(arrival).contains { $0.start > earlier.start && $0.start < visit.start }
                }
                if isMostlyInside, stay.end <= earlier.end + Self.longestOverhang, isAtOneSpot || !hasOwnWay {
                    nested.append(visit)
                    continue
                }
            }
            if current.map({ stay.end >= stays[$0].end }) ?? true { current = stays.count }
            stays.append(stay)
        }
        return stays
    }

    /// Drops a move that shares most of its time, and most of the other's, with an earlier one. So it does where the two
    /// overlap and have the very same ends, mode and distance, as a move and wend's own repair of it do.
    private static func withoutRepeats(_ moves: [Piece]) -> [Piece] {
        var kept: [Piece] = []
        for move in moves {
            let isRepeat = kept.suffix(comparedMoves).contains {
                let isSameWay =
                    move.distance != nil && move.from != nil
                    && (move.from, move.to, move.mode, move.distance) == ($0.from, $0.to, $0.mode, $0.distance)
                return 2 * move.overlap(with: $0) > (isSameWay ? .zero : max(move.duration, $0.duration))
            }
            if !isRepeat { kept.append(move) }
        }
        return kept
    }

    /// A record that lies within another splits it, since the shorter says more. Otherwise a stay gives way to a move,
    /// whose distance depends on its time, a phone's guess at a workout to its log, and among equals the earlier gives way.
    private static func withoutOverlaps(_ records: consuming [Piece]) -> [Piece] {
        func comesLater(_ a: Piece, _ b: Piece) -> Bool {
            a.start != b.start
                ? a.start > b.start : (a.start == a.end) != (b.start == b.end) ? b.start == b.end : a.end < b.end
        }
        // The next one is last.
        var waiting = consume records
        waiting.sort(by: comesLater)
        var done: [Piece] = []
        func putBack(_ remainder: Piece) {
            guard remainder.duration >= shortestRemainder else { return }
            waiting.insert(remainder, at: waiting.partitionPoint { !comesLater($0, remainder) })
        }
        while let next = waiting.popLast() {
            guard let last = done.last, next.start < last.end else {
                done.append(next)
                continue
            }
            if last.isLoggedWorkout, next.isSport, !next.isLoggedWorkout,
                [last.mode, .walking, .running].contains(next.mode)
            {
                putBack(next.part(from: last.end, to: max(last.end, next.end), because: .overlap))
                continue
            }
            if next.end > last.end, last.kind == .move, next.kind == .stay {
                putBack(next.part(from: last.end, to: next.end, because: .overlap))
                continue
            }
            done.removeLast()
            let head = last.part(from: last.start, to: next.start, because: .overlap)
            if head.duration >= shortestRemainder { done.append(head) }
            done.append(next)
            if next.end < last.end { putBack(last.part(from: next.end, to: last.end, because: .overlap)) }
        }
        // An empty array keeps its room, which is as large as the result.
        waiting = []
        return withoutStrandedRemainders(done)
    }

    /// Drops what is left of a long visit between records elsewhere, if it is too short to go there and come back.
    private static func withoutStrandedRemainders(_ pieces: [Piece]) -> [Piece] {
        pieces.indices.filter { index in
            let piece = pieces[index]
            guard piece.kind == .stay, piece.repairs.contains(.overlap), piece.start != piece.visit?.start, index > 0,
                let away = Position.distance(pieces[index - 1].to, piece.from), away > StayLimits.reach
            else { return true }
            return piece.duration > 2 * TravelLimits.usualTime(for: away, byAir: false)
        }.map { pieces[$0] }
    }
}

extension [Visit] {
    /// How many closed visits each open one is compared with, which keeps the work linear.
    private static let mostCompared = 64
    /// Metres that a move has got ahead, after which a visit at its start is no stop on the way.
    private static let longestWayBack = 500.0

    /// People check in after they have left. Such a visit would split the move, and send it back to its start.
    fileprivate func withoutLateCheckIns(during moves: SpanIndex<Move>) -> [Visit] {
        filter { visit in
            visit.end != nil
                || !moves.touching(visit.instants).contains { move in
                    let covered = (Piece(move).straightLine ?? 0) * (visit.start - move.start).seconds
                    return covered > Self.longestWayBack * move.duration.seconds && visit.start < move.end
                        && move.from?.isNear(visit.position, within: StayLimits.spot) == true
                        && move.to?.isNear(visit.position, within: StayLimits.spot) == false
                }
        }
    }

    /// The visits that notes and reports show: an open one is hidden by a closed twin with its arrival and place.
    package var withoutOpenTwins: [Visit] {
        guard contains(where: { $0.end == nil }) else { return self }
        let rules = DuplicateRules()
        let closed = indices.filter { self[$0].end != nil }
        return filter { visit in
            guard visit.end == nil else { return true }
            let first = closed.partitionPoint { self[$0].start >= visit.start - rules.visitArrival }
            return !closed[first...].prefix(Self.mostCompared).contains {
                self[$0].start <= visit.start + rules.visitArrival
                    && self[$0].position.isWithin(rules.visitDistance, of: visit.position)
            }
        }
    }
}
