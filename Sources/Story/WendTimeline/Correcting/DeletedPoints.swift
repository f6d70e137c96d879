import WendCleaning
import WendIO
import WendModel

/// A point that the user dropped, as it was when they saw it.
package struct DroppedPoint {
    /// Another export may hold the same fix with its time and position rounded, by up to this much.
    private static let rounding = (time: TimeSpan(milliseconds: 999), metres: 10.0)

    package let time: Instant
    let position: Position

    package func matches(_ point: Point) -> Bool {
        (point.time - time).magnitude <= Self.rounding.time
            && point.position.isWithin(Self.rounding.metres, of: position)
    }

    /// The index of the one point that is most like it.
    fileprivate func index(in points: PointSeries) throws -> Int? {
        let first = try points.index(at: time - Self.rounding.time)
        let near = Array(try points.selecting([first..<points.index(at: time + .seconds(1))]).loaded())
        func difference(_ index: Int) -> (TimeSpan, Double) {
            ((near[index].time - time).magnitude, near[index].position.distance(to: position))
        }
        return near.indices.filter { matches(near[$0]) }.min { difference($0) < difference($1) }.map { first + $0 }
    }
}

extension [Change] {
    /// The times whose points and photos are hidden.
    package var deletedTimes: Coverage {
        Coverage(
            compactMap { change in
                guard case .delete(let span, let deletion) = change else { return nil }
                return span.lowerBound..<span.upperBound + TimeSpan(milliseconds: deletion.isStay ? 1 : 0)
            })
    }

    package var droppedPoints: [DroppedPoint] {
        compactMap { change in
            guard case .dropPoint(let time, let position) = change else { return nil }
            return DroppedPoint(time: time, position: position)
        }
    }
}

/// Knows the deleted points in a file that wend wrote earlier. The file may lack a dropped point already, so unlike in
/// the inputs, the next best does not count.
package struct DeletedCopies {
    private let times: Coverage
    /// By the second, since some formats cut the fraction off.
    private let dropped: [Int64: [DroppedPoint]]

    package init(_ corrections: [Correction]) {
        times = corrections.changes.deletedTimes
        dropped = Dictionary(grouping: corrections.changes.droppedPoints) { Int64($0.time.seconds) }
    }

    package func contains(_ point: Point) -> Bool {
        guard !times.contains(point.time) else { return true }
        return dropped[Int64(point.time.seconds)]?.contains {
            (point.time == $0.time || point.time.milliseconds.isMultiple(of: 1000)) && point.position == $0.position
        } ?? false
    }
}

extension PointSeries {
    package func removing(_ times: Coverage, spool: Spool) throws -> PointSeries {
        times.stretches.isEmpty ? self : try spool.filter(self) { !times.contains($0.time) }
    }

    /// Each takes one point along. Apply them only once, or they would take the next best too.
    package func removing(_ dropped: [DroppedPoint]) throws -> PointSeries {
        guard !dropped.isEmpty else { return self }
        return try removing(dropped.compactMap { try $0.index(in: self) }.map { $0..<$0 + 1 })
    }
}
