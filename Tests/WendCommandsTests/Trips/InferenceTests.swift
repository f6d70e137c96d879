import Testing
import WendAnalysis
import WendKit
import WendTestSupport

@Suite struct InferenceTests {
    private let office = Position.berlin.moved(north: 3000)

    @Test func findsStaysAndTheMoveBetween() throws {
        var diary = Diary()
        diary.linger(minutes: 60)
        diary.go(to: office, speed: 4.99)
        diary.linger(minutes: 61)
        let found = try diary.inferred()
        #expect(found.visits.map(\.start) == ["00:00", "01:10"].map { instant("2023-01-02T\($0):00Z") })
        #expect(found.visits.map(\.end) == ["01:00:00", "02:10:00"].map { instant("2023-01-02T\($0)Z") })
        #expect(found.visits.map(\.position) == [.berlin, office])
        #expect(found.moves.map(\.distance) == [3000])
        #expect(found.visits.map(\.isInferred) + found.moves.map(\.isInferred) == [true, true, true])
    }

    @Test(arguments: 0..<6) func recoversRandomDays(seed: Int) throws {
        var chance = Chance(seed: seed)
        var diary = Diary(at: chance.pick([.berlin, position(-33.87, 151.21), position(69.65, 18.96)]))
        var truth: [Visit] = []
        for _ in 0..<8 {
            let arrival = diary.now
            diary.linger(minutes: chance.number(15...60))
            if chance.flip() { diary.wait(.hours(chance.number(1...12))) }
            truth.append(Visit(start: arrival, end: diary.now, position: diary.here))
            let next = diary.here.moved(
                north: Double(chance.number(400...2000)), east: Double(chance.number(-900...900)))
            diary.go(to: next, speed: chance.pick([1.3, 5, 12]))
        }
        let found = try diary.inferred()
        try #require(found.visits.count == truth.count)
        for (visit, real) in zip(found.visits, truth) {
            #expect(visit.position.isWithin(15, of: real.position))
            #expect((visit.start - real.start).magnitude <= .minutes(2))
            #expect(((visit.duration ?? .zero) - (real.duration ?? .zero)).magnitude <= .minutes(3))
        }
        #expect(found.moves.prefix(7).map(\.end) == found.visits.dropFirst().map(\.start))
    }

    @Test func silenceMeansStayingUnlessItLastsWeeks() throws {
        for (silence, expected) in [(TimeSpan.hours(9), [TimeSpan.hours(9) - .minutes(7)]), (.days(20), [])] {
            var diary = Diary()
            diary.fix()
            diary.jump(to: office.moved(north: 1), taking: silence)
            diary.fix()
            #expect(try diary.inferred().visits.map(\.duration) == expected)
        }
    }

