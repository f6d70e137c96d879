/// What a thing on the map is good for, which says how long someone stays at it.
package enum FeatureKind: Sendable {
    case street
    /// Nobody goes there to stay: a bench, a cash machine, an entrance.
    case fixture
    /// For minutes: a bus stop, a filling station, a monument.
    case halt
    /// For a few hours at most, at any hour: a restaurant, a gym, a station.
    case errand
    /// For a few hours at most, by day: a shop, a bank, a doctor.
    case shop
    /// For a few hours at most, from the afternoon on.
    case bar
    /// For up to a day: a school, a library.
    case venue
    /// For hours. A shorter stay there is more likely at its café or its shop: a museum, a zoo, a casino.
    case attraction
    /// For up to a day, and often only a part of a school or a club: a sports hall, a pitch.
    case facility
    /// For a working day, and seldom for less.
    case office
    /// For up to a day, unless one is at something on it: a park, a market, a retail estate.
    case grounds
    /// It has only a name, so one is more likely at something inside it.
    case building
    /// A building in which people live.
    case residence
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

    /// For a value without its key, as vector tiles have it. Only a listed one counts, since many others, such as
    /// `tertiary` and `administrative`, are no place.
    package init?(value: String) {
        guard let kind = Self.byValue[String(value.prefix { $0 != ";" })] else { return nil }
        self = kind
    }

    /// For the values that `byTag` does not list.
    private static let byKey: [String: FeatureKind] = [
        "tourism": .venue, "amenity": .errand, "shop": .shop, "leisure": .venue, "office": .office, "craft": .shop,
        "healthcare": .shop, "club": .attraction, "historic": .halt, "building": .building, "highway": .street,
        // The name of a city block or a quarter is no place's, even if its land use is mapped too.
        "place": .fixture,
    ]

    /// Tiles have no names of mere buildings, and their `residential` is a street or a district.
    private static let byValue = keys.filter { $0 != "building" }.reduce(into: [String: FeatureKind]()) { all, key in
        all.merge(byTag[key] ?? [:]) { first, _ in first }
    }

    private static let byTag: [String: [String: FeatureKind]] = [
        "tourism": table([
            .fixture: "information", .halt: "artwork viewpoint", .venue: "gallery",
            .attraction: "aquarium museum theme_park zoo",
            .grounds: "attraction picnic_site",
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
            .errand: """
            biergarten cafe car_rental cinema dojo fast_food food_court ice_cream internet_cafe pub public_bath \
            restaurant social_centre
            """,
            .shop: """
            animal_shelter bank bureau_de_change clinic dentist doctors driving_school pharmacy post_office veterinary
            """,
            .bar: "bar hookah_lounge karaoke_box nightclub",
            .venue: """
            arts_centre bus_station childcare college community_centre conference_centre courthouse \
            coworking_space events_venue exhibition_centre ferry_terminal fire_station kindergarten language_school \
            library music_school music_venue place_of_worship police prep_school research_institute school \
            social_facility studio townhall university
            """,
            .attraction: "casino theatre", .grounds: "grave_yard marketplace", .lodging: "hospital nursing_home",
        ]),
        "shop": table([
            .fixture: "vacant", .halt: "kiosk", .errand: "alcohol convenience department_store mall supermarket",
            .shop: """
            antiques appliance art baby_goods bag bakery bathroom_furnishing beauty bed beverages bicycle boat \
            bookmaker books boutique butcher camera candles cannabis car car_parts car_repair carpet charity cheese \
            chemist chocolate clothes coffee computer confectionery copyshop cosmetics craft deli doityourself \
            dry_cleaning e-cigarette electrical electronics fabric farm fashion fashion_accessories florist frame \
            funeral_directors furniture games garden_centre general gift gold_buyer greengrocer grocery hairdresser \
            hardware health_food hearing_aids herbalist hifi houseware interior_decoration jewelry kitchen laundry \
            leather lighting lottery massage medical_supply mobile_phone motorcycle music musical_instrument \
            newsagent nutrition_supplements optician outdoor paint party pastry pawnbroker perfumery pet \
            pet_grooming photo seafood second_hand shoes sports stationery storage_rental tailor tattoo tea \
            telecommunication ticket tiles tobacco tool_hire toys trade travel_agency tyres variety_store \
            video_games watches wholesale wine
            """,
        ]),
        "craft": table([.shop: "brewery caterer electronics_repair jeweller photographer pottery shoemaker winery"]),
        "leisure": table([
            .fixture: "picnic_table outdoor_seating",
            .venue: "bowling_alley dance escape_game golf_course horse_riding ice_rink indoor_play miniature_golf",
            .attraction: "stadium water_park",
            .facility: "fitness_centre pitch playground sauna sports_centre sports_hall swimming_pool",
            .grounds: "beach_resort dog_park garden national_park nature_reserve park",
            .lodging: "marina resort summer_camp",
        ]),
        "aeroway": table([.venue: "aerodrome terminal"]),
        "railway": table([.halt: "platform tram_stop", .errand: "halt station"]),
        "public_transport": table([.halt: "platform stop_position", .errand: "station"]),
        "historic": table([
            .halt: "memorial monument", .venue: "archaeological_site castle fort manor monastery ruins",
        ]),
        "natural": table([.errand: "peak", .grounds: "beach"]),
        "place": table([.grounds: "square"]),
        "landuse": table([.grounds: "allotments cemetery commercial industrial recreation_ground retail winter_sports"]
        ),
        "building": table([.residence: "apartments dormitory residential", .lodging: "hotel"]),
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
