import WendIO
import WendModel
import WendSyntax

/// The head of a PMTiles file of version 3, which says where its directories and tiles are.
package struct PMTilesHeader: Sendable {
    /// The header and the root directory lie within this many bytes of the start.
    package static let reach = 16_384
    private static let size = 127
    /// Degrees by which the stated bounds may fall short of a tile that they hold, since they are rounded.
    private static let boundsSlack = 0.0001

    package let root: Range<Int>
    package let metadata: Range<Int>
    let leaves: Range<Int>
    let tiles: Range<Int>
    let hasPackedDirectories: Bool
    private let hasPackedTiles: Bool
    private let deepestZoom: Int
    /// West, south, east and north, in degrees.
    private let bounds: [Double]

    package init(_ bytes: [UInt8], fileSize: Int) throws {
        guard bytes.count >= Self.size, bytes.starts(with: "PMTiles".utf8) else {
            throw Diagnostic("this is not a PMTiles file")
        }
        guard bytes[7] == 3 else { throw Diagnostic("it is PMTiles of version \(bytes[7]), and wend reads version 3") }
        guard bytes[99] == 1 else { throw Diagnostic("it holds pictures or other tiles, and not vector tiles") }
        guard bytes[97...98].allSatisfy({ $0 == 1 || $0 == 2 }) else {
            throw Diagnostic("it is compressed with something other than gzip")
        }
        func number(at offset: Int, size: Int) -> UInt64 { UInt64(littleEndianBytes: bytes[offset..<offset + size]) }
        func section(at offset: Int) throws -> Range<Int> {
            let (start, length) = (number(at: offset, size: 8), number(at: offset + 8, size: 8))
            guard length > 0 else { return 0..<0 }
            guard start <= fileSize, length <= fileSize - Int(start) else { throw Diagnostic("it is cut short") }
            return Int(start)..<Int(start + length)
        }
        root = try section(at: 8)
        metadata = try section(at: 24)
        leaves = try section(at: 40)
        tiles = try section(at: 56)
        hasPackedDirectories = bytes[97] == 2
        hasPackedTiles = bytes[98] == 2
        deepestZoom = Int(bytes[101])
        bounds = [102, 106, 110, 114].map { Double(Int32(truncatingIfNeeded: number(at: $0, size: 4))) / 1e7 }
        guard root.upperBound <= bytes.count, metadata.count <= TileLimits.packedSize else {
            throw Diagnostic("its header is damaged")
        }
    }

    /// Whether the file claims all of that tile, down to that zoom.
    package func covers(_ tile: TileID, toZoom zoom: Int) -> Bool {
        guard zoom <= deepestZoom, let low = tile.position(at: [0, 1]), let high = tile.position(at: [1, 0]) else {
            return false
        }
        return bounds[0] <= low.longitude + Self.boundsSlack && bounds[1] <= low.latitude + Self.boundsSlack
            && bounds[2] >= high.longitude - Self.boundsSlack && bounds[3] >= high.latitude - Self.boundsSlack
    }

    /// Whether these bytes of the file are a whole tile. For a packed one, its checksum proves it.
    package func isTile(_ bytes: [UInt8]) -> Bool {
        bytes.withByteView(\.isGzip) == hasPackedTiles && (try? VectorTile(bytes)) != nil
    }

    /// Refuses a file whose metadata shows that it has other layers or attributes, since its map would be blank.
    package static func checkSchema(inMetadata packed: [UInt8]) throws {
        let text = ByteBuffer()
        try TileLimits.unpacked(packed).withByteView { text.append($0) }
        var json = JSONCursor(text.paddedView)
        var layers: [String] = []
        var facts: [String: String] = [:]
        // Metadata is optional, so what cannot be read of it proves nothing.
        try? json.forEachMember { json, key in
            guard key == "vector_layers" else { return facts[key.string] = try json.string() }
            try json.forEachElement { layers += [try $0.member("id") { try $0.string() } ?? ""] }
        }
        withExtendedLifetime(text) {}
        let major = facts["version"].flatMap { Int($0.prefix { $0 != "." }) }
        let isOutdated = facts["name"]?.hasPrefix("Protomaps") == true && major ?? 4 < 4
        guard layers.isEmpty || layers.contains("roads"), !isOutdated else {
            throw Diagnostic("its tiles are not those of Protomaps' basemap 4")
        }
    }
}

/// One directory of a PMTiles file: the root, or a leaf.
package struct PMTilesDirectory {
    /// Where in the file some tiles, or the leaf that lists them, are.
    package struct Entry: Sendable {
        package let numbers: Range<Int>
        package let bytes: Range<Int>
        package let isLeaf: Bool
    }

    /// The root and the leaves below it. The planet has one level of leaves.
    package static let mostLevels = 4
    private static let mostEntries = 1 << 19
    /// No id of a tile up to zoom 30 is greater, so sums of these cannot overflow.
    private static let greatestNumber = 1 << 61

    /// In order, and without overlap.
    package private(set) var entries: [Entry] = []

    /// `scope` are the numbers for which its parent sends a reader here.
    package init(_ packed: [UInt8], scope: Range<Int> = 0..<Int.max, in header: PMTilesHeader) throws {
        var reader = WireReader(header.hasPackedDirectories ? try TileLimits.unpacked(packed) : packed)
        let count = try reader.integer(upTo: min(Self.mostEntries, reader.remaining / 4))
        var last = 0
        let firsts = try (0..<count).map { _ in
            last += try reader.integer(upTo: Self.greatestNumber - last)
            return last
        }
        let runs = try (0..<count).map { _ in try reader.integer(upTo: Self.greatestNumber) }
        let lengths = try (0..<count).map { _ in try reader.integer(upTo: Self.greatestNumber) }
        var end = 0
        entries.reserveCapacity(count)
        for index in 0..<count {
            let section = runs[index] == 0 ? header.leaves : header.tiles
            let stated = try reader.integer(upTo: section.count)
            let offset = stated == 0 ? end : stated - 1
            guard lengths[index] <= section.count - offset else { throw Diagnostic.broken("an entry leads nowhere") }
            end = offset + lengths[index]
            let next = firsts.element(index + 1) ?? .max
            let numbers = firsts[index]..<(runs[index] == 0 ? next : min(next, firsts[index] + runs[index]))
            entries.append(
                Entry(
                    numbers: numbers.clamped(to: scope), bytes: section.lowerBound + offset..<section.lowerBound + end,
                    isLeaf: runs[index] == 0))
        }
    }
}

/// Bounds far above any real tile or directory, which keep a damaged file from taking all memory.
package enum TileLimits {
    package static let packedSize = 8 << 20
    private static let unpackedSize = 16 << 20

    /// Neither a vector tile nor JSON can start as gzip does, so the bytes tell whether they are packed.
    static func unpacked(_ bytes: [UInt8]) throws -> [UInt8] {
        guard let content = bytes.withByteView({ $0.isGzip ? $0.gunzipped(limit: unpackedSize) : bytes }) else {
            throw Diagnostic.broken("it cannot be unpacked")
        }
        return content
    }
}
