import Testing
import WendActions
import WendAtlas
import WendKit
import WendPlaces
import WendReading
import WendTestSupport

@Suite struct PlacesFileTests {
    private func read(_ text: String) throws -> [UserPlace] {
        let workspace = try Workspace()
        defer { withExtendedLifetime(workspace) {} }
        return try PlacesFile.read(
            workspace.write("places.csv", text), settings: InputSettings(geography: Atlas.builtIn))
    }

    @Test(arguments: [
        "name,lat,lon,radius,role,from,until\nHome,52.5,13.4,1500,home+private,2024-03-01,2024-12-31\n",
        "My places;;\r\n\r\nName;Breite;Länge;Radius (km);Rolle;von;bis\r\nHome;52,5;13,4;1,5;Home, Private;1.3.2024;31.12.2024",
        "# a comment\nPlace\tCoordinates\tRadius\tRoles\tSince\tTo\nHome\t52°30'N 13°24'E\t1.5 km\tprivate & home\t2024-03\t2024\n# more",
        "\u{FEFF}\"Name\", \"Latitude\", \"Longitude\", radius_m, role, start, end, notes,\n"
            + "Home, 52.5N, 13.4E, \"1,500\", private home, 3/1/24, 12/31/24, by the park,\n,,,\n",
    ])
    func spellings(text: String) throws {
        let home = UserPlace(
            name: "Home", position: position(52.5, 13.4), radius: 1500, roles: [.home, .private],
            from: CalendarDate(year: 2024, month: 3, day: 1), until: CalendarDate(year: 2024, month: 12, day: 31))
        #expect(try read(text) == [home])
    }

    @Test func aHeaderAloneIsAnError() {
        #expect(throws: Diagnostic.self) { try read("name,lat,lon,radius,role\n# none yet\n") }
    }

    @Test(arguments: [
        ("name,lat,lon,role\nA,1,2,\nB,1,2,privat\n", 3, "did you mean private?"),
        ("name,lat,lon,rloe\nA,1,2,\n", 1, "meant as role"),
        ("name,lat,lon,type\nA,1,2,private\n", 1, "meant as role"),
        ("name,lat,lon,private\nA,1,2,yes\n", 1, "meant as role"),
        ("name,lat,lon,raduis (m)\nA,1,2,500\n", 1, "meant as radius"),
        ("name,lat,lon,role\nA,1,2,home,private\n", 2, "more cells"),
        ("name,lat,lon\n\nA,52.5\n", 3, "longitude"),
        ("name,lat,lon\nA,152.5,13\n", 2, "not on Earth"),
        ("name,lat,lon,radius\nA,1,2,0.5\n", 2, "less than 5 m"),
        ("name,lat,lon,radius\nA,1,2,big\n", 2, "not a distance"),
        ("name,lat,lon,from\nA,1,2,04/03/2024\n", 2, "which number is the day"),
        ("name,lat,lon,from,until\nA,1,2,2024,2023\n", 2, "after"),
        ("name,lat,lon\nA,1,2\n\"B,1,2\nC,1,2\n", 3, "never closed"),
        ("A,1,2\nname,lat,lon\n", 1, "above the header"),
        ("Home,52.5,13.4\n", 1, "no header"),
    ])
    func whatIsNotUnderstoodIsAnErrorWithItsLine(text: String, line: Int, says: String) throws {
        let problem = try #require(throws: Diagnostic.self) { try read(text) }
        #expect(problem.line == line && problem.description.contains(says) && problem.kind == .failure)
    }

