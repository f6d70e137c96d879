import Testing
import WendModel
import WendTestSupport

@Suite struct CountriesTests {
    private let berlin = (52.52, 13.405)
    private let prague = (50.087, 14.424)
    private let zurich = (47.377, 8.54)
    private let rome = (41.895, 12.491)
    private let tokyo = (35.68, 139.76)
    private let heathrow = (51.4712, -0.4561)
    private let zagreb = (45.81, 15.98)

    private func countries(_ lines: [String], _ options: String...) throws -> Workspace.Run {
        try Workspace().wend(["countries", "-"] + options, input: lines.joined())
    }

    /// From Kiel past the tip of Langeland to Fehmarn, or only as far as Langeland.
    @Test(arguments: [((54.5, 11.22), ["DE"]), ((54.75, 10.67), ["DE", "DK"])])
    func aBoatCountsOnlyTheCoastsAtItsEnds(goal: (Double, Double), codes: [String]) throws {
        let ends = #""mode":"boat","from":[10.14,54.32],"to":[\#(goal.1),\#(goal.0)]"#
        let lines = [
            moveLine("2023-03-01T08:00", "2023-03-01T12:00", ends), pointLine("2023-03-01T08:01", (54.32, 10.14)),
            pointLine("2023-03-01T10:00", (54.69, 10.7)), pointLine("2023-03-01T10:05", (54.69, 10.72)),
            pointLine("2023-03-01T11:59", goal),
        ]
        #expect(try countries(lines, "--days").lines.dropFirst().map { String($0.split(separator: ",")[1]) } == codes)
    }

    @Test func aTravelDayCountsTwiceAndAGapNowhere() throws {
        let lines = [
            visitLine("2023-03-01T10:00", "2023-03-03T07:00", berlin), pointLine("2023-03-03T15:00", prague),
            visitLine("2023-03-06T16:00", nil, tokyo), pointLine("2023-03-09T01:00", tokyo),
        ]
        #expect(
            try countries(lines, "--days").lines == [
                "date,country,source", "2023-03-01,DE,visit", "2023-03-02,DE,visit", "2023-03-03,CZ,point",
                "2023-03-03,DE,visit",
                "2023-03-07,JP,visit", "2023-03-08,JP,inferred", "2023-03-09,JP,point",
            ])
        #expect(try countries(lines, "--json").json["unknown_days"] as? Int == 3)
        #expect(try countries(lines, "--json", "--no-infer").json["unknown_days"] as? Int == 4)
        #expect(
            try countries(lines, "--days", "--since", "2023-03-02", "--until", "2023-03-02").lines.dropFirst() == [
                "2023-03-02,DE,visit"
            ])
        #expect(try countries(lines).output.contains("1 of 16"))
    }

    @Test(arguments: [
        // In the air, by its speed, by the source's flight, by its height.
        [pointLine("2023-03-01T09:00", (47.377, 8.54))],
        [pointLine("2023-03-01T09:00", (47.377, 8.54)), pointLine("2023-03-01T09:01", (47.26, 8.54))],
        [
            moveLine("2023-03-01T08:10", "2023-03-01T10:20", #""mode":"flying""#),
            pointLine("2023-03-01T09:00", (47.377, 8.54)),
            pointLine("2023-03-01T09:05", (47.377, 8.54)),
        ],
        [
            pointLine("2023-03-01T09:00", (47.377, 8.54), #""altitude":10500"#),
            pointLine("2023-03-01T09:05", (47.377, 8.54), #""altitude":10500"#),
        ],
        // Wrong fixes: a run on another continent, and a flagged one.
        [
            pointLine("2023-03-01T08:01", (35.68, 139.76)), pointLine("2023-03-01T08:02", (35.68, 139.76)),
            pointLine("2023-03-01T08:03", (52.52, 13.405)),
        ],
        [
            pointLine("2023-03-01T09:00", (47.377, 8.54), #""outlier":true"#),
            pointLine("2023-03-01T09:05", (47.377, 8.54), #""outlier":true"#),
        ],
    ])
    func whatWasOnlyFlownOverOrMislocatedDoesNotCount(between: [String]) throws {
        let ends = [("07:00", berlin), ("08:00", berlin), ("10:30", rome), ("11:30", rome)].map {
            pointLine("2023-03-01T" + $0, $1)
        }
        #expect(
            try countries(ends + between, "--days").lines.dropFirst() == ["2023-03-01,DE,point", "2023-03-01,IT,point"])
    }

    @Test func anInstantStandsForItsLocalDate() throws {
        let stay = [visitLine("2023-03-01T01:00", "2023-03-03T01:00", tokyo)]
        #expect(
            try countries(stay, "--days", "--since", "2023-03-03T00:30+09:00").lines.dropFirst() == [
                "2023-03-03,JP,visit"
            ])
        #expect(try countries(stay, "--days", "--group", "JP").status == 2)
    }

    @Test func aLayoverCountsButAnUncertainFixAtABorderDoesNot() throws {
        let layover = [("06:00", berlin), ("09:00", heathrow), ("13:00", rome)].map {
            pointLine("2023-03-01T" + $0, $1)
        }
        #expect(try countries(layover, "--days").output.contains(",GB,point"))
        let border = [
            pointLine("2023-03-01T06:00", (48.5725, 7.8156)),
            pointLine("2023-03-01T07:00", (48.574, 7.79), #""accuracy":3000"#),
        ]
        #expect(try countries(border, "--days").lines.dropFirst() == ["2023-03-01,DE,point"])
    }

    @Test func silentDaysCountInAStayAndNeverPassForSafe() throws {
        let days = (0..<100).filter { $0 % 3 != 2 }.map { instant("2023-03-01T12:00:00Z") + .days($0) }
        let lines = days.flatMap { [$0, $0 + .hours(1)] }.map { pointLine(String($0.description.prefix(16)), rome) }
        let report = try countries(lines, "--group", "schengen", "--json").json
        let rolling = try #require(report["rolling"] as? [String: Any])
        #expect(report["inferred_days"] as? Int == 33 && rolling["undecided"] as? Bool == true)
        #expect(["least_peak_days", "peak_days", "most_peak_days"].map { rolling[$0] as? Int } == [67, 100, 100])
        #expect(try countries(lines, "--days").lines[3] == "2023-03-03,IT,inferred")
        let stated = try countries(lines, "--group", "schengen", "--no-infer").output
        #expect(stated.contains("between 67 and 100 days") && !stated.contains("Never over"))
        #expect(try countries(Array(lines.prefix(40)), "--group", "schengen").output.contains("Never over"))
    }

    @Test func schengenRollsAndKnowsWhenEachCountryJoined() throws {
        let lines = [
            visitLine("2022-12-20T12:00", "2023-01-10T12:00", zagreb),
            visitLine("2023-01-10T18:00", "2023-04-02T12:00", zurich),
            visitLine("2023-04-02T18:00", "2023-07-09T12:00", heathrow),
        ]
        let rolling = try #require(countries(lines, "--group", "schengen", "--json").json["rolling"] as? [String: Any])
        #expect(["peak_days", "days_over_limit", "days"].map { rolling[$0] as? Int } == [92, 2, 82])
        #expect(try countries(lines, "--group", "UK").status == 2)
    }
}
