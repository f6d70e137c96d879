import WendGeometry
import WendIO
import WendModel
import WendPlaces
import WendPlatform

/// Finds the points, outlines and streets that the tiles have around some places.
package struct StreetNames {
    /// Places in one tile of this zoom share their decoded tiles, and such groups are worked on side by side.
    private static let groupZoom = 13

    private let streets: StreetsFile
    private let privacy: Privacy

    /// What lies in a private place is no candidate, not even for a neighbour outside it.
    package init(in streets: StreetsFile, privacy: Privacy) {
        self.streets = streets
        self.privacy = privacy
    }

    /// A list for each position.
    package func candidates(around positions: [Position]) throws -> [[NameCandidate]] {
        let groups = Dictionary(grouping: positions.indices) { TileID(containing: positions[$0], zoom: Self.groupZoom) }
        let found = try OrderedWork.map(Array(groups.values)) { group in
            let surroundings = Surroundings(in: streets)
            return try group.map { (index: $0, candidates: try surroundings.candidates(around: positions[$0])) }
        }
        return found.joined().sorted { $0.index < $1.index }.map { _, candidates in
            candidates.filter { $0.position.map(privacy.everHides) != true }
        }
    }
}

/// The part of a street or an outline that one tile holds.
private struct Piece {
    let tile: TileID
    let parts: [[SIMD2<Double>]]
    /// The box around it, in the tile's own units.
    let low: SIMD2<Double>
    let high: SIMD2<Double>

    init(of feature: TileFeature, in tile: TileID) throws {
        self.tile = tile
        parts = try feature.parts()
        (low, high) = parts.joined().bounds
    }

    /// Its box in the units of another tile of its zoom.
    func corners(in other: TileID) -> (low: SIMD2<Double>, high: SIMD2<Double>) {
        let shift = tile.offset(from: other)
        return (low + shift, high + shift)
    }

    /// Whether its box comes that near to a spot of another tile.
    func isWithin(_ reach: Double, of spot: SIMD2<Double>, in other: TileID) -> Bool {
        let (low, high) = corners(in: other)
        return spot.x >= low.x - reach && spot.x <= high.x + reach && spot.y >= low.y - reach
            && spot.y <= high.y + reach
    }

    /// As a street. Only the stretches within `reach`, in the tile's units, are measured.
    func fit(to position: Position, within reach: Double) -> NameCandidate.Fit? {
        let spot = tile.spot(of: position)
        let near = parts.flatMap { $0.clippedLine(from: spot - reach, to: spot + reach) }
        return FeatureLines(near.map { $0.compactMap(tile.position) }, isOutline: false)?.fit(to: position)
    }

    /// As part of an outline whose box has that many square metres.
    func fit(to position: Position, ofSize size: Double) -> NameCandidate.Fit? {
        FeatureLines(parts.map { $0.compactMap(tile.position) }, isOutline: true, size: size)?.fit(to: position)
    }
}

/// What one tile has that can name a place.
private struct NamingTile {
    struct Point {
        let name: String
        let kind: FeatureKind
        let position: Position
    }

    /// By their ids. An outline has no name of its own, but the id of its point.
    private(set) var points: [UInt64: Point] = [:]
    private(set) var grounds: [UInt64: [Piece]] = [:]
    /// A town has thousands in a tile, so each one's shape is decoded only once it is known to have a name.
    private(set) var buildings: [UInt64: [TileFeature]] = [:]
    private(set) var streets: [(name: String, piece: Piece)] = []

    init() {}

    /// A tile that is not near a place is read only for the points and the extent of its grounds.
    init(_ tile: VectorTile, id: TileID, isNear: Bool) throws {
        for feature in try tile.features(in: .pois) {
            guard let name = feature.name, let key = feature.id, let kind = FeatureKind(value: feature.kind),
                kind != .fixture, let position = try feature.parts().first?.first.flatMap(id.position)
            else { continue }
            points[key] = Point(name: name, kind: kind, position: position)
        }
        for feature in try tile.features(in: .landuse) where feature.form == .area {
            guard let key = feature.id, FeatureKind(value: feature.kind) != nil else { continue }
            grounds[key, default: []].append(try Piece(of: feature, in: id))
        }
        guard isNear else { return }
        for feature in try tile.features(in: .buildings) where feature.form == .area {
            if let key = feature.id { buildings[key, default: []].append(feature) }
        }
        for feature in try tile.features(in: .roads) where feature.form == .line && !feature.isTunnel {
            guard let name = feature.name, StreetPicture.Ink(road: feature)?.isStreet == true else { continue }
            streets.append((name, try Piece(of: feature, in: id)))
        }
    }
}