    @Test func aSilentStaySettlesOnTheSpotThatRecurs() throws {
        var diary = Diary()
        for day in 0..<4 {
            diary.go(to: office, speed: Double(6 + day), every: 60)
            diary.wait(.hours(8))
            diary.go(to: .berlin, speed: Double(6 + day), every: 60)
            diary.wait(.hours(14))
        }
        diary.fix()
        #expect(
            try diary.inferred().visits.map(\.position)
                == Array(repeating: [office, .berlin], count: 4).flatMap(\.self))
    }

    @Test(arguments: [(true, 10.0, 300.0, 150.0), (false, 10, 300, 0), (true, 1.5, 300, 0), (true, 10, 600, 0)])
    func aPathThatBreaksOffAtSpeedStopsHalfway(isPath: Bool, speed: Double, hop: Double, shift: Double) throws {
        var diary = Diary()
        diary.go(to: office, speed: speed, every: 60)
        diary.fix()
        diary.jump(to: office.moved(north: hop), taking: .hours(1))
        diary.go(to: office.moved(north: 5000), speed: 10, every: 60)
        for index in diary.records.points.indices { diary.records.points[index].isPath = isPath }
        let visits = try diary.inferred().visits
        #expect(visits.map { $0.position.isWithin(5, of: office.moved(north: shift)) } == [true])
    }

    @Test(arguments: [(true, 180.0, false, 1), (false, 180, false, 2), (true, 230, false, 2), (true, 180, true, 2)])
    func aPathStaysOnItsGroundsUnlessItShowsTheWay(isPath: Bool, hop: Double, showsWay: Bool, count: Int) throws {
        var diary = Diary()
        diary.linger(minutes: 30)
        if showsWay { diary.fix(.berlin.moved(north: hop / 2, east: 80)) }
        diary.jump(to: .berlin.moved(north: hop), taking: .minutes(1))
        diary.linger(minutes: 30)
        for index in diary.records.points.indices { diary.records.points[index].isPath = isPath }
        #expect(try diary.inferred().visits.count == count)
    }

    @Test(arguments: [(true, 1.5, 18, 0), (false, 1.5, 18, 1), (true, 10, 18, 1), (true, 1.5, 30, 1)])
    func aShortSilenceInAWalkedPathIsNoStay(isPath: Bool, speed: Double, minutes: Int, count: Int) throws {
        var diary = Diary()
        diary.go(to: office, speed: speed, every: 60)
        diary.fix()
        diary.jump(to: office.moved(north: 500), taking: .minutes(minutes))
        diary.go(to: office.moved(north: 2000), speed: speed, every: 60)
        for index in diary.records.points.indices { diary.records.points[index].isPath = isPath }
        #expect(try diary.inferred().visits.count == count)
    }

    @Test func strayFixesDoNotCutAStay() throws {
        var diary = Diary()
        for (metres, accuracy) in [(900.0, 1500.0), (5000, 400), (600, 10), (900_000, 10)] {
            diary.linger(minutes: 20)
            diary.fix(diary.here.moved(east: metres)) { $0.accuracy = accuracy }
            diary.wait(.minutes(metres > 5000 ? 90 : 15))
        }
        diary.linger(minutes: 20)
        let found = try diary.inferred()
        #expect(found.visits.map(\.position) == [.berlin])
        #expect(found.moves.isEmpty)
    }

    @Test func poorFixesAndASlowWalkMakeNoStay() throws {
        var poor = Diary()
        for _ in 0..<12 {
            poor.fix { $0.accuracy = 900 }
            poor.wait(.minutes(10))
        }
        #expect(try poor.inferred() == Records())
        var slow = Diary()
        slow.go(to: .berlin.moved(north: 1500), speed: 0.3, every: 20)
        #expect(try slow.inferred().visits.isEmpty)
        #expect(try slow.inferred().moves.map(\.mode) == [.walking])
    }

    @Test func aFixInTheAirMakesNoStay() throws {
        var diary = Diary(at: .heathrow)
        diary.linger(minutes: 30)
        diary.jump(to: position(64.5, -19), taking: .hours(2))
        diary.fix()
        diary.jump(to: .losAngelesAirport, taking: .hours(16))
        diary.linger(minutes: 30)
        let found = try diary.inferred()
        #expect(found.visits.map(\.position) == [.heathrow, .losAngelesAirport])
        #expect(found.moves.map(\.mode) == [.flying])
    }

    @Test func aFlightIsAMoveOfItsOwn() throws {
        var diary = Diary()
        diary.go(to: .berlinAirport, speed: 15)
        diary.jump(to: .heathrow, taking: .hours(2))
        diary.go(to: .london, speed: 15)
        #expect(try diary.inferred().moves.map(\.mode) == [.driving, .flying, .driving])
    }

    @Test(arguments: [
        (1.4, "walking"), (3, "running"), (5, "cycling"), (25, "driving"), (70, "train"), (230, "flying"),
    ])
    func speedTellsTheMode(speed: Double, mode: String) throws {
        var diary = Diary()
        diary.go(to: .berlin.moved(north: -speed * 1500), speed: speed)
        #expect(try diary.inferred().moves.map(\.mode?.name) == [mode])
    }

    @Test(arguments: [false, true]) func aTrainHaltsButTakesNoCorners(takesCorners: Bool) throws {
        var diary = Diary()
        for leg in 0..<4 {
            let turns = takesCorners && leg % 2 == 1
            diary.go(to: diary.here.moved(north: turns ? 0 : -6000, east: turns ? 6000 : 0), speed: 28)
            diary.linger(minutes: 1)
        }
        #expect(try diary.inferred().moves.map(\.mode) == [takesCorners ? .driving : .train])
    }

    @Test func aCrossingIsByBoat() throws {
        var diary = Diary(at: position(60.16, 24.96))
        diary.go(to: position(59.45, 24.77), speed: 11, every: 120)
        #expect(try diary.inferred().moves.map(\.mode) == [.boat])
    }

    @Test func aStayOnTheAntimeridianStaysThere() throws {
        var diary = Diary(at: position(-16.8, 179.9999))
        for step in 0..<30 {
            diary.fix(diary.here.moved(east: step % 2 == 0 ? 0 : 40))
            diary.wait(.minutes(1))
        }
        #expect(try diary.inferred().visits.map { $0.position.isWithin(40, of: diary.here) } == [true])
    }

    @Test(arguments: [true, false]) func addsOnlyWhereNothingIsStated(isClosed: Bool) throws {
        var diary = Diary()
        let stated = Visit(start: diary.now, end: isClosed ? diary.now + .hours(1) : nil, position: .berlin)
        diary.records.visits = [stated]
        diary.linger(minutes: 60)
        diary.go(to: office, speed: 5)
        diary.linger(minutes: 60)
        let found = try diary.inferred()
        #expect(found.visits.first == stated)
        #expect(found.visits.dropFirst().map(\.position) == [office])
        #expect(found.moves.map(\.start) == [stated.start + .hours(1)])

        (diary.records.visits, diary.records.moves) = (found.visits, found.moves)
        #expect(try diary.inferred() == found)
    }

    @Test func followsThePhoneAndNotTheTabletAtHome() throws {
        var (phone, tablet) = (Diary(), Diary())
        (phone.device, tablet.device) = (Device("phone"), Device("tablet"))
        tablet.linger(minutes: 400)
        phone.wait(.seconds(20))
        phone.linger(minutes: 30)
        phone.go(to: office, speed: 1.4)
        phone.linger(minutes: 5)
        phone.wait(.hours(4))
        phone.go(to: .berlin, speed: 1.4)
        phone.linger(minutes: 30)
        phone.records.points += tablet.records.points
        let found = try phone.inferred()
        #expect(found.visits.map { $0.position.isWithin(20, of: office) } == [false, true, false])
        #expect(found.moves.map { (($0.distance ?? 0) / 100).rounded() } == [30, 30])
    }

    @Test func thePathFillsInOnlyWhereRawFixesAreMissing() throws {
        var diary = Diary()
        for minute in 0..<180 {
            diary.fix { $0.isPath = true }
            if minute < 60 || minute >= 120 { diary.fix() }
            diary.wait(.minutes(1))
        }
        var followed: [Point] = []
        let track = try SingleTrack.through(diary.records.history.points)
        while let batch = try track.next() { followed += batch }
        #expect(followed.count { !$0.isPath } == 120)
        #expect(followed.filter(\.isPath).map { LocalTime($0.time, offset: .utc).minuteOfDay } == Array(60...120))
    }

    @Test func addedRecordsKeepTheOffsetThatThePointsState() throws {
        var diary = Diary()
        diary.linger(minutes: 30)
        #expect(try diary.inferred("--between", "01:00-01:05").visits.count == 1)
        for index in diary.records.points.indices { diary.records.points[index].offset = UTCOffset(minutes: 480) }
        #expect(try diary.inferred("--between", "08:00-08:05").visits.count == 1)
    }
}
