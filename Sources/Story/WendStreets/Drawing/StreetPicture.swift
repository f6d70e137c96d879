import WendGeometry
import WendIO
import WendPlaces
import WendSyntax

/// What wend's maps draw of one tile. Its spots reach from 0,0 to 1,1, and its shapes a little beyond.
package struct StreetPicture {
    /// The ways of drawing, from the lowest to the topmost.
    package enum Ink: String, CaseIterable, Sendable {
        case campus, green, sand, water, pier, building
        case river, border, runway, path, service, rail, minor, major, arterial, highway

        package var isArea: Bool { [.campus, .green, .sand, .water, .pier, .building].contains(self) }
        /// Whether a place can be named after it.
        var isStreet: Bool { [.path, .service, .minor, .major, .arterial, .highway].contains(self) }

        private static let byLandUse: [String: Ink] = [
            Ink.green: """
            allotments cemetery dog_park forest garden golf_course grass grassland meadow national_park \
            nature_reserve park pitch playground recreation_ground scrub village_green wetland wood zoo
            """,
            .sand: "beach sand", .campus: "aerodrome college hospital kindergarten school university", .pier: "pier",
        ].reduce(into: [:]) { table, entry in
            for kind in entry.value.split(separator: " ") { table[String(kind)] = entry.key }
        }

        /// Nil for what would only clutter a map, such as pavements, sidings and what runs underground.
        init?(road: TileFeature) {
            switch (road.kind, road.detail) {
            case ("rail", "rail"), ("rail", "light_rail"), ("rail", "narrow_gauge"), ("rail", "subway"):
                guard !road.isTunnel, !road.isService else { return nil }
                self = .rail
            case ("path", "sidewalk"), ("path", "crossing"): return nil
            case ("path", _) where road.isTunnel: return nil
            case ("path", "pedestrian"), ("minor_road", "service"): self = .service
            case ("path", _): self = .path
            case ("minor_road", _), ("other", "living_street"): self = road.isTunnel ? .service : .minor
            case ("major_road", _) where road.isTunnel, ("highway", _) where road.isTunnel: self = .minor
            case ("major_road", "trunk"), ("major_road", "primary"): self = .arterial
            case ("major_road", _), ("highway", "motorway_link"): self = .major
            case ("highway", _): self = .highway
            case ("aeroway", "runway"): self = .runway
            default: return nil
            }
        }

        fileprivate init?(_ feature: TileFeature, in layer: VectorTile.Layer) {
            let ink: Ink? =
                switch (layer, feature.form) {
                case (.landuse, .area): Self.byLandUse[feature.kind]
                case (.water, .area): ["swimming_pool", "fountain", "reef"].contains(feature.kind) ? nil : .water
                case (.water, .line): ["river", "canal"].contains(feature.kind) && !feature.isTunnel ? .river : nil
                case (.buildings, .area): feature.kind == "building_part" ? nil : .building
                case (.boundaries, .line): feature.kind == "country" ? .border : nil
                case (.roads, .line): Ink(road: feature)
                default: nil
                }
            guard let ink else { return nil }
            self = ink
        }
    }

    /// A name on the map.
    package struct Label {
        package enum Kind: String {
            case town, district, mainStreet = "main_street", street, water, park, landmark, shop
        }

        package let name: String
        package let kind: Kind
        /// Among those of its kind, the lower comes first. For all but towns and streets it is the zoom of tiles from
        /// which there is room for it.
        package let rank: Double
        /// One spot, or for a street the two ends of a straight stretch.
        package let spots: [SIMD2<Double>]
    }

    /// In sides of the tile: by how much a stretch may bend and still bear a name, and the shortest that could.
    private static let labelBend = 0.003
    private static let shortestLabel = 0.02
    private static let landmarks: Set = [
        "aerodrome", "college", "hospital", "mall", "museum", "school", "stadium", "station", "university", "zoo",
    ]
    private static let parks: Set = [
        "beach", "cemetery", "garden", "golf_course", "national_park", "nature_reserve", "park",
    ]

    /// Lines, or the rings of areas.
    package private(set) var shapes: [Ink: [[SIMD2<Double>]]] = [:]
    package private(set) var labels: [Label] = []

    /// Without `isDetailed` it has neither buildings nor labels.
    package init(of tile: VectorTile, isDetailed: Bool) throws {
        let layers: [VectorTile.Layer] = isDetailed ? VectorTile.Layer.allCases : [.landuse, .water, .roads]
        for layer in layers {
            for feature in try tile.features(in: layer) {
                if let ink = Ink(feature, in: layer) {
                    let parts = try feature.parts()
                    shapes[ink, default: []] += parts
                    if isDetailed, ink.isStreet, let name = feature.name { label(parts, of: ink, as: name.onOneLine) }
                } else if isDetailed, feature.form == .point, let name = feature.name {
                    try label(feature, in: layer, as: name.onOneLine)
                }
            }
        }
    }

    /// For a file that must stay small: without buildings, driveways, shops and tiny areas, with fewer corners, and with
    /// each name once.
    package var lightened: StreetPicture {
        var light = self
        for (ink, lines) in shapes {
            let kept = lines.filter { !ink.isArea || ($0.bounds.high - $0.bounds.low).max() > 0.01 }
            light.shapes[ink] =
                [.building, .service].contains(ink) ? nil : kept.map { $0.simplified(tolerance: 0.0005) }
        }
        var names: Set<String> = []
        light.labels = labels.sorted { $0.rank < $1.rank }.filter { $0.kind != .shop && names.insert($0.name).inserted }
        return light
    }

    private mutating func label(_ lines: [[SIMD2<Double>]], of ink: Ink, as name: String) {
        guard ink != .path else { return }
        let kind: Label.Kind = ink == .minor || ink == .service ? .street : .mainStreet
        for line in lines.flatMap({ $0.clippedLine(from: .zero, to: .one) }) {
            let corners = line.simplified(tolerance: Self.labelBend)
            for (start, end) in zip(corners, corners.dropFirst()) where (end - start).length >= Self.shortestLabel {
                labels.append(Label(name: name, kind: kind, rank: -(end - start).length, spots: [start, end]))
            }
        }
    }

    private mutating func label(_ point: TileFeature, in layer: VectorTile.Layer, as name: String) throws {
        let kind: Label.Kind? =
            switch (layer, point.kind) {
            case (.places, "locality"): .town
            case (.places, "neighbourhood"), (.places, "macrohood"): .district
            case (.water, "swimming_pool"), (.water, "fountain"): nil
            case (.water, _): .water
            case (.pois, let kind) where Self.parks.contains(kind): .park
            case (.pois, let kind) where Self.landmarks.contains(kind): .landmark
            case (.pois, let kind): FeatureKind(value: kind).flatMap { $0 == .fixture || $0 == .halt ? nil : .shop }
            default: nil
            }
        // A point near an edge is in the next tile too.
        guard let kind, let spot = try point.parts().first?.first, spot.min() >= 0, spot.max() < 1 else { return }
        let rank = kind == .town ? -Double(point.populationRank) : point.firstZoom
        labels.append(Label(name: name, kind: kind, rank: rank, spots: [spot]))
    }
}

