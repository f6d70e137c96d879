/// A point of a face's plane, as a complex number.
typealias PlanePoint = SIMD2<Double>

extension PlanePoint {
    func times(_ other: PlanePoint) -> PlanePoint { PlanePoint(x * other.x - y * other.y, x * other.y + y * other.x) }

    func divided(by other: PlanePoint) -> PlanePoint { times(PlanePoint(other.x, -other.y)) / other.squaredLength }

    func dot(_ other: PlanePoint) -> Double { x * other.x + y * other.y }
}

/// The centre of a hexagon, as the complex number i + jω, where ω is a third of a turn.
struct HexCoordinates: Equatable {
    private static let halfRootOfThree = 0.866_025_403_784_438_6

    var i: Int
    var j: Int

    /// The six neighbours of the origin, anticlockwise.
    static let directions = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)].map { HexCoordinates(i: $0, j: $1) }

    /// What turns a cell's coordinates into those of its central child at `resolution`. Each finer grid is √7 times
    /// as dense, and turned by 19° one way or the other.
    static func refinement(to resolution: Int) -> HexCoordinates {
        resolution & 1 == 1 ? HexCoordinates(i: 2, j: -1) : HexCoordinates(i: 3, j: 1)
    }

    var point: PlanePoint { PlanePoint(Double(i) - Double(j) / 2, Double(j) * Self.halfRootOfThree) }

    /// The index in `directions` of a neighbour of the origin; nil for the origin.
    var direction: Int? {
        switch (i, j) {
        case (0, 0): nil
        case (1, _): j
        case (-1, _): 3 - j
        default: j == 1 ? 2 : 5
        }
    }

    func parent(from resolution: Int) -> HexCoordinates {
        // The two refinements multiply to 7. What is left over is at most 3, so rounding finds the parent.
        let sevenfold = self * Self.refinement(to: resolution + 1)
        func seventh(_ value: Int) -> Int { (value &+ (value < 0 ? -3 : 3)) / 7 }
        return HexCoordinates(i: seventh(sevenfold.i), j: seventh(sevenfold.j))
    }

    static func + (a: Self, b: Self) -> Self { Self(i: a.i &+ b.i, j: a.j &+ b.j) }
    static func - (a: Self, b: Self) -> Self { Self(i: a.i &- b.i, j: a.j &- b.j) }
    static func * (a: Self, b: Self) -> Self {
        Self(i: a.i &* b.i &- a.j &* b.j, j: a.i &* b.j &+ a.j &* b.i &- a.j &* b.j)
    }
}

extension HexCoordinates {
    /// The hexagon that holds a point: one of the four corners of the rhombus around it.
    init(nearest point: PlanePoint) {
        let j = point.y / Self.halfRootOfThree
        let i = point.x + j / 2
        let corner = HexCoordinates(i: Int(i.rounded(.down)), j: Int(j.rounded(.down)))
        let east = i - Double(corner.i)
        let north = j - Double(corner.j)
        let long = max(east, north)
        let short = min(east, north)
        if 2 * long - short < 1, east + north < 1 {
            self = corner
        } else if 2 * short - long > 0, east + north >= 1 {
            self = corner + HexCoordinates(i: 1, j: 1)
        } else {
            self = corner + (east > north ? HexCoordinates(i: 1, j: 0) : HexCoordinates(i: 0, j: 1))
        }
    }
}
