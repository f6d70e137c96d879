import WendGeometry
import WendIO
import WendMap
import WendModel
import WendStreets
import WendSyntax

/// The tiles that a shared page carries: as many around what it shows as fit into a file that can be mailed. They are
/// chosen by the visible stays and lines alone.
package struct SharedMap: JSONConvertible {
    /// Tiles of one zoom: those within `margin` sides of a tile from the stays, or from the lines too.
    private typealias Layer = (zoom: Int, margin: Double, hasLines: Bool)

    private static let bytes = (atlas: 600_000, streets: 1_500_000)
    /// The most needed come first. The page enlarges a coarser tile where one is missing.
    private static let atlasLayers: [Layer] = [0, 2, 4, 6, 8, 5, 7, 9].map { ($0, 1, true) }
    private static let streetLayers: [Layer] = [
        (8, 0.5, true), (10, 0.5, false), (12, 0.25, false), (10, 0.5, true), (12, 0, true), (14, 0.1, false),
        (12, 1, false), (11, 1, true), (13, 0.5, false), (9, 1, true), (14, 0.5, false), (13, 0.5, true),
    ]

    private var atlas: [String: JSONValue] = [:]
    private var streets: [String: JSONValue] = [:]

    package init(of trip: SharedTrip, streets file: StreetsFile?) throws {
        let stages = zip(trip.entries, trip.lines)
        let stays = stages.filter(\.0.isStay).sorted { $0.0.duration > $1.0.duration }.flatMap(\.1)
        let lines = stages.filter { !$0.0.isStay }.flatMap(\.1)
        func gather(_ layers: [Layer], bytes: Int, read: (TileID) throws -> JSONValue?) throws -> [String: JSONValue] {
            var tiles: [String: JSONValue] = [:]
            var room = bytes
            var seen: Set<TileID> = []
            for layer in layers {
                for tile in Self.tiles(of: layer, around: layer.hasLines ? stays + lines : stays) {
                    guard seen.insert(tile).inserted, let json = try read(tile) else { continue }
                    let text = ByteBuffer()
                    json.write(to: text)
                    room -= text.count
                    guard room >= 0 else { return tiles }
                    tiles["\(tile.zoom)/\(tile.x)/\(tile.y)"] = .literal(text.view.string)
                }
            }
            return tiles
        }
        atlas = try gather(Self.atlasLayers, bytes: Self.bytes.atlas) {
            try AtlasTile(zoom: $0.zoom, x: $0.x, y: $0.y).json
        }
        guard let file else { return }
        streets = try gather(Self.streetLayers, bytes: Self.bytes.streets) { tile in
            try file.read(tile) { try StreetPicture(of: $0, isDetailed: true).lightened.json }
        }
    }

    private static func tiles(of layer: Layer, around positions: [Position]) -> [TileID] {
        let side = Double(1 << layer.zoom)
        let shifts = [0, -layer.margin, layer.margin].distinct
        return positions.flatMap { position in
            let x = Mercator.x(ofLongitude: position.longitude) * side
            let y = Mercator.y(ofLatitude: position.latitude) * side
            return shifts.flatMap { east in
                shifts.compactMap { south in
                    let (column, row) = (Int((x + east).rounded(.down)), Int((y + south).rounded(.down)))
                    return TileID(zoom: layer.zoom, x: column & (1 << layer.zoom - 1), y: row)
                }
            }
        }.distinct
    }

    package var json: JSONValue { JSONValue(["atlas": atlas, "streets": streets]) }
}
