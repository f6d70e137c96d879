import Testing
import WendKit
import WendTestSupport

@Suite struct CSVTests {
    private func times(_ dates: String...) throws -> Workspace.Run {
        try Workspace.convert("date,utc_time,lat,lon\n" + dates.map { "\($0),08:00,52.5,13.4\n" }.joined())
    }

    @Test func aRowFarDownSettlesDayAndMonth() throws {
        let text = "time,lat,lon\n" + String(repeating: "04/03/2024 08:00,1,2\n", count: 300) + "04/25/2024 08:00,1,2\n"
        let points = try Records.read(Array(text.utf8), as: "csv", pieceSize: 256).records.points
        #expect(points.count == 301)
        #expect(points.first?.time == instant("2024-04-03T08:00Z"))
    }

    @Test func ambiguousDatesNameTheOption() throws {
        for run in [try times("04/03/2024"), try times("25/03/2024", "03/25/2024"), try times("24-03-01")] {
            #expect(run.status == 1 && run.errors.contains("in:2") && run.errors.contains("--date-order"))
        }
        #expect(try times("03/03/2024").output.contains("2024-03-03T08"))
        #expect(try times("04.03.2024").errors.contains("as in 04.03.2024"))
        let run = try Workspace.convert("utc_time,lat,lon\n24-03-01 08:00,1,2\n", "--date-order", "ymd")
        #expect(run.output.contains("2024-03-01T08"))
    }

