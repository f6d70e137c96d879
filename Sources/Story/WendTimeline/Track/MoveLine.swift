import WendModel

/// The way that a move took. The app, sketches, the explored map and exports all draw this line, and a distance that no
/// source states is measured along it.
package struct MoveLine {
    package let positions: [Position]
    /// Whether nothing is known but its ends.
    package let isGuessed: Bool

    /// The fixes show the way, unless the source's route has more positions.
    static func followsFixes(_ count: Int, route: [Position]) -> Bool { count > 0 && count >= route.count }
}

extension Timeline {
    /// A line of a day that is no stay and no change of the clocks.
    package func line(of line: DayLine, fixes: FixReader) throws -> MoveLine {
        if let move = line.entry?.move { return try self.line(of: move, fixes: fixes) }
        guard line.isGap else {
            return MoveLine(
                positions: try fixes.positions(from: line.start.instant, to: line.last.instant), isGuessed: false)
        }
        return MoveLine(positions: [line.ends.from, line.ends.to].compactMap(\.self), isGuessed: true)
    }

    package func line(of move: Move, fixes: FixReader) throws -> MoveLine {
        var move = move
        let way = try fixes.positions(from: move.start, to: move.end)
        if MoveLine.followsFixes(way.count, route: move.route) {
            move.route = way
            // A stated start that lies along the way, and not before it, is that of a later leg.
            if let from = move.from, way.count > 2,
                way.contains(where: { 2 * $0.distance(to: from) < way[0].distance(to: from) })
            {
                move.from = nil
            }
        }
        // A source's move ends some way from the next stay, or does not say where. Its line must still reach the stay.
        let own = move.line
        let stays = [move.start - TimeSpan(milliseconds: 1), move.end].map {
            [entry(at: $0)?.stay?.visit.position].compactMap(\.self)
        }
        return MoveLine(
            positions: stays[0].filter { $0 != own.first } + own + stays[1].filter { $0 != own.last },
            isGuessed: own.count <= 2)
    }
}
