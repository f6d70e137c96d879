import WendModel
import WendPlatform

/// Metres east and north of an origin. It is true nearby, also across the antimeridian, and needs no trigonometry.
package struct Plane {
    package let origin: Position
    private let metresPerDegreeEast: Double

    package init(origin: Position) {
        self.origin = origin
        metresPerDegreeEast = Position.metresPerDegree * max(1e-6, cos(origin.latitude * .pi / 180))
    }

    package func offset(of position: Position) -> SIMD2<Double> {
        SIMD2(
            Self.wrapped(position.longitude - origin.longitude) * metresPerDegreeEast,
            (position.latitude - origin.latitude) * Position.metresPerDegree)
    }

    package func position(at offset: SIMD2<Double>) -> Position {
        Position(
            latitude: origin.latitude + offset.y / Position.metresPerDegree,
            longitude: Self.wrapped(origin.longitude + offset.x / metresPerDegreeEast)) ?? origin
    }

    private static func wrapped(_ degrees: Double) -> Double {
        degrees > 180 ? degrees - 360 : degrees < -180 ? degrees + 360 : degrees
    }
}

extension SIMD2<Double> {
    @inlinable package var length: Double { (x * x + y * y).squareRoot() }

    /// From the nearest point of that segment.
    @inlinable package func distance(toSegmentFrom start: Self, to end: Self) -> Double {
        let (step, offset) = (end - start, self - start)
        let share = (offset.x * step.x + offset.y * step.y) / (step.x * step.x + step.y * step.y)
        return (offset - step * (share > 1 ? 1 : share > 0 ? share : 0)).length
    }
}
