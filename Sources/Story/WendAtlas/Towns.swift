import WendModel

/// A town as a map labels it.
package struct Town: Sendable {
    package let name: String
    package let position: Position
    /// Metres. It grows with the population.
    package let radius: Double
}

/// Towns as discs that grow with their population: 0.6 km for 1,000 people, 3.5 km for 100,000 and 9 km for a million.
/// A district is a disc of its own under its city's name.
struct Towns: Sendable {
    /// Metres from the nearest town beyond which a position has none, since nobody there would say that they are in it.
    private static let reach = 30_000.0
    /// Metres. The builder in Tools/atlas puts towns with a larger radius into the table of cities.
    private static let largestSmallRadius = 3_000.0
    /// Metres. Most positions have their town this close, which spares the wide search.
    private static let firstSearch = 6_000.0

    /// Metres from a city's centre within which its districts lie.
    private static let widestCity = 60_000.0
    /// Added to the `remoteness` of a town in another region, since a city's disc may reach over its region's border.
    private static let otherRegionPenalty = 0.5

    private let cities: Table
    private let smallTowns: Table
    private let areas: EnclosingAreas
    let districts: Districts

    struct Match {
        let name: String
        let region: Int?
        let partOf: String?
        let island: String?
        let holdsPosition: Bool
    }

    init(file: Blob) {
        let texts = file[section: 4]
        cities = Table(file[section: 0], texts: texts)
        smallTowns = Table(file[section: 1], texts: texts)
        areas = EnclosingAreas(file[section: 2], texts: texts)
        districts = Districts(file[section: 3], texts: texts)
    }

    func hasAny(within metres: Double, of vicinity: Vicinity) -> Bool {
        smallTowns.points.hasAny(within: metres, of: vicinity) || cities.points.hasAny(within: metres, of: vicinity)
    }

    /// The largest first, without districts.
    func largest(in box: LatticeBox, limit: Int) -> [Town] {
        var towns: [Town] = []
        for table in [cities, smallTowns] where towns.count < limit {
            for disc in table.points.points(in: box).sorted(by: { $0.radius > $1.radius }) where towns.count < limit {
                guard let position = disc.point.position else { continue }
                let town = Town(name: table.names[disc.index], position: position, radius: disc.radius)
                if !isDistrict(town) { towns.append(town) }
            }
        }
        return towns
    }

    private func isDistrict(_ town: Town) -> Bool {
        var hasLargerNamesake = false
        for table in [cities, smallTowns] {
            table.points.forEach(within: Self.widestCity, of: Vicinity(town.position)) {
                if $0.radius > town.radius, table.names[$0.index] == town.name { hasLargerNamesake = true }
            }
        }
        return hasLargerNamesake
    }

    /// The town of that country in whose disc the position lies deepest, or else the one whose rim is nearest.
    func town(at vicinity: Vicinity, country: Int, region: Int?) -> Match? {
        var best: (table: Table, town: PointRows.Neighbour)?
        var lowest = Double.infinity
        func search(_ table: Table, within metres: Double) {
            table.points.forEach(within: metres, of: vicinity) { town in
                var score = Self.remoteness(metres: town.metres, radius: town.radius)
                guard score < lowest else { return }
                let row = table.areaRows[town.index]
                guard areas.countries[row] == country else { return }
                if let region, let own = areas.region(of: row), own != region { score += Self.otherRegionPenalty }
                if score < lowest {
                    best = (table, town)
                    lowest = score
                }
            }
        }
        search(cities, within: Self.reach)
        search(smallTowns, within: Self.firstSearch)
        if lowest > Self.remoteness(metres: Self.firstSearch, radius: Self.largestSmallRadius) {
            search(smallTowns, within: min(Self.reach, Self.largestSmallRadius + (lowest - 1) * 1000))
        }
        return best.map { table, town in
            let row = table.areaRows[town.index]
            return Match(
                name: table.names[town.index], region: areas.region(of: row),
                partOf: areas.partOf.text(at: row), island: areas.islands.text(at: row),
                holdsPosition: town.metres < town.radius)
        }
    }

    /// From 0 at a town's centre to 1 at its rim, and one more for each kilometre outside.
    private static func remoteness(metres: Double, radius: Double) -> Double {
        metres < radius ? metres / radius : 1 + (metres - radius) / 1000
    }

    private struct Table: Sendable {
        let points: PointRows
        let names: TextColumn
        /// For each town, its row of `EnclosingAreas`.
        let areaRows: Column<UInt16>

        init(_ blob: Blob, texts: Blob) {
            points = PointRows(blob[section: 0])
            names = TextColumn(blob[section: 1], texts: texts)
            areaRows = Column(blob[section: 2])
        }
    }

    /// The country, region, city and island that towns lie in. Many share a row.
    private struct EnclosingAreas: Sendable {
        let countries: Column<UInt8>
        private let regions: Column<UInt16>
        let partOf: TextColumn
        let islands: TextColumn

        init(_ blob: Blob, texts: Blob) {
            countries = Column(blob[section: 0])
            regions = Column(blob[section: 1])
            partOf = TextColumn(blob[section: 2], texts: texts)
            islands = TextColumn(blob[section: 3], texts: texts)
        }

        func region(of row: Int) -> Int? { regions[row] == UInt16.max ? nil : regions[row] }
    }
}
