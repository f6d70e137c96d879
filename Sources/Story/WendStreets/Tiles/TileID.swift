import WendGeometry
import WendModel

/// A square of the Web Mercator map. A zoom has 2^zoom columns from the west, and as many rows from the north.
package struct TileID: Hashable, Sendable {
    /// Protomaps has no closer tiles, and only these hold every building and point of interest.
    package static let deepestZoom = 15

    package let zoom: Int
    package let x: Int
    package let y: Int

    /// Nil beyond the map or its zooms.
    package init?(zoom: Int, x: Int, y: Int) {
        guard (0...Self.deepestZoom).contains(zoom), (0..<1 << zoom).contains(x), (0..<1 << zoom).contains(y) else {
            return nil
        }
        self.init(uncheckedZoom: zoom, x: x, y: y)
    }

    package init(containing position: Position, zoom: Int) {
        let spot = SIMD2<Int>(position.onMap * Double(1 << zoom), rounding: .down)
        self.init(uncheckedZoom: zoom, x: spot.x % (1 << zoom), y: min(max(spot.y, 0), 1 << zoom - 1))
    }

    private init(uncheckedZoom zoom: Int, x: Int, y: Int) {
        self.zoom = zoom
        self.x = x
        self.y = y
    }

    /// Its id in a PMTiles file: the tiles of all lower zooms come first, and then those before it on a Hilbert curve.
    package var number: Int {
        var (x, y, number) = (x, y, Self.firstNumber(atZoom: zoom))
        for bit in (0..<zoom).reversed() {
            let (east, south) = (x >> bit & 1, y >> bit & 1)
            number += ((3 * east) ^ south) << (2 * bit)
            guard south == 0 else { continue }
            (x, y) = east == 1 ? (1 << zoom - 1 - y, 1 << zoom - 1 - x) : (y, x)
        }
        return number
    }

    /// The numbers of the tiles that it is cut into at its own zoom or a closer one. The curve keeps them together.
    package func numbers(atZoom closer: Int) -> Range<Int> {
        let count = 1 << (2 * (closer - zoom))
        let first = Self.firstNumber(atZoom: closer) + (number - Self.firstNumber(atZoom: zoom)) * count
        return first..<first + count
    }

    /// The tile that holds it at its own zoom or a lower one.
    package func ancestor(atZoom lower: Int) -> TileID {
        TileID(uncheckedZoom: lower, x: x >> (zoom - lower), y: y >> (zoom - lower))
    }

    /// Its side, on a map that is 1 wide.
    package var side: Double { 1 / Double(1 << zoom) }
    /// Its north-western corner on that map.
    package var corner: SIMD2<Double> { SIMD2(Double(x), Double(y)) * side }

    /// The position of a spot in it, where its south-eastern corner is 1,1.
    package func position(at spot: SIMD2<Double>) -> Position? {
        let onMap = corner + spot * side
        let longitude = Mercator.longitude(atX: onMap.x)
        return Position(
            latitude: Mercator.latitude(atY: onMap.y),
            longitude: abs(longitude) > 180 ? longitude.remainder(dividingBy: 360) : longitude)
    }

    /// The other way round. For a position nearby it is true also across the antimeridian.
    func spot(of position: Position) -> SIMD2<Double> { Self.wrapped(position.onMap - corner) / side }

    /// Where its corner is in the units of a tile nearby, of the same zoom.
    func offset(from other: TileID) -> SIMD2<Double> { Self.wrapped(corner - other.corner) / side }

    /// Those among itself and its eight neighbours that a box in its units touches.
    func tiles(from low: SIMD2<Double>, to high: SIMD2<Double>) -> [TileID] {
        let columns = (low.x <= 0 ? -1 : 0)...(high.x >= 1 ? 1 : 0)
        let rows = (low.y <= 0 ? -1 : 0)...(high.y >= 1 ? 1 : 0)
        return columns.flatMap { east in
            rows.compactMap { TileID(zoom: zoom, x: (x + east) & (1 << zoom - 1), y: y + $0) }
        }
    }

    private static func wrapped(_ step: SIMD2<Double>) -> SIMD2<Double> { SIMD2(step.x - step.x.rounded(), step.y) }

    private static func firstNumber(atZoom zoom: Int) -> Int { (1 << (2 * zoom) - 1) / 3 }
}

extension Position {
    /// On a Web Mercator map that is 1 wide and 1 high.
    var onMap: SIMD2<Double> { SIMD2(Mercator.x(ofLongitude: longitude), Mercator.y(ofLatitude: latitude)) }
}
