import CWendAtlasData
import WendModel

// The built-in atlas. `Atlas` tells the zone, country, region, town, district, island and airport of a position and
// gives outlines for maps, and `H3Cell` tells its hexagon.

/// The geography that is built into the binary. docs/reference/atlas.md gives its sources and limits.
package final class Atlas: Geography {
    package static let builtIn = Atlas()

    /// Metres from land within which water belongs to a country. Zones reach much farther out.
    private static let shoreWidth = 8_000.0
    /// Metres within which a position takes the nearest region, as the regions' outlines are rough.
    private static let regionReach = 50_000.0

    private let rules = ZoneRules(file: Blob(wend_atlas_rules()))
    private let zones = Zones(file: Blob(wend_atlas_zones()))
    private let regions = Regions(file: Blob(wend_atlas_regions()))
    private let towns = Towns(file: Blob(wend_atlas_towns()))
    private let airports = Airports(file: Blob(wend_atlas_airports()))
    private let outlineSet = OutlineSet(file: Blob(wend_atlas_outlines()))

    private init() {}

    /// It changes when the atlas is built again.
    package static var stamp: Int {
        [wend_atlas_rules(), wend_atlas_zones(), wend_atlas_regions(), wend_atlas_towns(), wend_atlas_airports()]
            .reduce(0) { $0 + $1.count }
    }

    /// Every name that `zone(named:)` knows.
    package var zoneNames: [String] { Array(rules.names) }

    package var countryCodes: [String] { regions.countries.map(\.code) }

    package func zone(named name: String) -> Zone? { rules.zone(named: name) }

    package func zone(at position: Position) -> (zone: Zone?, validIn: Box) {
        let hit = zones.area(at: position)
        return (hit.area.map { rules[zones.rulesOfArea[$0]] }, hit.box.positions)
    }

    package func country(at position: Position) -> Country? { countryAndBox(at: position).country }

    package func countryAndBox(at position: Position) -> (country: Country?, validIn: Box) {
        let zone = zones.area(at: position)
        guard let area = zone.area else { return (nil, .nowhere) }
        let ground = regions.tree.area(at: LatticePoint(position))
        let country = country(at: position, zoneArea: area, ground: ground.area).flatMap(regions.country)
        // Off the coast, and in a zone of two countries, the answer also depends on what is near.
        let isByAreasAlone = ground.area != nil && zones.secondCountryOfArea[area] == UInt8.max
        return (country, isByAreasAlone ? zone.box.overlap(with: ground.box).positions : .nowhere)
    }

    package func isOnLand(_ position: Position) -> Bool { regionNumber(at: position).number != nil }

    package func locality(at position: Position) -> Locality {
        guard let area = zones.area(at: position).area else { return Locality() }
        let vicinity = Vicinity(position)
        let ground = regions.tree.area(at: vicinity.centre).area
        var locality = Locality(zone: rules[zones.rulesOfArea[area]], airport: airports.airport(at: vicinity))
        guard let country = country(at: position, zoneArea: area, ground: ground) else { return locality }
        let region = region(at: vicinity, ground: ground) { $0 == country }
        let town = towns.town(at: vicinity, country: country, region: region == ground ? region : nil)
        locality.country = regions.country(country)
        locality.town = town?.name
        locality.district = town.flatMap { towns.districts.district(at: vicinity, in: $0.name) }
        locality.partOf = town?.partOf
        locality.island = town?.island
        // The regions' outlines are rough, so in a town or off the coast the town's region is used.
        let trustsTown = region == nil || region != ground || town?.holdsPosition == true
        locality.region = (trustsTown ? town?.region ?? region : region).flatMap(regions.name)
        return locality
    }

    package func airport(coded code: String) -> Airport? { airports.airport(coded: code) }

    package func outlines(in box: Box, tolerance: Double) -> Outlines {
        outlineSet.outlines(in: box, tolerance: tolerance)
    }

    /// The number of the region whose outline holds a position, and a box in which the answer is the same.
    package func regionNumber(at position: Position) -> (number: Int?, validIn: Box) {
        let hit = regions.tree.area(at: LatticePoint(position))
        return (hit.area, hit.box.positions)
    }

    /// A lake has neither a country nor a name.
    package func region(numbered number: Int) -> (country: Country, name: String?)? {
        regions.country(regions.countryOfRegion[number]).map { ($0, regions.name(of: number)) }
    }

    /// Those whose centres lie in a box that does not cross the antimeridian, the largest first.
    package func largestTowns(in box: Box, limit: Int) -> [Town] {
        guard let southWest = Position(latitudeE7: Int64(box.southE7), longitudeE7: Int64(box.westE7)),
            let northEast = Position(latitudeE7: Int64(box.northE7), longitudeE7: Int64(box.eastE7))
        else { return [] }
        return towns.largest(in: LatticeBox(low: LatticePoint(southWest), high: LatticePoint(northEast)), limit: limit)
    }

    /// The number of the zone's country, or nil for water far from land. `ground` is the region or lake at the
    /// position.
    private func country(at position: Position, zoneArea: Int, ground: Int?) -> Int? {
        guard ground != nil || isNearLand(Vicinity(position)) else { return nil }
        let first = zones.countryOfArea[zoneArea]
        let second = zones.secondCountryOfArea[zoneArea]
        guard second != UInt8.max else { return first }
        let region = region(at: Vicinity(position), ground: ground) { $0 == first || $0 == second }
        return region.map { regions.countryOfRegion[$0] } ?? first
    }

    private func region(at vicinity: Vicinity, ground: Int?, inCountry accepts: (Int) -> Bool) -> Int? {
        if let ground, accepts(regions.countryOfRegion[ground]) { return ground }
        return regions.tree.nearestArea(to: vicinity, within: Self.regionReach) { accepts(regions.countryOfRegion[$0]) }
    }

    /// Towns and airports stand in for the islets that the regions lack.
    private func isNearLand(_ vicinity: Vicinity) -> Bool {
        towns.hasAny(within: Self.shoreWidth, of: vicinity)
            || airports.points.hasAny(within: Self.shoreWidth, of: vicinity)
            || regions.tree.nearestArea(to: vicinity, within: Self.shoreWidth) { _ in true } != nil
    }
}

/// The areas of the time zones. They follow true borders, so they also tell the country.
private struct Zones {
    private let tree: AreaTree
    let rulesOfArea: Column<UInt16>
    let countryOfArea: Column<UInt8>
    /// Two zones are shared by two countries.
    let secondCountryOfArea: Column<UInt8>

    init(file: Blob) {
        tree = AreaTree(file: file)
        rulesOfArea = Column(file[section: 2])
        countryOfArea = Column(file[section: 3])
        secondCountryOfArea = Column(file[section: 4])
    }

    func area(at position: Position) -> AreaTree.Hit {
        let hit = tree.area(at: LatticePoint(position), fillingGaps: true)
        let openSea = rulesOfArea.count
        return hit.area == openSea ? AreaTree.Hit(area: nil, box: hit.box) : hit
    }
}
