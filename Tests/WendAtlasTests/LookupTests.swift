import Testing
import WendAtlas
import WendModel
import WendTestSupport

@Suite struct LookupTests {
    let atlas = Atlas.builtIn

    @Test func aCountryHoldsAllOverItsBox() {
        var chance = Chance(seed: 7)
        var boxCount = 0
        for _ in 0..<3000 {
            // Central Europe has many borders and coasts, and South-East Asia a zone of two countries.
            let (south, west) = chance.pick([(43.0, 3.0), (10.0, 98.0)])
            let spot = position(
                south + Double(chance.number(0...120_000)) / 1e4, west + Double(chance.number(0...120_000)) / 1e4)
            let (country, box) = atlas.countryAndBox(at: spot)
            guard box != .nowhere else { continue }
            boxCount += 1
            #expect(box.contains(spot))
            for latitude in [box.southE7, box.northE7] {
                for longitude in [box.westE7, box.eastE7] {
                    #expect(atlas.country(at: position(Double(latitude) / 1e7, Double(longitude) / 1e7)) == country)
                }
            }
        }
        #expect(boxCount > 1000)
    }

    @Test(arguments: [
        (41.9022, 12.4539, "VA", "Europe/Vatican"),  // St Peter's
        (41.9031, 12.4663, "IT", "Europe/Rome"),  // 700 m from there
        (43.7392, 7.4280, "MC", "Europe/Monaco"),
        (45.9686, 8.9711, "IT", "Europe/Rome"),  // Campione, inside Switzerland
        (48.5725, 7.8156, "DE", "Europe/Berlin"),  // Kehl, facing Strasbourg
        (31.7587, -106.4869, "US", "America/Denver"),
        (31.7386, -106.4870, "MX", "America/Ciudad_Juarez"),
        (-33.8915, 151.2767, "AU", "Australia/Sydney"),  // Bondi Beach
        (44.0, -87.2, "US", "America/Chicago"),  // On Lake Michigan
        (21.0287, 105.8524, "VN", "Asia/Bangkok"),
        (13.75, 100.4913, "TH", "Asia/Bangkok"),
        (42.6629, 21.1655, "XK", "Europe/Belgrade"),
        (44.8176, 20.4569, "RS", "Europe/Belgrade"),
        (-16.8, 180, "FJ", "Pacific/Fiji"),
        (-16.8, -180, "FJ", "Pacific/Fiji"),
    ])
    func knowsCountryAndZone(latitude: Double, longitude: Double, country: String, zone: String) throws {
        let spot = position(latitude, longitude)
        let locality = atlas.locality(at: spot)
        #expect(atlas.country(at: spot)?.code == country)
        #expect(locality.country?.code == country)
        #expect(atlas.zone(at: spot).zone?.name == zone)
        #expect(locality.zone === atlas.zone(named: zone))
    }

    @Test(arguments: [
        (48.8584, 2.2945, "Paris", "Île-de-France"),
        (48.8049, 2.1204, "Versailles", "Île-de-France"),
        (41.8902, 12.4922, "Rome", "Lazio"),
        (35.6595, 139.7005, "Tokyo", "Tokyo"),
        (35.4437, 139.6380, "Yokohama", "Kanagawa"),
        (35.0094, 135.6668, "Kyoto", "Kyoto"),
        (34.1016, -118.3267, "Los Angeles", "California"),
        (34.0100, -118.4962, "Santa Monica", "California"),
        (40.6602, -73.9690, "New York City", "New York"),
        (40.7440, -74.0324, "Hoboken", "New Jersey"),
        (38.6247, -90.1848, "St. Louis", "Missouri"),
        (51.4712, -0.4561, "London", "England"),
        (52.5352, 13.1999, "Berlin", "Berlin"),
        (52.4043, 13.0385, "Potsdam", "Brandenburg"),
        (-33.8568, 151.2153, "Sydney", "New South Wales"),
    ])
    func namesTheCityAndNotItsDistrict(latitude: Double, longitude: Double, town: String, region: String) {
        let locality = atlas.locality(at: position(latitude, longitude))
        #expect(locality.town == town)
        #expect(locality.region == region)
    }

    @Test func theDesertHasNoTownAndTheSeaNothing() throws {
        let desert = atlas.locality(at: position(20, 11))
        #expect(desert.country?.name == "Niger" && desert.region == "Agadez" && desert.town == nil)
        for spot in [position(30, -40), position(90, 180), position(0, -180)] {
            let sea = atlas.locality(at: spot)
            #expect(sea.zone == nil && sea.country == nil && sea.region == nil && sea.town == nil)
        }
        let offshore = atlas.locality(at: position(44.5, -1.45))
        #expect(offshore.zone?.name == "Europe/Paris" && offshore.country == nil)
        #expect(atlas.country(at: position(-90, -180))?.code == "AQ")
    }

    @Test(arguments: [
        (51.4723, -0.4880, "LHR"),  // Terminal 5
        (34.4347, 135.2441, "KIX"),
        (-16.6906, -179.8770, "TVU"),
        (52.5597, 13.2877, nil),  // Tegel, closed
        (51.4826, 0.0077, nil),  // Greenwich, near London City
    ])
    func knowsAirportsThatTravellersUse(latitude: Double, longitude: Double, code: String?) {
        #expect(atlas.locality(at: position(latitude, longitude)).airport?.code == code)
    }

    @Test func countsRegionsOnlyWhereTheyAreTheUsualOnes() throws {
        #expect(atlas.country(at: position(39.7, -105))?.regionCount == 51)
        #expect(atlas.country(at: position(60, 10.7)) == Country(code: "NO", name: "Norway"))
    }

    @Test func theZoneIsTheSameThroughoutItsBox() throws {
        var random = Chance(seed: 5)
        let basel = box(west: 7.5, south: 47.5, east: 7.7, north: 47.6)
        let vatican = box(west: 12.44, south: 41.89, east: 12.47, north: 41.91)
        for area in [Box.world, basel, vatican] {
            for _ in 0..<1000 {
                let spot = random.position(in: area)
                let (zone, box) = atlas.zone(at: spot)
                try #require(box.contains(spot))
                let corner = try #require(Position(latitudeE7: Int64(box.northE7), longitudeE7: Int64(box.westE7)))
                try #require(atlas.zone(at: corner).zone === zone)
                try #require(atlas.zone(at: random.position(in: box)).zone === zone)
            }
        }
    }

    @Test func bordersLeaveNoGaps() throws {
        var random = Chance(seed: 6)
        let alps = box(west: 6, south: 45.9, east: 17, north: 49)
        for _ in 0..<3000 {
            let spot = random.position(in: alps)
            let locality = atlas.locality(at: spot)
            try #require(locality.country != nil && locality.region != nil && locality.town != nil, "\(spot)")
        }
    }
}
