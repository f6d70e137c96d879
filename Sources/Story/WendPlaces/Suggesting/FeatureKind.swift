/// What a thing on the map is good for, which says how long someone stays at it.
package enum FeatureKind: Sendable {
    case street
    /// Nobody goes there to stay: a bench, a cash machine, an entrance.
    case fixture
    /// For minutes: a bus stop, a filling station, a monument.
    case halt
    /// For a few hours at most: a shop, a restaurant, a doctor.
    case errand
    /// For up to a day: an office, a school, a museum, a park.
    case venue
    /// For nights too.
    case lodging

    /// The keys of OpenStreetMap's tags that tell the kind. Of those that a thing has, the first counts.
    package static let keys = [
        "tourism", "amenity", "shop", "leisure", "office", "craft", "healthcare", "club", "aeroway", "railway",
        "public_transport", "historic", "natural", "place", "landuse", "building", "highway",
    ]

    /// Nil for what is no place to visit, such as a river, a district or a railway line.
    package init?(key: String, value: String) {
        guard value != "no", let kind = Self.byTag[key]?[value] ?? Self.byKey[key] else { return nil }
        self = kind
    }

    /// For the values that `byTag` does not list.
    private static let byKey: [String: FeatureKind] = [
        "tourism": .venue, "amenity": .errand, "shop": .errand, "leisure": .venue, "office": .venue, "craft": .errand,
        "healthcare": .errand, "club": .venue, "historic": .halt, "building": .venue, "highway": .street,
        // The name of a city block or a quarter is no place's, even if its land use is mapped too.
        "place": .fixture,
    ]

    private static let byTag: [String: [String: FeatureKind]] = [
        "tourism": table([
            .fixture: "information", .halt: "artwork viewpoint",
            .lodging:
                "alpine_hut apartment camp_site caravan_site chalet guest_house hostel hotel motel wilderness_hut",
        ]),
        "amenity": table([
            .fixture: """
            atm bench bicycle_parking bicycle_rental bicycle_repair_station car_sharing clock drinking_water fountain \
            motorcycle_parking parking_entrance parking_space post_box shelter taxi telephone toilets \
            vending_machine waste_basket waste_disposal
            """,
            .halt: "car_wash charging_station fuel parcel_locker parking recycling",
            .venue: """
            arts_centre bus_station casino college community_centre conference_centre courthouse coworking_space \
            events_venue exhibition_centre ferry_terminal fire_station kindergarten library marketplace nightclub \
            place_of_worship police research_institute school theatre townhall university
            """,
            .lodging: "hospital nursing_home",
        ]),
        "shop": table([.fixture: "vacant", .halt: "kiosk"]),
        "leisure": table([.fixture: "picnic_table outdoor_seating", .lodging: "marina resort summer_camp"]),
        "aeroway": table([.venue: "aerodrome terminal"]),
        "railway": table([.halt: "platform tram_stop", .errand: "halt station"]),
        "public_transport": table([.halt: "platform stop_position", .errand: "station"]),
        "historic": table([.venue: "archaeological_site castle fort manor monastery ruins"]),
        "natural": table([.errand: "peak", .venue: "beach"]),
        "place": table([.errand: "square"]),
        "landuse": table([.venue: "allotments cemetery commercial industrial recreation_ground retail winter_sports"]),
        "building": table([.lodging: "apartments dormitory hotel residential"]),
        "highway": table([
            .fixture: """
            construction corridor crossing elevator milestone motorway_junction proposed steps street_lamp \
            traffic_signals turning_circle
            """,
            .halt: "bus_stop platform", .errand: "rest_area services trailhead",
        ]),
    ]

    private static func table(_ values: KeyValuePairs<FeatureKind, String>) -> [String: FeatureKind] {
        values.reduce(into: [:]) { table, entry in
            for value in entry.value.split(separator: " ") { table[String(value)] = entry.key }
        }
    }
}
