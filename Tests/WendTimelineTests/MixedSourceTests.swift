import Foundation
import Testing
import WendKit
import WendTestSupport

/// What people have beside their phone's history must add what it knows, and neither take a journey away nor make one up.
@Suite struct MixedSourceTests {
    private static let midnight = instant("2023-03-10T00:00:00Z")
    private static let home = Position.berlin
    private static let shop = home.moved(north: 4500)

    private func time(_ hour: Int, _ minute: Int = 0) -> Instant { Self.midnight + .minutes(hour * 60 + minute) }

    private func visit(_ start: Instant, _ end: Instant?, at position: Position, named name: String? = nil) -> Visit {
        var visit = Visit(start: start, end: end, position: position)
        visit.name = name
        return visit
    }

    private func move(_ start: Instant, _ end: Instant, from: Position, to: Position, by mode: TravelMode) -> Move {
        var move = Move(start: start, end: end)
        (move.from, move.to, move.mode, move.distance) = (from, to, mode, from.distance(to: to).rounded())
        return move
    }

    /// A drive to a shop for a quarter of an hour, and back.
    private var errand: Records {
        var records = Records()
        records.visits = [
            visit(time(8), time(10), at: Self.home), visit(time(10, 10), time(10, 25), at: Self.shop),
            visit(time(10, 35), time(13), at: Self.home),
        ]
        records.moves = [
            move(time(10), time(10, 10), from: Self.home, to: Self.shop, by: .driving),
            move(time(10, 25), time(10, 35), from: Self.shop, to: Self.home, by: .driving),
        ]
        return records
    }

    private func timeline(of records: Records) throws -> TimelineJSON {
        var records = records
        records.points.sort { $0.time < $1.time }
        records.visits.sort { $0.start < $1.start }
        records.moves.sort { $0.start < $1.start }
        let found = try TimelineJSON(records.workspace().wend("timeline", "./in", "--json"))
        #expect(found.impossibilities == [])
        return found
    }

    private func ways(in records: Records) throws -> [String] {
        try timeline(of: records).entries.filter { $0.kind != "stay" }.map {
            "\($0.instants) \($0.mode ?? $0.kind) \(Int(($0.distance ?? 0) / 100 + 0.5))"
        }
    }

    @Test(arguments: 0..<4, [nil, "tablet"]) func aTabletAtHomeChangesNoJourney(seed: Int, name: String?) throws {
        var records = RoughLife(seed: seed, days: 10).clean
        let truth = try ways(in: records)
        let (first, last) = (try #require(records.visits.first), try #require(records.visits.last))
        for minute in stride(from: 7, to: Int((last.start - first.start).seconds / 60), by: 30) {
            var point = Point(time: first.start + .minutes(minute), position: first.position)
            point.device = name.map(Device.init)
            records.points.append(point)
        }
        #expect(try ways(in: records) == truth)
    }

    @Test func aTabletAtHomeLeavesAShortVisitAlone() throws {
        var records = errand
        records.points = [time(9, 47), time(10, 17), time(10, 47)].map { Point(time: $0, position: Self.home) }
        for index in records.points.indices { records.points[index].device = Device("tablet") }
        #expect(try ways(in: records) == ways(in: errand))
    }

    @Test(arguments: [0..<23, 9..<11]) func aBookingGivesWayToThePhonesRecords(hours: Range<Int>) throws {
        for near in [false, true] {
            var records = errand
            if near {
                let museum = Self.home.moved(north: 1000)
                records.visits[1].position = museum
                (records.moves[0].to, records.moves[1].from) = (museum, museum)
            }
            let truth = try ways(in: records)
            records.visits.append(visit(time(hours.lowerBound), time(hours.upperBound), at: Self.home, named: "Hotel"))
            #expect(try ways(in: records) == truth)
            #expect(
                try timeline(of: records).entries.filter { $0.kind == "stay" }.map(\.name) == ["Hotel", nil, "Hotel"])
        }
    }