extension StreetPicture: JSONConvertible {
    /// In JSON a tile is this many units wide.
    private static let units = 4096.0

    /// Each ink's shapes are the data of one SVG path.
    package var json: JSONValue {
        func whole(_ spot: SIMD2<Double>) -> SIMD2<Int> { SIMD2(spot * Self.units, rounding: .toNearestOrEven) }
        let paths = Ink.allCases.compactMap { ink in
            shapes[ink].map { lines in
                let text = ByteBuffer()
                var pen = PathPen(on: text)
                for line in lines { pen.draw(line.map(whole)) }
                return (key: ink.rawValue, value: text.view.string.json)
            }
        }
        let labels = labels.map { label in
            JSONValue([
                "name": label.name, "kind": label.kind.rawValue, "rank": label.rank,
                "at": label.spots.map(whole).flatMap { [$0.x, $0.y] },
            ])
        }
        return JSONValue(["shapes": JSONValue.object(paths), "labels": labels])
    }
}

/// Writes the data of an SVG path, in few bytes: every step is counted from the point before.
package struct PathPen {
    private let text: ByteBuffer
    private var here = SIMD2<Int>.zero

    package init(on text: ByteBuffer) { self.text = text }

    /// A line of one point is left out.
    package mutating func draw(_ line: [SIMD2<Int>], shiftedBy shift: SIMD2<Int> = .zero) {
        guard line.count > 1 else { return }
        text.append(ascii("m"))
        for index in line.indices {
            let point = line[index] &+ shift
            let (across, down) = (point.x - here.x, point.y - here.y)
            if index > 0, across >= 0 { text.append(ascii(" ")) }
            text.append(integer: across)
            if down >= 0 { text.append(ascii(" ")) }
            text.append(integer: down)
            here = point
        }
    }
}
