import Testing
import WendKit
import WendTestSupport

/// What is told where little is known.
@Suite struct EvidenceTests {
    private func entries(of life: Life) throws -> [EntryRow] {
        try TimelineJSON(life.workspace().wend("timeline", "./in", "--json")).entries
    }

    /// The modes between two stays, with nothing known of the way but its time.
    private func modes(from origin: Position, to goal: Position, minutes: Int) throws -> [String?] {
        var life = Life(at: origin)
        life.linger(minutes: 30)
        life.jump(to: goal, taking: .minutes(minutes))
        life.linger(minutes: 30)
        return try entries(of: life).filter { $0.kind == "move" }.map(\.mode)
    }

    @Test func aSilentWayHasAModeOnlyOnEvidence() throws {
        #expect(try modes(from: .berlin, to: .leipzig, minutes: 120) == ["driving"])
        #expect(try modes(from: position(4.1755, 73.5093), to: position(4.263, 72.992), minutes: 145) == [nil])
        #expect(try modes(from: .berlin, to: .munich, minutes: 180) == [nil])
        #expect(try modes(from: .berlin, to: .munich, minutes: 400) == [nil])
        #expect(try modes(from: .berlin, to: .lisbon, minutes: 360) == ["flying"])
        #expect(try modes(from: position(35.214, -80.947), to: position(35.877, -78.793), minutes: 50) == ["flying"])
    }

    @Test func aMastIsNoDestinationButADailyErrandIs() throws {
        func moveCount(returningEvery pause: TimeSpan) throws -> Int {
            var life = Life()
            for _ in 0..<4 {
                life.linger(minutes: 20)
                life.wait(pause)
                life.linger(minutes: 20)
                life.jump(to: Position.berlin.moved(north: 3000), taking: .minutes(5))
                life.linger(minutes: 12)
                life.jump(to: .berlin, taking: .minutes(5))
            }
            life.linger(minutes: 20)
            return try entries(of: life).count { $0.kind == "move" }
        }
        #expect(try moveCount(returningEvery: .zero) == 0)
        #expect(try moveCount(returningEvery: .hours(23)) == 8)
    }

    @Test func aRouterThatMovedHouseGivesNoNightElsewhere() throws {
        var life = Life()
        life.linger(minutes: 60)
        life.jump(to: .munich, taking: .hours(6))
        life.linger(minutes: 240)
        life.jump(to: .berlin, taking: .zero)
        life.linger(minutes: 60)
        #expect(try entries(of: life).map(\.spot) == [.berlin])
    }

    @Test(arguments: [true, false]) func aStaleFixOnTheWayHomeTakesNoDayTripAway(isStated: Bool) throws {
        var life = Life()
        life.linger(minutes: 60)
        var drive = Move(start: life.now, end: life.now + .hours(2))
        (drive.from, drive.to, drive.mode) = (.berlin, .leipzig, .driving)
        life.jump(to: .leipzig, taking: .hours(2))
        if isStated { life.records.moves = [drive] }
        for step in 0..<12 {
            life.fix(Position.leipzig.moved(east: isStated ? 0 : Double(step)))
            life.wait(.minutes(30))
        }
        life.wait(.hours(2))
        life.fix()
        life.jump(to: .berlin, taking: .minutes(1))
        life.linger(minutes: 60)
        let stays = try entries(of: life).compactMap(\.spot)
        #expect(stays.count == 3 && stays[1].isWithin(50, of: .leipzig))
    }

    @Test func aStatedFastTrainThatIsSeenOnlyOnArrivalKeepsItsTimes() throws {
        var life = Life()
        let goal = Position.berlin.moved(north: -390_000)
        life.records.visits = [
            Visit(start: life.now, end: life.now + .hours(9), position: .berlin),
            Visit(start: life.now + .hours(11), end: life.now + .hours(20), position: goal),
        ]
        var ride = Move(start: life.now + .hours(9), end: life.now + .hours(11))
        (ride.from, ride.to, ride.mode) = (.berlin, goal, .train)
        life.records.moves = [ride]
        life.jump(to: goal, taking: .hours(11))
        life.fix()
        #expect(try entries(of: life).map(\.basis) == ["stated", "stated", "stated"])
    }

    @Test func jammingThatLeadsFromOnePlaceToAnotherLeadsNowhere() throws {
        var life = Life()
        for spot in [Position.berlin, .leipzig, .rome, .berlin] {
            life.jump(to: spot, taking: .minutes(1))
            life.linger(minutes: 120)
        }
        #expect(try entries(of: life).map(\.spot) == [.berlin])
    }

