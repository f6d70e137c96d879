import Foundation
import Testing
import WendGeometry
import WendModel
import WendTestSupport

/// A drive of 4.4 km around three corners, over the edges of tiles and of a block. No junction has a vertex.
@Suite struct RouteTests {
    private typealias Spot = InventedTown.Spot

    private static let fixes: [Spot] = [
        (-2000, 5), (-1400, -6), (-1005, 400), (-500, 895), (100, 905), (505, 1300), (495, 1900),
    ]
    private static let corners: [Spot] = [(-1000, 0), (-1000, 900), (500, 900)]
    private static let railway = ["kind": "rail", "kind_detail": "rail"]

    /// The second street has those attributes.
    private static func town(_ second: [String: String] = [:]) -> InventedTown {
        var town = InventedTown()
        town.road([(-2500, 0), (0, 0)], "First Street")
        town.road([(-1000, -300), (-1000, 1200)], "Second Street", second)
        town.road([(-1300, 900), (500, 900)], "Third Street")
        town.road([(500, 600), (500, 2200)], "Fourth Street")
        return town
    }

    private static func time(_ seconds: Int) -> String {
        (instant("2024-01-01T10:00:00Z") + .seconds(seconds)).description
    }

    private static func points(_ spots: [Spot], every step: Int, from start: Int = 0) -> String {
        spots.map(InventedTown.position).enumerated().map {
            #"{"kind":"point","time":"\#(time(start + $0 * step))","lat":\#($1.latitude),"lon":\#($1.longitude)}"#
                + "\n"
        }.joined()
    }

    private static func journey(
        _ spots: [Spot] = fixes, every step: Int = 60, _ values: String = #""mode":"driving""#
    ) throws -> EditedArchive {
        let end = time((spots.count - 1) * step)
        return try EditedArchive(
            #"{"kind":"move","start":"\#(time(0))","end":"\#(end)",\#(values)}"# + "\n" + points(spots, every: step))
    }

    private func move(in archive: EditedArchive, _ options: String...) throws -> [String: Any] {
        let entries = archive.run("timeline", ["--json"] + options).json["entries"] as? [[String: Any]]
        return try #require(entries?.first { $0["kind"] as? String == "move" })
    }

    private func route(in archive: EditedArchive) throws -> [Position] {
        let line = try #require(
            archive.run("convert", "--to", "jsonl", "--reconcile").lines.first { $0.contains("move") })
        let record = try JSONSerialization.jsonObject(with: Data(line.utf8)) as? [String: Any]
        return (record?["route"] as? [[Double]] ?? []).map { position($0[1], $0[0]) }
    }

    private func passes(_ route: [Position], _ spot: Spot, within metres: Double = 5) -> Bool {
        route.contains { $0.isWithin(metres, of: InventedTown.position(spot)) }
    }

    @Test func aThinDriveFollowsItsStreetsAndItsRecordsStay() throws {
        let archive = try Self.journey()
        let records = archive.records
        #expect(try move(in: archive)["on_streets"] == nil)
        try archive.fetch(Self.town(), "--no-names")
        let bytes = archive.bytes
        let (move, route) = try (move(in: archive), route(in: archive))
        #expect(move["on_streets"] as? Bool == true && Self.corners.allSatisfy { passes(route, $0) })
        let distance = try #require(move["distance"] as? Double)
        #expect(abs(distance - 4400) < 25 && distance == route.length.rounded())
        #expect(archive.records == records && archive.bytes == bytes)
    }

    @Test(arguments: [["kind": "path", "kind_detail": "footway"], ["is_bridge": "true"], ["is_tunnel": "true"]])
    func aDriveTakesNoFootwayAndJumpsOntoNoBridge(second: [String: String]) throws {
        let archive = try Self.journey()
        try archive.fetch(Self.town(second))
        let route = try route(in: archive)
        #expect(!passes(route, Self.corners[0]) && !passes(route, Self.corners[1]))
    }

