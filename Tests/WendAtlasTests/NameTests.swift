import Testing
import WendAtlas
import WendModel
import WendTestSupport

/// The names below and above a town: its districts, and the city or island that it goes by.
@Suite struct NameTests {
    private func locality(_ latitude: Double, _ longitude: Double) -> Locality {
        Atlas.builtIn.locality(at: position(latitude, longitude))
    }

    @Test(arguments: [
        (52.4996, 13.4034, "Berlin", "Kreuzberg"),
        (52.5167, 13.2833, "Berlin", "Charlottenburg"),
        (41.8867, 12.4692, "Rome", "Trastevere"),
        (48.8412, 2.3003, "Paris", "Paris 15e"),
        (47.4082, 8.5426, "Zurich", "Oerlikon"),
    ])
    func aDistrictHasTheNameThatPeopleSay(latitude: Double, longitude: Double, town: String, district: String) {
        let found = locality(latitude, longitude)
        #expect(found.town == town)
        #expect(found.district == district)
    }

    @Test(arguments: [
        (22.15, 105.83, "Bắc Kạn"), (10.95, 107, "Đồng Nai"), (11.45, 104.4, "Kampong Speu"), (-13.52, -71.97, "Cusco"),
        (8.95, 125.54, "Caraga"), (15.33, 38.93, "Maekel"), (42.21, 20.74, "Prizren"), (35.31, 69.52, "Panjshir"),
        (62.01, -6.77, "Faroe Islands"), (41.02, 70.14, "Tashkent Region"), (53.35, 83.77, "Altai Krai"),
    ])
    func aRegionHasItsOwnName(latitude: Double, longitude: Double, region: String) {
        #expect(locality(latitude, longitude).region == region)
    }

    @Test(arguments: [
        (52.5110, 13.2930),  // Between Charlottenburg and Halensee
        (52.4700, 13.2200),  // In the Grunewald forest
        (47.0, 2.0),  // A village
    ])
    func aDoubtfulPositionHasNoDistrict(latitude: Double, longitude: Double) {
        let found = locality(latitude, longitude)
        #expect(found.town != nil)
        #expect(found.district == nil)
    }

    @Test(arguments: [
        (28.3253, -81.5331, "Celebration", "Orlando"),
        (40.7440, -74.0324, "Hoboken", "New York City"),
        (43.8066, 11.2931, "Fiesole", "Florence"),
        (39.7671, 2.7158, "Sóller", "Mallorca"),
        (51.4833, -0.6000, "Windsor", nil),  // Beside the larger Slough
        (52.4043, 13.0385, "Potsdam", nil),
        (39.5696, 2.6502, "Palma", nil),
    ])
    func aSuburbKeepsItsNameAndKnowsItsCity(latitude: Double, longitude: Double, town: String, partOf: String?) {
        let found = locality(latitude, longitude)
        #expect(found.town == town)
        #expect(found.partOf == partOf)
    }

    @Test(arguments: [
        (39.5696, 2.6502, "Mallorca"),  // Palma, outside the outline of the label
        (38.1938, 15.5540, "Sicily"),  // Messina
        (38.1105, 15.6613, nil),  // Reggio, across the strait
        (21.3069, -157.8583, "Oahu"),
        (36.4618, 25.3753, "Santorini"),
        (55.6761, 12.5683, nil),  // Copenhagen
        (51.5080, -0.1281, nil),  // London
    ])
    func knowsTheIslandsThatTravellersName(latitude: Double, longitude: Double, island: String?) {
        #expect(locality(latitude, longitude).island == island)
    }

    @Test func noTownIsCalledAirport() {
        #expect(locality(21.3245, -157.9250).town == "Honolulu")
        var random = Chance(seed: 8)
        let honolulu = box(west: -157.96, south: 21.31, east: -157.88, north: 21.36)
        let bigFlats = box(west: -76.95, south: 42.13, east: -76.85, north: 42.19)
        let found = [honolulu, bigFlats].flatMap { area in
            (0..<200).map { _ in Atlas.builtIn.locality(at: random.position(in: area)) }
        }
        #expect(found.flatMap { [$0.town, $0.district, $0.partOf] }.allSatisfy { $0?.contains("Airport") != true })
    }
}
