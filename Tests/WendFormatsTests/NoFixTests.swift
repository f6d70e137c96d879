import Testing
import WendKit
import WendTestSupport

/// What programs write when they have no fix, or no clock.
@Suite struct NoFixTests {
    private static let time = "2024-03-01T08:00:00Z"

    @Test(arguments: [
        "time,lat,lon,status\n\(time),46,7,V", "time,lat,lon,valid\n\(time),46,7,false",
        "time,lat,lon,valid\n\(time),46,7,0",
        "time,lat,lon,VALID\n\(time),46,7,NO FIX", "time,lat,lon,FIX\n\(time),46,7,none", "time,lat,lon\n\(time),0,0",
        gpxFile("<trk><trkpt lat='46' lon='7'><time>\(time)</time><fix>none</fix></trkpt></trk>"),
        gpxFile("<trk><trkpt lat='0' lon='0'><time>\(time)</time></trkpt></trk>"),
        #"[{"fixTime":"\#(time)","valid":false,"outlier":false,"latitude":46,"longitude":7}]"#,
        pointFeature(#""time":"\#(time)","fix":"none""#), #"{"_type":"location","tst":1709280000,"lat":0,"lon":0}"#,
        pointLine("2024-03-01T08:00", (0, 0)),
        kmlFile(
            """
            <Placemark><TimeStamp><when>\(time)</when></TimeStamp><Point><coordinates>7,46</coordinates></Point>
            <ExtendedData><Data name='Valid GPS Fix'><value>False</value></Data></ExtendedData></Placemark>
            """),
    ])
    func aPointWithoutAFixIsAnOutlier(text: String) throws {
        #expect(try Conversion(text).records.points.map(\.isOutlier) == [true])
    }

    @Test(arguments: [
        "time,lat,lon,status\n\(time),46,7,A", "time,lat,lon,status\n\(time),46,7,0",
        "time,lat,lon,valid\n\(time),46,7,true", "time,lat,lon,fix\n\(time),0,7,3d",
        "fix,time,lat,lon\n0,\(time),46,7\n1,\(time),47,7\n2,\(time),48,7",
        gpxFile("<trk><trkpt lat='46' lon='0'><time>\(time)</time><fix>2d</fix></trkpt></trk>"),
    ])
    func otherPointsAreNone(text: String) throws {
        #expect(Set(try Conversion(text).records.points.map(\.isOutlier)) == [false])
    }

    @Test(arguments: [
        "time,lat,lon,accuracy,vac\n\(time),46,7,0,0.0", pointFeature(#""time":"\#(time)","accuracy":0"#),
        #"{"locations":[{"timestamp":"\#(time)","latitudeE7":460000000,"longitudeE7":70000000,"accuracy":0}]}"#,
    ])
    func anAccuracyOfZeroIsUnknown(text: String) throws {
        #expect(try Conversion(text).records.points == [Point(time: instant(Self.time), position: position(46, 7))])
    }

    @Test func zeroIsNoPositionOfAVisitOrAMove() throws {
        let table = """
            kind,start,end,lat,lon,from_lat,from_lon,to_lat,to_lon,route
            visit,\(Self.time),,0,0,,,,,
            move,\(Self.time),2024-03-01T09:00:00Z,,,0,0,46,7,"LINESTRING (0 0, 7.1 46, 7 46)"
            """
        let conversion = try Conversion(table)
        #expect(conversion.records.visits.isEmpty && conversion.says("no position"))
        #expect(conversion.records.moves.map(\.line) == [[position(46, 7.1), position(46, 7)]])
    }

    @Test func aWaypointWithoutAFixIsNoVisit() throws {
        let conversion = try Conversion(gpxFile("<wpt lat='46' lon='7'><time>\(Self.time)</time><fix>none</fix></wpt>"))
        #expect(conversion.records == Records(shapes: [Shape(positions: [position(46, 7)])]))
    }

    @Test func storedZerosComeOutWhole() throws {
        let stored =
            pointLine("2024-03-01T08:00", (46.5, 7.5), #""accuracy":0"#)
            + #"{"kind":"visit","start":"2024-03-01T09:00:00.000Z","lat":0,"lon":0}"# + "\n"
            + moveLine("2024-03-01T10:00", "2024-03-01T11:00", #""from":[0,0]"#)
        let workspace = try Workspace()
        try workspace.write("old.jsonl", stored)
        workspace.wend("import", "./old.jsonl", "--into", "./h.wend", "--yes")
        for source in ["./old.jsonl", "./h.wend"] {
            #expect(workspace.wend("convert", source, "--to", "jsonl").output == stored)
        }
    }

    @Test(arguments: [(1_080_684_800, true), (1_699_000_000, false)])
    func aFixYearsBeforeItsMessageHasAWrongClock(time: Int, isWrong: Bool) throws {
        let message = #"{"_type":"location","tst":\#(time),"created_at":1700000000,"lat":46,"lon":7}"#
        for text in [message, "lat,lon,tst,created_at\n46,7,\(time),1700000000"] {
            let conversion = try Conversion(text)
            #expect(conversion.records.points.map(\.isOutlier) == [isWrong])
            #expect(conversion.says("wrong clock") == isWrong)
        }
    }

    @Test func historyThatAServerStoredYearsLaterIsSound() throws {
        let conversion = try Conversion("lat,lon,timestamp,created_at\n46,7,1300000000,2024-03-01T08:00:00Z")
        #expect(conversion.records.points.map(\.isOutlier) == [false])
    }

    @Test func aVisitAtZeroTakesItsCentre() throws {
        let text = """
            {"timelineObjects":[{"placeVisit":{"location":{"latitudeE7":0,"longitudeE7":0},
            "centerLatE7":460000000,"centerLngE7":70000000,
            "duration":{"startTimestamp":"\(Self.time)","endTimestamp":"2024-03-01T09:00:00Z"}}}]}
            """
        #expect(try Conversion(text).records.visits.map(\.position) == [position(46, 7)])
    }
}
