import Testing
import WendTestSupport

/// The names of tracks, the descriptions of markers, and the credit for names from a map.
@Suite struct CaptionTests {
    private let workspace: Workspace
    private let words = ["Ridge &amp; lake", "Windy", "2024-03-01 way back", "Key under the mat"]

    init() throws {
        func fixes(_ hour: Int, _ latitude: Int) -> String {
            (0..<3).map {
                #"<trkpt lat="\#(latitude).50\#($0)" lon="8"><time>2024-03-01T\#(hour):0\#($0):00Z</time></trkpt>"#
            }.joined()
        }
        workspace = try Workspace()
        try workspace.write(
            "a.gpx",
            """
            <gpx version="1.1" creator="x"><wpt lat="45" lon="8"><name>Hut</name><desc>\(words[3])</desc></wpt>
            <trk><name>\(words[0])</name><desc>\(words[1])</desc><trkseg>\(fixes(10, 46))</trkseg></trk>
            <trk><name>\(words[2])</name><trkseg>\(fixes(14, 47))</trkseg></trk></gpx>
            """)
    }

    @Test func theyPassThroughGPXAndKML() throws {
        for (from, to) in [("a.gpx", "b.gpx"), ("b.gpx", "c.kml"), ("c.kml", "d.gpx")] {
            #expect(workspace.wend("convert", "./" + from, "-o", "./" + to, "--json").json["unread"] as? [String] == [])
            #expect(try words.allSatisfy(workspace.read(to).contains))
        }
        workspace.wend("convert", "-", "-o", "./d.gpx", "--append", input: pointLine("2024-03-02T10:00", (46, 8)))
        #expect(try words.allSatisfy(workspace.read("d.gpx").contains) && workspace.read("d.gpx").contains("03-02"))
    }

    private var gpx: String { workspace.wend("convert", "./a.gpx", "--to", "gpx").output }

