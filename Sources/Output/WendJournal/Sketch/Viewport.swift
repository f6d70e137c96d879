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
    private static let tallestWithStreets = 720.0
    /// Room for labels.
    private static let margin = Pixel(90, 64)
    /// A sketch shows at least this many metres across, however short the route.
    private static let narrowestMetres = 900.0
    /// Metres across from which the atlas's outlines are exact enough to show.
    private static let narrowestMap = 60_000.0

    /// A map of streets comes in this many scales for each doubling, so that days share their simplified tiles.
    private static let scalesPerDoubling = 4.0

    /// The longitude in the middle.
    private let meridian: Double
    private let origin: Pixel
    /// Pixels for each degree of longitude.
    let scale: Double
    let metresPerPixel: Double
    /// Without outlines or streets, it is only as tall as the route needs.
    let size: Pixel
    let hasOutlines: Bool

    /// `positions` must not be empty.
    init(fitting positions: [Position], isForStreets: Bool = false) {
        let (west, width) = Self.narrowestSpan(of: positions)
        let latitudes = positions.lazy.map(\.latitude)
        let top = Self.y(of: latitudes.max() ?? 0)
        let bottom = Self.y(of: latitudes.min() ?? 0)
        let metresPerDegree = Position.metresPerDegree * cos(Self.latitude(at: (top + bottom) / 2) * .pi / 180)
        let tallest = isForStreets ? Self.tallestWithStreets : Self.tallest
        let room = Pixel(Self.width, tallest) - 2 * Self.margin
        let fit = min(room.x / width, room.y / abs(bottom - top), Self.width / Self.narrowestMetres * metresPerDegree)
        meridian = west + width / 2
        scale = isForStreets ? exp2((log2(fit) * Self.scalesPerDoubling).rounded() / Self.scalesPerDoubling) : fit
        metresPerPixel = metresPerDegree / scale
        hasOutlines = metresPerPixel * Self.width >= Self.narrowestMap
        let needed = ((bottom - top) * scale).rounded() + 2 * Self.margin.y
        size = Pixel(Self.width, isForStreets ? max(needed, Self.tallest) : hasOutlines ? Self.tallest : needed)
        let corner = Pixel(meridian, (top + bottom) / 2) - size / 2 / scale
        origin = isForStreets ? ((corner + Pixel(180, 0)) * scale).rounded(.down) / scale - Pixel(180, 0) : corner
    }

    /// Its top left corner, in the pixels of a whole map that starts at the antimeridian. For streets these are whole.
    var cornerOnMap: Pixel { (origin + Pixel(180, 0)) * scale }

    /// In the copy of the world that is nearest.
    func pixel(of position: Position) -> Pixel {
        pixel(of: position, turn: 360 * ((meridian - position.longitude) / 360).rounded())
    }

    func pixel(of position: Position, turn: Double) -> Pixel {
        (Pixel(position.longitude + turn, Self.y(of: position.latitude)) - origin) * scale
    }

    func contains(_ pixel: Pixel) -> Bool { pixel.min() >= 0 && (size - pixel).min() >= 0 }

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