    @Test func unknownHeadersAreListed() throws {
        let text = "Moment,Across,Up\n2024-03-01T08:00Z,13.4,52.5\n"
        let refusal = try Workspace.convert(text)
        #expect(
            refusal.status == 1 && refusal.errors.contains("Moment, Across, Up") && refusal.errors.contains("--columns")
        )
        for columns in ["time=Moment,lat=up,lon=Across", "time=1,lat=3,lon=2"] {
            #expect(try Workspace.convert(text, "--columns", columns).output.contains(#""lat":52.5,"lon":13.4"#))
        }
        #expect(try Workspace.convert(text, "--columns", "lut=Up").status == 2)
    }

    @Test func aTableOfBadRowsNamesTheLikelyCause() throws {
        #expect(try Workspace.convert("time,x,y\n1710360300,35.6,139.7\n").errors.contains("lat=x,lon=y"))
        #expect(try Workspace.convert("time,lat,lon\n08:00,35.6,139.7\n").errors.contains("date=HEADER"))
    }

    @Test func aTableWithoutHeaderIsReadByNumbers() throws {
        let text = "2024-03-01T08:00Z,52.5,13.4\n2024-03-01T08:01Z,52.5,13.4\n"
        let refusal = try Workspace.convert(text)
        #expect(refusal.errors.contains("no header") && !refusal.errors.contains("52.5"))
        #expect(try Workspace.convert(text, "--columns", "time=1,lat=2,lon=3").lines.count == 2)
    }

    @Test func rowsWithoutATimeColumnAreShapes() throws {
        let run = try Workspace.convert("name,lat,lon\n\"Big\" Apple,40.7,-74\n")
        #expect(run.lines == [#"{"kind":"shape","name":"\"Big\" Apple","coordinates":[[-74,40.7]]}"#])
        let unclear = try Workspace.convert("name,lat,lon,seen,edited\nA,1,2,2024-03-01 08:00,2024-03-02 08:00\n")
        #expect(unclear.status == 1 && unclear.errors.contains("time=seen"))
    }

    @Test func visitsEndOnTheNextDayAndDatesCoverWholeLocalDays() throws {
        let night = try Workspace.convert("date,arrival,departure,lat,lon\n2024-03-01,23:20,0:05,52.5,13.4\n")
        #expect(night.output.contains(#""start":"2024-03-01T22:20:00.000Z","end":"2024-03-01T23:05:00.000Z""#))
        let stay = try Workspace.convert("name,lat,lon,from,until\nTokyo,35.66,139.7,2024-03-01,2024-03-05\n")
        #expect(stay.output.contains(#""start":"2024-02-29T15:00:00.000Z","end":"2024-03-05T14:59:59.000Z""#))
    }

    @Test(arguments: [
        (
            "time;lat;lon;bearing;provider;time_offset\r\n2025-03-08T09:15:00.000Z;46,05;14,5;;gps;2025-03-08T10:15:00.000+01:00\r\n",
            #"{"kind":"point","time":"2025-03-08T09:15:00.000Z","offset":60,"lat":46.05,"lon":14.5,"source":"gps"}"#
        ),
        (
            "INDEX,TAG,DATE,TIME,LATITUDE N/S,LONGITUDE E/W,HEIGHT,SPEED,VOX\r\n1\0\0,T,090404,063510,46.05N,014.5W,827\0,36\0,\0\r\n",
            #"{"kind":"point","time":"2009-04-04T06:35:10.000Z","lat":46.05,"lon":-14.5,"altitude":827,"speed":10}"#
        ),
        (
            "#airframe_info, log_version=\"1.00\"\n#yyy-mm-dd, hh:mm:ss, hh:mm, degrees, degrees, ft msl, kt, deg, deg\n"
                + "  Lcl Date, Lcl Time, UTCOfst, Latitude, Longitude, AltMSL, GndSpd, HDG, TRK\n"
                + "2025-03-08, 04:15:00,  -05:00,  40.5,  -74.5,  1000.0,  90.00,  10.0,  12.0\n",
            #"{"kind":"point","time":"2025-03-08T09:15:00.000Z","offset":-300,"lat":40.5,"lon":-74.5,"altitude":304.8,"speed":46.3,"course":12}"#
        ),
        (
            "record_type,start_time,end_time,title,transport_mode,distance_meters,step_count,latitude,longitude\n"
                + "move,2025-03-08T10:05:00.000Z,2025-03-08T10:17:00.000Z,\"A to B\",automotive,910.00,11,,",
            #"{"kind":"move","start":"2025-03-08T10:05:00.000Z","end":"2025-03-08T10:17:00.000Z","mode":"driving","distance":910,"steps":11,"name":"A to B"}"#
        ),
    ])
    func loggersAndApps(text: String, record: String) throws {
        #expect(try Workspace.convert(text, "--strict").lines == [record])
    }

    @Test(arguments: [1, 40, 1 << 16]) func tablesFollowEachOther(pieceSize: Int) throws {
        let part = """
            # VISITS (1)
            arrived_at,departed_at,latitude,longitude,location_name,confirmation_status
            2025-03-08T09:20:00.000Z,,46.0512,14.5061,"Otter,
            time,lat,lon",corrected

            # LOCATION POINTS (2)
            timestamp,timestamp_unix,latitude,longitude,horizontal_accuracy
            2025-03-08T09:15:00.000Z,1741425300.000,46.0501,14.5032,0
            2025-03-08T09:16:00.000Z,1741425360.000,46,0501,14,5032,8

            """
        let (records, notes) = try Records.read(Array((part + part).utf8), as: "csv", pieceSize: pieceSize)
        #expect(records.visits.map(\.name) == ["Otter,\ntime,lat,lon", "Otter,\ntime,lat,lon"])
        #expect(records.visits.map(\.isConfirmed) == [true, true])
        #expect(records.points.map(\.accuracy) == [nil, nil])
        #expect(notes.map(\.sourceLocation) == [9, 18])
        #expect(try Workspace.convert("# Whereday Combined Export\n" + part).lines.count == 2)
    }

    @Test func aBreakIsToldWithItsLine() throws {
        let rows = "time,lat,lon,ele\n2024-03-01T08:00Z,52.5,13.4,30\n"
        let cut = try Workspace.convert(rows + "2024-03-01T08:01Z,52.5,1")
        #expect(cut.status == 0 && cut.lines.count == 1 && cut.errors.contains("in:3"))
        let open = rows + "2024-03-01T08:01Z,52.5,13.4,\"30\n2024-03-01T08:02Z,52.5,13.4,30\n"
        #expect(try Workspace.convert(open).errors.contains("in:3:29: this quote is never closed"))
        #expect(try Workspace.convert(open, "--salvage").lines.count == 1)
    }

    @Test func aFolderGivesOnlyItsHistory() throws {
        let workspace = try Workspace()
        try workspace.write("Takeout/walk.csv", "time,lat,lon\n2024-03-01T08:00Z,52.5,13.4\n")
        try workspace.write("Takeout/Tombstones.csv", "Start time,End time\n2024-03-01T08:00Z,2024-03-01T09:00Z\n")
        try workspace.write("Takeout/sensor.csv", "time,x,y,z\n2024-03-01T08:00Z,0.1,0.2,9.8\n")
        try workspace.write("Takeout/Fit.csv", "Start time,End time,Distance (m)\n08:00,08:15,120\n")
        try workspace.write("Takeout/places.csv", "name,lat,lon,role,from\nHome,52.5,13.4,private,2024-01-01\n")
        try workspace.write("Takeout/note.md", "# Plan\n| time | lat | lon |\n|---|---|---|\n| 1710360300 | 1 | 2 |\n")
        try workspace.write("Takeout/unclear.csv", "date,lat,lon\n04/03/2024,52.5,13.4\n")
        let run = workspace.wend("convert", "./Takeout", "--to", "jsonl")
        #expect(run.status == 0 && run.lines.count == 1)
        #expect(run.errors.contains("unclear.csv") && !run.errors.contains("Skipped"))
    }

    @Test(arguments: ["csv", "tsv", "md"]) func appendingGivesTheSameAsOneRun(format: String) throws {
        let workspace = try Workspace()
        let convert = ["convert", Workspace.repository("Samples/takeout.zip"), "--until"]
        workspace.wend(convert + ["2023-04-03", "-o", "./whole.\(format)"])
        workspace.wend(convert + ["2023-04-02", "-o", "./parts.\(format)"])
        #expect(workspace.wend(convert + ["2023-04-03", "-o", "./parts.\(format)", "--append"]).status == 0)
        #expect(try workspace.read("parts.\(format)") == workspace.read("whole.\(format)"))
    }

    @Test func appendingRefusesAColumnThatWouldBeLost() throws {
        let workspace = try Workspace()
        try workspace.write("new.csv", "time,lat,lon\n2024-03-02T08:00Z,52.5,13.4\n")
        try workspace.write("old.csv", "time,lat,lon,battery,empty\n2024-03-01T08:00Z,52.5,13.4,80,\n")
        let run = workspace.wend("convert", "./new.csv", "-o", "./old.csv", "--append")
        #expect(run.status == 1 && run.errors.contains("write back: battery\n"))
    }

    @Test func onlyColumnsInUseAreWrittenAndFormulasStayText() throws {
        var visit = Visit(start: instant("2024-03-01T08:00Z"), end: nil, position: position(-33.5, -70.5))
        (visit.name, visit.notes) = ("=1+2", "a, \"b\"")
        #expect(
            String(decoding: try Records(visits: [visit]).written(as: "csv"), as: UTF8.self) == """
                kind,start,end,lat,lon,name,notes,local_start,local_end
                visit,2024-03-01T08:00:00.000Z,,-33.5,-70.5,'=1+2,"a, ""b\""",2024-03-01 08:00:00,

                """)
    }
}
