import WendAtlas
import WendGeometry
import WendIO
import WendModel
import WendSyntax

/// A Web Mercator tile of the atlas: the base map that needs no network.
package struct AtlasTile: JSONConvertible {
    /// The atlas has no more detail beyond these.
    private static let zoomLevels = 0...12
    private static let widthInPixels = 512.0
    /// A tile is 2 to the power of this many steps of its grid wide. The page enlarges the last level.
    private static let gridBits = 12
    /// In tiles. The page cuts it off, so that tiles meet without a seam.
    private static let margin = 1.0 / 16
    private static let mostTowns = 40

    private let zoom: Int
    private let outlines: Outlines
    private let towns: [Town]

    package init(zoom: Int, x: Int, y: Int, atlas: Atlas = .builtIn) throws {
        try Self.requireTile(zoom: zoom, x: x, y: y)
        let count = Double(1 << zoom)
        func box(margin: Double) -> Box {
            func longitudeE7(_ column: Double) -> Int32 {
                Int32(Mercator.longitude(atX: min(max(column / count, 0), 1)) * 1e7)
            }
            func latitudeE7(_ row: Double) -> Int32 { Int32(Mercator.latitude(atY: row / count) * 1e7) }
            return Box(
                westE7: longitudeE7(Double(x) - margin), southE7: latitudeE7(Double(y + 1) + margin),
                eastE7: longitudeE7(Double(x + 1) + margin), northE7: latitudeE7(Double(y) - margin))
        }
        self.zoom = zoom
        outlines = atlas.outlines(in: box(margin: Self.margin), tolerance: 360 / count / Self.widthInPixels)
        towns = atlas.largestTowns(in: box(margin: 0), limit: Self.mostTowns)
    }

    static func requireTile(zoom: Int, x: Int, y: Int) throws {
        guard zoomLevels.contains(zoom), [x, y].allSatisfy((0..<1 << zoom).contains) else {
            throw Diagnostic.usage(
                "there is no such tile", remedy: "z is 0 to \(zoomLevels.upperBound), and x and y are below 2^z")
        }
    }

    package var json: JSONValue {
        JSONValue([
            "outlines": stream { $0.append(outlines) },
            "region_borders": stream { $0.append(lines: outlines.regionBorders) },
            "towns": towns.map {
                JSONValue([
                    "name": $0.name, "lat": $0.position.latitude, "lon": $0.position.longitude, "radius": $0.radius,
                ])
            },
        ])
    }

    private func stream(_ write: (inout NumberStream) -> Void) -> String {
        let buffer = ByteBuffer()
        var numbers = NumberStream(into: buffer, bits: zoom + Self.gridBits)
        write(&numbers)
        return buffer.view.string
    }
}