    @Test func aBookingThatBeginsBeforeTheArrivalAddsNoWay() throws {
        var records = errand
        records.visits.removeFirst()
        records.moves.removeFirst()
        let truth = try ways(in: records)
        records.visits.append(visit(time(10, 15), time(23), at: Self.home, named: "Hotel"))
        #expect(try ways(in: records) == truth)
    }

    @Test func aHotelTakesItsDaysFromAFlatThatIsRentedMeanwhile() throws {
        var records = errand
        records.visits = [
            visit(time(-100), time(200), at: .munich, named: "Flat"),
            visit(time(-30), time(40), at: Self.home, named: "Hotel"),
            records.visits[1],
        ]
        #expect(try timeline(of: records).stays.map(\.name) == ["Flat", "Hotel", nil, "Hotel", "Flat"])
    }

    @Test func aWalkElsewhereTakesOnlyItsOwnTimeFromAVisit() throws {
        var records = Records()
        let park = Self.home.moved(north: 1700)
        records.visits = [visit(time(9), time(15), at: Self.home, named: "Wedding")]
        records.moves = [move(time(12), time(12, 30), from: park, to: park.moved(east: 900), by: .walking)]
        #expect(try timeline(of: records).stays.map(\.name) == ["Wedding", "Wedding"])
    }

    @Test func aCheckInAfterLeavingAddsNoWay() throws {
        var records = errand
        records.visits.append(visit(time(10, 33), nil, at: Self.shop, named: "Shop"))
        #expect(try ways(in: records) == ways(in: errand))
    }

    @Test func visitsWithOnlyADateAreKeptWithoutAWayBetweenThem() throws {
        let list =
            "kind,start,lat,lon,name\nvisit,2024-03-01,48.8606,2.3376,Louvre\nvisit,2024-03-01,48.8584,2.2945,Tower\n"
        let run = try Workspace().wend(["timeline", "-"], input: list)
        #expect(run.output.contains("Louvre") && run.output.contains("Tower"))
        #expect(!run.output.contains("Travelled") && !run.output.contains("left out"))
    }

    @Test func aPinThatWasSetAfterAWalkLeavesTheWalk() throws {
        var records = Records()
        records.points = (0..<50).map { Point(time: time(10, $0), position: Self.home.moved(north: 80 * Double($0))) }
        let truth = try ways(in: records)
        records.visits = [visit(time(10, 50), nil, at: .munich, named: "Next time")]
        #expect(try truth.count == 1 && ways(in: records) == truth)
    }

    @Test func aDelayedFlightHasItsNumberAndThePhonesTimes() throws {
        let town = Position.heathrow.moved(east: 25_000)
        var records = Records()
        records.visits = [visit(time(14), time(16), at: .heathrow)]
        records.moves = [
            move(time(13, 20), time(14), from: town, to: .heathrow, by: .driving),
            move(time(16), time(18), from: .heathrow, to: .munich, by: .flying),
        ]
        let truth = try ways(in: records)
        var logged = move(time(13, 30), time(15, 30), from: .heathrow, to: .munich, by: .flying)
        (logged.distance, logged.name, logged.fromName, logged.toName) = (nil, "XY1", "LHR", "MUC")
        records.moves.append(logged)
        #expect(try ways(in: records) == truth && timeline(of: records).entries.last?.name == "XY1")
    }

    @Test func aFlightThatLandedEarlyLeavesTheWayFromTheAirport() throws {
        var records = Records()
        records.visits = [visit(time(15), time(15, 20), at: .munich)]
        records.moves = [
            move(time(15, 20), time(16), from: .munich, to: Position.munich.moved(east: 30_000), by: .driving)
        ]
        var logged = move(time(14), time(16), from: .heathrow, to: .munich, by: .flying)
        (logged.distance, logged.fromName, logged.toName) = (nil, "LHR", "MUC")
        records.moves.append(logged)
        let entries = try timeline(of: records).entries
        #expect(entries.map(\.mode) == ["flying", nil, "driving"] && entries[0].instants == time(13)..<time(15))
    }

