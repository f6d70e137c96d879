import Testing
import WendIO
import WendKit
import WendTestSupport

@Suite struct KMLTests {
    static let times = (0..<3).map { "<when>2024-03-01T08:0\($0):00Z</when>" }
    static let coordinates = ["<gx:coord>2 1 30</gx:coord>", "<gx:coord/>", "<coord>4,3,0</coord>"]
    static let span = "<TimeSpan><begin>2024-03-01T08:00:00Z</begin><end>2024-03-01T09:00:00Z</end></TimeSpan>"
    static let point = "<Point><coordinates>2,1,0</coordinates></Point>"
    static let line = "<LineString><coordinates>2,1,0\n+004, 3</coordinates></LineString>"

    private func read(_ placemark: String) throws -> XMLReading {
        try XMLReading(
            "<kml><Document><Folder><Placemark>\(placemark)</Placemark></Folder></Document></kml>", as: "kml")
    }

    private func column(_ name: String, _ values: String...) -> String {
        let cells = values.map { "<gx:value>\($0)</gx:value>" }.joined()
        return
            "<ExtendedData><SchemaData><gx:SimpleArrayData name='\(name)'>\(cells)</gx:SimpleArrayData></SchemaData></ExtendedData>"
    }

    @Test(arguments: [
        ("Gate 5", "visit"), ("221B Baker Street", "visit"), ("Point 12", "point"), ("08:00 AM", "point"),
    ])
    func aStampedPlacemarkKeepsANameThatSaysSomething(name: String, kind: String) throws {
        let place =
            "<TimeStamp><when>2024-03-01T08:00:00Z</when></TimeStamp><Point><coordinates>1,2</coordinates></Point>"
        let run = try Workspace.convert("<kml><Placemark><name>\(name)</name>\(place)</Placemark></kml>")
        #expect(run.json["kind"] as? String == kind)
    }

    @Test(arguments: [
        times + coordinates, coordinates + times, zip(times, coordinates).map(+), zip(coordinates, times).map(+),
    ])
    func pairsByIndexInAnyOrder(lists: [String]) throws {
        let reading = try read("<gx:Track>\(lists.joined())\(column("speed", "", "1", "2.5"))</gx:Track>")
        var expected = [
            Point(time: instant("2024-03-01T08:00:00Z"), position: position(1, 2)),
            Point(time: instant("2024-03-01T08:02:00Z"), position: position(3, 4)),
        ]
        (expected[0].altitude, expected[1].speed) = (30, 2.5)
        #expect(reading.records == Records(points: expected))
        #expect(reading.skipped == ["1 no-position"])
    }

    @Test func listsOfUnequalLengthAreNeverPaired() throws {
        let reading = try read("<gx:Track>\(Self.times[0])\(Self.coordinates.joined())</gx:Track>")
        #expect(reading.records == Records(shapes: [Shape(positions: [position(1, 2), position(3, 4)])]))
        #expect(reading.skipped == ["1 unpaired-times"])
        let short = try read("<gx:Track>\((Self.times + Self.coordinates).joined())\(column("speed", "1"))</gx:Track>")
        #expect(short.records.points.map(\.speed) == [nil, nil])
        #expect(short.warnings.count == 1)
    }

    @Test func aLineThatRepeatsTheTrackIsNotReadAgain() throws {
        let track = "<gx:Track>\(Self.times[0] + Self.times[1] + Self.coordinates[0] + Self.coordinates[2])</gx:Track>"
        let records = try read("\(Self.span)<MultiGeometry>\(Self.line + track)</MultiGeometry>").records
        #expect(records.points.count == 2 && records.moves.isEmpty && records.shapes.isEmpty)
    }

    @Test func californiasOffsetIsNotTakenForTheLocalOne() throws {
        let fixes = ["-08:00", "+01:00"].map { "<when>2015-11-20T15:00:00\($0)</when>\(Self.coordinates[0])" }
        let points = try read("<gx:Track>\(fixes.joined())</gx:Track>").records.points
        #expect(points.map(\.time) == [instant("2015-11-20T23:00:00Z"), instant("2015-11-20T14:00:00Z")])
        #expect(points.map(\.offset?.minutes) == [nil, 60])
    }

    @Test(arguments: [
        (point, RecordKind.shape), (line, .shape), (span + point, .visit), (line + span, .move),
        ("<TimeStamp>\(times[0])</TimeStamp>\(point)", .point),
        ("<name>Walk-17</name><TimeStamp>\(times[0])</TimeStamp>\(point)", .point),
        ("<name>Summit</name><TimeStamp>\(times[0])</TimeStamp>\(point)", .visit),
        ("<TimeStamp><when>2024-03</when></TimeStamp>\(point)", .shape),
        ("<LookAt><gx:\(span.dropFirst().dropLast(9))gx:TimeSpan></LookAt>\(point)", .shape),
    ])
    func timeAndGeometryDecideTheKind(placemark: String, kind: RecordKind) throws {
        let counts = try read(placemark).records.history.counts
        #expect(counts[kind] == 1 && counts.total == 1)
    }

