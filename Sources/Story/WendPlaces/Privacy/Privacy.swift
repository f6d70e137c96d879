import WendIO
import WendModel

/// The circles in which nothing may be shown. Every record passes this one value on its way out.
package struct Privacy: Equatable, Sendable {
    private static let shortestStop = TimeSpan.minutes(10)

    let index: RowIndex

    /// Of those rows that have the role `private`.
    package init(_ rows: [UserPlace] = []) { index = RowIndex(rows.filter(\.isPrivate)) }

    package var circles: [UserPlace] { index.rows }
    package var isEmpty: Bool { circles.isEmpty }

    /// Without the grid's blocks. Those only cover a finished timeline, so that what is shared tells the same story.
    package var withoutBlocks: Privacy { Privacy(circles.filter { !$0.isGridBlock }) }

    /// Whether the position is hidden on any date at all.
    package func everHides(_ position: Position) -> Bool { circle(around: position) { _ in true } != nil }

    /// Whether it lies in a circle, or so many metres from its edge.
    package func isNear(_ position: Position, within metres: Double) -> Bool {
        circles.contains { $0.position.isWithin($0.radius + metres, of: position) }
    }

    /// Whether it is hidden on any of those dates.
    package func hides(_ position: Position, on dates: ClosedRange<CalendarDate>) -> Bool {
        circle(around: position) { $0.holds(onAnyOf: dates) } != nil
    }

    package func hides(_ visit: Visit) -> Bool { hides(visit.position, on: visit.dates) }
    package func hides(_ point: Point) -> Bool { circle(hiding: point) != nil }

    func circle(hiding point: Point) -> UserPlace? {
        circle(around: point.position) { $0.holds(on: point.localTime.date) }
    }

    /// The first of the wanted circles that holds the position, whatever its dates.
    @inline(__always) func circle(around position: Position, where isWanted: (UserPlace) -> Bool) -> UserPlace? {
        index.first(near: position) { $0.contains(position, on: nil) && isWanted($0) }
    }

    /// Whether the edge of a circle runs between the two. What lies on either side must not become one stay.
    package func separates(_ a: Position?, from b: Position?) -> Bool {
        func hasCircle(around inner: Position?, without outer: Position?) -> Bool {
            guard let inner else { return false }
            return index.first(near: inner) {
                $0.position.isNear(inner, within: $0.radius) && !$0.position.isNear(outer, within: $0.radius)
            } != nil
        }
        return hasCircle(around: a, without: b) || hasCircle(around: b, without: a)
    }

    /// Whether any record, or any part of one, is hidden.
    package func hidesAnything(in history: History) throws -> Bool {
        guard !isEmpty else { return false }
        var hidesPoint = false
        try history.points.forEach { hidesPoint = hidesPoint || hides($0) }
        return hidesPoint || history.visits.contains(where: hides) || history.moves.contains { concealed($0) != $0 }
            || history.shapes.contains { $0.positions.contains(where: everHides) }
    }

    package func concealed(in points: PointSeries, spool: Spool) throws -> PointSeries {
        isEmpty ? points : try spool.filter(points) { !hides($0) }
    }

    package func concealed(_ shape: Shape) -> Shape? {
        let positions = shape.positions.filter { !everHides($0) }
        // A name such as "To the clinic" tells of an end.
        let keepsEnds = positions.first == shape.positions.first && positions.last == shape.positions.last
        return positions.isEmpty
            ? nil
            : Shape(
                positions: positions, name: keepsEnds ? shape.name : nil,
                notes: positions == shape.positions ? shape.notes : nil)
    }

    /// The moves without the titles of those that stop in a private place on the way, which a title may name.
    package func withoutTitlesOfStops(_ moves: [Move], along points: PointSeries) throws -> [Move] {
        try moves.map { move in
            guard !isEmpty, move.name != nil else { return move }
            var (arrival, stops): (Instant?, Bool) = (nil, false)
            try points.during(move.instants).forEach { point in
                arrival = hides(point) ? arrival ?? point.time : nil
                stops = stops || point.time - (arrival ?? point.time) >= Self.shortestStop
            }
            var shown = move
            if stops { shown.name = nil }
            return shown
        }
    }

    /// The move without what lies in a circle. Nil if that is all of it.
    func concealed(_ move: Move) -> Move? {
        let dates = move.datesOfEnds
        let enclosing = (move.from ?? move.route.first).flatMap { start in
            circle(around: start) { circle in
                circle.holds(onAnyOf: dates) && move.stays(within: circle.radius) { circle.contains($0, on: nil) }
            }
        }
        return enclosing != nil ? nil : move.concealing { hides($0, on: dates) }
    }
}

extension Move {
    /// The end is a position of its own, also on a date that begins with it.
    var datesOfEnds: ClosedRange<CalendarDate> {
        min(localStart.date, localEnd.date)...max(localStart.date, localEnd.date)
    }

    /// Whether all that is known of it lies in one circle. A way longer than the circle is wide may have left it.
    fileprivate func stays(within radius: Double, isInside: (Position) -> Bool) -> Bool {
        (from != nil && to != nil || route.count > 1) && distance ?? 0 <= 2 * radius && line.allSatisfy(isInside)
    }

    fileprivate func concealing(where isHidden: (Position) -> Bool) -> Move {
        var move = self
        let hidesStart = (from ?? route.first).map(isHidden) == true
        let hidesEnd = (to ?? route.last).map(isHidden) == true
        // A title such as "Home to Bakery" names the ends too.
        if hidesStart { (move.from, move.fromName, move.name) = (nil, nil, nil) }
        if hidesEnd { (move.to, move.toName, move.name) = (nil, nil, nil) }
        move.route.removeAll(where: isHidden)
        if hidesStart || hidesEnd { move.keepVisibleLength() }
        return move
    }

    /// The distances to a hidden end from three sides would locate it, and so would the steps.
    package mutating func keepVisibleLength() {
        distance = line.count > 1 ? line.length.rounded() : nil
        steps = nil
    }
}
