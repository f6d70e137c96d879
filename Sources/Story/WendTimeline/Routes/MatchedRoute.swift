import WendGeometry
import WendModel

/// What became of a thin move for which there were streets to try.
enum MatchedRoute: Sendable {
    /// No step was matched, so all of its line is a guess.
    case unmatched
    indirect case matched(MoveLine)

    var line: MoveLine? { if case .matched(let line) = self { line } else { nil } }

    /// There is one way for each step between two fixes, and an empty one leaves its step straight. The line reaches from
    /// stay to stay, or else from fix to fix.
    init(through fixes: [Position], ways: [ArraySlice<Position>], from: Position?, to: Position?) {
        guard ways.contains(where: { $0.count > 1 }) else {
            self = .unmatched
            return
        }
        var positions = [from ?? fixes[0]]
        var straightSteps: [Int] = []
        func go(to position: Position, isStraight: Bool) {
            guard position != positions.last else { return }
            if isStraight { straightSteps.append(positions.count - 1) }
            positions.append(position)
        }
        for (index, fix) in fixes.enumerated() {
            let way = ways.element(index) ?? []
            if way.isEmpty, ways.element(index - 1)?.isEmpty != false { go(to: fix, isStraight: true) }
            for (number, position) in way.enumerated() { go(to: position, isStraight: number == 0) }
        }
        go(to: to ?? fixes[fixes.count - 1], isStraight: true)
        self = .matched(MoveLine(positions: positions, isGuessed: false, straightSteps: straightSteps))
    }
}

extension Entry {
    /// Whether it is a move of which some part was laid onto roads or rails.
    package var isOnStreets: Bool { route?.line != nil }
}

extension Timeline {
    /// Those of the moves that are on streets.
    package var timesOnStreets: Set<Range<Instant>> { Set(entries.lazy.filter(\.isOnStreets).map(\.instants)) }
}
