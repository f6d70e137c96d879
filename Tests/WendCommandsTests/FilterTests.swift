import Testing
import WendTestSupport

@Suite struct FilterTests {
    private static let berlin = (52.52, 13.405)
    private static let lines = [
        pointLine("2024-03-01T21:30", berlin, #""accuracy":50,"device":"a""#),
        pointLine("2024-03-01T21:35", (52.53, 13.405), #""layer":"path""#),
        pointLine("2024-03-01T21:40", berlin, #""accuracy":51,"device":"a""#),
        visitLine("2024-03-01T22:00", "2024-03-01T23:30", berlin),
        pointLine("2024-03-01T23:00", (52.6, 13.405), #""layer":"path","outlier":true"#),
        moveLine("2024-03-01T23:30", "2024-03-01T23:50", #""mode":"cycling","to":[13.405,52.6]"#),
        visitLine("2024-03-01T23:50", nil, (52.6, 13.405)),
    ]

    @Test(arguments: [
        ("--since 2024-03-02", [4, 5, 6]), ("--until 2024-03-01", [0, 1, 2, 3]),
        ("--until 2024-03 --tz UTC", [0, 1, 2, 3, 4, 5, 6]),
        ("--since 2024-03-01T23:00:00+01:00 --until 2024-03-01T23:00:00Z", [3, 4]), ("--since 8d", [4, 5, 6]),
        ("--between 22:40-00:00", [2, 3, 4]), ("--only visits,moves", [3, 5, 6]),
        ("--max-accuracy 50m --only points", [0, 1, 4]),
        ("--min-visit 90min --only visits", [3, 6]), ("--min-visit 91min --completed --only visits", []),
        ("--device a --only points", [0, 2]), ("--mode bike --only moves", [5]), ("--mode bus --only moves", []),
        ("--bbox 13,52.55,14,52.6", [4, 5, 6]), ("--prefer raw --only points", [0, 2, 4]),
        ("--drop-outliers --only points", [0, 1, 2]),
    ])
    func keeps(options: String, expected: [Int]) throws {
        let (workspace, options) = (try Workspace(), options.split(separator: " ").map(String.init))
        let run = workspace.wend(["convert", "-", "--to", "jsonl"] + options, input: Self.lines.joined())
        #expect(run.status == 0)
        #expect(run.output == expected.map { Self.lines[$0] }.joined())
        let report = workspace.wend(["inspect", "-", "--json"] + options, input: Self.lines.joined())
        #expect((report.json["filtered"] as? [String: Int])?.values.reduce(0, +) == Self.lines.count - expected.count)
    }

    @Test func aSpikeIsAnOutlierAndAFlightIsNot() throws {
        let track = [
            ("08:00", Self.berlin), ("08:01", (48.1, 11.6)), ("08:02", Self.berlin), ("09:30", (51.47, -0.45)),
            ("11:00", Self.berlin),
            ("11:01", (52.4, 13.405)), ("11:02", (52.28, 13.405)),
        ].map { pointLine("2024-03-01T" + $0, $1) }
        #expect(try Workspace.convert(track.joined(), "--drop-outliers").output == (track[...0] + track[2...]).joined())
    }

    @Test func visitPointsRunThroughAStayThatBeganEarlier() throws {
        let run = try Workspace.convert(
            Self.lines[3] + Self.lines[6], "--visit-points", "40min", "--since", "2024-03-02", "--only", "points")
        #expect(
            run.output
                == ["23:20", "23:30"].map { pointLine("2024-03-01T" + $0, Self.berlin, #""inferred":true"#) }.joined())
    }

    @Test func omittedValuesAreGone() throws {
        let visit = visitLine("2024-03-02T10:00", nil, Self.berlin, #""name":"Clinic","notes":"kept""#)
        let output = try Workspace.convert(Self.lines[0] + visit, "--omit", "accuracy,name").output
        #expect(!output.contains("accuracy") && !output.contains("Clinic") && output.contains("kept"))
    }
}
