import Testing
import WendKit
import WendTestSupport

@Suite struct TripsTests {
    /// The stated half hour is too short for the way to Rome, so the flight takes its time from the stay at home.
    private static let departureForRome = "2023-03-13T05:30:11.000Z"

    private struct Answer {
        let run: Workspace.Run

        func homes<Value>(_ key: String) -> [Value?] { column("homes", key) }
        func trips<Value>(_ key: String) -> [Value?] { column("trips", key) }
        var towns: [String?] { homes("town") }
        var titles: [String?] { trips("title") }

        private func column<Value>(_ list: String, _ key: String) -> [Value?] {
            (run.json[list] as? [[String: Any]])?.map { $0[key] as? Value } ?? [nil]
        }
    }

    private func answer(_ life: Life, places: String? = nil, _ options: String...) throws -> Answer {
        let workspace = try life.workspace()
        let file = try places.map {
            ["--places", try workspace.write("places.csv", "name,lat,lon,radius,role,from,until\n" + $0)]
        }
        return Answer(run: workspace.wend(["trips", "./in", "--json"] + (file ?? []) + options))
    }

    /// What happens between two long times at home in Berlin.
    private func fromBerlin(_ away: (inout Life) -> Void) -> Life {
        var life = Life()
        life.sleep(at: .berlin, nights: 70)
        away(&life)
        life.sleep(at: .berlin, nights: 70)
        return life
    }

    private func flightToLosAngeles(layover: (inout Life) -> Void) -> Life {
        fromBerlin { life in
            life.visit(.berlinAirport, hours: 2)
            layover(&life)
            life.visit(.losAngelesAirport, hours: 1)
            life.sleep(at: .losAngeles, nights: 2)
        }
    }

    @Test func aTripIsNeverNamedAfterItsLayover() throws {
        let waiting = flightToLosAngeles { $0.visit(.heathrow, hours: 20) }
        let sightseeing = flightToLosAngeles { life in
            life.visit(.heathrow, hours: 1)
            life.visit(.london, hours: 12)
            life.visit(.heathrow, hours: 2)
        }
        for found in try [answer(waiting), answer(sightseeing)] {
            #expect(found.titles == ["Los Angeles"])
            #expect(found.trips("transit") == [["London"]])
            #expect(found.trips("countries") == [["GB", "US"]])
            #expect(found.trips("start") == ["2023-03-13T07:30:00.000Z"])
        }
        #expect(try answer(flightToLosAngeles { $0.visit(.heathrow, hours: 72) }).titles == ["London and Los Angeles"])
    }

    @Test func movingHouseIsNoTrip() throws {
        var life = Life()
        life.sleep(at: .berlin, nights: 90)
        life.sleep(at: .munich, nights: 2)
        life.sleep(at: .berlin, nights: 60)
        life.sleep(at: .munich, nights: 90)
        life.sleep(at: .berlin, nights: 3)
        life.sleep(at: .munich, nights: 30)
        let found = try answer(life)
        #expect(found.towns == ["Berlin", "Munich"])
        #expect(found.homes("from") == ["2023-01-02", "2023-06-03"])
        #expect(found.homes("until") == ["2023-06-03", "2023-10-04"])
        #expect(found.titles == ["Munich", "Berlin"])
    }

    @Test(arguments: [20, 100]) func aSemesterAbroadIsAHomeWithTripsOfItsOwn(nightsAtHome: Int) throws {
        var life = Life()
        life.sleep(at: .berlin, nights: nightsAtHome)
        for weekend in [Position.porto, .rome] {
            life.sleep(at: .lisbon, nights: 40)
            life.sleep(at: weekend, nights: 2)
        }
        life.sleep(at: .lisbon, nights: 40)
        life.sleep(at: .berlin, nights: nightsAtHome)
        let found = try answer(life)
        #expect(found.towns == ["Berlin", "Lisbon"])
        #expect(found.homes("temporary") == [false, true])
        #expect(found.titles == ["Porto", "Rome"])
        #expect(found.trips("home") == ["Lisbon", "Lisbon"])
    }

    @Test func longHolidaysAreNoHomesEvenAtTheEnds() throws {
        var life = Life()
        life.sleep(at: .rome, nights: 21)
        life.sleep(at: .berlin, nights: 70)
        life.sleep(at: .porto, nights: 35)
        life.sleep(at: .berlin, nights: 70)
        life.sleep(at: .lisbon, nights: 21)
        let found = try answer(life)
        #expect(found.towns == ["Berlin"])
        #expect(found.titles == ["Rome", "Porto", "Lisbon"])
        #expect(found.trips("starts_at_home") == [false, true, true])
        #expect(found.trips("under_way") == [false, false, true])
    }