    @Test func aWalkMayTakeAFootway() throws {
        let archive = try Self.journey(
            [(-1200, 4), (-1060, -3), (-996, 70), (-1003, 210)], every: 120, #""mode":"walking""#)
        try archive.fetch(Self.town(["kind": "path", "kind_detail": "footway"]))
        #expect(try passes(route(in: archive), Self.corners[0]))
    }

    @Test func ofTwoWaysADriveTakesThatWhichIsNotAgainstAOneWayStreet() throws {
        for (east, other) in [(-1000.0, -900.0), (-900, -1000)] {
            var town = InventedTown()
            town.road([(-2500, 0), (0, 0)], "First Street")
            town.road([(-2500, 200), (0, 200)], "Second Street")
            town.road([(east, 0), (east, 200)], "Up", ["oneway": "yes"])
            town.road([(other, 200), (other, 0)], "Down", ["oneway": "yes"])
            let archive = try Self.journey([(-2000, 0), (-1300, 0), (-600, 200), (-50, 200)])
            try archive.fetch(town)
            #expect(try passes(route(in: archive), (east, 0)))
        }
    }

    @Test func longStepsDenseTracksAndFixesOffTheRoadsAreNotMatched() throws {
        let dense = (0...60).map { Spot(-2000 + 15 * Double($0), 9) }
        let offRoad = Self.fixes.map { Spot($0.east + 150, $0.north - 150) }
        for archive in try [Self.journey(every: 301), Self.journey(dense, every: 2), Self.journey(offRoad)] {
            let before = try move(in: archive)["distance"] as? Double
            try archive.fetch(Self.town())
            let after = try move(in: archive)
            #expect(after["on_streets"] == nil && after["distance"] as? Double == before)
        }
    }

    @Test func aWorkoutKeepsItsDistance() throws {
        let archive = try Self.journey(every: 120, #""mode":"cycling","distance":4321"#)
        try archive.fetch(Self.town())
        let move = try move(in: archive)
        #expect(move["on_streets"] as? Bool == true && move["distance"] as? Double == 4321)
    }

    @Test func noRouteEntersAPrivatePlaceOrDependsOnWhatIsInIt() throws {
        let centre = InventedTown.position((-1900, 0))
        let routes = try [Spot(-2000, 5), (-1800, -5)].map { door in
            let archive = try Self.journey([door] + Self.fixes.dropFirst())
            try archive.fetch(Self.town())
            let corner = InventedTown.position(Self.corners[2])
            try archive.workspace.write(
                "places.csv",
                "name,lat,lon,radius,role\nA,\(centre.latitude),\(centre.longitude),300,private\n"
                    + "B,\(corner.latitude),\(corner.longitude),100,private\n")
            return archive.run("convert", "--to", "jsonl", "--reconcile", "--places", "./places.csv").lines
        }
        let line = try #require(routes[0].first { $0.contains("route") })
        let record = try JSONSerialization.jsonObject(with: Data(line.utf8)) as? [String: Any]
        let route = try #require(record?["route"] as? [[Double]]).map { position($0[1], $0[0]) }
        #expect(routes[0] == routes[1] && passes(route, Self.corners[0]))
        #expect(!passes(route, (-1900, 0), within: 480) && !passes(route, Self.corners[2], within: 380))
    }

    @Test func matchesAreKeptUntilTheTilesChange() throws {
        let archive = try Self.journey()
        let path = archive.workspace.path("h.wend.routes")
        try archive.fetch(Self.town())
        let first = try route(in: archive)
        let kept = FileManager.default.contents(atPath: path)
        #expect(try FileManager.default.attributesOfItem(atPath: path)[.posixPermissions] as? Int == 0o600)
        #expect(try route(in: archive) == first && FileManager.default.contents(atPath: path) == kept)

        try FileManager.default.removeItem(atPath: archive.workspace.path("h.wend.streets"))
        try archive.fetch(Self.town(["is_bridge": "true"]))
        #expect(try route(in: archive) != first)
        archive.run("streets", "--remove")
        #expect(!FileManager.default.fileExists(atPath: path))
    }

    @Test func anotherFileOfThatNameIsLeftAlone() throws {
        let archive = try Self.journey()
        try archive.workspace.write("h.wend.routes", "My favourite routes")
        try archive.fetch(Self.town())
        #expect(try move(in: archive)["on_streets"] as? Bool == true)
        #expect(try archive.workspace.read("h.wend.routes") == "My favourite routes")
    }

    @Test func theExploredMapGoesAroundTheCorners() throws {
        let archive = try Self.journey()
        func outlines() throws -> [Position] {
            archive.run("map", "-o", "./map.geojson", "--resolution", "11", "--force")
            let map = try JSONSerialization.jsonObject(with: Data(archive.workspace.read("map.geojson").utf8))
            return ((map as? [String: Any])?["features"] as? [[String: Any]] ?? []).flatMap { feature in
                let rings = (feature["geometry"] as? [String: Any])?["coordinates"] as? [[[Double]]] ?? []
                return rings.joined().map { position($0[1], $0[0]) }
            }
        }
        let shortcut: Spot = (-1200, 200)
        let before = try outlines()
        #expect(passes(before, shortcut, within: 60) && !passes(before, Self.corners[0], within: 60))
        try archive.fetch(Self.town())
        let after = try outlines()
        #expect(!passes(after, shortcut, within: 60) && passes(after, Self.corners[0], within: 60))
    }

    @Test func aStepWithoutAStreetIsDrawnDashed() throws {
        let archive = try Self.journey(Self.fixes + [(1100, 2400)])
        try archive.fetch(Self.town())
        let app = try OpenApp(in: archive.workspace)
        app.session.refresh()
        let rows = try app.get("/app/day?date=2024-01-01").json["rows"] as? [[String: Any]]
        let stretches = rows?.compactMap { $0["stretches"] as? [[String: Any]] }.first
        #expect(stretches?.map { $0["guessed"] as? Bool } == [false, true])
    }

    @Test(arguments: [
        (lines: [railway], mode: "train"), ([["kind": "ferry"]], "boat"), ([[:]], "driving"),
        ([railway, ["kind": "highway", "kind_detail": "motorway"]], "driving"),
        ([["kind": "rail", "kind_detail": "tram"]], "driving"),
    ])
    func aGuessedModeGivesWayOnlyToALineThatFitsBetter(lines: [[String: String]], mode: String) throws {
        var town = InventedTown()
        for (number, line) in lines.enumerated() {
            town.road([(-9000, 20 * Double(number)), (500, 20 * Double(number))], "Line", line)
        }
        let way = (0...12).map { Spot(-8000 + 650 * Double($0), 3) }
        let archive = try EditedArchive(
            Self.points(Array(repeating: way[0], count: 30), every: 60) + Self.points(way, every: 60, from: 1800)
                + Self.points(Array(repeating: way[12], count: 30), every: 60, from: 1800 + 13 * 60))
        #expect(try move(in: archive)["mode"] as? String == "driving")
        try archive.fetch(town)
        #expect(try move(in: archive)["mode"] as? String == mode)
    }
}
