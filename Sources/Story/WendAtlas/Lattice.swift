import WendModel
import WendPlatform

/// A point on the grid of 0.0001° (11 m) that all geometry is stored on. The world's south-west corner is (1, 1).
struct LatticePoint: Equatable {
    static let stepE7 = 1000
    static let worldWidth = 3_600_000
    static let worldHeight = 1_800_000
    static let metresPerStep = Position.metresPerDegree / 10_000

    var x: Int
    var y: Int

    var longitudeE7: Int { (x - 1) * Self.stepE7 - 1_800_000_000 }
    var latitudeE7: Int { (y - 1) * Self.stepE7 - 900_000_000 }

    var position: Position? { Position(latitudeE7: Int64(latitudeE7), longitudeE7: Int64(longitudeE7)) }
}

extension LatticePoint {
    /// The nearest point, short of the world's east and north edges, where every area ends.
    init(_ position: Position) {
        x = min(Self.worldWidth, (Int(position.longitudeE7) + 1_800_000_000 + Self.stepE7 / 2) / Self.stepE7 + 1)
        y = min(Self.worldHeight, (Int(position.latitudeE7) + 900_000_000 + Self.stepE7 / 2) / Self.stepE7 + 1)
    }
}

/// The lattice points from one corner to another, both included.
struct LatticeBox {
    var low: LatticePoint
    var high: LatticePoint

    /// The boxes must have a point in common.
    func overlap(with other: LatticeBox) -> LatticeBox {
        LatticeBox(
            low: LatticePoint(x: max(low.x, other.low.x), y: max(low.y, other.low.y)),
            high: LatticePoint(x: min(high.x, other.high.x), y: min(high.y, other.high.y)))
    }

    /// The positions that round to these points.
    var positions: Box {
        let half = LatticePoint.stepE7 / 2
        return Box(
            westE7: Int32(max(-1_800_000_000, low.longitudeE7 - half)),
            southE7: Int32(max(-900_000_000, low.latitudeE7 - half)),
            eastE7: high.x >= LatticePoint.worldWidth ? 1_800_000_000 : Int32(high.longitudeE7 + half - 1),
            northE7: high.y >= LatticePoint.worldHeight ? 900_000_000 : Int32(high.latitudeE7 + half - 1))
    }
}

/// Distances around one position, on a map that is flat: true enough within some tens of kilometres.
struct Vicinity {
    let centre: LatticePoint
    private let metresPerStepEast: Double

    init(_ position: Position) {
        centre = LatticePoint(position)
        metresPerStepEast = LatticePoint.metresPerStep * max(0.01, cos(position.latitude * .pi / 180))
    }

    private init(centre: LatticePoint, metresPerStepEast: Double) {
        self.centre = centre
        self.metresPerStepEast = metresPerStepEast
    }

    /// Metres east and north of the centre.
    func offset(of point: LatticePoint) -> SIMD2<Double> {
        SIMD2(Double(point.x &- centre.x) * metresPerStepEast, Double(point.y &- centre.y) * LatticePoint.metresPerStep)
    }

    func box(within metres: Double) -> LatticeBox {
        let east = Int(metres / metresPerStepEast) + 1
        let north = Int(metres / LatticePoint.metresPerStep) + 1
        return LatticeBox(
            low: LatticePoint(x: centre.x - east, y: centre.y - north),
            high: LatticePoint(x: centre.x + east, y: centre.y + north))
    }

    /// The same place as seen from beyond the antimeridian, if that is within reach.
    func wrapped(within metres: Double) -> Vicinity? {
        let box = box(within: metres)
        let width = LatticePoint.worldWidth
        guard box.low.x < 1 || box.high.x > width else { return nil }
        let twin = LatticePoint(x: centre.x + (box.low.x < 1 ? width : -width), y: centre.y)
        return Vicinity(centre: twin, metresPerStepEast: metresPerStepEast)
    }
}

extension SIMD2<Double> {
    var squaredLength: Double { x * x + y * y }
}
