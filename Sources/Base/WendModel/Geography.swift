/// What is known about the world without asking a server.
package protocol Geography: Sendable {
    /// An IANA zone or one of its older names, in any letter case.
    func zone(named name: String) -> Zone?

    /// The zone at a position (nil on the open sea), and a box around it in which the answer is the same.
    /// Callers keep the box, so that most points of a track need no lookup.
    func zone(at position: Position) -> (zone: Zone?, validIn: Box)

    /// Nil on the open sea. It costs much less than a whole `Locality`.
    func country(at position: Position) -> Country?

    /// The same, with a box in which the answer holds, as for a zone. The box may be empty.
    func countryAndBox(at position: Position) -> (country: Country?, validIn: Box)

    /// Lakes and rivers count as land, and the sea off a coast does not.
    func isOnLand(_ position: Position) -> Bool

    func locality(at position: Position) -> Locality

    /// The airport with that IATA code, in capitals.
    func airport(coded code: String) -> Airport?

    /// Land and borders that touch `box`, true to about `tolerance` degrees.
    func outlines(in box: Box, tolerance: Double) -> Outlines
}

package struct Country: Hashable, Sendable {
    /// ISO 3166-1 alpha-2.
    package let code: String
    package let name: String
    /// Only where the regions are the country's usual first level.
    package let regionCount: Int?

    package init(code: String, name: String, regionCount: Int? = nil) {
        self.code = code
        self.name = name
        self.regionCount = regionCount
    }
}

package struct Airport: Hashable, Sendable {
    /// The IATA code.
    package let code: String
    package let name: String
    package let position: Position

    package init(code: String, name: String, position: Position) {
        self.code = code
        self.name = name
        self.position = position
    }
}

/// The names of where a position is.
package struct Locality: Sendable {
    package var zone: Zone?
    package var country: Country?
    package var region: String?
    /// The city and not its district.
    package var town: String?
    /// The part of the town, where that is fairly certain.
    package var district: String?
    /// What travellers name in the town's stead: the city of a suburb or hamlet, or the small island of a resort.
    package var partOf: String?
    /// Only an island that people name as where they went: Crete, but not Great Britain.
    package var island: String?
    /// Within 3 km.
    package var airport: Airport?

    package init(
        zone: Zone? = nil, country: Country? = nil, region: String? = nil, town: String? = nil, airport: Airport? = nil
    ) {
        self.zone = zone
        self.country = country
        self.region = region
        self.town = town
        self.airport = airport
    }
}

/// The background of a map. Nothing in it crosses the antimeridian.
package struct Outlines: Sendable {
    /// Closed rings, to be filled together by the even-odd rule and not stroked.
    package var land: [[Position]] = []
    package var coasts: [[Position]] = []
    /// Between countries.
    package var borders: [[Position]] = []
    /// Between the regions of one country. A country whose regions are too small for the tolerance has none.
    package var regionBorders: [[Position]] = []

    package init() {}
}
