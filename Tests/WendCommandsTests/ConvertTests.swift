import Testing
import WendTestSupport

@Suite struct ConvertTests {
    private let workspace: Workspace
    private let berlin = (52.52, 13.405)
    private let tokyo = (35.68, 139.76)
    private let honolulu = (21.31, -157.86)

    init() throws { workspace = try Workspace() }

    @discardableResult private func convert(_ lines: [String], _ options: String...) -> Workspace.Run {
        workspace.wend(["convert", "-"] + options, input: lines.joined())
    }

    private func recordsPerFile(in folder: String) throws -> [String: Int] {
        try Dictionary(
            uniqueKeysWithValues: workspace.files(in: folder).map {
                ($0, try workspace.read("\(folder)/\($0)").split(separator: "\n").count)
            })
    }

    @Test func aDateThatComesRoundTwiceIsOneFile() throws {
        let lines = [
            pointLine("2024-03-01T10:00", tokyo), pointLine("2024-03-01T15:30", tokyo),
            pointLine("2024-03-01T18:00", (30, 175)),
            pointLine("2024-03-01T23:00", honolulu), pointLine("2024-03-02T11:00", honolulu),
            #"{"kind":"shape","coordinates":[[1,2]]}"#,
        ]
        convert(lines, "-o", "./days", "--to", "jsonl", "--split", "day")
        #expect(try recordsPerFile(in: "days") == ["2024-03-01.jsonl": 2, "2024-03-02.jsonl": 3, "undated.jsonl": 1])
    }

    @Test(arguments: [
        ("week", nil, "2025-W01.jsonl"), ("month", nil, "2024-12.jsonl"), ("year", nil, "2024.jsonl"),
        ("kind", nil, "points.jsonl"),
        (
            "day", "{year}/{quarter} {monthName}/{day} {dayNumber} {time}.JSONL",
            "2024/Q4 December/Tuesday 31 00-30-00.jsonl"
        ),
        ("day", "{country}\\{town}: {datetime} {type} {format}", "Germany/Berlin- 2024-12-31_00-30-00 all jsonl.jsonl"),
    ])
    func names(split: String, template: String?, expected: String) {
        let name = template.map { ["--name", $0] } ?? []
        workspace.wend(
            ["convert", "-", "-o", "./out", "--to", "jsonl", "--split", split] + name,
            input: pointLine("2024-12-30T23:30", berlin))
        #expect(workspace.files(in: "out") == [expected])
    }