    /// From a secret place in Berlin to a bakery, and on to Potsdam.
    private static let day = """
        {"kind":"visit","start":"2024-03-01T06:00:00Z","end":"2024-03-01T07:00:00Z","lat":52.5411,"lon":13.4111,"name":"Secret"}
        {"kind":"point","time":"2024-03-01T06:30:00Z","lat":52.5411,"lon":13.4111}
        {"kind":"move","start":"2024-03-01T07:00:00Z","end":"2024-03-01T07:20:00Z","mode":"cycling","distance":4200,"from":[13.4111,52.5411],"route":[[13.4111,52.5411],[13.39,52.53],[13.38,52.52]]}
        {"kind":"point","time":"2024-03-01T07:10:00Z","lat":52.5299,"lon":13.3899}
        {"kind":"visit","start":"2024-03-01T07:21:00Z","end":"2024-03-01T08:00:00Z","lat":52.52,"lon":13.38}
        {"kind":"move","start":"2024-03-01T08:00:00Z","end":"2024-03-01T09:00:00Z","to":[13.06,52.4]}
        {"kind":"move","start":"2024-03-01T17:00:00Z","end":"2024-03-01T18:00:00Z","name":"Back to Secret","to_name":"Secret"}
        {"kind":"visit","start":"2024-03-01T18:00:00Z","lat":52.5411,"lon":13.4111}
        {"kind":"shape","coordinates":[[13.4111,52.5411],[13.3,52.5],[13.2,52.5]]}
        """

    private func convert(role: String, _ options: String...) throws -> Workspace.Run {
        let workspace = try Workspace()
        try workspace.write(
            "places.csv", "name,lat,lon,radius,role\nSecret,52.5415,13.4115,200,\(role)\nBakery,52.52,13.38\n")
        return workspace.wend(["convert", "-", "--places", "./places.csv"] + options, input: Self.day)
    }

    @Test(arguments: Pipeline.withAllFormats().registry.writable.map(\.name))
    func aPrivatePlaceLeavesNoTrace(format: String) throws {
        #expect(try convert(role: "", "--to", format).output.contains("52.5411"))
        let text = try convert(role: "private", "--to", format, "--visit-points", "10min").output
        #expect(text.contains("52.5299"))
        for trace in ["52.541", "13.411", "Secret"] { #expect(!text.contains(trace)) }
    }

    @Test func aMoveThatStaysInOnePrivatePlaceIsLeftOut() throws {
        let workspace = try Workspace()
        try workspace.write(
            "places.csv", "name,lat,lon,radius,role\nA,52.5,13.4,500,private\nB,52.6,13.4,500,private\n")
        let moves = [("09", 52.501, 111), ("10", 52.501, 8000), ("11", 52.6, 900)].map { hour, latitude, metres in
            moveLine(
                "2023-03-01T\(hour):00", "2023-03-01T\(hour):30",
                #""distance":\#(metres),"from":[13.4,52.5],"to":[13.4,\#(latitude)]"#)
        }
        let run = workspace.wend("convert", "-", "--places", "./places.csv", "--to", "jsonl", input: moves.joined())
        #expect(
            run.lines
                == ["10", "11"].map {
                    #"{"kind":"move","start":"2023-03-01T\#($0):00:00.000Z","end":"2023-03-01T\#($0):30:00.000Z"}"#
                })
    }

    @Test func theMileageLogNamesTheEndsOfMoves() throws {
        func ends(_ run: Workspace.Run) -> [String] {
            run.lines.map { $0.split(separator: ",", omittingEmptySubsequences: false)[5...6].joined(separator: ">") }
        }
        let open = try convert(role: "", "--to", "csv", "--only", "moves")
        #expect(open.lines[0].hasPrefix("kind,start,end,mode,distance,from,to,"))
        #expect(ends(open) == ["from>to", "Secret>Bakery", "Bakery>Potsdam", ">Secret"])
        let hidden = try convert(role: "private", "--to", "csv", "--only", "moves")
        #expect(ends(hidden) == ["from>to", ">Bakery", "Bakery>Potsdam", ">"])
        #expect(!hidden.output.contains("Secret"))
        #expect(
            ends(try convert(role: "", "--to", "csv", "--only", "moves", "--omit", "name")) == [
                "from>to", ">", ">", ">",
            ])
    }
}
