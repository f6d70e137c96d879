import WendGeometry
import WendModel
import WendStreets

/// A map in Protomaps' schema, drawn in metres east and north of the shop of `EditedArchive`. That lies 150 m west
/// of the edge of its block, and 20 m south of the edge of its tile.

package struct InventedTown {
    package typealias Spot = (east: Double, north: Double)

    private struct Thing {
        let layer: String
        let form: Int
        let id: Int
        let attributes: [String: String]
        let positions: [Position]
    }

    /// Tiles of these zooms hold what is drawn.
    private static let zooms = 11...15

    private var things: [Thing] = []
    /// Further tiles by their numbers, as they are in the file.
    package var otherTiles: [Int: [UInt8]] = [:]
    package var metadata = #"{"name":"Protomaps Basemap","version":"4.15.0","vector_layers":[{"id":"roads"}]}"#

    package init() {}

    /// The shop is the café Mocha in High Street, with a pond and a park nearby.
    package static var usual: InventedTown {
        var town = InventedTown()
        town.point((4, 0), "cafe", "Mocha")
        town.street(north: 15, "High Street")
        town.area(in: "water", around: (-200, 200), side: 150, "water")
        town.area(in: "landuse", around: (-300, -100), side: 200, "park", "The Green")
        return town
    }

    package static func position(_ spot: Spot) -> Position {
        WendTestSupport.position(EditedArchive.shop.lat, EditedArchive.shop.lon).moved(
            north: spot.north, east: spot.east)
    }

    package mutating func point(_ spot: Spot, _ kind: String, _ name: String) {
        add("pois", form: 1, id: things.count + 1, ["kind": kind, "name": name], [spot])
    }

    package mutating func street(north: Double, _ name: String) { road([(-400, north), (400, north)], name) }

    package mutating func road(_ line: [Spot], _ name: String, _ more: [String: String] = [:]) {
        let attributes = ["kind": "minor_road", "kind_detail": "residential", "name": name].merging(more) { $1 }
        add("roads", form: 2, id: things.count + 1, attributes, line)
    }

    /// Its name is that of a point in its middle.
    package mutating func area(
        in layer: String, around centre: Spot, side: Double, _ kind: String, _ name: String? = nil
    ) {
        let id = things.count + 1
        let corners = [(-1.0, 1.0), (1, 1), (1, -1), (-1, -1)].map {
            (centre.east + $0 * side / 2, centre.north + $1 * side / 2)
        }
        if let name { point(centre, kind, name) }
        add(layer, form: 3, id: id, ["kind": layer == "buildings" ? "building" : kind], corners)
    }

    private mutating func add(_ layer: String, form: Int, id: Int, _ attributes: [String: String], _ spots: [Spot]) {
        things.append(
            Thing(layer: layer, form: form, id: id, attributes: attributes, positions: spots.map(Self.position)))
    }

    /// By their numbers, and not packed. A thing lies whole in each tile that its box touches.
    package var tiles: [Int: [UInt8]] {
        var contents: [TileID: [Thing]] = [:]
        for zoom in Self.zooms {
            for thing in things {
                let touched = thing.positions.map { TileID(containing: $0, zoom: zoom) }
                let (columns, rows) = (touched.map(\.x).sorted(), touched.map(\.y).sorted())
                for x in columns[0]...columns[columns.count - 1] {
                    for y in rows[0]...rows[rows.count - 1] {
                        if let tile = TileID(zoom: zoom, x: x, y: y) { contents[tile, default: []].append(thing) }
                    }
                }
            }
        }
        return Dictionary(
            uniqueKeysWithValues: contents.map { tile, things in
                let layers = things.map(\.layer).distinct.map { name in
                    Self.layer(things.filter { $0.layer == name }, in: tile)
                }
                return (tile.number, layers.flatMap { Self.field(3, $0) })
            })
    }

    /// A PMTiles file whose root leads to its tiles through that many levels of leaves.
    package func file(leafLevels: Int = 1, isPacked: Bool = true) -> [UInt8] {
        func pack(_ bytes: [UInt8]) -> [UInt8] { isPacked ? Self.gzip(bytes) : bytes }
        var (data, leaves) = ([UInt8](), [UInt8]())
        var entries: [(number: Int, run: Int, bytes: Range<Int>)] = []
        var known: [[UInt8]: Range<Int>] = [:]
        for (number, tile) in tiles.mapValues(pack).merging(otherTiles, uniquingKeysWith: { $1 }).sorted(by: {
            $0.key < $1.key
        }) {
            if known[tile] == nil {
                known[tile] = data.count..<data.count + tile.count
                data += tile
            }
            if let last = entries.last, last.bytes == known[tile], last.number + last.run == number {
                entries[entries.count - 1].run += 1
            } else {
                entries.append((number, 1, known[tile] ?? 0..<0))
            }
        }
        func directory(_ entries: [(number: Int, run: Int, bytes: Range<Int>)]) -> [UInt8] {
            let steps = zip([0] + entries.map(\.number), entries).map { $1.number - $0 }
            let offsets = zip([-1] + entries.map(\.bytes.upperBound), entries).map {
                $0 == $1.bytes.lowerBound ? 0 : $1.bytes.lowerBound + 1
            }
            let columns: [[Int]] = [[entries.count], steps, entries.map(\.run), entries.map(\.bytes.count), offsets]
            return pack(columns.joined().flatMap(Self.varint))
        }
        for _ in 0..<leafLevels {
            entries = stride(from: 0, to: entries.count, by: 4).map { first in
                let start = leaves.count
                leaves += directory(Array(entries[first...].prefix(4)))
                return (entries[first].number, 0, start..<leaves.count)
            }
        }
        let sections = [directory(entries), pack(Array(metadata.utf8)), leaves, data]
        var header = Array("PMTiles\u{3}".utf8)
        var start = 127
        for section in sections {
            header += Self.fixed(start, size: 8) + Self.fixed(section.count, size: 8)
            start += section.count
        }
        let compression: UInt8 = isPacked ? 2 : 1
        header += [UInt8](repeating: 0, count: 24) + [1, compression, compression, 1, 0, 15]
        header += [-1_800_000_000, -850_511_287, 1_800_000_000, 850_511_287].flatMap { Self.fixed($0, size: 4) }
        return header + [UInt8](repeating: 0, count: 9) + sections.joined()
    }

    /// In stored blocks, which need no compressor.
    package static func gzip(_ bytes: [UInt8]) -> [UInt8] {
        var packed: [UInt8] = [0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 3]
        for start in stride(from: 0, through: bytes.count, by: 0xFFFF) {
            let block = bytes[start...].prefix(0xFFFF)
            packed.append(block.count < 0xFFFF ? 1 : 0)
            packed += fixed(block.count, size: 2) + fixed(~block.count, size: 2) + block
        }
        var sum: UInt32 = 0xFFFF_FFFF
        for byte in bytes { sum = checksumTable[Int((sum ^ UInt32(byte)) & 0xFF)] ^ sum >> 8 }
        return packed + fixed(Int(~sum), size: 4) + fixed(bytes.count, size: 4)
    }

    private static let checksumTable = (0..<UInt32(256)).map { byte in
        (0..<8).reduce(byte) { sum, _ in sum & 1 == 1 ? 0xEDB8_8320 ^ sum >> 1 : sum >> 1 }
    }

    private static func layer(_ things: [Thing], in tile: TileID) -> [UInt8] {
        let keys = things.flatMap(\.attributes.keys).distinct.sorted()
        let values = things.flatMap(\.attributes.values).distinct.sorted()
        let valueIndices = Dictionary(uniqueKeysWithValues: zip(values, 0...))
        var bytes: [UInt8] = []
        for thing in things {
            let spots = thing.positions.map { position in
                let onMap = SIMD2(
                    Mercator.x(ofLongitude: position.longitude), Mercator.y(ofLatitude: position.latitude))
                return SIMD2<Int>((onMap - tile.corner) / tile.side * 4096)
            }
            let steps = zip([.zero] + spots, spots).map { $1 &- $0 }.map { [$0.x, $0.y].map { $0 << 1 ^ $0 >> 63 } }
            var shape = [9] + steps[0]
            if steps.count > 1 { shape += [(steps.count - 1) << 3 | 2] + steps.dropFirst().joined() }
            if thing.form == 3 { shape.append(15) }
            let pairs = keys.indices.flatMap { key in
                thing.attributes[keys[key]].map { [key, valueIndices[$0] ?? 0] } ?? []
            }
            let parts = [
                [8], varint(thing.id), field(2, pairs.flatMap(varint)), [0x18, UInt8(thing.form)],
                field(4, shape.flatMap(varint)),
            ]
            bytes += field(2, Array(parts.joined()))
        }
        bytes += keys.flatMap { field(3, Array($0.utf8)) }
        bytes += values.flatMap { field(4, $0 == "true" ? [0x38, 1] : field(1, Array($0.utf8))) }
        // The format allows the name to come last.
        return bytes + field(1, Array(things[0].layer.utf8))
    }

    private static func field(_ number: Int, _ bytes: [UInt8]) -> [UInt8] {
        varint(number << 3 | 2) + varint(bytes.count) + bytes
    }

    private static func varint(_ number: Int) -> [UInt8] {
        number < 0x80 ? [UInt8(number)] : [UInt8(number & 0x7F | 0x80)] + varint(number >> 7)
    }

    private static func fixed(_ number: Int, size: Int) -> [UInt8] {
        (0..<size).map { UInt8(truncatingIfNeeded: number >> (8 * $0)) }
    }
}

extension EditedArchive {
    /// Runs `wend streets` on a file of that town.
    @discardableResult package func fetch(_ town: InventedTown, _ options: String...) throws -> Workspace.Run {
        try workspace.write("town.pmtiles", town.file())
        return run("streets", ["--from", "./town.pmtiles", "--yes"] + options)
    }

    /// One stay of that many hours at each spot of the town, on days of their own from 10:00.
    package init(staysAt spots: [InventedTown.Spot], hours: Int = 1) throws {
        let visits = zip(10..., spots.map(InventedTown.position)).map { day, spot in
            Self.visit("\(day)T10:00", "\(day)T\(10 + hours):00", (spot.latitude, spot.longitude))
        }
        try self.init(visits.joined())
    }
}
