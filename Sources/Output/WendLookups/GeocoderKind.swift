import WendGeometry
import WendModel
import WendNetwork
import WendPlaces
import WendPlatform

/// A reverse geocoder's request and reply. Asked for no language, both give the local name.
package enum GeocoderKind: String, CaseIterable {
    case photon
    case nominatim

    static let route = "/reverse"
    /// Metres by which a lone result counts as farther away, since the reply does not show what else is near. So
    /// Nominatim's point must lie within 10 m, where one of Photon's may lie within 20.
    private static let loneResultPenalty = 10.0

    package var source: SuggestionSource { self == .photon ? .photon : .nominatim }
    package var title: String { self == .photon ? "Photon" : "Nominatim" }

    /// Positions are sent to about a metre. Photon's radius is in kilometres.
    func request(for position: Position) -> Request {
        let options = self == .photon ? "radius=0.15&limit=15" : "format=jsonv2&zoom=18&addressdetails=1"
        let query = "lat=\(position.latitude.fixed(5))&lon=\(position.longitude.fixed(5))&\(options)"
        return Request(target: "\(Self.route)?\(query)", headers: ["Accept: application/json"], isGet: true)
    }

    /// Nil if the reply is not this server's.
    func candidates(in body: [UInt8], around position: Position) -> [NameCandidate]? {
        switch self {
        case .photon:
            let reply = try? JSONDecoder().decode(PhotonReply.self, from: Data(body))
            return reply?.features.compactMap(\.result).flatMap { $0.candidates(around: position, penalty: 0) }
        case .nominatim:
            guard let reply = try? JSONDecoder().decode(NominatimReply.self, from: Data(body)) else { return nil }
            if reply.error == NominatimReply.nothingThere { return [] }
            return reply.result?.candidates(around: position, penalty: Self.loneResultPenalty)
        }
    }
}

/// One thing that a geocoder found.
private struct GeocoderResult {
    let name: String?
    /// Of its main tag.
    let key: String?
    let value: String?
    /// That of its address.
    let street: String?
    let centre: Position
    /// Opposite corners of the box around it, unless it is a point.
    let corners: [Position]

    func candidates(around position: Position, penalty: Double) -> [NameCandidate] {
        let plane = Plane(origin: position)
        let box = corners.count == 2 ? corners.map(plane.offset) : [plane.offset(of: centre), plane.offset(of: centre)]
        let low = pointwiseMin(box[0], box[1])
        let high = pointwiseMax(box[0], box[1])
        let toBox = SIMD2<Double>.zero.clamped(lowerBound: low, upperBound: high).length
        // An outline seldom fills the corners of its box, so only the ellipse within that counts as inside.
        let isInside = all(high .> low) && ((low + high) / (high - low)).length <= 1
        let toCentre = position.distance(to: centre)

        let kind = FeatureKind(key: key ?? "", value: value ?? "")
        let fit: NameCandidate.Fit =
            switch kind {
            case .street: .near(metres: min(toCentre, toBox + NameCandidate.reach / 2))
            case _ where isInside: .inside(size: (high.x - low.x) * (high.y - low.y))
            default: .near(metres: toCentre + penalty)
            }
        let own = kind.flatMap { NameCandidate(name: name ?? "", kind: $0, fit: fit) }
        let address = NameCandidate(name: street ?? "", kind: .street, fit: .near(metres: toBox))
        return [own, kind == .street ? nil : address].compactMap(\.self)
    }
}

/// GeoJSON, with no feature where there is nothing.
private struct PhotonReply: Decodable {
    struct Feature: Decodable {
        struct Geometry: Decodable { let coordinates: [Double] }

        struct Properties: Decodable {
            let name: String?
            let key: String?
            let value: String?
            let street: String?
            /// West, north, east, south.
            let extent: [Double]?

            enum CodingKeys: String, CodingKey {
                case name, street, extent
                case key = "osm_key"
                case value = "osm_value"
            }
        }

        let geometry: Geometry
        let properties: Properties

        var result: GeocoderResult? {
            func position(_ pair: [Double]) -> Position? {
                pair.count >= 2 ? Position(latitude: pair[1], longitude: pair[0]) : nil
            }
            let extent = properties.extent ?? []
            return position(geometry.coordinates).map {
                GeocoderResult(
                    name: properties.name, key: properties.key, value: properties.value, street: properties.street,
                    centre: $0, corners: [extent, Array(extent.dropFirst(2))].compactMap(position))
            }
        }
    }

    let features: [Feature]
}

/// The `jsonv2` form of the one nearest thing. Its numbers are strings.
private struct NominatimReply: Decodable {
    struct Address: Decodable { let road: String? }

    /// The `error` of a reply, with status 200, where there is nothing.
    static let nothingThere = "Unable to geocode"

    let error: String?
    let name: String?
    let category: String?
    let type: String?
    let element: String?
    let lat: String?
    let lon: String?
    let address: Address?
    /// South, north, west, east. A node has a small one too.
    let boundingbox: [String]?

    enum CodingKeys: String, CodingKey {
        case error, name, category, type, lat, lon, address, boundingbox
        case element = "osm_type"
    }

    var result: GeocoderResult? {
        func position(_ latitude: String?, _ longitude: String?) -> Position? {
            Position(latitude: latitude.flatMap(Double.init) ?? .nan, longitude: longitude.flatMap(Double.init) ?? .nan)
        }
        let box = element == "node" ? [] : boundingbox ?? []
        let corners = [position(box.element(0), box.element(2)), position(box.element(1), box.element(3))]
        return position(lat, lon).map {
            GeocoderResult(
                name: name, key: category, value: type, street: address?.road, centre: $0,
                corners: corners.compactMap(\.self))
        }
    }
}
