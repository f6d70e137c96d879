import WendAtlas
import WendModel

/// What the built-in atlas knows of a position. Nil is unknown, as everything is on the open sea.
public struct Whereabouts: Hashable, Sendable, Codable {
    /// The IANA time zone, such as `Europe/Paris`.
    public let zone: String?
    /// ISO 3166-1 alpha-2, such as `FR`.
    public let countryCode: String?
    /// The country's name in English.
    public let country: String?
    /// The state, province or the like.
    public let region: String?
    /// The city, town or village.
    public let town: String?
    /// The part of the town, where that is fairly certain.
    public let district: String?
    /// The IATA code of an airport within 3 km.
    public let airportCode: String?

    /// Looks the position up, without asking any server.
    public init(of position: Position) { self.init(Atlas.builtIn.locality(at: position)) }

    package init(_ locality: Locality) {
        zone = locality.zone?.name
        countryCode = locality.country?.code
        country = locality.country?.name
        region = locality.region
        town = locality.town
        district = locality.district
        airportCode = locality.airport?.code
    }
}
