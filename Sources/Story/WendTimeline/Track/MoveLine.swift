import WendModel

/// The way that a move took. The app, sketches, the explored map and exports all draw this line, and a distance that no
/// source states is measured along it.
package struct MoveLine: Sendable {
    /// Metres up to which a straight step, such as that from a door to its street, is drawn like the rest.
    private static let shortestShownGuess = 60.0

    package let positions: [Position]
    /// Whether nothing is known but its ends.
    package let isGuessed: Bool
    /// The steps, each from one position to the next, for which no street was found, in order.
    var straightSteps: [Int] = []

    var straightMetres: Double { straightSteps.reduce(0) { $0 + positions[$1].distance(to: positions[$1 + 1]) } }

    /// Its parts in order, of which the guessed ones are drawn differently. Each begins where the one before ends.
    package var stretches: [(positions: [Position], isGuessed: Bool)] {
        let isAllStraight = straightSteps.count == positions.count - 1
        guard !isAllStraight, !straightSteps.isEmpty else { return [(positions, isGuessed || !straightSteps.isEmpty)] }
        let shown = Set(
            straightSteps.filter { !positions[$0].isWithin(Self.shortestShownGuess, of: positions[$0 + 1]) })
        var stretches: [(positions: [Position], isGuessed: Bool)] = []
        for step in positions.indices.dropLast() {
            if stretches.last?.isGuessed != shown.contains(step) {
                stretches.append(([positions[step]], shown.contains(step)))
            }
            stretches[stretches.count - 1].positions.append(positions[step + 1])
        }
        return stretches
    }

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
        let route = entries(during: move.instants).first { $0.instants == move.instants && $0.move != nil }?.route
        if let line = route?.line { return line }
        var line = try recordedLine(of: move, fixes: fixes)
        if route != nil { line.straightSteps = Array(line.positions.indices.dropLast()) }
        return line
    }

    /// The line that the move has without streets.
    package func recordedLine(of move: Move, fixes: FixReader) throws -> MoveLine {
        var move = move
        let way = try fixes.positions(from: move.start, to: move.end)
        if MoveLine.followsFixes(way.count, route: move.route) {
            move.route = way
            (move.from, move.to) = (way.start(stated: move.from), way.end(stated: move.to))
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

extension RandomAccessCollection<Position> {
    /// The stated start of this way, or nil if it lies along the way and not before it. Phones often state only one leg
    /// of a drive, and a line from its start would run back to the first fix.
    func start(stated: Position?) -> Position? {
        guard let stated, count > 2, let first else { return stated }
        let lead = first.distance(to: stated)
        return contains { $0.isWithin(lead / 2, of: stated) } && lead > 0 ? nil : stated
    }

    /// The same for its end. A way that comes back to its start does reach it.
    func end(stated: Position?) -> Position? {
        first?.isNear(stated) == true ? stated : reversed().start(stated: stated)
    }
}
