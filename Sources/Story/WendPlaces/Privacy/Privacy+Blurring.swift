import WendIO
import WendModel

/// The timeline needs the time spent in a private place, since that may be home. It must not learn where in the circle
/// that time was spent, or the times and distances that it works out would tell. So it sees only the circle's centre.
extension Privacy {
    package func blurred(_ history: History, spool: Spool) throws -> History {
        guard !isEmpty else { return history }
        var blurred = history
        var edges: [UInt64: EdgeCrossings] = [:]
        try history.points.forEach { point in
            guard !point.isOutlier else { return }
            edges[point.trackKey, default: EdgeCrossings()].add(point, in: circle(hiding: point))
        }

        blurred.points = try spool.collect(
            PointStream(history.points).changing { batch in
                for (index, point) in batch.enumerated() {
                    guard let circle = circle(hiding: point) else { continue }
                    batch[index].position = edges[point.trackKey, default: EdgeCrossings()].position(
                        at: point.time, in: circle)
                }
            })
        for (index, visit) in history.visits.enumerated() {
            blurred.visits[index].position = self.blurred(visit.position, on: visit.dates)
        }
        blurred.moves = history.moves.map(self.blurred)
        return blurred
    }

    /// A home's row must lie where its blurred stays do.
    package func blurred(_ rows: [UserPlace]) -> [UserPlace] {
        rows.map { row in
            guard !row.isPrivate, let circle = circle(around: row.position, where: { _ in true }),
                circle.from == nil, circle.until == nil
            else { return row }
            var blurred = row
            blurred.position = circle.position
            return blurred
        }
    }

    private func blurred(_ position: Position, on dates: ClosedRange<CalendarDate>) -> Position {
        circle(around: position) { $0.holds(onAnyOf: dates) }?.position ?? position
    }

    private func blurred(_ move: Move) -> Move {
        let dates = move.datesOfEnds
        var blurred = move
        blurred.from = move.from.map { self.blurred($0, on: dates) }
        blurred.to = move.to.map { self.blurred($0, on: dates) }
        blurred.route = move.route.map { self.blurred($0, on: dates) }
        let hiddenEnds = [move.line.first, move.line.last].count { $0.map { hides($0, on: dates) } == true }
        // Without its length, a round trip from a private place would seem never to have left it.
        if hiddenEnds == 1 || concealed(move) == nil { blurred.distance = nil }
        return blurred
    }
}