    @Test func numberedPartsHoldEveryKindInTimeOrder() throws {
        let lines =
            (1...4).map { pointLine("2024-03-01T0\($0):00", berlin) } + [visitLine("2024-03-01T02:30", nil, berlin)]
        let arguments = ["convert", "-", "-o", "./parts", "--to", "jsonl", "--max-records", "2"]
        #expect(
            workspace.wend(arguments + ["--dry-run"], input: lines.joined()).output.hasPrefix("parts/part-001.jsonl\n"))
        #expect(workspace.files().isEmpty)
        workspace.wend(arguments, input: lines.joined())
        #expect(try recordsPerFile(in: "parts") == ["part-001.jsonl": 2, "part-002.jsonl": 2, "part-003.jsonl": 1])
        #expect(try workspace.read("parts/part-002.jsonl").hasPrefix(#"{"kind":"visit""#))
    }

    @Test func nothingIsWrittenWhenOneFileIsInTheWay() throws {
        let lines = ["01", "02"].map { pointLine("2024-03-\($0)T10:00", berlin) }
        try workspace.write("days/2024-03-02.gpx", "mine")
        #expect(convert(lines, "-o", "./days", "--to", "gpx", "--split", "day").errors.contains("--force"))
        #expect(convert(lines, "-o", "./days", "--to", "gpx", "--split", "day", "--name", "{month}").status == 2)
        #expect(try recordsPerFile(in: "") == ["days/2024-03-02.gpx": 1])
        #expect(convert(lines, "-o", "./days", "--to", "gpx", "--split", "day", "--force").status == 0)
        #expect(convert(lines, "-o", "./days", "--to", "gpx", "--split", "day").errors.contains("2 already up to date"))
    }

    @Test func appendingTwiceGivesTheSameAsOneRun() throws {
        let lines = (1...4).map { pointLine("2024-03-01T0\($0):00", berlin) }
        convert(Array(lines[1...2]), "-o", "./a.jsonl", "--append")
        let second = convert(lines, "-o", "./a.jsonl", "--append", "--json")
        #expect([second.count("kept", "points"), second.count("existing", "points")] == [2, 2])
        #expect(try workspace.read("a.jsonl") == lines.joined())
    }

    @Test(arguments: [
        pointLine("2024-03-01T01:00", (1, 2), #""pulse":80"#), pointLine("2024-03-01T01:00", (1, 2)) + "a note\n",
        "a note\n",
    ])
    func appendingRefusesAFileThatWouldLoseSomething(content: String) throws {
        try workspace.write("a.jsonl", content)
        let run = convert([pointLine("2024-03-01T05:00", berlin)], "-o", "./a.jsonl", "--append")
        #expect(run.status == 1 && run.errors.contains("cannot append"))
        #expect(try workspace.read("a.jsonl") == content)
    }

    @Test func gpxTracksAreCutAtDaysMovesDevicesAndGaps() throws {
        let points = [
            ("08:00", "a"), ("08:01", "b"), ("08:02", "a"), ("09:05", "a"), ("09:10", "a"), ("12:00", "a"),
            ("15:00", "a"), ("23:30", "a"),
        ]
        let lines =
            points.map { pointLine("2024-03-01T" + $0, berlin, #""device":"\#($1)""#) } + [
                moveLine("2024-03-01T09:00", "2024-03-01T09:30", #""mode":"cycling""#),
                moveLine("2024-03-01T10:00", "2024-03-01T10:30", #""mode":"bus","from":[180,0],"to":[13,52]"#),
            ]
        let gpx = convert(lines, "--to", "gpx", "--tz", "Europe/Berlin", "--as-imported").output
        let tracks = gpx.split(separator: "<trk>").dropFirst().map { track in
            "\(track.dropFirst(6).prefix { $0 != "<" }): \(track.split(separator: "<trkseg>").dropFirst().map { $0.ranges(of: "<trkpt").count })"
        }
        #expect(
            tracks == [
                "2024-03-01: [2]", "2024-03-01: [1]", "2024-03-01 10:00 cycling: [2]", "2024-03-01: [1, 1]",
                "2024-03-02: [1]",
            ])
        #expect(gpx.contains("<type>bus</type>") && gpx.contains(#"<rtept lat="0" lon="-180"></rtept>"#))
    }

    @Test func whenAllIsFilteredOutNoFileIsWritten() {
        let run = convert([pointLine("2024-03-01T10:00", berlin)], "-o", "./a.gpx", "--since", "7d")
        #expect(run.status == 0 && run.errors.contains("warning: every record was filtered out"))
        #expect(workspace.files().isEmpty)
    }

    @Test func inspectShowsGaps() {
        let lines = [visitLine("2024-03-01T10:00", "2024-03-03T10:00", berlin), pointLine("2024-03-08T10:00", berlin)]
        let output = workspace.wend("inspect", "-", input: lines.joined()).output
        #expect(output.contains("█▁▁····█") && output.contains("2024-03-04 to 2024-03-07 (4 days)"))
    }

    @Test func onlyADayWithNothingElseRepeatsItsVisits() throws {
        let lines = [
            visitLine("2024-03-01T10:00", "2024-03-06T10:00", berlin), pointLine("2024-03-03T10:00", berlin),
            visitLine("2024-03-02T10:00", "2024-03-05T10:00", berlin, #""name":"Inner","nested":true"#),
        ]
        workspace.wend("convert", "-", "--to", "jsonl", "--split", "day", "-o", "./days", input: lines.joined())
        let visits = try workspace.files(in: "days").map { try workspace.read("days/" + $0).ranges(of: "visit").count }
        #expect(visits == [1, 1, 0, 2, 2, 1])
    }

    @Test func onlyBadRecordsAreNamedAsTheCause() {
        let errors = convert([#"{"locations":[{"latitudeE7":1,"longitudeE7":2}]}"#], "--to", "gpx").errors
        #expect(errors.contains("skipped 1 bad record: 1 no time; the first is at standard input:1\n"))
        #expect(errors.contains("it needs a time and a position"))
    }
}
