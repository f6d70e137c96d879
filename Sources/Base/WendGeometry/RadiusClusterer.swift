import WendModel

/// Sorts positions into circles of one size, each around the first position that fell into no other.
package struct RadiusClusterer: Sendable {
    private struct Cell: Hashable {
        let corner: SIMD3<Int32>
        let kind: Int

        /// One number hashes in a third of the time of four.
        func hash(into hasher: inout Hasher) {
            hasher.combine(((Int(corner.x) &* 1_000_003 &+ Int(corner.y)) &* 1_000_003 &+ Int(corner.z)) &* 31 &+ kind)
        }
    }

    private let radius: Double
    /// In three dimensions, so that the poles and the antimeridian are no special case.
    private var centres: [SIMD3<Double>] = []
    /// The latest circle in each cell, and for each circle the one before it there.
    private var latest: [Cell: Int] = [:]
    private var earlier: [Int?] = []

    package init(radius: Double) { self.radius = radius }

    package var count: Int { centres.count }

    /// The number of the circle that holds the position, which is `count` for a new one. Kinds never share a circle.
    package mutating func place(_ position: Position, kind: Int = 0) -> Int {
        if let known = nearest(to: position, kind: kind) { return known }
        add(position, kind: kind)
        return count - 1
    }

    package func nearest(to position: Position, kind: Int = 0, within metres: Double = .infinity) -> Int? {
        let spot = Self.spot(of: position)
        let low = corner(of: spot - radius)
        var best: (number: Int?, squared: Double) = (nil, min(radius, metres) * min(radius, metres))
        // Cells are as wide as a circle, so one touches eight at most.
        for step in Int32(0)..<8 {
            var next = latest[Cell(corner: low &+ SIMD3(step & 1, step >> 1 & 1, step >> 2), kind: kind)]
            while let number = next {
                let apart = centres[number] - spot
                if (apart * apart).sum() <= best.squared { best = (number, (apart * apart).sum()) }
                next = earlier[number]
            }
        }
        return best.number
    }

    /// Adds a circle, even if it overlaps others.
    package mutating func add(_ position: Position, kind: Int) {
        let spot = Self.spot(of: position)
        earlier.append(latest.updateValue(count, forKey: Cell(corner: corner(of: spot), kind: kind)))
        centres.append(spot)
    }

    private func corner(of spot: SIMD3<Double>) -> SIMD3<Int32> { SIMD3(spot / (2 * radius), rounding: .down) }

    private static func spot(of position: Position) -> SIMD3<Double> { position.unitVector * Position.earthRadius }
}