    @Test(arguments: [(60, 240), (230, 240)]) func aLoggedFlightReplacesThePhonesGuess(leaves: Int, arrives: Int) throws
    {
        var life = Life()
        func flight(_ start: Int, _ end: Int) -> Move {
            var move = Move(start: life.now + .minutes(start), end: life.now + .minutes(end))
            (move.from, move.to, move.mode) = (.berlinAirport, .heathrow, .flying)
            return move
        }
        var logged = flight(100, 220)
        (logged.fromName, logged.toName, logged.name) = ("BER", "LHR", "XY 1")
        life.records.moves = [flight(leaves, arrives), logged].sorted { $0.start < $1.start }
        life.records.visits = [
            Visit(start: life.now, end: life.now + .minutes(leaves), position: .berlinAirport),
            Visit(start: life.now + .minutes(arrives), end: life.now + .hours(6), position: .heathrow),
        ]
        let moves = try entries(of: life).filter { $0.kind == "move" }
        #expect(moves.map(\.brief) == ["move 01:40-03:40 stated"] && moves.map(\.name) == ["XY 1"])
    }

    @Test func aSlowDriveThatItsFixesShowKeepsItsTime() throws {
        var life = Life()
        var drive = Move(start: life.now, end: life.now)
        life.go(to: Position.berlin.moved(north: 9000), speed: 1, every: 60)
        life.fix()
        (drive.end, drive.mode, drive.from, drive.to) = (life.now, .driving, .berlin, life.here)
        life.records.moves = [drive]
        #expect(try entries(of: life).map(\.instants) == [drive.start..<drive.end])
    }

    @Test func nobodyStaysInTheCarParkBetweenTwoRuns() throws {
        var life = Life()
        for _ in 0..<2 {
            var run = Move(start: life.now, end: life.now)
            life.go(to: Position.berlin.moved(north: 3000), speed: 3, every: 10)
            life.go(to: .berlin, speed: 3, every: 10)
            life.fix()
            (run.end, run.mode) = (life.now, .running)
            life.records.moves.append(run)
            life.wait(.hours(23))
        }
        #expect(try entries(of: life).map(\.kind) == ["move", "gap", "move"])
    }

    @Test(arguments: 0..<4) func sparseFixesGiveNoBriefStaysAndNoFastWalks(seed: Int) throws {
        var chance = Chance(seed: seed)
        var life = Life()
        for _ in 0..<200 {
            life.fix()
            let step = life.here.moved(
                north: Double(chance.pick([300, 550, 2000])), east: Double(chance.number(-99...99)))
            life.jump(to: step, taking: .minutes(chance.pick([8, 15, 22, 90])))
        }
        let found = try entries(of: life)
        #expect(found.contains { $0.kind == "stay" } && found.contains { $0.mode == "walking" })
        #expect(found.dropFirst().filter { $0.kind == "stay" && $0.seconds < 20 * 60 } == [])
        #expect(found.filter { $0.mode == "walking" && $0.distance ?? 0 > 2.5 * $0.seconds } == [])
    }

    @Test func circlingABlockBeforeADriveIsNoWalk() throws {
        var life = Life()
        life.linger(minutes: 30)
        for corner in 1...16 {
            let (north, east) = [(0.0, 100.0), (0, 350), (250, 350), (250, 100)][corner % 4]
            life.jump(to: Position.berlin.moved(north: north, east: east), taking: .seconds(65))
            life.fix()
        }
        life.go(to: life.here.moved(north: -501), speed: 1, every: 240)
        life.go(to: life.here.moved(north: -9000), speed: 12, every: 30)
        life.linger(minutes: 30)
        let modes = try entries(of: life).compactMap(\.mode)
        #expect(modes.last == "driving" && !modes.contains("walking"))
    }

    @Test func aFlightThatIsCorrectedToADriveTakesADrivesTime() throws {
        var life = Life(at: .berlinAirport)
        life.records.visits = [
            Visit(start: life.now, end: life.now + .hours(12), position: .berlinAirport),
            Visit(start: life.now + .hours(13), end: life.now + .hours(20), position: .munich),
        ]
        var flight = Move(start: life.now + .hours(12), end: life.now + .hours(13))
        (flight.from, flight.to, flight.mode) = (.berlinAirport, .munich, .flying)
        life.records.moves = [flight]
        let workspace = try life.workspace()
        workspace.wend("import", "./in", "--into", "./h.wend", "--yes")
        workspace.wend("edit", "./h.wend", "--at", "2023-01-02T12:30:00Z", "--mode", "driving")
        let found = try TimelineJSON(workspace.wend("timeline", "./h.wend", "--json"))
        #expect(
            found.entries.map(\.brief) == [
                "stay 00:00-07:03 repaired", "move 07:03-13:00 corrected", "stay 13:00-20:00 stated",
            ])
    }

    @Test func theJournalMarksGuessesAndExplainsItsMarks() throws {
        var life = Life()
        life.visit(.berlin, hours: 9)
        life.visit(.munich, hours: 39)
        life.visit(.munich, hours: 9)
        let workspace = try life.workspace()
        for template in ["day", "compact", "table"] {
            workspace.wend("journal", "./in", "-o", "./\(template)", "--name", "{date}", "--template", template)
            let note = try workspace.read("\(template)/2023-01-02.md")
            #expect(note.contains(" ~") && note.contains(" ∗") && note.contains("<small>~ inferred from"), "\(note)")
            #expect(try !workspace.read("\(template)/2023-01-04.md").contains("inferred"))
        }
    }
}
