import Testing
import WendApp
import WendKit
import WendTestSupport

@Suite struct GPXReadingTests {
    private func read(_ content: String, creator: String = "x") throws -> XMLReading {
        try XMLReading("<gpx creator=\"\(creator)\">\(content)</gpx>", as: "gpx")
    }

    private func fix(_ values: String = "", at clock: String = "08:00:00Z", latitude: Int = 1) -> String {
        "<trkpt lon='2' lat='\(latitude)'><time>2024-03-01T\(clock)</time>\(values)</trkpt>"
    }

    private func point(_ values: String, creator: String = "x") throws -> Point {
        try #require(read("<trk><trkseg>\(fix(values))</trkseg></trk>", creator: creator).records.points.first)
    }

    @Test(arguments: [
        "<course>90</course><speed>1,5</speed>",
        "<extensions><t:TrackPointExtension><t:speed>1.5</t:speed><t:bearing>90</t:bearing></t:TrackPointExtension></extensions>",
        "<extensions><osmand:speed>1.5</osmand:speed></extensions><extensions><heading>90</heading></extensions>",
        "<extensions><geotracker:meta c='1.57' s='1.5'/><course>90</course></extensions>",
    ])
    func findsSpeedAndCourse(values: String) throws {
        let point = try point(values)
        #expect((point.speed, point.course) == (1.5, 90))
    }

    @Test(arguments: ["accuracy", "hAcc", "isome:horizontalAccuracy", "opentracks:accuracy_horizontal"])
    func findsAccuracy(name: String) throws {
        #expect(try point("<extensions><\(name)>4.5</\(name)></extensions>").accuracy == 4.5)
    }

    @Test func theCreatorDecidesWhatSomeValuesMean() throws {
        #expect(try point("<hdop>5</hdop>", creator: "OsmAnd~ 4.7").accuracy == 5)
        #expect(try point("<hdop>0.0</hdop>", creator: "OsmAnd Maps").accuracy == nil)
        #expect(try point("<hdop>5</hdop>", creator: "GPSLogger").accuracy == nil)
        #expect(try point("<ele>0.0</ele>", creator: "Dawarich").altitude == nil)
        #expect(try point("<ele>0.0</ele>").altitude == 0)
        #expect(try point("<ele/><speed>-1</speed>").fields == [])
    }

    @Test func untimedPointsBecomeLines() throws {
        let untimed = (3...5).map { "<trkpt lat='\($0)' lon='2'/>" }
        let reading = try read(
            "<trk><trkseg>\(untimed[0] + untimed[1] + fix() + untimed[2])</trkseg><name>Ridge</name></trk>")
        #expect(reading.records.points.count == 1)
        #expect(reading.records.shapes.map(\.positions) == [[position(3, 2), position(4, 2)], [position(5, 2)]])
        #expect(reading.records.shapes.map(\.name) == ["Ridge", "Ridge"])
    }

    @Test func aTypeThatIsAWayOfTravellingMakesAMove() throws {
        let points = "<trkseg>\(fix(at: "09:00:00+01:00") + fix(at: "09:30:00+01:00", latitude: 3))</trkseg>"
        var move = Move(start: instant("2024-03-01T08:00:00Z"), end: instant("2024-03-01T08:30:00Z"))
        (move.mode, move.name, move.offset) = (.cycling, "To work", UTCOffset(minutes: 60))
        (move.from, move.to) = (position(1, 2), position(3, 2))
        #expect(try read("<trk><name>To work</name><type>Ride</type>\(points)</trk>").records.moves == [move])
        #expect(try read("<trk><type>9</type>\(points)</trk>").records.moves == [])
        #expect(try read("<trk><type>tuk tuk</type>\(points)</trk>", creator: "Arc App").records.moves.count == 1)
    }

    @Test func readsWheredaysVisits() throws {
        let waypoint = """
            <wpt lat="1" lon="2"><time>2024-03-01T08:00:00Z</time><name>Visit</name><desc>Mill Lane 2 — shut</desc>
            <extensions><isome:departedAt>2024-03-01T09:00:00Z</isome:departedAt></extensions></wpt>
            """
        var visit = Visit(
            start: instant("2024-03-01T08:00:00Z"), end: instant("2024-03-01T09:00:00Z"), position: position(1, 2))
        (visit.address, visit.notes) = ("Mill Lane 2", "shut")
        #expect(try read(waypoint, creator: "iso.me").records.visits == [visit])
    }

    @Test func notesWhatItDoesNotKeep() throws {
        let rich = "<metadata><name>a</name></metadata><trk><name>b</name><trkseg>\(fix("<hr>99</hr>"))</trkseg></trk>"
        #expect(try read(rich).unread == ["metadata", "hr"])
        #expect(try read("<trk><trkseg>\(fix("<ele>3</ele>"))</trkseg></trk>").unread == [])
    }

    @Test func appendRefusesAFileWithMoreThanItCanWriteBack() throws {
        let workspace = try Workspace()
        let rich = "<gpx><trk><trkseg>\(fix("<hr>99</hr>"))</trkseg></trk></gpx>"
        try workspace.write("rich.gpx", rich)
        try workspace.write("plain.gpx", "<gpx><trk><trkseg>\(fix(at: "09:00:00Z"))</trkseg></trk></gpx>")
        #expect(workspace.wend("convert", "./plain.gpx", "-o", "./rich.gpx", "--append").status == 1)
        #expect(try workspace.read("rich.gpx") == rich)
        #expect(workspace.wend("convert", "./rich.gpx", "-o", "./plain.gpx", "--append").status == 0)
        #expect(try XMLReading(workspace.read("plain.gpx"), as: "gpx").records.points.count == 2)
    }

    @Test func anExtensionDoesNotOverrideWhatTheElementSaysItself() throws {
        let other = "<extensions><x:time>2025-01-01T00:00:00Z</x:time><x:name>Icon</x:name></extensions>"
        #expect(try point(other).time == instant("2024-03-01T08:00:00Z"))
        let waypoint = "<wpt lat='1' lon='2'><time>2024-03-01T08:00:00Z</time><name>Hut</name>\(other)</wpt>"
        #expect(
            try read(waypoint).records.visits.map { "\($0.start) \($0.name ?? "")" } == ["2024-03-01T08:00:00.000Z Hut"]
        )
        #expect(
            try read("<rte><name>Way</name>\(other)<rtept lat='1' lon='2'/></rte>").records.shapes.map(\.name) == [
                "Way"
            ])
        let onlyThere = try read("<trk><trkseg><trkpt lat='1' lon='2'>\(other)</trkpt></trkseg></trk>")
        #expect(onlyThere.records.points.map(\.time) == [instant("2025-01-01T00:00:00Z")])
    }
}
