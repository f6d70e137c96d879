import WendGeometry
import WendModel

/// Tells where the person was at an instant: at the stay, or along the move's line.
package final class Locator {
    package struct Spot {
        package let position: Position
        /// Whether it lies on a move of which only the ends are known.
        package let isGuessed: Bool
    }

    private let timeline: Timeline
    private let fixes: FixReader
    /// By the start of the move. Photos come in runs, and so ask for the same moves again.
    private var lines: [Instant: TimedLine] = [:]

    private static let mostKeptLines = 256

    package init(_ timeline: Timeline) {
        self.timeline = timeline
        fixes = FixReader(timeline.track)
    }

    /// Nil in a gap, and outside the history.
    package func spot(at instant: Instant) throws -> Spot? {
        guard let entry = timeline.entry(at: instant) else { return nil }
        guard let move = entry.move else {
            let inner = entry.stay?.nested.last { $0.instants.contains(instant) }
            return (inner ?? entry).stay.map { Spot(position: $0.visit.position, isGuessed: false) }
        }
        if lines.count > Self.mostKeptLines { lines = [:] }
        let line = try lines[move.start] ?? TimedLine(timeline.line(of: move, fixes: fixes), of: move, fixes: fixes)
        lines[move.start] = line
        return line.position(at: instant).map { Spot(position: $0, isGuessed: line.isGuessed) }
    }
}

/// A move's line, with how far along it the person was at each fix. Between two fixes the pace is taken to be even.
private struct TimedLine {
    let isGuessed: Bool
    private let positions: [Position]
    /// Metres from the start to each position.
    private var lengths = [0.0]
    private var marks: [(time: Instant, metres: Double)]

    /// The line from one fix to the next is at most this many times their distance, plus `leastReach` metres. Without a
    /// limit, a fix on the way out could be put on the way back.
    private static let widestDetour = 3.0
    private static let leastReach = 300.0

    init(_ line: MoveLine, of move: Move, fixes: FixReader) throws {
        isGuessed = line.isGuessed
        positions = line.positions.alongGreatCircles
        marks = [(move.start, 0)]
        for (from, to) in zip(positions, positions.dropFirst()) {
            lengths.append(lengths[lengths.count - 1] + from.distance(to: to))
        }
        guard positions.count > 1 else { return }
        var seen: [Point] = []
        try fixes.forEach(from: move.start, to: move.end) { seen.append($0) }
        for fix in seen { marks.append((fix.time, metres(to: fix.position, after: marks[marks.count - 1].metres))) }
        marks.append((move.end, lengths[lengths.count - 1]))
    }

    /// Nil for a move of which no way is known.
    func position(at instant: Instant) -> Position? {
        guard positions.count > 1 else { return nil }
        let next = min(max(marks.partitionPoint { $0.time > instant }, 1), marks.count - 1)
        let (from, to) = (marks[next - 1], marks[next])
        let share = to.time > from.time ? (instant - from.time).seconds / (to.time - from.time).seconds : 1
        return position(after: from.metres + share * (to.metres - from.metres))
    }

    /// The index of the position that ends the segment in which that many metres lie.
    private func segmentEnd(at metres: Double) -> Int {
        min(max(lengths.partitionPoint { $0 > metres }, 1), positions.count - 1)
    }

    private func position(after metres: Double) -> Position {
        let end = segmentEnd(at: metres)
        let length = lengths[end] - lengths[end - 1]
        let share = length > 0 ? min(max((metres - lengths[end - 1]) / length, 0), 1) : 0
        let spot = positions[end - 1].unitVector * (1 - share) + positions[end].unitVector * share
        return Position(direction: spot) ?? positions[end]
    }

    /// How far along the line a fix lies, which is no less than `start`.
    private func metres(to fix: Position, after start: Double) -> Double {
        var best = (metres: start, miss: position(after: start).distance(to: fix))
        let reach = start + Self.widestDetour * best.miss + Self.leastReach
        for end in segmentEnd(at: start)..<positions.count {
            guard lengths[end - 1] <= reach, best.miss > 1 else { break }
            let length = lengths[end] - lengths[end - 1]
            guard length > 0 else { continue }
            // The foot of the perpendicular follows from the three sides of the triangle.
            let (near, far) = (positions[end - 1].distance(to: fix), positions[end].distance(to: fix))
            let foot = min(max((near * near - far * far + length * length) / (2 * length), 0), length)
            let metres = max(start, lengths[end - 1] + foot)
            let miss = position(after: metres).distance(to: fix)
            if miss < best.miss { best = (metres, miss) }
        }
        return best.metres
    }
}