    @Test(arguments: [
        (point, line),
        (
            "<gx:Track>\(coordinates[0])</gx:Track><Point><coordinates/></Point>",
            "<gx:Track>\(coordinates[0] + coordinates[2])</gx:Track>"
        ),
    ])
    func readsTimelinesDayFilesWithoutTheAccount(stay: String, trip: String) throws {
        func entry(_ name: String, address: String, _ geometry: String) -> String {
            let values = [("Email", "a@example.org"), ("Category", name), ("Distance", "910")]
                .map { "<Data name='\($0)'><value>\($1)</value></Data>" }
            return "<name>\(name)</name><address>\(address)</address><ExtendedData>\(values.joined())</ExtendedData>"
                + "<description>a@example.org</description>\(geometry + Self.span)"
        }
        let (start, end) = (instant("2024-03-01T08:00:00Z"), instant("2024-03-01T09:00:00Z"))
        var visit = Visit(start: start, end: end, position: position(1, 2))
        (visit.name, visit.address) = ("Library", "Mill Lane 2")
        #expect(try read(entry("Library", address: "Mill Lane 2", stay)).records == Records(visits: [visit]))
        var move = Move(start: start, end: end)
        (move.mode, move.distance, move.route) = (.bus, 910, [position(1, 2), position(3, 4)])
        (move.from, move.to) = (position(1, 2), position(3, 4))
        #expect(try read(entry("On a bus", address: "", trip)).records == Records(moves: [move]))
    }

    @Test func aDayFileIsKnownWithoutItsAccount() throws {
        let values = "<Data name='Category'><value/></Data><Data name='Distance'><value>910</value></Data>"
        let moves = try read("<name>Walking</name><ExtendedData>\(values)</ExtendedData>\(Self.line + Self.span)")
            .records.moves
        #expect(moves.map(\.mode) == [.walking] && moves.map(\.distance) == [910])
    }

    @Test func readsWheredaysVisits() throws {
        let values = [
            ("kind", "visit"), ("arrivedAt", "2024-03-01T08:00:00Z"), ("departedAt", "2024-03-01T09:00:00Z"),
            ("address", "Mill Lane 2"),
        ]
        .map { "<Data name='\($0)'><value>\($1)</value></Data>" }
        let placemark =
            "<name>Visit</name><description>1 h</description><ExtendedData>\(values.joined())</ExtendedData>"
        var visit = Visit(
            start: instant("2024-03-01T08:00:00Z"), end: instant("2024-03-01T09:00:00Z"), position: position(1, 2))
        visit.address = "Mill Lane 2"
        #expect(try read(placemark + Self.point).records == Records(visits: [visit]))
    }

    @Test func aTrackNeedsNoPlacemark() throws {
        let text = "<kml><Document><gx:Track>\(Self.times[0] + Self.coordinates[0])</gx:Track></Document></kml>"
        #expect(try XMLReading(text, as: "kml").records.points.map(\.altitude) == [30])
    }

    @Test func aFileOfLinksSaysWhyItIsEmpty() throws {
        let run = try Workspace.convert("<kml><NetworkLink><Link><href>more.kml</href></Link></NetworkLink></kml>")
        #expect(run.status == 1 && run.errors.contains("only links to its data"))
    }

    @Test func salvagePairsWhatIsThere() throws {
        let text = "<kml><Placemark><gx:Track>\(Self.times.joined() + Self.coordinates[0])<gx:coord>4 3"
        #expect(try Workspace.convert(text, "--salvage").lines.count == 1)
    }

    @Test func aLongDayIsWrittenAsOnePlacemarkAndReadBack() throws {
        let start = instant("2024-03-01T08:00:00Z")
        let points = (0..<5100).map {
            Point(time: start + .seconds($0 < 50 ? $0 : $0 + 3600), position: position(1, 2))
        }
        let bytes = try Records(points: points).written(as: "kml")
        let lines = bytes.split(separator: ascii("\n"))
        #expect(lines.count { $0.starts(with: "<Placemark>".utf8) } == 1)
        #expect(lines.count { $0.starts(with: "<gx:Track>".utf8) } == 3)
        #expect(try XMLReading(bytes, as: "kml").records.points == points)
    }

    @Test func aListKeepsItsOrderThroughTheTemporaryFile() throws {
        var queue = SpillQueue<Int>()
        for number in 0..<70_000 { try queue.append(number) }
        var taken: [Int] = []
        while let page = try queue.takePage() { taken += page }
        #expect(taken == Array(0..<70_000))
    }
}
