import Testing
import WendKit
import WendTestSupport

@Suite struct ModeTests {
    @Test func aFlightIsAMoveOfItsOwn() throws {
        var life = Life()
        life.go(to: .berlinAirport, speed: 15)
        life.jump(to: .heathrow, taking: .hours(2))
        life.go(to: .london, speed: 15)
        #expect(try life.inferred().moves.map(\.mode) == [.driving, .flying, .driving])
    }

    @Test(arguments: [
        (1.4, "walking"), (3, "running"), (5, "cycling"), (25, "driving"), (70, "train"), (230, "flying"),
    ])
    func speedTellsTheMode(speed: Double, mode: String) throws {
        var life = Life()
        life.go(to: .berlin.moved(north: -speed * 1500), speed: speed)
        #expect(try life.inferred().moves.map(\.mode?.name) == [mode])
    }

    @Test(arguments: [false, true]) func aTrainHaltsButTakesNoCorners(takesCorners: Bool) throws {
        var life = Life()
        for leg in 0..<4 {
            let turns = takesCorners && leg % 2 == 1
            life.go(to: life.here.moved(north: turns ? 0 : -6000, east: turns ? 6000 : 0), speed: 28)
            life.linger(minutes: 1)
        }
        #expect(try life.inferred().moves.map(\.mode) == [takesCorners ? .driving : .train])
    }

    @Test func aCrossingIsByBoat() throws {
        var life = Life(at: position(60.16, 24.96))
        life.go(to: position(59.45, 24.77), speed: 11, every: 120)
        #expect(try life.inferred().moves.map(\.mode) == [.boat])
    }

    @Test func aSlowRideThatHaltsIsNoRun() throws {
        var life = Life()
        for _ in 0..<5 {
            life.head(north: 700, speed: 3.5)
            life.linger(minutes: 1)
        }
        #expect(try life.modes() == [.cycling])
    }

    @Test func walksCutAWayIntoMovesThatLeaveNoHole() throws {
        var life = Life()
        life.linger(minutes: 30)
        life.head(east: 720, speed: 1.2)
        life.head(north: 7200, speed: 12)
        life.head(east: 720, speed: 1.2)
        life.ride(stations: 5)
        life.head(east: 720, speed: 1.2)
        life.linger(minutes: 30)
        let found = try life.inferred()
        let moves = found.moves
        #expect(moves.map(\.mode) == [.walking, .driving, .walking, .train, .walking])
        try #require(found.visits.count == 2)
        #expect(moves.map(\.start) == [found.visits[0].end] + moves.dropLast().map(\.end))
        #expect(moves.map(\.from) == [found.visits[0].position] + moves.dropLast().map(\.to))
        #expect(moves.last?.end == found.visits[1].start)
        #expect(moves.last?.to == found.visits[1].position)
        for (move, metres) in zip(moves, [720.0, 7200, 720, 21_000, 720]) {
            #expect(abs((move.distance ?? 0) - metres) < 150)
        }
    }

    @Test(arguments: 0..<20) func randomWaysLeaveNoHole(seed: Int) throws {
        var chance = Chance(seed: seed)
        var life = Life()
        life.linger(minutes: 30)
        for _ in 0..<10 {
            let speed = chance.pick([0.8, 1.4, 5, 12, 30, 200])
            let metres = speed * Double(chance.number(30...600))
            life.head(
                north: chance.flip() ? -metres : 0, east: metres, speed: speed, every: chance.pick([10, 30, 120]))
            life.linger(minutes: chance.pick([0, 0, 1, 7]))
        }
        life.linger(minutes: 30)
        let found = try life.inferred()
        for (move, next) in zip(found.moves, found.moves.dropFirst()) {
            #expect(move.start < move.end)
            guard !found.visits.contains(where: { $0.start == move.end }) else { continue }
            #expect(move.end == next.start)
            #expect(move.to == next.from)
        }
    }

