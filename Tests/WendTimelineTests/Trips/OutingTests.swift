import Testing
import WendKit
import WendTestSupport

@Suite struct OutingTests {
    private static let office = Position.berlin.moved(north: 6000)
    private static let shop = Position.berlin.moved(north: 3000, east: 3000)

    private func files(of workspace: Workspace, _ options: String...) throws -> [String: Records] {
        let run = workspace.wend(["convert", "./in", "--split", "outing", "--to", "jsonl", "-o", "./out"] + options)
        try #require(run.status == 0, "\(run.errors)")
        return Dictionary(
            uniqueKeysWithValues: try workspace.files(in: "out").map {
                (String($0.dropLast(6)), try Records.read(Array(workspace.read("out/" + $0).utf8), as: "jsonl").records)
            })
    }

    /// A day at the office, with a stop on the way back. It is an hour later in Berlin.
    private func statedDay() throws -> Workspace {
        let (home, office, shop) = ((52.5, 13.4), (52.55, 13.4), (52.52, 13.43))
        func drive(_ start: String, _ end: String) -> String {
            moveLine("2023-01-02T" + start, "2023-01-02T" + end, #""mode":"driving""#)
        }
        func stay(_ start: String, _ end: String, _ place: (Double, Double), _ name: String) -> String {
            visitLine("2023-01-02T" + start, "2023-01-02T" + end, place, #""name":"\#(name)""#)
        }
        let workspace = try Workspace()
        let lines = [
            stay("00:00", "07:00", home, "Flat"), drive("07:00", "07:30"), stay("07:30", "16:00", office, "Office"),
            drive("16:00", "16:20"), stay("16:20", "17:00", shop, "Shop"), drive("17:00", "17:15"),
            stay("17:15", "22:00", home, "Flat"),
        ]
        try workspace.write("in", lines.joined())
        return workspace
    }

    @Test func aShortStopBelongsToItsOuting() throws {
        let files = try files(of: statedDay())
        #expect(
            files.mapValues { $0.visits.compactMap(\.name) } == [
                "2023-01-02_08-00-00": [], "2023-01-02_17-00-00": ["Shop"], "stays": ["Flat", "Office", "Flat"],
            ])
        #expect(files.mapValues(\.moves.count) == ["2023-01-02_08-00-00": 1, "2023-01-02_17-00-00": 2, "stays": 0])
    }

    @Test func theTitleNamesBothEndsButNoPrivatePlace() throws {
        #expect(
            try Set(files(of: statedDay(), "--name", "{title}").keys) == ["Flat to Office", "Office to Flat", "stays"])
        let workspace = try statedDay()
        try workspace.write("places.csv", "name,lat,lon,role\nOffice,52.55,13.4,private\n")
        #expect(
            try Set(files(of: workspace, "--name", "{title}", "--places", "./places.csv").keys)
                == ["From Flat", "To Flat", "stays"])
    }

    @Test(arguments: 1...3) func everyPointIsInOneFileAndEachTimeOutHasItsOwn(seed: Int) throws {
        var chance = Chance(seed: seed)
        var life = Life()
        let outingCount = chance.number(2...4)
        for number in 0..<outingCount {
            life.linger(minutes: chance.number(150...300))
            if chance.flip() {
                life.go(to: Self.shop, speed: 8)
                life.linger(minutes: chance.number(10...90))
            }
            life.go(to: number.isMultiple(of: 2) ? Self.office : .berlin, speed: 8)
        }
        // The last outing may still be under way.
        if chance.flip() { life.linger(minutes: 150) }
        let files = try files(of: life.workspace())
        #expect(files.count == outingCount + 1)
        #expect(files.values.flatMap(\.points).sorted { $0.time < $1.time } == life.records.points)
        let places = [Position.berlin, Self.office]
        #expect(
            files["stays"]?.points.allSatisfy { point in places.contains { $0.distance(to: point.position) < 300 } }
                == true)
    }
}
