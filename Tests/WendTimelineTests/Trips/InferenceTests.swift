import Testing
import WendAtlas
import WendIO
import WendKit
import WendTestSupport
import WendTimeline

@Suite struct InferenceTests {
    private let office = Position.berlin.moved(north: 3000)

    @Test func findsStaysAndTheMoveBetween() throws {
        var life = Life()
        life.linger(minutes: 60)
        life.go(to: office, speed: 4.99)
        life.linger(minutes: 61)
        let found = try life.inferred()
        #expect(found.visits.map(\.start) == ["00:00", "01:10"].map { instant("2023-01-02T\($0):00Z") })
        #expect(found.visits.map(\.end) == ["01:00:00", "02:10:00"].map { instant("2023-01-02T\($0)Z") })
        #expect(found.visits.map(\.position) == [.berlin, office])
        #expect(found.moves.map(\.distance) == [3000])
        #expect(found.visits.map(\.isInferred) + found.moves.map(\.isInferred) == [true, true, true])
    }

    @Test(arguments: 0..<6) func recoversRandomDays(seed: Int) throws {
        var chance = Chance(seed: seed)
        var life = Life(at: chance.pick([.berlin, position(-33.87, 151.21), position(69.65, 18.96)]))
        var truth: [Visit] = []
        for _ in 0..<8 {
            let arrival = life.now
            life.linger(minutes: chance.number(15...60))
            if chance.flip() { life.wait(.hours(chance.number(1...12))) }
            truth.append(Visit(start: arrival, end: life.now, position: life.here))
            let next = life.here.moved(
                north: Double(chance.number(400...2000)), east: Double(chance.number(-900...900)))
            life.go(to: next, speed: chance.pick([1.3, 5, 12]))
        }
        let found = try life.inferred()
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
            var life = Life()
            life.fix()
            life.jump(to: office.moved(north: 1), taking: silence)
            life.fix()
            #expect(try life.inferred().visits.map(\.duration) == expected)
        }
    }

    @Test func aSilentStaySettlesOnTheSpotThatRecurs() throws {
        var life = Life()
        for day in 0..<4 {
            life.go(to: office, speed: Double(6 + day), every: 60)
            life.wait(.hours(8))
            life.go(to: .berlin, speed: Double(6 + day), every: 60)
            life.wait(.hours(14))
        }
        life.fix()
        #expect(
            try life.inferred().visits.map(\.position)
                == Array(repeating: [office, .berlin], count: 4).flatMap(\.self))
    }

    @Test(arguments: [(true, 10.0, 300.0, 150.0), (false, 10, 300, 0), (true, 1.5, 300, 0), (true, 10, 600, 0)])
    func aPathThatBreaksOffAtSpeedStopsHalfway(isPath: Bool, speed: Double, hop: Double, shift: Double) throws {
        var life = Life()
        life.go(to: office, speed: speed, every: 60)
        life.fix()
        life.jump(to: office.moved(north: hop), taking: .hours(1))
        life.go(to: office.moved(north: 5000), speed: 10, every: 60)
        for index in life.records.points.indices { life.records.points[index].isPath = isPath }
        let visits = try life.inferred().visits
        #expect(visits.map { $0.position.isWithin(5, of: office.moved(north: shift)) } == [true])
    }

    @Test(arguments: [(true, 180.0, false, 1), (false, 180, false, 2), (true, 230, false, 2), (true, 180, true, 2)])
    func aPathStaysOnItsGroundsUnlessItShowsTheWay(isPath: Bool, hop: Double, showsWay: Bool, count: Int) throws {
        var life = Life()
        life.linger(minutes: 30)
        if showsWay { life.fix(.berlin.moved(north: hop / 2, east: 80)) }
        life.jump(to: .berlin.moved(north: hop), taking: .minutes(1))
        life.linger(minutes: 30)
        for index in life.records.points.indices { life.records.points[index].isPath = isPath }
        #expect(try life.inferred().visits.count == count)
    }

    @Test(arguments: [(true, 1.5, 18, 0), (false, 1.5, 18, 1), (true, 10, 18, 1), (true, 1.5, 30, 1)])
    func aShortSilenceInAWalkedPathIsNoStay(isPath: Bool, speed: Double, minutes: Int, count: Int) throws {
        var life = Life()
        life.go(to: office, speed: speed, every: 60)
        life.fix()
        life.jump(to: office.moved(north: 500), taking: .minutes(minutes))
        life.go(to: office.moved(north: 2000), speed: speed, every: 60)
        for index in life.records.points.indices { life.records.points[index].isPath = isPath }
        #expect(try life.inferred().visits.count == count)
    }

    @Test func strayFixesDoNotCutAStay() throws {
        var life = Life()
        for (metres, accuracy) in [(900.0, 1500.0), (5000, 400), (600, 10), (900_000, 10)] {
            life.linger(minutes: 20)
            life.fix(life.here.moved(east: metres)) { $0.accuracy = accuracy }
            life.wait(.minutes(metres > 5000 ? 90 : 15))
        }
        life.linger(minutes: 20)
        let found = try life.inferred()
        #expect(found.visits.map(\.position) == [.berlin])
        #expect(found.moves.isEmpty)
    }

    @Test func poorFixesAndASlowWalkMakeNoStay() throws {
        var poor = Life()
        for _ in 0..<12 {
            poor.fix { $0.accuracy = 900 }
            poor.wait(.minutes(10))
        }
        #expect(try poor.inferred() == Records())
        var slow = Life()
        slow.go(to: .berlin.moved(north: 1500), speed: 0.3, every: 20)
        #expect(try slow.inferred().visits.isEmpty)
        #expect(try slow.inferred().moves.map(\.mode) == [.walking])
    }

    @Test func aFixInTheAirMakesNoStay() throws {
        var life = Life(at: .heathrow)
        life.linger(minutes: 30)
        life.jump(to: position(64.5, -19), taking: .hours(2))
        life.fix()
        life.jump(to: .losAngelesAirport, taking: .hours(16))
        life.linger(minutes: 30)
        let found = try life.inferred()
        #expect(found.visits.map(\.position) == [.heathrow, .losAngelesAirport])
        #expect(found.moves.map(\.mode) == [.flying])
    }

    @Test(arguments: [(12_000.0, 0), (0, 1)]) func vagueFixesInATunnelMakeNoStay(metres: Double, count: Int) throws {
        var life = Life()
        life.go(to: office, speed: 15)
        life.fix()
        for _ in 0..<15 {
            life.wait(.minutes(1))
            life.fix { $0.accuracy = 3000 }
        }
        life.jump(to: office.moved(north: metres + 300), taking: .seconds(30))
        life.go(to: life.here.moved(north: 3000), speed: 15)
        #expect(try life.inferred().visits.count == count)
    }

    @Test func aStayOnTheAntimeridianStaysThere() throws {
        var life = Life(at: position(-16.8, 179.9999))
        for step in 0..<30 {
            life.fix(life.here.moved(east: step % 2 == 0 ? 0 : 40))
            life.wait(.minutes(1))
        }
        #expect(try life.inferred().visits.map { $0.position.isWithin(40, of: life.here) } == [true])
    }

    @Test(arguments: [true, false]) func addsOnlyWhereNothingIsStated(isClosed: Bool) throws {
        var life = Life()
        let stated = Visit(start: life.now, end: isClosed ? life.now + .hours(1) : nil, position: .berlin)
        life.records.visits = [stated]
        life.linger(minutes: 60)
        life.go(to: office, speed: 5)
        life.linger(minutes: 60)
        let found = try life.inferred()
        #expect(found.visits.first == stated)
        #expect(found.visits.dropFirst().map(\.position) == [office])
        // An open visit lasts for as long as the fixes lie near it.
        #expect(found.moves.map(\.start) == [stated.start + .hours(1) + .seconds(isClosed ? 0 : 30)])

        (life.records.visits, life.records.moves) = (found.visits, found.moves)
        #expect(try life.inferred() == found)
    }

    @Test func followsThePhoneAndNotTheTabletAtHome() throws {
        var (phone, tablet) = (Life(), Life())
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
        var life = Life()
        for minute in 0..<180 {
            life.fix { $0.isPath = true }
            if minute < 60 || minute >= 120 { life.fix() }
            life.wait(.minutes(1))
        }
        let followed = try Records(
            History(
                points: Timeline(life.records.history, settings: .init(geography: Atlas.builtIn), spool: Spool()).track)
        ).points
        #expect(followed.count { !$0.isPath } == 120)
        #expect(followed.filter(\.isPath).map { LocalTime($0.time, offset: .utc).minuteOfDay } == Array(60...120))
    }

    @Test func addedRecordsKeepTheOffsetThatThePointsState() throws {
        var life = Life()
        life.linger(minutes: 30)
        #expect(try life.inferred("--between", "01:00-01:05").visits.count == 1)
        for index in life.records.points.indices { life.records.points[index].offset = UTCOffset(minutes: 480) }
        #expect(try life.inferred("--between", "08:00-08:05").visits.count == 1)
    }
}
