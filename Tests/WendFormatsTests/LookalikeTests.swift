import Testing
import WendKit
import WendTestSupport

/// Entries that resemble another kind of entry, and must not be read as that.
@Suite struct LookalikeTests {
    private static let start = "2024-03-01T08:00:00Z"
    private static let end = "2024-03-01T09:00:00Z"

    @Test(arguments: [
        ("Summit hut", false), ("County Hall", false), ("Meander", false), ("Total:", true), ("Summe", true),
        ("Grand total", true),
    ])
    func aBadRowIsNoTotalForItsFirstLetters(name: String, isTotal: Bool) throws {
        let conversion = try Conversion("name,start,lat,lon\nHut,\(Self.start),46,7\n\(name),,46,7\n")
        #expect(conversion.records.visits.count == 1)
        #expect(conversion.says("skipped 1 bad record") == !isTotal)
        #expect(try conversion.ignored()["total"] == (isTotal ? 1 : nil))
    }

    @Test(arguments: [start, "1709280000", "13.03.2024 08:00"]) func aBadRowWithATimeIsNoTotal(time: String) throws {
        let conversion = try Conversion("name,start,lat,lon\nHut,\(Self.start),46,7\nTotal station,\(time),946,7\n")
        #expect(conversion.says("skipped 1 bad record"))
    }

    @Test func aBadRowIsNoCommentForItsNumber() throws {
        let conversion = try Conversion("id,time,lat,lon\n#1,\(Self.start),46,7\n#2,\(Self.end),946,7\n")
        #expect(conversion.records.points.count == 1 && conversion.says("skipped 1 bad record"))
    }

    @Test(arguments: [
        ("time", "#N/D", false), ("time", "#NV", false), ("time", "#SPILL", false),
        ("time", "#VALUE!", false), ("time", "#NAME?", false), ("time", "########", false), ("name", "#1 Café", false),
        ("time", "#\(end)", true), ("time", "# was wrong", true),
    ])
    func aBadRowIsNoCommentForItsHash(header: String, cell: String, isComment: Bool) throws {
        let table = "\(header),lat,lon\n\(Self.start),46,7\n\(cell),46,\n"
        #expect(try Conversion(table).says("skipped 1 bad record") == !isComment)
    }

