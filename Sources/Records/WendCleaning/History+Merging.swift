import WendIO
import WendModel

extension History {
    /// Both histories as one. At equal times this one's records come first.
    package func merged(with other: History, spool: Spool) throws -> History {
        let merged =
            other.points.count == 0
            ? points : try spool.collect(PointStream(points).merged(with: PointStream(other.points)))
        return History(
            points: merged, visits: (visits + other.visits).sortedByStart(),
            moves: (moves + other.moves).sortedByStart(),
            shapes: shapes + other.shapes)
    }
}

extension Array where Element: Lasting {
    /// Equal starts keep their order.
    package func sortedByStart() -> Self {
        let isSorted = indices.dropFirst().allSatisfy { self[$0 - 1].start <= self[$0].start }
        return isSorted ? self : sorted { $0.start < $1.start }
    }
}
