import WendGeometry
import WendModel
import WendPlatform

/// A place in a sketch, from its top left corner.
typealias Pixel = SIMD2<Double>

/// The part of a Mercator map that a sketch shows. Its longitudes run on past 180 degrees.
struct Viewport {
    /// Twice the width at which it is shown, so that whole numbers are exact enough.
    static let width = 960.0
    private static let tallest = 520.0
    /// Room for labels.
    private static let margin = Pixel(90, 64)
    /// A sketch shows at least this many metres across, however short the route.
    private static let narrowestMetres = 900.0
    /// Metres across from which the atlas's outlines are exact enough to show.
    private static let narrowestMap = 60_000.0

    /// The left edge of what must be shown, in degrees.
    private let west: Double
    private let origin: Pixel
    /// Pixels for each degree of longitude.
    private let scale: Double
    let metresPerPixel: Double
    /// Without outlines, it is only as tall as the route needs.
    let size: Pixel
    let hasOutlines: Bool

    /// `positions` must not be empty.
    init(fitting positions: [Position]) {
        let (west, width) = Self.narrowestSpan(of: positions)
        let latitudes = positions.lazy.map(\.latitude)
        let top = Self.y(of: latitudes.max() ?? 0)
        let bottom = Self.y(of: latitudes.min() ?? 0)
        let metresPerDegree = Position.metresPerDegree * cos(Self.latitude(at: (top + bottom) / 2) * .pi / 180)
        let room = Pixel(Self.width, Self.tallest) - 2 * Self.margin
        self.west = west
        scale = min(room.x / width, room.y / abs(bottom - top), Self.width / Self.narrowestMetres * metresPerDegree)
        metresPerPixel = metresPerDegree / scale
        hasOutlines = metresPerPixel * Self.width >= Self.narrowestMap
        size = Pixel(Self.width, hasOutlines ? Self.tallest : ((bottom - top) * scale).rounded() + 2 * Self.margin.y)
        origin = Pixel(west + width / 2, (top + bottom) / 2) - size / 2 / scale
    }

    /// For one of the positions that it was fitted to.
    func pixel(of position: Position) -> Pixel { pixel(of: position, turn: position.longitude < west ? 360 : 0) }

    func pixel(of position: Position, turn: Double) -> Pixel {
        (Pixel(position.longitude + turn, Self.y(of: position.latitude)) - origin) * scale
    }

    /// Half the way round the Earth.
    var halfTurn: Double { 180 * scale }
    var degreesPerPixel: Double { metresPerPixel / Position.metresPerDegree }

    /// What is visible, in boxes that do not cross the antimeridian, each with what to add to its longitudes.
    var boxes: [(box: Box, turn: Double)] {
        let corner = origin + size / scale
        return [-360.0, 0, 360, 720].compactMap { turn in
            let left = max(origin.x - turn, -180)
            let right = min(corner.x - turn, 180)
            guard left < right, let low = Position(latitude: Self.latitude(at: corner.y), longitude: left),
                let high = Position(latitude: Self.latitude(at: origin.y), longitude: right)
            else { return nil }
            return (Box(southWest: low, northEast: high), turn)
        }
    }

    /// It starts after the widest gap between the longitudes, wherever that lies.
    private static func narrowestSpan(of positions: [Position]) -> (west: Double, width: Double) {
        let all = positions.lazy.map(\.longitude)
        var best = (west: all.min() ?? 0, width: (all.max() ?? 0) - (all.min() ?? 0))
        guard best.width > 180 else { return best }
        let sorted = all.sorted()
        for (left, right) in zip(sorted, sorted.dropFirst()) where 360 - (right - left) < best.width {
            best = (right, 360 - (right - left))
        }
        return best
    }

    /// In degrees of longitude, as the other axis is.
    private static func y(of latitude: Double) -> Double { Mercator.y(ofLatitude: latitude) * 360 }

    private static func latitude(at y: Double) -> Double { Mercator.latitude(atY: y / 360) }
}
