import WendModel

/// A tile in Mapbox's vector format, version 2. Only the layers that are asked for are decoded.
package struct VectorTile {
    /// The layers of Protomaps' schema that wend uses.
    package enum Layer: String, CaseIterable {
        case water, landuse, buildings, roads, boundaries, pois, places
    }

    private static let mostLayers = 256

    private let bytes: [UInt8]
    private var layers: [Layer: Range<Int>] = [:]

    /// It may be packed with gzip.
    package init(_ packed: [UInt8]) throws {
        bytes = try TileLimits.unpacked(packed)
        var reader = WireReader(bytes)
        var count = 0
        while let layer = try reader.field() {
            guard layer.number == 3 else { continue }
            count += 1
            guard count <= Self.mostLayers else { throw Diagnostic.broken("it has too many layers") }
            var fields = WireReader(bytes, layer.bytes)
            while let field = try fields.field() {
                guard field.number == 1 else { continue }
                if let known = Layer(rawValue: String(decoding: bytes[field.bytes], as: UTF8.self)) {
                    layers[known] = layer.bytes
                }
                break
            }
        }
    }

    package func features(in layer: Layer) throws -> [TileFeature] {
        guard let range = layers[layer] else { return [] }
        var table = LayerTable(bytes: bytes)
        var messages: [Range<Int>] = []
        var reader = WireReader(bytes, range)
        while let field = try reader.field() {
            switch field.number {
            case 2: messages.append(field.bytes)
            case 3: table.keys.append(TileFeature.Key(rawValue: String(decoding: bytes[field.bytes], as: UTF8.self)))
            case 4: table.values.append(field.bytes)
            case 5: table.extent = Double(max(1, field.value))
            default: break
            }
            guard messages.count + table.keys.count + table.values.count <= LayerTable.mostItems else {
                throw Diagnostic.broken("a layer holds too much")
            }
        }
        return try messages.compactMap { try TileFeature($0, in: &table) }
    }
}

/// What the features of one layer share.
private struct LayerTable {
    static let mostItems = 300_000

    let bytes: [UInt8]
    var extent = 4096.0
    /// Nil for those that wend does not use.
    var keys: [TileFeature.Key?] = []
    var values: [Range<Int>] = []
    /// Most values are names in other languages, so each is decoded only when a feature needs it.
    var texts: [Int: String] = [:]

    /// A number is spelled out, and a flag is `true` or `false`.
    mutating func text(at index: Int) throws -> String {
        if let known = texts[index] { return known }
        var reader = WireReader(bytes, values[index])
        var text = ""
        while let field = try reader.field() {
            switch field.number {
            case 1: text = String(decoding: bytes[field.bytes].prefix(TileFeature.longestText), as: UTF8.self)
            case 2: text = String(Float(bitPattern: UInt32(truncatingIfNeeded: bits(field.bytes))))
            case 3: text = String(Double(bitPattern: bits(field.bytes)))
            case 4, 5: text = String(Int64(truncatingIfNeeded: field.value))
            case 6: text = String(field.value.unzigzagged)
            case 7: text = field.value == 0 ? "false" : "true"
            default: break
            }
        }
        texts[index] = text
        return text
    }

    private func bits(_ range: Range<Int>) -> UInt64 { UInt64(littleEndianBytes: bytes[range].prefix(8)) }
}

