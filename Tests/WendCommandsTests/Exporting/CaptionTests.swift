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

    @Test(arguments: ["jsonl", "csv", "geojson"]) func otherFormatsKeepAMarkersNotesAndNameTheRest(format: String) {
        let run = workspace.wend("convert", "./a.gpx", "-o", "./out", "--to", format)
        #expect(run.errors.contains("Not read: a track's name or description."))
        #expect(workspace.wend("convert", "./out", "--to", "gpx").output.contains(words[3]))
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