    /// Half an hour around a circle of 6.3 km, from the door and back.
    private var run: [Point] {
        (0...360).map { step in
            let turn = Double(step) * .pi / 180
            let spot = Self.home.moved(north: 1000 - 1000 * cos(turn), east: 1000 * sin(turn))
            return Point(time: time(7) + .seconds(5 * step), position: spot)
        }
    }

    @Test func aRunThatThePhoneSleptThroughIsNoDrive() throws {
        var records = Records()
        (records.visits, records.points) = ([visit(time(0), time(13), at: Self.home)], run)
        let moves = try timeline(of: records).entries.filter { $0.kind == "move" }
        #expect(moves.map(\.mode) == ["running"])
    }

    @Test func logsAtDifferentPlacesShowNoNightAndNoDriveBetweenThem() throws {
        var records = Records()
        records.points = run + run.map { Point(time: $0.time + .days(1), position: $0.position.moved(north: 22_000)) }
        #expect(try timeline(of: records).entries.map(\.kind) == ["move", "gap", "move"])
    }

    @Test(arguments: [(48, "gap"), (10, "stay")])
    func roundTripsFromOneSpotShowAStayOnlyForANight(hoursApart: Int, between: String) throws {
        var records = Records()
        records.points = run + run.map { Point(time: $0.time + .hours(hoursApart), position: $0.position) }
        #expect(try timeline(of: records).entries.map(\.kind) == ["move", between, "move"])
    }

    /// A walk of a thousand metres from home and back.
    private func round(at start: Instant, every seconds: Int) -> [Point] {
        stride(from: 0, through: 1600, by: seconds).map {
            Point(time: start + .seconds($0), position: Self.home.moved(north: 1.25 * Double(min($0, 1600 - $0))))
        }
    }

    @Test(arguments: [(1, "gap"), (5, "gap"), (25, "stay")])
    func onlyAWatchIsOffBetweenDailyWalks(seconds: Int, between: String) throws {
        var records = Records()
        records.points = round(at: time(10), every: seconds) + round(at: time(34), every: seconds)
        #expect(try timeline(of: records).entries.map(\.kind) == ["move", between, "move"])
    }

    @Test func aTrackerThatAlsoGoesOnErrandsSleepsAtHome() throws {
        var records = Records()
        let wayHome = (0...200).map {
            Point(time: time(8) + .seconds(5 * $0), position: Self.home.moved(east: Double(50 * (200 - $0))))
        }
        records.points = wayHome + round(at: time(34), every: 5) + round(at: time(58), every: 5)
        #expect(try timeline(of: records).entries.map(\.kind) == ["move", "stay", "move", "stay", "move"])
    }

    @Test func oneWayHikesFarApartShowNoNightAndNoDriveEither() throws {
        var records = Records()
        records.points = [0, 1].flatMap { day in
            (0..<720).map {
                let position = Self.home.moved(north: Double(12 * $0), east: Double(day) * 25_000)
                return Point(time: time(10) + .days(day) + .seconds(10 * $0), position: position)
            }
        }
        #expect(try timeline(of: records).entries.map(\.kind) == ["move", "gap", "move"])
    }

    @Test func aPathAtAWalkersPaceWithOneFastStepIsNoDrive() throws {
        var records = Records()
        records.points = (0...20).map { step in
            let metres = Double(step * 200 + (step > 10 ? 2000 : 0))
            var point = Point(time: time(10) + .minutes(3 * step), position: Self.home.moved(north: metres))
            point.isPath = true
            return point
        }
        #expect(try timeline(of: records).entries.map { $0.mode ?? $0.kind } == ["move"])
    }

