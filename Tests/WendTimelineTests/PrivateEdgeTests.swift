import Testing
import WendKit
import WendTestSupport

/// A private place stays hidden where its circle or its dates take in only a part of what happened there.
@Suite struct PrivateEdgeTests {
    @Test func aStayThatIsPrivateOnlyInItsMiddleIsNoStopOfATrip() throws {
        var life = Life()
        life.sleep(at: .berlin, nights: 70)
        life.sleep(at: .prague, nights: 10)
        life.sleep(at: .berlin, nights: 70)
        let workspace = try life.workspace()
        #expect(workspace.wend("trips", "./in", "--json").output.contains("Prague"))

        try workspace.write(
            "p.csv", "name,lat,lon,role,from,until\nClinic,50.0872,14.4241,private,2023-03-16,2023-03-18\n")
        let output = workspace.wend("trips", "./in", "--json", "--places", "./p.csv").output
        #expect(output.contains("Berlin") && !output.contains("Prague"))
    }

    @Test(arguments: [["timeline", "--json"], ["places", "--json"], ["convert", "--reconcile", "--to", "jsonl"]])
    func aStayJustOutsideLosesTheNameThatTheUserGave(command: [String]) throws {
        let archive = try EditedArchive(
            EditedArchive.visit("01T10:00", "01T12:00", (64.12, -21.8))
                + EditedArchive.visit("02T10:00", "02T12:00", (64.1207, -21.8)))
        try archive.edit("--at", "2024-01-01 11:00", "--name", "Clinic")
        #expect(try archive.entry("02T11:00").name == "Clinic")

        try archive.workspace.write("p.csv", "name,lat,lon,radius,role\nMine,64.12,-21.8,50,private\n")
        let output = archive.run(command[0], command.dropFirst() + ["--places", "./p.csv"]).output
        #expect(output.contains("64.1207") && !output.contains("Clinic"))
    }

    @Test func aMoveToAPrivatePlaceLosesItsNote() throws {
        let archive = try EditedArchive(
            EditedArchive.visit("01T08:00", "01T09:40", (64.15, -21.8))
                + #"{"kind":"move","start":"2024-01-01T09:40:00Z","end":"2024-01-01T10:00:00Z","mode":"cycling"}"#
                + "\n"
                + EditedArchive.visit("01T10:00", "01T12:00", (64.12, -21.8)))
        try archive.edit("--at", "2024-01-01 09:50", "--note", "To the clinic")
        #expect(archive.run("timeline", ["--json"]).output.contains("clinic"))

        try archive.workspace.write("p.csv", "name,lat,lon,radius,role\nMine,64.12,-21.8,50,private\n")
        let output = archive.run("timeline", ["--json", "--places", "./p.csv"]).output
        #expect(output.contains("cycling") && !output.contains("clinic"))
    }
}

/// Nothing may tell where in a private circle the door is.
@Suite struct HiddenDoorTests {
    private let places = "name,lat,lon,radius,role\nHome,52.5402,13.4125,900,private\n"

    @Test(arguments: [(1.4, "walking"), (12, "driving")], [5, 60])
    func aDenseTrackIntoTheCircleKeepsItsModeAndMakesNoStayAtTheEdge(
        way: (speed: Double, mode: String), every step: Int
    ) throws {
        let (door, shop) = (Position.berlin.moved(east: 300), Position.berlin.moved(north: 4000))
        var life = Life(at: shop)
        for goal in [door, shop, door, shop, door, shop] {
            life.linger(minutes: 50)
            life.go(to: goal, speed: way.speed, every: step)
        }
        life.linger(minutes: 50)
        let workspace = try life.workspace()
        try workspace.write("p.csv", places)
        let found = try TimelineJSON(workspace.wend("timeline", "./in", "--places", "./p.csv", "--json"))
        #expect(
            found.entries.map { $0.mode ?? $0.kind } == Array(repeating: ["stay", way.mode, "gap", way.mode], count: 3)
                .joined() + ["stay"])
        #expect(found.stays.allSatisfy { $0.spot?.isWithin(100, of: shop) == true })
    }

    @Test(arguments: 0..<4, [true, false]) func movingTheDoorChangesNoByte(seed: Int, hasRecords: Bool) throws {
        var chance = Chance(seed: seed)
        let shop = Position.berlin.moved(north: 5000)
        func outputs(door: Position) throws -> [String] {
            var life = Life(at: shop)
            for goal in [door, shop, door, shop] {
                life.records.visits.append(Visit(start: life.now, end: life.now + .hours(3), position: life.here))
                life.linger(minutes: 60)
                life.wait(.hours(2))
                var move = Move(start: life.now, end: life.now + .minutes(20))
                (move.from, move.to, move.distance) = (life.here, goal, life.here.distance(to: goal))
                life.records.moves.append(move)
                life.jump(to: goal, taking: .minutes(20))
            }
            life.linger(minutes: 60)
            if !hasRecords { (life.records.visits, life.records.moves) = ([], []) }
            let workspace = try life.workspace()
            try workspace.write("p.csv", places)
            return [
                ["convert", "--to", "jsonl"], ["convert", "--to", "csv", "--reconcile"], ["timeline", "--json"],
                ["timeline"],
            ]
            .map { workspace.wend($0 + ["./in", "--places", "./p.csv"]).output }
        }
        let found = try (0..<2).map { _ in
            try outputs(
                door: Position.berlin.moved(
                    north: Double(chance.number(-500...500)), east: Double(chance.number(-500...500))))
        }
        #expect(found[0] == found[1])
        #expect(found[0][3].contains("Hidden") && !found[0][3].contains("No record"))
    }
}
