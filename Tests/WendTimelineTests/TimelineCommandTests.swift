import Testing
import WendTestSupport

@Suite struct TimelineCommandTests {
    /// A night at home in Berlin, a ride that is too short for its way, a morning at the bakery, and a later visit.
    private let lines = [
        visitLine("2023-03-01T18:00", "2023-03-02T08:00", (52.52, 13.405), #""name":"Flat""#),
        moveLine("2023-03-02T08:00", "2023-03-02T08:20", #""mode":"cycling","distance":300"#),
        visitLine("2023-03-02T08:20", "2023-03-02T11:00", (52.5, 13.45), #""name":"Bakery""#),
        visitLine("2023-03-05T08:00", "2023-03-05T09:00", (52.52, 13.405), #""name":"Flat""#),
    ]

    private func run(_ arguments: String...) throws -> Workspace.Run {
        try Workspace().wend(arguments, input: lines.joined())
    }

    @Test func aDayReadsAtAGlance() throws {
        #expect(
            try run("timeline", "-", "--since", "2023-03-02", "--until", "2023-03-02").lines == [
                "Thursday, 2 March 2023 · Berlin, Germany · 7.5 km",
                "  until 09:00            9 h  Flat, Mitte",
                "  09:00–09:20  *      20 min    Cycled 3.8 km",
                "  09:20–12:00     2 h 40 min  Bakery, Treptow",
                "  from 12:00            12 h    No record (3.8 km in a straight line)",
                "    * 09:00: It was recorded as 300 m, but the places before and after it lie farther apart.",
                "* repaired to fit the evidence",
            ])
    }

    @Test(arguments: ["2023-03-02 09:20", "2023-03-02T11:59", "2023-03-02T08:30:00Z"]) func atFindsTheEntry(
        time: String
    ) throws {
        #expect(try TimelineJSON(run("timeline", "-", "--json", "--at", time)).entries.map(\.name) == ["Bakery"])
    }

    @Test func aMoveOverMidnightShowsTheTimeOfItsWholeDistance() throws {
        let drive = moveLine("2023-03-02T23:50", "2023-03-03T00:30", #""mode":"driving","distance":30000"#)
        let rows = try Workspace().wend(["timeline", "-", "--tz", "UTC"], input: drive).lines.filter {
            $0.contains("Drove")
        }
        #expect(rows.count == 2 && rows.allSatisfy { $0.contains("40 min") })
    }

    @Test func atAnswersInLocalTime() throws {
        #expect(
            try run("timeline", "-", "--at", "2023-03-02 03:00").lines == [
                "Thursday, 2 March 2023, 03:00: Flat, Mitte, Berlin, Germany", "  Wednesday 19:00 to 09:00, 14 h",
                "  52.52000,13.40500",
            ])
        #expect(try run("timeline", "-", "--at", "2023-03-03 12:00").lines[0].contains("No record"))
    }

    @Test func atSaysWhatIsWrongWithATime() throws {
        let early = try run("timeline", "-", "--at", "2019-01-01 10:00")
        #expect(early.status == 1 && early.errors.contains("the next begins at 2023-03-01 19:00"))
        #expect(try run("timeline", "-", "--at", "noon").status == 2)
        let autumn = visitLine("2023-10-28T18:00", "2023-10-29T08:00", (52.52, 13.405))
        let twice = try Workspace().wend("timeline", "-", "--at", "2023-10-29 02:30", input: autumn)
        #expect(twice.status == 1 && twice.errors.contains("2023-10-29T02:30+02:00 and 2023-10-29T02:30+01:00"))
    }

    @Test func sinceAndUntilTakeClockTimes() throws {
        let found = try TimelineJSON(
            run("timeline", "-", "--json", "--since", "2023-03-02 09:10", "--until", "2023-03-02 09:30"))
        #expect(found.entries.map(\.brief) == ["move 08:00-08:20 repaired", "stay 08:20-11:00 stated"])
    }

    @Test func betweenFindsAStayThatSpansItsWindow() throws {
        #expect(
            try TimelineJSON(run("timeline", "-", "--json", "--between", "02:00-04:00")).stays.map(\.name) == ["Flat"])
        let places = try run("places", "-", "--json", "--between", "10:30-11:00").json["places"] as? [[String: Any]]
        #expect(places?.map { $0["name"] as? String } == ["Bakery"])
    }
}