    @Test(arguments: [(600, 3, ["Berlin", "Munich"]), (600, 2, ["Berlin"]), (100, 3, ["Berlin"])])
    func aMonthLongAfterTheLastHomeIsANewOne(silentDays: Int, rounds: Int, towns: [String]) throws {
        var life = Life()
        life.sleep(at: .berlin, nights: 100)
        life.wait(.hours(24 * silentDays))
        for _ in 0..<rounds {
            life.sleep(at: .munich, nights: 9)
            life.sleep(at: .rome, nights: 3)
        }
        #expect(try answer(life).towns == towns)
    }

    @Test(arguments: [(3, 3), (12, 0)]) func aFrequentDayTripIsRoutine(days: Int, trips: Int) throws {
        let life = fromBerlin { life in
            for _ in 0..<days {
                life.visit(.leipzig, hours: 8)
                life.sleep(at: .berlin)
            }
        }
        #expect(try answer(life).titles == Array(repeating: "Leipzig", count: trips))
    }

    @Test func aTripBeginsAtHomeAndNotAtTheUsualAirport() throws {
        let life = fromBerlin { life in
            for _ in 0..<10 {
                life.visit(.berlinAirport, hours: 4)
                life.sleep(at: .berlin)
            }
            life.sleep(at: .berlinAirport)
            life.sleep(at: .rome, nights: 3)
        }
        #expect(try answer(life).trips("start") == ["2023-03-23T07:30:00.000Z"])
    }

    private static let toursWithTitles: [([(Double, Double)], String)] = [
        ([(41.9, 12.49), (43.77, 11.25)], "Rome and Florence"),
        ([(48.137, 11.575), (49.452, 11.077), (49.013, 12.101), (49.791, 9.953)], "Bavaria"),
        ([(41.9, 12.49), (43.77, 11.25), (45.464, 9.19), (40.85, 14.27)], "Italy"),
        ([(41.9, 12.49), (43.77, 11.25), (48.857, 2.352), (45.764, 4.836)], "Italy and France"),
        ([(39.5696, 2.6502)], "Palma"),
        ([(39.5696, 2.6502), (39.7671, 2.7158), (39.8533, 3.124), (39.5696, 3.2096), (39.721, 2.911)], "Mallorca"),
        ([(41.387, 2.17), (35.339, 25.133), (35.514, 24.018)], "Barcelona and Crete"),
        ([(36.4618, 25.3753), (37.4467, 25.3289)], "Santorini and Mykonos"),
    ]

    @Test(arguments: toursWithTitles) func titlesGrowWithTheTrip(stops: [(Double, Double)], title: String) throws {
        let life = fromBerlin { life in
            life.visit(.dresden, hours: 1)
            for stop in stops { life.sleep(at: position(stop.0, stop.1), nights: 3) }
        }
        #expect(try answer(life).titles == [title])
    }

