import WendModel

/// Gives records their local offset: the one that the source states, else that of the zone at their position, else
/// that of the record before, else UTC. Points must come in time order; visits and moves are dealt with on the way.
package struct LocalClock {
    package private(set) var visits: [Visit]
    package private(set) var moves: [Move]
    /// How many records fell back to UTC.
    package private(set) var unplacedCount = 0

    private var zones: ZoneFinder
    private var nextVisit = 0
    private var nextMove = 0
    private var nextSpanStart = Instant(milliseconds: .min)

    package init(_ choice: ZoneChoice, geography: any Geography, visits: [Visit], moves: [Move]) {
        zones = ZoneFinder(choice: choice, geography: geography)
        self.visits = visits
        self.moves = moves
    }

    package mutating func localise(_ points: inout [Point]) {
        for index in points.indices {
            let point = points[index]
            if point.time >= nextSpanStart { localiseSpans(through: point.time) }
            points[index].localOffset = orUTC(zones.offset(at: point.time, point.position, stated: point.offset))
        }
    }

    /// Deals with the visits and moves after the last point.
    package mutating func finish() { localiseSpans(through: .latest) }

    private mutating func localiseSpans(through instant: Instant) {
        while true {
            let visitStart = nextVisit < visits.count ? visits[nextVisit].start : .never
            nextSpanStart = min(visitStart, nextMove < moves.count ? moves[nextMove].start : .never)
            guard nextSpanStart <= instant else { return }
            if nextSpanStart == visitStart {
                let visit = visits[nextVisit]
                visits[nextVisit].localOffsets.value = offsets(
                    from: (visit.start, visit.position, visit.offset),
                    to: (visit.end ?? visit.start, visit.position, visit.endOffset))
                nextVisit += 1
            } else {
                let move = moves[nextMove]
                moves[nextMove].localOffsets.value = offsets(
                    from: (move.start, move.from ?? move.route.first, move.offset),
                    to: (move.end, move.to ?? move.route.last, move.endOffset))
                nextMove += 1
            }
        }
    }

    private typealias End = (time: Instant, position: Position?, stated: UTCOffset?)

    private mutating func offsets(from start: End, to end: End) -> LocalOffsets {
        let startOffset = orUTC(zones.offset(at: start.time, start.position, stated: start.stated))
        // The end lies ahead, and must not become "the record before" of what comes next.
        var ahead = zones
        // An offset stated for the start holds at the end too, unless it is just that of the zone there.
        var unstated = zones
        let isOwn = start.stated != nil && unstated.offset(at: start.time, start.position, stated: nil) != start.stated
        let endOffset = ahead.offset(at: end.time, end.position, stated: end.stated ?? (isOwn ? start.stated : nil))
        return LocalOffsets(start: startOffset, end: endOffset ?? startOffset)
    }

    private mutating func orUTC(_ offset: UTCOffset?) -> UTCOffset {
        if offset == nil { unplacedCount += 1 }
        return offset ?? .utc
    }
}

/// Remembers the last box and the last period, so that most points cost a few comparisons.
private struct ZoneFinder {
    private let geography: any Geography
    private let isFixed: Bool
    private var box = Box.nowhere
    private var isBoxAtSea = false
    private var zone: Zone?
    private var period = Instant.never..<Instant.never
    private var periodOffset: UTCOffset?
    /// Of the last record, if it stated one.
    private var lastStated: UTCOffset?

    init(choice: ZoneChoice, geography: any Geography) {
        self.geography = geography
        if case .fixed(let fixed) = choice {
            zone = fixed
            box = .world
        }
        isFixed = zone != nil
    }

    @inline(__always) mutating func offset(at time: Instant, _ position: Position?, stated: UTCOffset?) -> UTCOffset? {
        if stated != nil, !isFixed {
            lastStated = stated
            return stated
        }
        if let position {
            if !box.contains(position) { move(to: position) }
            if !isBoxAtSea { lastStated = nil }
        }
        if lastStated != nil { return lastStated }
        if !period.contains(time) { findPeriod(at: time) }
        return periodOffset
    }

    private mutating func move(to position: Position) {
        let found = geography.zone(at: position)
        box = found.validIn
        isBoxAtSea = found.zone == nil
        if !isBoxAtSea, found.zone !== zone {
            zone = found.zone
            period = Instant.never..<Instant.never
        }
    }

    private mutating func findPeriod(at time: Instant) {
        guard let found = zone?.period(at: time) else { return }
        period = found.instants
        periodOffset = found.offset
    }
}
