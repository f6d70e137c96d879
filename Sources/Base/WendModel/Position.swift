import WendPlatform

/// A place on Earth in WGS 84, to seven decimals of a degree (about a centimetre).
public struct Position: Hashable, Sendable, BitwiseCopyable {
    /// Degrees north, times ten million.
    public let latitudeE7: Int32
    /// Degrees east, times ten million.
    public let longitudeE7: Int32

    /// Nil outside ±90 and ±180 degrees.
    @inlinable public init?(latitudeE7: Int64, longitudeE7: Int64) {
        guard latitudeE7.magnitude <= 900_000_000, longitudeE7.magnitude <= 1_800_000_000 else { return nil }
        self.latitudeE7 = Int32(truncatingIfNeeded: latitudeE7)
        self.longitudeE7 = Int32(truncatingIfNeeded: longitudeE7)
    }

    /// Rounds to seven decimals. Nil outside ±90 and ±180 degrees.
    @inlinable @inline(__always) public init?(latitude: Double, longitude: Double) {
        guard latitude.magnitude < 91, longitude.magnitude < 181 else { return nil }
        self.init(latitudeE7: (latitude * 1e7).nearestInteger, longitudeE7: (longitude * 1e7).nearestInteger)
    }

    /// Degrees north.
    @inlinable public var latitude: Double { Double(latitudeE7) / 1e7 }
    /// Degrees east.
    @inlinable public var longitude: Double { Double(longitudeE7) / 1e7 }
}

extension Position {
    @inlinable init() {
        latitudeE7 = 0
        longitudeE7 = 0
    }

    /// Stands in until the real position has been read.
    @inlinable package static var placeholder: Position { Position() }
    /// Whether it is exactly 0,0, which programs write when they have no position.
    @inlinable package var isZero: Bool { latitudeE7 | longitudeE7 == 0 }
    @inlinable package static var earthRadius: Double { 6_371_008.8 }
    @inlinable package static var metresPerDegree: Double { earthRadius * .pi / 180 }

    /// Metres along the great circle.
    @usableFromInline package func distance(to other: Position) -> Double {
        if self == other { return 0 }
        let radians = Double.pi / 180
        let half = SIMD2(other.latitude - latitude, other.longitude - longitude) * (radians / 2)
        // Most steps are short. There, two terms of each series are as exact as `sin` and `asin`, and far quicker.
        let isShort = abs(half.x) + abs(half.y) < 0.0005
        let sines = isShort ? half - half * half * half / 6 : SIMD2(sin(half.x), sin(half.y))
        let (north, east) = (sines.x * sines.x, sines.y * sines.y)
        // The product of both latitudes' cosines follows from the cosine of their middle.
        let middle = cos((latitude + other.latitude) * (radians / 2))
        let sine = min(1, (north + max(0, middle * middle - north) * east).squareRoot())
        return 2 * Self.earthRadius * (isShort ? sine + sine * sine * sine / 6 : asin(sine))
    }

    /// The same as `distance(to:) <= metres`, but most far and most near positions cost no trigonometry.
    @inlinable package func isWithin(_ metres: Double, of other: Position) -> Bool {
        let north = Double(abs(Int64(latitudeE7) - Int64(other.latitudeE7))) * (Self.metresPerDegree / 1e7)
        return north <= metres + 0.001
            && (distanceBound(to: other) < metres - 0.001 || distance(to: other) <= metres)
    }

    /// Never less than the true distance, and free of trigonometry.
    @inlinable package func distanceBound(to other: Position) -> Double {
        let steps =
            abs(Int64(latitudeE7) - Int64(other.latitudeE7)) + abs(Int64(longitudeE7) - Int64(other.longitudeE7))
        return Double(steps) * (Self.metresPerDegree / 1e7)
    }
}

/// A range of latitudes and longitudes, limits included. With `west` above `east` it spans the antimeridian.
@usableFromInline package struct Box: Hashable, Sendable {
    @usableFromInline package var westE7: Int32
    @usableFromInline package var southE7: Int32
    @usableFromInline package var eastE7: Int32
    @usableFromInline package var northE7: Int32

    package init(westE7: Int32, southE7: Int32, eastE7: Int32, northE7: Int32) {
        self.westE7 = westE7
        self.southE7 = southE7
        self.eastE7 = eastE7
        self.northE7 = northE7
    }

    package init(southWest: Position, northEast: Position) {
        self.init(
            westE7: southWest.longitudeE7, southE7: southWest.latitudeE7,
            eastE7: northEast.longitudeE7, northE7: northEast.latitudeE7)
    }

    package static let world = Box(
        westE7: -1_800_000_000, southE7: -900_000_000, eastE7: 1_800_000_000, northE7: 900_000_000)
    package static let nowhere = Box(westE7: 0, southE7: 1, eastE7: 0, northE7: 0)

    @inlinable package func contains(_ position: Position) -> Bool {
        guard position.latitudeE7 >= southE7, position.latitudeE7 <= northE7 else { return false }
        let longitude = position.longitudeE7
        return westE7 <= eastE7
            ? longitude >= westE7 && longitude <= eastE7 : longitude >= westE7 || longitude <= eastE7
    }
}

extension Double {
    /// Rounds half away from zero without a library call. The value must fit.
    @inlinable package var nearestInteger: Int64 { Int64(self + (self < 0 ? -0.5 : 0.5)) }
}