    @Test(arguments: ["1987", #""20240301""#, #""2024-03-01""#])
    func aMarkersDateIsNoEpochTime(date: String) throws {
        let reading = try XMLReading(pointFeature(#""date":\#(date)"#), as: "geojson")
        #expect(reading.records == Records(shapes: [Shape(positions: [position(46, 7)])]))
        #expect(reading.unread == ["date"])
    }

    @Test func aBadRowOfMovesIsCountedAsAMove() throws {
        let workspace = try Workspace()
        let rows = ["\(Self.start),\(Self.end),bus", "soon,\(Self.end),bus", "\(Self.start),late,bus"]
        try workspace.write("log.csv", "start,end,mode\n" + rows.joined(separator: "\n"))
        let lines = workspace.wend("preview", "./log.csv").lines
        #expect(lines.first { $0.hasPrefix("moves") }?.split(separator: " ").last == "2")
        #expect(!lines.contains { $0.hasPrefix("visits") || $0.hasPrefix("other") })
    }

    @Test func onlyAFolderCalledTakeoutExcusesABrokenTable() throws {
        let table = "time,lat,lon\n\(Self.start),46,7\n\"\(Self.end),46,7\n\(Self.end),46,8\n"
        #expect(try Conversion(table, named: "Takeout/log.csv").run.status == 0)
        #expect(try Conversion(table, named: "NoTakeout/log.csv").run.status == 1)
    }

    @Test(arguments: [
        """
        {"type":"Feature","geometry":{"type":"Polygon","coordinates":[[[7,46],[8,46],[8,47],[7,46]]]},\
        "properties":{"start":"\(start)","end":"\(end)"}}
        """,
        kmlFile(
            """
            <Placemark><TimeSpan><begin>\(start)</begin><end>\(end)</end></TimeSpan><Polygon><outerBoundaryIs>
            <LinearRing><coordinates>7,46 8,46 8,47 7,46</coordinates></LinearRing></outerBoundaryIs>
            </Polygon></Placemark>
            """),
        kmlFile(
            """
            <Placemark><TimeSpan><begin>\(start)</begin><end>\(end)</end></TimeSpan>
            <LinearRing><coordinates>7,46 8,46 8,47 7,46</coordinates></LinearRing></Placemark>
            """),
    ])
    func anAreaWithATimeSpanIsNoMove(text: String) throws {
        let ring = [position(46, 7), position(46, 8), position(47, 8), position(46, 7)]
        let conversion = try Conversion(text)
        #expect(conversion.records == Records(shapes: [Shape(positions: ring)]))
        #expect(conversion.says("read as shapes, without their times: 1"))
    }

    @Test func loosePointsWithATimeSpanAreNoMove() throws {
        let feature = """
            {"type":"Feature","geometry":{"type":"MultiPoint","coordinates":[[7,46],[8,47]]},\
            "properties":{"start":"\(Self.start)","end":"\(Self.end)"}}
            """
        let shapes = [position(46, 7), position(47, 8)].map { Shape(positions: [$0]) }
        #expect(try Conversion(feature).records == Records(shapes: shapes))
    }

    @Test func yearsAreNoTimeSpan() throws {
        let conversion = try Conversion(pointFeature(#""timespan":{"begin":2019,"end":2021}"#))
        #expect(conversion.records == Records(shapes: [Shape(positions: [position(46, 7)])]))
    }

    /// GDAL and QGIS write every column of a layer, and null where a feature has no value.
    @Test func anEmptyColumnErasesNoValue() throws {
        let stated = #""start":"\#(Self.start)","end":"\#(Self.end)","notes":"Tea""#
        let empty = #""arrival_time":null,"departure_time":"","end_time":null,"comment":null"#
        let visits = try Conversion(pointFeature("\(stated),\(empty)")).records.visits
        #expect(visits.map(\.end) == [instant(Self.end)] && visits.map(\.notes) == ["Tea"])

        let fix = #"[{"time":"\#(Self.start)","lat":46,"lon":7,"latitude":null,"longitude":null}]"#
        #expect(try Conversion(fix).records.points.map(\.position) == [position(46, 7)])
    }

    @Test(arguments: [#""type":"move""#, #""type":"trip""#, #""start":3,"end":14"#, #""action":"update""#])
    func aFixStaysAFixBesideWordsOfSpans(properties: String) throws {
        let records = try Conversion(pointFeature(#""time":"\#(Self.start)",\#(properties)"#)).records
        #expect(records == Records(points: [Point(time: instant(Self.start), position: position(46, 7))]))
    }

    @Test func kilometreMarksAreNoTimes() throws {
        let road = """
            {"type":"Feature","geometry":{"type":"LineString","coordinates":[[7,46],[8,46]]},\
            "properties":{"start":12.5,"end":"90"}}
            """
        #expect(
            try Conversion(road).records == Records(shapes: [Shape(positions: [position(46, 7), position(46, 8)])]))
    }

    @Test func anEmptyPropertyDoesNotEraseItsSynonym() throws {
        let values = #""accuracy":8,"altitude":40,"speed":2,"course":90"#
        let blanks = #""horizontal_accuracy":null,"elevation":null,"alt":0,"velocity":null,"heading":null"#
        let feature = pointFeature(#""time":"\#(Self.start)",\#(values),\#(blanks)"#)
        let point = try #require(try Conversion(feature).records.points.first)
        #expect([point.accuracy, point.altitude, point.speed, point.course] == [8, 40, 2, 90])
    }
}
