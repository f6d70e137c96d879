import Testing
import WendKit
import WendTestSupport

@Suite struct PlaceBookTests {
    private static let spots = [600.0, 900, 1200].map { Position.berlin.moved(east: $0) }
    private static let garage = Position.berlin.moved(north: 300)

    /// Nights at home, and each day a visit to the next of the spots, which scatter by a few metres.
    private func life(days: Int, spots: [Position] = spots) -> Life {
        var life = Life()
        for day in 0..<days {
            life.sleep(at: .berlin)
            life.visit(spots[day % spots.count].moved(north: Double(day % 7 * 4)), hours: 3)
        }
        return life
    }

    private func archive(of life: Life) throws -> Workspace {
        let workspace = try life.workspace()
        workspace.wend("import", "./in", "--into", "./h.wend", "--yes")
        return workspace
    }

    private func places(in workspace: Workspace) throws -> [[String: Any]] {
        try #require(workspace.wend("places", "./h.wend", "--json").json["places"] as? [[String: Any]])
    }

    private func titles(in workspace: Workspace) throws -> [String] {
        try places(in: workspace).compactMap { $0["title"] as? String }
    }

    @Test func aPlaceKeepsItsKeyPositionAndNumber() throws {
        func facts(_ workspace: Workspace) throws -> Set<String> {
            Set(
                try places(in: workspace).map { place in
                    ["place", "title", "lat", "lon"].map { "\(place[$0] ?? "")" }.joined()
                })
        }
        let early = try facts(archive(of: life(days: 20)))
        let workspace = try archive(of: life(days: 45))
        #expect(early.count == 4)
        #expect(try early == facts(workspace))

        workspace.wend("edit", "./h.wend", "--at", "2023-01-03T09:00:00Z", "--name", "Pool")
        #expect(try early.intersection(facts(workspace)).count == 3)
        workspace.wend("journal", "./h.wend", "-o", "./v")
        #expect(try workspace.files(in: "v/Location/Places") == titles(in: workspace).map { $0 + ".md" }.sorted())
    }

    @Test func aSecondSpotNamedHomeJoinsTheHome() throws {
        let workspace = try archive(of: life(days: 20, spots: [Self.garage]))
        #expect(try titles(in: workspace).count == 2)
        workspace.wend("edit", "./h.wend", "--at", "2023-01-03T09:00:00Z", "--name", "Home")
        #expect(try titles(in: workspace) == ["Home"])
        #expect(try places(in: workspace)[0]["lat"] as? Double == Position.berlin.latitude)
    }

    @Test(arguments: [(garage, ["Home"]), (Position.leipzig, ["Home in Prenzlauer Berg", "Home"])])
    func aLabelAndTheNightsMakeOnePlaceCalledHome(labelled: Position, expected: [String]) throws {
        var life = life(days: 20, spots: [labelled])
        for index in life.records.visits.indices where index % 2 == 1 { life.records.visits[index].label = "home" }
        #expect(try titles(in: archive(of: life)) == expected)
    }

    @Test func aWaypointIsCalledAfterTheLearnedHome() throws {
        let workspace = try life(days: 20).workspace()
        workspace.wend("convert", "./in", "-o", "./days", "--to", "gpx", "--split", "day", "--since", "2023-01-10")
        workspace.wend("journal", "./in", "-o", "./v", "--gpx")
        for file in ["days/2023-01-10.gpx", "v/Location/Tracks/2023/2023-01-10 Track.gpx"] {
            #expect(try workspace.read(file).contains("<name>Home</name>"))
        }
        #expect(!workspace.wend("convert", "./in", "--to", "jsonl").output.contains("Home"))
    }

    @Test func twoSpotsThatASourceCallsWorkAreOnePlace() throws {
        let lines = (1...4).map { day in
            let spot = (64.12 + Double(day % 2) * 0.0008, -21.8)
            return visitLine(
                "2024-01-0\(day)T09:00", "2024-01-0\(day)T17:00", spot, #""label":"work","place_id":"p\#(day % 2)""#)
        }
        #expect(try titles(in: EditedArchive(lines.joined()).workspace) == ["Work"])
    }

    @Test func aVisitInsideAnotherCountsForAPlaceThatHasStaysOfItsOwn() throws {
        let (campus, office, canteen) = ((64.12, -21.8), (64.1215, -21.8), (64.12, -21.803))
        let archive = try EditedArchive(
            visitLine("2024-01-01T09:00", "2024-01-01T17:00", office, #""label":"work","place_id":"office""#)
                + visitLine("2024-01-02T09:00", "2024-01-02T17:00", campus, #""place_id":"campus""#)
                + visitLine("2024-01-02T09:10", "2024-01-02T12:00", office, #""place_id":"office","nested":true"#)
                + visitLine("2024-01-02T12:10", "2024-01-02T13:00", canteen, #""place_id":"canteen","nested":true"#))
        let found = try places(in: archive.workspace)
        #expect(found.count == 2 && found.first { $0["title"] as? String == "Work" }?["days"] as? Int == 2)
    }
}