/// A point, line or area of a vector tile.
package struct TileFeature {
    package enum Form: UInt64 {
        case point = 1
        case line, area
    }

    /// The attributes that wend uses.
    fileprivate enum Key: String {
        case kind, name, service
        case detail = "kind_detail"
        case isTunnel = "is_tunnel"
        case isBridge = "is_bridge"
        case oneWay = "oneway"
        case populationRank = "population_rank"
        case firstZoom = "min_zoom"
    }

    /// In bytes. OpenStreetMap allows 255 characters.
    fileprivate static let longestText = 1024
    /// Tile sides by which a shape may reach beyond its tile. Real ones reach a small part of one.
    private static let farthestReach = 64.0

    /// An area in `buildings` or `landuse` has the id of the point in `pois` that bears its name.
    package private(set) var id: UInt64?
    package private(set) var form = Form.point
    package private(set) var kind = ""
    package private(set) var detail = ""
    package private(set) var name: String?
    package private(set) var isTunnel = false
    package private(set) var isBridge = false
    /// OpenStreetMap's text: `yes` along the line, and `-1` against it.
    package private(set) var oneWay = ""
    /// Whether it is a siding, a driveway or the like.
    package private(set) var isService = false
    /// Of a town. The larger, the more people.
    package private(set) var populationRank = 0
    /// Of a point: the zoom from which a map has room for its name.
    package private(set) var firstZoom = 0.0
    private let bytes: [UInt8]
    private let extent: Double
    private var geometry = 0..<0

    /// Nil for one of an unknown type.
    fileprivate init?(_ message: Range<Int>, in table: inout LayerTable) throws {
        bytes = table.bytes
        extent = table.extent
        var statedForm: Form?
        var reader = WireReader(bytes, message)
        while let field = try reader.field() {
            switch field.number {
            case 1: id = field.value
            case 2: try readAttributes(field.bytes, in: &table)
            case 3: statedForm = Form(rawValue: field.value)
            case 4: geometry = field.bytes
            default: break
            }
        }
        guard let statedForm else { return nil }
        form = statedForm
    }

    /// Its points, lines or rings, where the tile reaches from 0,0 to 1,1. A ring ends at its first point. Outer rings
    /// run clockwise, and holes the other way.
    package func parts() throws -> [[SIMD2<Double>]] {
        var parts: [[SIMD2<Double>]] = []
        var part: [SIMD2<Double>] = []
        var (x, y) = (0.0, 0.0)
        var reader = WireReader(bytes, geometry)
        while reader.remaining > 0 {
            let command = try reader.varint()
            let (action, count) = (command & 7, command >> 3)
            if action == 7, let first = part.first {
                part.append(first)
                continue
            }
            guard action == 1 || (action == 2 && !part.isEmpty) else { throw Diagnostic.broken("a shape is damaged") }
            var left = count
            while left > 0 {
                left -= 1
                x += Double(try reader.varint().unzigzagged) / extent
                y += Double(try reader.varint().unzigzagged) / extent
                guard max(abs(x), abs(y)) <= Self.farthestReach else { throw Diagnostic.broken("a shape is too large") }
                if action == 1, !part.isEmpty {
                    parts.append(part)
                    part = []
                }
                part.append(SIMD2(x, y))
            }
        }
        return part.isEmpty ? parts : parts + [part]
    }

    private mutating func readAttributes(_ pairs: Range<Int>, in table: inout LayerTable) throws {
        var reader = WireReader(bytes, pairs)
        while reader.remaining > 0 {
            let key = table.keys[try reader.integer(upTo: table.keys.count - 1)]
            let value = try reader.integer(upTo: table.values.count - 1)
            switch key {
            case .kind: kind = try table.text(at: value)
            case .detail: detail = try table.text(at: value)
            case .name: name = try table.text(at: value)
            case .service: isService = true
            case .isTunnel: isTunnel = try table.text(at: value) == "true"
            case .isBridge: isBridge = try table.text(at: value) == "true"
            case .oneWay: oneWay = try table.text(at: value)
            case .populationRank: populationRank = Int(try table.text(at: value)) ?? 0
            case .firstZoom: firstZoom = Double(try table.text(at: value)).flatMap { $0.isFinite ? $0 : nil } ?? 0
            case nil: break
            }
        }
    }
}

extension UInt64 {
    fileprivate var unzigzagged: Int64 { Int64(self >> 1) ^ -Int64(self & 1) }
}