    @Test func aTitleCoversTheWholeTripAndKeepsItsLongestStop() throws {
        func title(_ stops: [(Double, Double, Int)]) throws -> [String?] {
            var life = Life(at: position(38.03, -78.48))
            life.sleep(at: life.here, nights: 70)
            for stop in stops { life.sleep(at: position(stop.0, stop.1), nights: stop.2) }
            life.sleep(at: position(38.03, -78.48), nights: 70)
            return try answer(life).titles
        }
        let onTheWay = [
            (38.25, -85.76, 1), (38.63, -90.2, 1), (39.05, -95.68, 2), (40.76, -111.89, 1), (41.14, -104.82, 1),
        ]
        #expect(try title(onTheWay + [(39.74, -104.99, 7)]) == ["Denver and a tour of 6 states"])
        #expect(
            try title(onTheWay + [(39.74, -104.99, 3)]).map { $0?.contains(/^Kansas, Colorado, .* and 3 more states$/) }
                == [true])
    }

    @Test func aSuburbGoesByItsCityOnlyInTheTitle() throws {
        let found = try answer(fromBerlin { $0.sleep(at: position(28.3253, -81.5331), nights: 3) })
        #expect(found.titles == ["Orlando"] && found.trips("destinations") == [["Celebration"]])
    }

    @Test func aWeekInAResortIsNoTripToTheCityBesideIt() throws {
        let resort = position(43.70, 7.31)
        #expect(try answer(fromBerlin { $0.sleep(at: resort, nights: 6) }).titles == ["Villefranche-sur-Mer"])
        #expect(try answer(fromBerlin { $0.sleep(at: resort, nights: 2) }).titles == ["Nice"])
        #expect(try answer(fromBerlin { $0.sleep(at: position(32.686, -117.183), nights: 6) }).titles == ["Coronado"])
    }

    @Test(arguments: [
        (1, [], "Villefranche-sur-Mer and Nice"), (6, [], "Nice"),
        (1, [Position.munich, .rome], "Munich, Rome and Nice"),
    ])
    func aCityThatIsVisitedFromItsResortIsNamed(outings: Int, others: [Position], title: String) throws {
        let life = fromBerlin { life in
            for town in others { life.sleep(at: town, nights: 3) }
            for day in 0..<7 {
                life.sleep(at: position(43.70, 7.31))
                if day < outings { life.visit(position(43.703, 7.255), hours: 8) }
            }
        }
        #expect(try answer(life).titles == [title])
    }

    @Test func aHistoryOfTravelAloneIsATripButOneInATownIsNone() throws {
        var travel = Life()
        for town in [Position.lisbon, .porto] {
            travel.sleep(at: town, nights: 4)
            travel.wait(.hours(4))
        }
        travel.sleep(at: .porto, nights: 3)

        #expect(try answer(travel).titles == ["Lisbon and Porto"])
        var town = Life()
        town.sleep(at: .berlin, nights: 9)
        #expect(try town.workspace().wend("trips", "./in").status == 1)
    }

    @Test func theLastFixOnTheWayToAnAirportIsNoDestination() throws {
        var life = Life()
        life.sleep(at: .berlin, nights: 20)
        life.wait(.hours(6))
        life.sleep(at: .porto, nights: 3)
        life.wait(.hours(2))
        life.fix(position(40.2, -8.42))
        life.wait(.hours(12))
        life.fix(.berlin)
        life.sleep(at: .berlin, nights: 20)
        #expect(try answer(life).trips("destinations") == [["Porto"]])
    }

    @Test func oneCityWithAnOutingIsNoTripToItsIsland() throws {
        let life = fromBerlin { life in
            life.sleep(at: position(38.116, 13.361), nights: 6)
            life.visit(position(38.039, 14.023), hours: 5)
        }
        #expect(try answer(life).titles == ["Palermo"])
    }

    @Test func theHomeIslandNamesNoTrip() throws {
        let palma = position(39.5696, 2.6502)
        var life = Life(at: palma)
        life.sleep(at: palma, nights: 70)
        for town in [position(39.8533, 3.124), position(39.5696, 3.2096)] { life.sleep(at: town, nights: 2) }
        life.sleep(at: palma, nights: 70)
        #expect(try answer(life).titles == ["Alcúdia and Manacor"])
    }

    @Test func aTitleDoesNotLeadWithAStopover() throws {
        let life = fromBerlin { life in
            life.sleep(at: .munich)
            life.sleep(at: .rome, nights: 4)
        }
        #expect(try answer(life).titles == ["Rome and Munich"])
    }

    @Test func silentDaysAbroadAreOneTrip() throws {
        var life = Life()
        life.sleep(at: .berlin, nights: 30)
        for (airport, silence) in [
            (Position.berlinAirport, 0), (.heathrow, 9), (.heathrow.moved(north: 600), 0), (.berlinAirport, 0),
        ] {
            life.jump(to: airport, taking: .hours(2))
            life.fix()
            life.wait(.days(silence))
        }
        life.wait(.hours(1))
        life.sleep(at: .berlin, nights: 30)
        let found = try answer(life)
        #expect(found.titles == ["London"] && found.trips("days") == [10])
        #expect(found.trips("starts_at_home") == [true] && found.trips("ends_at_home") == [true])
    }

    @Test func aTripEndsInTheHomeTown() throws {
        let life = fromBerlin { life in
            life.sleep(at: .leipzig, nights: 2)
            life.wait(.hours(2))
            for _ in 0..<3 {
                life.visit(.berlin.moved(north: -3000), hours: 1)
                life.wait(.hours(23))
            }
        }
        #expect(try answer(life).trips("end") == ["2023-03-15T10:00:00.000Z"])
    }

    @Test func aGapInTheRecordsIsNoPartOfATrip() throws {
        let life = fromBerlin { life in
            life.wait(.days(30))
            life.sleep(at: .rome, nights: 3)
            life.wait(.days(30))
            life.sleep(at: .prague, nights: 2)
        }
        let found = try answer(life)
        #expect(found.titles == ["Rome", "Prague"])
        #expect(found.trips("days") == [4, 3])
        #expect(found.trips("ends_at_home") == [false, true])
    }

    @Test func photosAloneGiveAHomeAndTrips() throws {
        var life = Life()
        for day in 0..<60 {
            life.wait(.hours(10))
            life.fix((30..<34).contains(day) ? .rome.moved(north: Double(day) * 40) : .berlin) { $0.source = .photo }
            life.wait(.hours(14))
        }
        let found = try answer(life)
        #expect(found.towns == ["Berlin"])
        #expect(found.titles == ["Rome"])
    }

    @Test func thePeriodOnlyChoosesWhatIsListed() throws {
        let life = fromBerlin { $0.sleep(at: .rome, nights: 5) }
        let found = try answer(life, "--since", "2023-03-15", "--until", "2023-03-15")
        #expect(found.towns == ["Berlin"])
        #expect(found.trips("start") == [Self.departureForRome])
        #expect(try answer(life, "--since", "2023-04").titles == [])
    }

    @Test func tooLittleHistoryNamesThePlacesFile() throws {
        var life = Life()
        for place in [Position.berlin, .prague, .berlin] { life.sleep(at: place, nights: 2) }
        let run = try answer(life).run
        #expect(run.status == 1)
        #expect(run.errors.contains("too little history") && run.errors.contains("--places"))
        #expect(try answer(life, places: "Flat,52.5402,13.4125,,home,,").titles == ["Prague"])
    }

    @Test(arguments: [
        ("Fuel,51.0504,13.7373,,destination,,", [["Dresden", "Prague"]]),
        ("Fuel,51.0504,13.7373,,destination,2024-01-01,", [["Prague"]]),
        ("Inn,50.0872,14.4241,,transit,,", [["Dresden"]]),
        ("Inn,50.0872,14.4241,,routine,,", []),
        ("Inn,50.0872,14.4241,,home,,", [["Berlin"], ["Berlin"]]),
    ]) func rowsOfThePlacesFileAreFinal(row: String, destinations: [[String]]) throws {
        let life = fromBerlin { life in
            life.visit(.dresden, hours: 1)
            life.sleep(at: .prague, nights: 2)
        }
        #expect(try answer(life, places: row).trips("destinations") == destinations)
    }

    @Test(arguments: ["private", "home+private"]) func aPrivateHomeBoundsTripsButIsNotShown(role: String) throws {
        let found = try answer(
            fromBerlin { $0.sleep(at: .rome, nights: 5) }, places: "Nest,52.5402,13.4125,300,\(role),,")
        #expect(found.titles == ["Rome"])
        #expect(found.trips("start") == [Self.departureForRome])
        #expect(!["52.54", "13.41", "Nest"].contains(where: found.run.output.contains))
    }

    @Test(arguments: ["38.7139,-9.1394,300,home,,2021-08-31", "52.5402,13.4125,300,home,2030-01-01,"])
    func aHomeRowOutsideTheHistoryIsNotListed(row: String) throws {
        let found = try answer(fromBerlin { $0.sleep(at: .rome, nights: 5) }, places: "Other,\(row)")
        #expect(found.towns == ["Berlin"])
        #expect(found.homes("from") == ["2023-01-02"])
        #expect(found.titles == ["Rome"])
    }

    @Test func aNamelessDestinationRowInTheHomeTownGoesByItsStay() throws {
        let life = fromBerlin { $0.visit(position(52.5076, 13.3377), hours: 5, name: "Zoo") }
        let row = ",52.5076,13.3377,100,destination,,\n"
        #expect(try answer(life, places: row).titles == ["Zoo"])
        #expect(try answer(life, places: "Outing" + row).titles == ["Outing"])
    }

    @Test func aDestinationTakesNoNameFromAPrivateNeighbour() throws {
        let life = fromBerlin { life in
            life.visit(position(52.5076, 13.3377), hours: 5, name: "Clinic")
            life.sleep(at: .berlin)
            life.visit(position(52.5106, 13.3377), hours: 5, name: "Clinic")
        }
        let rows = ",52.5076,13.3377,100,destination,,\nMine,52.5106,13.3377,100,private,,\n"
        #expect(try answer(life, places: rows).titles == ["Berlin"])
    }

    @Test func splittingBarePointsPutsEachIntoOneFile() throws {
        var life = Life()
        for (place, hours) in [(Position.berlin, 480), (.prague, 48), (.berlin, 96), (.prague, 48), (.berlin, 24)] {
            life.go(to: place, speed: 25, every: 600)
            for _ in 0..<hours / 4 {
                life.fix()
                life.wait(.hours(4))
            }
        }
        let workspace = try life.workspace()
        workspace.wend("convert", "./in", "--split", "trip", "--to", "jsonl", "-o", "./out")
        let names = ["01-02 Home", "01-22 Prague", "01-24 Home", "01-28 Prague", "01-30 Home"].map {
            "2023-\($0).jsonl"
        }
        #expect(workspace.files(in: "out") == names)
        #expect(try names.map { try workspace.read("out/" + $0) }.joined() == workspace.read("in"))

        workspace.wend("convert", "./in", "--split", "trip", "--name", "{title}.gpx", "-o", "./titled")
        #expect(
            workspace.files(in: "titled") == ["Home 2", "Home 3", "Home", "Prague 2", "Prague"].map { $0 + ".gpx" })
    }
}