/// The tiles around some places, each decoded once. It serves one thread.
private final class Surroundings {
    /// Metres within which the point of a building is looked for.
    private static let buildingReach = 200.0
    /// An outline that fills more tiles is a landscape.
    private static let mostTilesOfGrounds = 100
    private static let equator = 2 * Double.pi * Position.earthRadius

    private let streets: StreetsFile
    private var tiles: [TileID: (tile: NamingTile, isNear: Bool)] = [:]
    private var wholeGrounds: [UInt64: (point: NamingTile.Point?, pieces: [Piece])] = [:]

    init(in streets: StreetsFile) { self.streets = streets }

    func candidates(around position: Position) throws -> [NameCandidate] {
        let own = TileID(containing: position, zoom: TileID.deepestZoom)
        let spot = own.spot(of: position)
        let side = Self.equator * own.side * max(0.05, cos(position.latitude * .pi / 180))
        let (reach, wideReach) = (NameCandidate.streetReach / side, Self.buildingReach / side)
        let near = try own.tiles(from: spot - reach, to: spot + reach).map { ($0, try tile($0, isNear: true)) }

        var things: [UInt64: (point: NamingTile.Point, pieces: [Piece])] = [:]
        for id in own.tiles(from: spot - wideReach, to: spot + wideReach) {
            for (key, point) in try tile(id).points where point.position.isWithin(Self.buildingReach, of: position) {
                let pieces = try near.flatMap { id, tile in
                    try tile.grounds[key] ?? tile.buildings[key, default: []].map { try Piece(of: $0, in: id) }
                }
                things[key] = (point, pieces)
            }
        }
        var candidates: [NameCandidate?] = []
        for (id, tile) in near {
            for (key, pieces) in tile.grounds where pieces.contains(where: { $0.isWithin(reach, of: spot, in: own) }) {
                if case (let point?, let all) = try grounds(key, from: id) { things[key] = (point, all) }
            }
            for (name, piece) in tile.streets where piece.isWithin(reach, of: spot, in: own) {
                candidates.append(
                    piece.fit(to: position, within: reach).flatMap { NameCandidate(name: name, kind: .street, fit: $0) }
                )
            }
        }
        for (point, pieces) in things.values {
            let (low, high) = pieces.flatMap { [$0.corners(in: own).low, $0.corners(in: own).high] }.bounds
            let size = (high.x - low.x) * (high.y - low.y) * side * side
            let fits =
                pieces.isEmpty
                ? [.near(metres: point.position.distance(to: position))]
                : pieces.filter { $0.isWithin(reach, of: spot, in: own) }.compactMap {
                    $0.fit(to: position, ofSize: size)
                }
            for fit in fits {
                var candidate = NameCandidate(name: point.name, kind: point.kind, fit: fit)
                candidate?.position = point.position
                candidates.append(candidate)
            }
        }
        return candidates.compactMap(\.self)
    }

    /// Follows an outline from tile to tile, since its point may be in any of them.
    private func grounds(_ key: UInt64, from start: TileID) throws -> (point: NamingTile.Point?, pieces: [Piece]) {
        if let known = wholeGrounds[key] { return known }
        var found: (point: NamingTile.Point?, pieces: [Piece]) = (nil, [])
        var queue = [start]
        var next = 0
        while next < min(queue.count, Self.mostTilesOfGrounds) {
            let tile = try tile(queue[next])
            next += 1
            found.point = found.point ?? tile.points[key]
            for piece in tile.grounds[key, default: []] {
                found.pieces.append(piece)
                queue += piece.tile.tiles(from: piece.low, to: piece.high).filter { !queue.contains($0) }
            }
        }
        wholeGrounds[key] = found
        return found
    }

    private func tile(_ id: TileID, isNear: Bool = false) throws -> NamingTile {
        if let known = tiles[id], known.isNear || !isNear { return known.tile }
        let tile = try streets.read(id) { try NamingTile($0, id: id, isNear: isNear) } ?? NamingTile()
        tiles[id] = (tile, isNear)
        return tile
    }
}