    @Test func theStepsFromTheEndOfARunToACafeAreNoDriveOfSeconds() throws {
        var records = Records()
        var logged = move(time(7), time(7, 30), from: Self.home, to: Self.home, by: .running)
        logged.distance = 6283
        let arrival = time(7, 30) + .seconds(8)
        let cafe = Self.home.moved(east: -350)
        (records.moves, records.visits) = ([logged], [visit(arrival, time(9), at: cafe)])
        records.points = run + [Point(time: arrival - .seconds(1), position: cafe)]
        let ways = try timeline(of: records).entries.filter { $0.kind == "move" }
        #expect(ways.map(\.mode) == ["running", nil])
        #expect(ways.allSatisfy { $0.instants.upperBound - $0.instants.lowerBound > .minutes(2) })
    }

    @Test func aRunThatThePhoneNoticedLateCountsOnce() throws {
        var records = Records()
        var (logged, guessed) = (Move(start: time(7), end: time(7, 30)), Move(start: time(7, 20), end: time(7, 33)))
        (logged.mode, logged.name, guessed.mode, guessed.distance) = (.running, "Morning run", .walking, 2000)
        (guessed.from, guessed.to) = (Self.home, Self.home)
        (records.points, records.moves) = (run, [logged, guessed])
        let first = try #require(try timeline(of: records).entries.first)
        #expect(first.instants == time(7)..<time(7, 30) && first.mode == "running")
    }

    @Test(arguments: [(2, true), (5, false)])
    func aHoleOfDaysBetweenTwoSourcesGetsNoFlightAtAGuessedTime(days: Int, isFlown: Bool) throws {
        var records = Records()
        records.visits = [
            visit(time(0), time(10), at: .lisbon),
            visit(time(24 * days), time(24 * days + 9), at: position(35.68, 139.76)),
        ]
        #expect(try timeline(of: records).entries.contains { $0.mode == "flying" } == isFlown)
    }

    @Test func aTripIsFoundWhenTheNextSourceBeginsOnTheWayHome() throws {
        var records = Records()
        let far = Self.home.moved(north: -280_000)
        records.visits = [visit(time(-700), time(6), at: Self.home), visit(time(135), time(160), at: Self.home)]
        records.moves = [
            move(time(6), time(9, 30), from: Self.home, to: far, by: .driving),
            move(time(132), time(135), from: far.moved(north: 50_000), to: Self.home, by: .driving),
        ]
        #expect(try records.workspace().wend("trips", "./in").output.contains("1 trip on 6 days"))
    }

    @Test func homeStaysOnePlaceWhenATrackerSeesItAStreetAway() throws {
        var records = Records()
        records.visits = [visit(time(-700), time(0), at: Self.home)]
        records.points = (1...400).map { Point(time: time($0), position: Self.home.moved(north: 230)) }
        let stays = try timeline(of: records).stays
        #expect(stays.count == 2 && stays[0].place == stays[1].place)
    }

    @Test func aTrackerThatReportsSeldomDoesNotCutThePathsCorners() throws {
        var records = Records()
        records.points = (0...60).map { minute in
            let spot = Self.home.moved(north: 700 * Double(minute), east: 700 * Double(abs(minute % 10 - 5)))
            var point = Point(time: time(10, minute), position: spot)
            point.isPath = true
            return point
        }
        let alone = try ways(in: records)
        records.points += stride(from: 0, through: 60, by: 10).map { minute in
            Point(time: time(10, minute), position: records.points[minute].position)
        }
        #expect(try alone.count == 1 && ways(in: records) == alone)
    }

    @Test func photosOnTheWayDoNotCutItsCorners() throws {
        var records = Records()
        records.points = (0...120).map { minute in
            let zigzag = Double(abs(minute % 20 - 10)) * 1000
            var point = Point(
                time: time(10, minute), position: Self.home.moved(north: Double(minute) * 1000, east: zigzag))
            point.isPath = true
            return point
        }
        let truth = try timeline(of: records).distance
        records.points += stride(from: 20, through: 100, by: 20).map { minute in
            var photo = Point(time: time(10, minute) + .seconds(10), position: records.points[minute].position)
            photo.source = .photo
            return photo
        }
        let found = try timeline(of: records).distance
        #expect(truth > 150_000)
        #expect(abs(found - truth) < 2000)
    }
}