    @Test(arguments: ["jsonl", "csv", "tsv", "geojson"]) func theyPassThroughFormatsWithoutTracks(format: String) throws
    {
        let run = workspace.wend("convert", "./a.gpx", "-o", "./out", "--to", format)
        let back = workspace.wend("convert", "./out", "--to", "gpx")
        #expect(
            back.output == gpx && !(run.errors + back.errors).contains("Not read") && !back.errors.contains("warning"))
        let written = try workspace.read("out")
        for since in ["2024-03-01T10:01:00Z", "2024-03-01"] {
            #expect(
                workspace.wend("convert", "./a.gpx", "-o", "./out", "--to", format, "--append", "--since", since).status
                    == 0)
        }
        #expect(try workspace.read("out") == written)
    }

    @Test func aFormatWithoutRoomCountsThem() {
        let run = workspace.wend("convert", "./a.gpx", "-o", "./out", "--to", "owntracks", "--json")
        #expect(run.count("unwritable_fields", "track_name") == 2 && run.count("unwritable_fields", "track_notes") == 1)
    }

    @Test func anotherProgramsColumnOfTrackNamesIsNamedAsUnread() throws {
        let run = try Workspace.convert("time,lat,lon,track_name\n2024-03-01T10:00:00Z,46,8,Loop\n")
        #expect(run.errors.contains("Not read: track_name.") && !run.output.contains("Loop"))
    }

    @Test func theArchiveKeepsThemOnce() throws {
        func add(_ input: String) -> String { workspace.wend("import", input, "--into", "./h.wend", "--yes").errors }
        var stored: String { workspace.wend("convert", "./h.wend", "--to", "gpx").output }
        workspace.wend("convert", "./a.gpx", "-o", "./bare.jsonl", "--omit", "name,notes", "--only", "points")
        #expect(add("./bare.jsonl").contains("6 points") && add("./a.gpx").contains("2 tracks named"))
        #expect(stored == gpx && add("./a.gpx").contains("is unchanged"))
        workspace.wend("undo", "./h.wend")
        #expect(!stored.contains(words[0]) && stored.contains("46.502"))
        workspace.wend("undo", "./h.wend", "--redo")
        #expect(stored == gpx)
    }

    @Test func aDeletionTakesThemAlongAndADroppedPointDoesNot() throws {
        workspace.wend("import", "./a.gpx", "--into", "./h.wend", "--yes")
        let append = ["convert", "./h.wend", "-o", "./all.gpx", "--append"]
        workspace.wend(append)
        workspace.wend("edit", "./h.wend", "--at", "2024-03-01T10:01:00Z", "--drop-point")
        workspace.wend("edit", "./h.wend", "--span", "2024-03-01T13:00:00Z..2024-03-01T14:00:30Z", "--delete")
        #expect(workspace.wend(append).errors.contains("Corrected 2 records"))
        for text in [try workspace.read("all.gpx"), workspace.wend("convert", "./h.wend", "--to", "gpx").output] {
            #expect(words.map(text.contains) == [true, true, false, true])
        }
    }

    @Test func aPrivatePlaceBeforeThePeriodHidesTheirsToo() throws {
        try workspace.write(
            "long.jsonl",
            pointLine(
                "2024-03-01T10:00", (46.5, 8), #""track_name":"From the flat","track_end":"2024-03-09T10:00:00Z""#)
                + pointLine("2024-03-09T10:00", (47.5, 8)))
        try workspace.write("p.csv", "name,lat,lon,radius,role\nFlat,46.5,8,50,private\n")
        workspace.wend("import", "./long.jsonl", "--into", "./h.wend", "--yes")
        let late = ["convert", "./h.wend", "--to", "jsonl", "--since", "2024-03-09"]
        #expect(workspace.wend(late).output.contains("flat"))
        #expect(workspace.wend(late + ["--places", "./p.csv"]).lines.map { $0.contains("flat") } == [false])
    }

    @Test func aTimedLineKeepsItsName() throws {
        let line = """
            {"type":"Feature","geometry":{"type":"LineString","coordinates":[[8,46],[8,46.01]]},"properties":\
            {"name":"Loop","desc":"Icy","coordTimes":["2024-03-01T10:00:00Z","2024-03-01T10:10:00Z"]}}
            """
        #expect(workspace.wend("convert", "-", "--to", "gpx", input: line).output.contains("Loop</name><desc>Icy"))
    }

    @Test func theyAreLeftOutForAPrivatePlaceAndOnRequest() throws {
        try workspace.write("p.csv", "name,lat,lon,radius,role\nFlat,46.5,8,50,private\n")
        let hidden = workspace.wend("convert", "./a.gpx", "--to", "gpx", "--places", "./p.csv").output
        #expect(words.map(hidden.contains) == [false, false, true, true] && hidden.contains("46.502"))
        let plain = workspace.wend("convert", "./a.gpx", "--to", "gpx", "--omit", "name,notes").output
        #expect(!words.contains(where: plain.contains))
    }

    @Test(arguments: ["gpx", "kml", "geojson", "md"]) func namesFromTheMapAreCredited(format: String) throws {
        let archive = try EditedArchive()
        let credit = "© OpenStreetMap contributors"
        try archive.workspace.write(
            "map.osm",
            """
            <osm version="0.6"><node id="1" lat="64.12" lon="-21.8"><tag k="name" v="Corner Shop"/>\
            <tag k="shop" v="supermarket"/></node></osm>
            """)
        #expect(!archive.run("convert", "--to", format).output.contains(credit))
        archive.run("suggest", "--osm", "./map.osm", "--yes")
        #expect(!archive.run("convert", "--to", format, "--only", "points").output.contains(credit))
        archive.run("convert", "--to", format, "-o", "./out")
        let more = pointLine("2024-01-05T10:00", (64.1, -21.8))
        #expect(
            archive.workspace.wend("convert", "-", "--to", format, "-o", "./out", "--append", input: more).status == 0)
        #expect(try ["Corner Shop", credit].allSatisfy(archive.workspace.read("out").contains))
    }
}
