import WendModel

/// Finds positions near another one, by keeping them in the order of their latitudes.
package struct PositionIndex {
    private let sorted: [(offset: Int, element: Position)]

    package init(_ positions: [Position]) {
        sorted = positions.enumerated().sorted { $0.element.latitudeE7 < $1.element.latitudeE7 }
    }

    /// The indices of those within the radius, the nearest first.
    package func all(within metres: Double, of position: Position) -> [(index: Int, metres: Double)] {
        let degrees = metres / Position.metresPerDegree
        return sorted[sorted.partitionPoint { $0.element.latitude >= position.latitude - degrees }...]
            .prefix { $0.element.latitude <= position.latitude + degrees }
            .filter { $0.element.isWithin(metres, of: position) }
            .map { (index: $0.offset, metres: $0.element.distance(to: position)) }
            .sorted { $0.metres < $1.metres }
    }
}