    @Test(arguments: [(15, [TravelMode.cycling, .driving]), (5, [.driving])])
    func aWaitSeparatesTwoRidesUnlessTheSlowOneIsBrief(minutes: Int, modes: [TravelMode]) throws {
        var life = Life()
        life.head(east: Double(minutes) * 300, speed: 5)
        life.linger(minutes: 7)
        life.head(north: 9000, speed: 15)
        #expect(try life.modes() == modes)
    }

    @Test func aJamOnAMotorwayIsPartOfTheDrive() throws {
        var life = Life()
        life.head(north: -20_000, speed: 30)
        life.head(north: -900, speed: 1.2)
        life.head(north: -20_000, speed: 30)
        #expect(try life.modes() == [.driving])
    }

    @Test func aLongDriveWithAFewHaltsIsNoTrain() throws {
        var life = Life()
        for _ in 0..<5 {
            life.head(north: -45_000, speed: 30)
            life.linger(minutes: 1)
        }
        #expect(try life.modes() == [.driving])
    }

    @Test func aStraightStreetWithTrafficLightsIsNoRailway() throws {
        var life = Life()
        life.ride(stations: 6, speed: 17)
        #expect(try life.modes() == [.driving])
    }

    @Test(arguments: [true, false]) func vagueFixesAndNotSilenceShowATunnel(hasVagueFixes: Bool) throws {
        var life = Life()
        for _ in 0..<3 {
            life.head(north: 1800, speed: 15)
            life.jump(to: life.here.moved(north: 1500), taking: .seconds(100))
            if hasVagueFixes { life.fix { $0.accuracy = 1500 } }
            life.jump(to: life.here.moved(north: 1500), taking: .seconds(100))
        }
        life.fix()
        #expect(try life.modes() == [hasVagueFixes ? .train : .driving])
    }

    @Test func aJumpOfTheFixesDoesNotCutAWalk() throws {
        var life = Life()
        life.head(north: 800, speed: 1.3)
        life.jump(to: life.here.moved(east: 250), taking: .zero)
        life.head(north: 800, speed: 1.3)
        #expect(try life.modes() == [.walking])
    }

    @Test func aJumpAfterStaleFixesIsNoFlight() throws {
        var life = Life()
        life.head(north: 4000, speed: 15)
        life.jump(to: life.here.moved(north: 18_000), taking: .seconds(30))
        life.head(north: 4000, speed: 15)
        #expect(try life.modes() == [.driving])
    }

    @Test func aBoatThatDriftsIsStillABoat() throws {
        var life = Life(at: position(59.95, 24.9))
        life.head(north: -12_000, speed: 5)
        life.head(east: 1000, speed: 1)
        life.head(north: -12_000, speed: 5)
        #expect(try life.modes() == [.boat])
    }

    @Test(arguments: [(1.4, TravelMode.walking), (4.5, .driving), (30, .driving)])
    func aPathIsNeverCycled(speed: Double, mode: TravelMode) throws {
        var life = Life()
        life.head(north: -speed * 1500, speed: speed, every: 60)
        #expect(try life.modes(asPath: true) == [mode])
    }

    @Test(arguments: [(true, 60), (false, 180)]) func sparseFixesAreNotCutAtWalks(isPath: Bool, seconds: Int) throws {
        var life = Life()
        life.head(east: 900, speed: 1.3, every: seconds)
        life.head(north: 15_000, speed: 15, every: seconds)
        #expect(try life.modes(asPath: isPath) == [.driving])
    }
}

extension Life {
    fileprivate mutating func head(north: Double = 0, east: Double = 0, speed: Double, every seconds: Int = 30) {
        go(to: here.moved(north: north, east: east), speed: speed, every: seconds)
    }

    /// Northwards, with a minute's halt every 4.2 km.
    fileprivate mutating func ride(stations: Int, speed: Double = 28) {
        for _ in 0..<stations {
            head(north: 4200, speed: speed)
            linger(minutes: 1)
        }
    }

    fileprivate func modes(asPath: Bool = false) throws -> [TravelMode?] {
        var life = self
        for index in records.points.indices { life.records.points[index].isPath = asPath }
        return try life.inferred().moves.map(\.mode)
    }
}
