import WendModel
import WendPlatform

// Positions on the globe and on flat maps. `Sphere` has distances and arcs, `Plane` metres near one origin, `Mercator`
// the projection of web maps, and `FlatLines` cuts and simplifies lines on them. `RadiusClusterer` and `PositionIndex`
// find positions that lie near each other.

extension Position {
    /// Its direction from the Earth's centre, in which the poles and the antimeridian are no special case.
    package var unitVector: SIMD3<Double> { SIMD3(latitude: latitude, longitude: longitude) }

    /// The position in that direction from the Earth's centre. The vector may have any length.
    package init?(direction: SIMD3<Double>) {
        let north = atan2(direction.z, hypot(direction.x, direction.y))
        self.init(latitude: north * 180 / .pi, longitude: atan2(direction.y, direction.x) * 180 / .pi)
    }
}

extension SIMD3<Double> {
    package init(latitude: Double, longitude: Double) {
        let (north, east) = (latitude * .pi / 180, longitude * .pi / 180)
        self.init(cos(north) * cos(east), cos(north) * sin(east), sin(north))
    }
}

extension [Position] {
    /// A line with this many positions is dense enough as it is.
    private static let denseCount = 10_000
    /// Degrees of latitude and longitude together from which a hop is visibly curved.
    private static let shortestCurvedHop = 2.0

    /// With more positions on each long hop, so that a flight curves as it does on the globe.
    package var alongGreatCircles: [Position] {
        guard count < Self.denseCount else { return self }
        var line = Array(prefix(1))
        for (from, to) in zip(self, dropFirst()) {
            if abs(from.latitude - to.latitude) + abs(from.longitude - to.longitude) > Self.shortestCurvedHop {
                line += from.arc(to: to)
            }
            line.append(to)
        }
        return line
    }
}

extension Position {

    /// The positions in between, about one for each degree.
    fileprivate func arc(to other: Position) -> [Position] {
        let angle = distance(to: other) / Self.earthRadius
        let count = Int(angle * 180 / .pi) + 1
        return (1..<count).compactMap { step in
            let part = angle * Double(step) / Double(count)
            return Position(direction: unitVector * sin(angle - part) + other.unitVector * sin(part))
        }
    }

    /// Metres. Nil unless both are known.
    package static func distance(_ a: Position?, _ b: Position?) -> Double? {
        guard let a, let b else { return nil }
        return a.distance(to: b)
    }

    /// False when the other is unknown.
    package func isNear(_ other: Position?, within metres: Double = StayLimits.reach) -> Bool {
        other?.isWithin(metres, of: self) ?? false
    }
}

extension [Position] {
    /// Metres along the line.
    package var length: Double { zip(self, dropFirst()).reduce(0) { $0 + $1.0.distance(to: $1.1) } }
}
