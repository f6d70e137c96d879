import WendIO
import WendModel
import WendPlatform

/// Finds the rows of a places file that may hold a position, without a look at all the others.
package struct RowIndex: Equatable, Sendable {
    private struct Bounds: Equatable {
        let box: Box
        /// An index into `rows`.
        let row: Int
        /// The northernmost edge of this box and of all before it, which tells when a search can stop.
        var farthestNorthE7: Int32
    }

    package let rows: [UserPlace]
    /// By their southern edges.
    private var bounds: [Bounds]

    package init(_ rows: [UserPlace]) {
        self.rows = rows
        bounds = rows.map(\.box).enumerated().map { Bounds(box: $1, row: $0, farthestNorthE7: $1.northE7) }
        bounds.sort { $0.box.southE7 < $1.box.southE7 }
        for index in bounds.indices.dropFirst() {
            bounds[index].farthestNorthE7 = max(bounds[index].farthestNorthE7, bounds[index - 1].farthestNorthE7)
        }
    }

    /// In their order, all rows that hold the position or have it within their radius, and perhaps some that just miss it.
    package func near(_ position: Position) -> [UserPlace] {
        var found: [Int] = []
        forEachRow(near: position) { found.append($0) }
        return found.sorted().map { rows[$0] }
    }

    /// The smallest of the rows with a name that hold the position on that date.
    package func namingRow(at position: Position, on date: CalendarDate) -> UserPlace? {
        near(position).namingRow(at: position, on: date)
    }

    /// The same as `near(position).first(where:)`, but quick enough to ask for each of millions of points.
    @inline(__always) func first(near position: Position, where isWanted: (UserPlace) -> Bool) -> UserPlace? {
        var first = Int.max
        forEachRow(near: position) { if $0 < first, isWanted(rows[$0]) { first = $0 } }
        return first == .max ? nil : rows[first]
    }

    @inline(__always) private func forEachRow(near position: Position, _ body: (Int) -> Void) {
        var index = bounds.partitionPoint { $0.box.southE7 > position.latitudeE7 } - 1
        while index >= 0, bounds[index].farthestNorthE7 >= position.latitudeE7 {
            if bounds[index].box.contains(position) { body(bounds[index].row) }
            index -= 1
        }
    }
}

extension UserPlace {
    /// Degrees by which a box exceeds its circle. A metre covers all rounding, and a grid block needs two cells.
    private var margin: Double { isGridBlock ? 0.011 : 0.00001 }

    fileprivate var box: Box {
        func units(_ degrees: Double) -> Int32 { Int32((degrees * 1e7).rounded()) }
        func wrapped(_ longitude: Double) -> Double { longitude.remainder(dividingBy: 360) }
        let height = max(0, radius) / Position.metresPerDegree + margin
        var box = Box.world
        box.southE7 = units(max(-90, position.latitude - height))
        box.northE7 = units(min(90, position.latitude + height))
        // A circle around a pole has every longitude.
        guard position.latitude.magnitude + height < 90 else { return box }
        let radians = Double.pi / 180
        let width = asin(min(1, sin(height * radians) / cos(position.latitude * radians))) / radians + margin
        box.westE7 = units(wrapped(position.longitude - width))
        box.eastE7 = units(wrapped(position.longitude + width))
        return box
    }
}
