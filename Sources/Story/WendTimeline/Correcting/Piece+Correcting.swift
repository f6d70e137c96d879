import WendGeometry
import WendModel

extension Piece {
    /// The piece that an outline describes. The outline of a stay always has a position.
    init(_ outline: EntryOutline) {
        let span = outline.span
        if outline.isStay {
            self.init(Visit(start: span.lowerBound, end: span.upperBound, position: outline.to ?? .placeholder))
        } else {
            var move = Move(start: span.lowerBound, end: span.upperBound)
            move.from = outline.from
            move.to = outline.to
            move.mode = outline.mode
            move.distance = outline.distance
            self.init(move)
        }
        isFromOutline = true
    }

    /// An outline holds only what the user saw, and so lacks an end in a private place, and the way to it. `parts` are
    /// those that this move replaces, in time order.
    mutating func takeMissingEnds(from parts: [Piece]) {
        let seen = (from, to)
        if from == nil, parts.first?.start == start { from = parts.first?.from }
        if to == nil, parts.last?.end == end { to = parts.last?.to }
        guard seen != (from, to), case let whole = parts.reduce(0, { $0 + $1.metres }), whole > metres else { return }
        distance = whole.rounded()
    }

    /// Whether it shares time with the span. What has no length, as an open visit has, counts where it lies.
    func touches(_ span: Range<Instant>) -> Bool {
        if start == end { return span.contains(start) || start == span.lowerBound }
        return span.isEmpty ? (start..<end).contains(span.lowerBound) : start < span.upperBound && end > span.lowerBound
    }

    func time(within span: Range<Instant>) -> TimeSpan { min(end, span.upperBound) - max(start, span.lowerBound) }

    /// The parts before and after an instant within it. A move's distance is shared as its points say, else by time.
    func halves(at time: Instant, fixes: FixReader) throws -> [Piece] {
        var first = self
        var second = self
        first.end = time
        first.isOpen = false
        second.start = time
        second.userNote = nil
        guard kind == .move else { return [first, second] }

        let lastFix = try fixes.last(from: start, to: time)
        let before = try fixes.length(from: start, to: time)
        let whole = try before + fixes.length(from: time, to: end)
        let fixesShowTheWay = whole > metres / 2
        let share = fixesShowTheWay ? before / whole : first.duration.seconds / duration.seconds
        first.to = fixesShowTheWay ? lastFix?.position : nil
        second.from = first.to
        first.distance = distance.map { ($0 * share).rounded() }
        second.distance = distance.map { $0 - first.metres }
        first.forgetRoute()
        second.forgetRoute()
        return [first, second]
    }
}

extension Piece {
    /// Takes from a move all that tells where it ended, or with `isStart` where it began: the position, its name, the
    /// title, the route's last stretch, the steps and the stated distance. What the fixes or the route still show is
    /// measured, unless the user gave the distance.
    mutating func forgetEnd(isStart: Bool, at position: Position?, fixes: FixReader) throws {
        let spot = position ?? (isStart ? from : to)
        func isAtSpot(_ vertex: Position) -> Bool { vertex.isNear(spot, within: StayLimits.spot) }
        var route = move?.route ?? []
        route = isStart ? Array(route.drop(while: isAtSpot)) : route.reversed().drop(while: isAtSpot).reversed()
        // A route's last vertex counts as the move's end, so the other end alone would make it a round trip.
        if route.count < 2 { route = [] }
        if var move {
            if isStart { (move.from, move.fromName) = (nil, nil) } else { (move.to, move.toName) = (nil, nil) }
            (move.name, move.steps, move.distance, move.route) = (nil, nil, nil, route)
            source = .move(move)
        }
        if isStart { from = route.first } else { to = route.last }

        let seen = try fixes.positions(from: start, to: end)
        let way = MoveLine.followsFixes(seen.count, route: route) ? seen : route
        if isStart {
            to = to.flatMap { way.end(stated: $0) ?? way.last }
        } else {
            from = from.flatMap { way.start(stated: $0) ?? way.first }
        }
        guard givenDistance == nil else { return }
        var meter = PathMeter()
        let otherEnd = [isStart ? to : from].compactMap(\.self)
        for vertex in isStart ? way + otherEnd : otherEnd + way { meter.add(vertex) }
        distance = meter.metres > 0 ? meter.metres.rounded() : nil
        // A few fixes at the other end would make the whole move seem too slow for its mode.
        if TravelLimits.isCrawl(metres, in: duration, by: mode) { distance = nil }
        // Nor do fixes tell its length if there is none in the half of its time that leads to the forgotten end.
        if route.isEmpty, try !fixes.hasAny(within: isStart ? start..<middle : middle..<end) { distance = nil }
    }
}
