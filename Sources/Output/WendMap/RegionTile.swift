import WendAtlas
import WendGeometry
import WendModel
import WendSyntax

/// Which region lies under each pixel of a Web Mercator tile, for colouring regions in. The atlas has no region's
/// outline in one piece, but can tell the region of any position.
package struct RegionTile: JSONConvertible {
    private static let widthInPixels = 256

    private var regions: [JSONValue] = []
    /// Pairs of a region's place in `regions`, counted from 1 with 0 for none, and a number of pixels. Row follows row.
    private var runs: [Int] = []

    package init(zoom: Int, x: Int, y: Int, atlas: Atlas = .builtIn) throws {
        try AtlasTile.requireTile(zoom: zoom, x: x, y: y)
        let width = Self.widthInPixels
        func middle(of pixel: Int, in tile: Int) -> Double {
            (Double(tile * width + pixel) + 0.5) / Double(width << zoom)
        }
        let longitudesE7 = (0..<width).map { Int64(Mercator.longitude(atX: middle(of: $0, in: x)) * 1e7) }
        var listed: [Int?: Int] = [nil: 0]
        for row in 0..<width {
            let latitudeE7 = Int64(Mercator.latitude(atY: middle(of: row, in: y)) * 1e7)
            var column = 0
            while column < width {
                let hit = Position(latitudeE7: latitudeE7, longitudeE7: longitudesE7[column]).map(atlas.regionNumber)
                let start = column
                let eastE7 = Int64(hit?.validIn.eastE7 ?? .min)
                repeat { column += 1 } while column < width && longitudesE7[column] <= eastE7
                let number = hit?.number
                let index = listed[number] ?? list(number.flatMap(atlas.region))
                listed[number] = index
                if runs.element(runs.count - 2) != index { runs += [index, 0] }
                runs[runs.count - 1] += column - start
            }
        }
    }

    private mutating func list(_ region: (country: Country, name: String?)?) -> Int {
        guard let region else { return 0 }
        regions.append(JSONValue(["country": region.country.code, "name": region.name]))
        return regions.count
    }

    package var json: JSONValue { JSONValue(["regions": regions, "runs": runs]) }
}
