import Testing
import WendHTTP
import WendTestSupport

/// Records outside a private circle can still name what lies in it.
@Suite struct PrivateWordsTests {
    private func converted(_ jsonl: String) throws -> String {
        let workspace = try Workspace()
        try workspace.write("p.csv", "name,lat,lon,radius,role\n,48.2,16.37,150,private\n")
        let run = workspace.wend(["convert", "-", "--to", "jsonl", "--places", "./p.csv"], input: jsonl)
        try #require(run.status == 0, "\(run.errors)")
        return run.output
    }

    @Test func aVisitInsideAHiddenOneGoesWithIt() throws {
        let shown = try converted(
            visitLine("2024-05-02T08:00", "2024-05-02T16:00", (48.2, 16.37), #""place_id":"campus""#)
                + visitLine(
                    "2024-05-02T08:00", "2024-05-02T16:00", (48.205, 16.37), #""place_id":"office","nested":true"#)
                + visitLine("2024-05-03T08:00", "2024-05-03T09:00", (48.21, 16.37), #""name":"Bakery""#))
        #expect(!shown.contains("office") && shown.contains("Bakery"))
    }

    @Test func aVisitThatLosesItsNameLosesItsNotes() throws {
        let words = #""name":"Secret","notes":"Secret, room 12""#
        let shown = try converted(
            visitLine("2024-05-02T08:00", "2024-05-02T16:00", (48.2, 16.37), words)
                + visitLine("2024-05-09T08:00", "2024-05-09T16:00", (48.202, 16.37), words))
        #expect(shown.contains("48.202") && !shown.contains("Secret"))
    }

    @Test(arguments: [(1, true), (20, false)]) func aWorkoutKeepsItsTitleUnlessItStopsThere(minutes: Int, isKept: Bool)
        throws
    {
        let latitudes = [48.21, 48.205] + Array(repeating: 48.2, count: minutes) + [48.205, 48.21]
        let points = latitudes.enumerated().map { minute, latitude in
            #"{"kind":"point","time":"2024-05-02T08:\#(minute + 10):00Z","lat":\#(latitude),"lon":16.37}"# + "\n"
        }
        let run = moveLine("2024-05-02T08:10", "2024-05-02T08:40", #""mode":"cycling","name":"To Secret and back""#)
        #expect(try converted(points.joined() + run).contains("Secret") == isKept)
    }

    @Test(arguments: [("[16.37,48.2]", false), ("[16.37,48.2],[16.37,48.19]", true)])
    func aPlannedRouteKeepsItsNameUnlessItEndsThere(rest: String, isKept: Bool) throws {
        let route = #"{"kind":"shape","name":"To Secret","coordinates":[[16.37,48.22],[16.37,48.21],\#(rest)]}"#
        #expect(try converted(route + "\n").contains("Secret") == isKept)
    }
}
