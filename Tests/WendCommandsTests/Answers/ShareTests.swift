import Foundation
import Testing
import WendModel
import WendTestSupport

@Suite struct ShareTests {
    private let workspace: Workspace

    init() throws { workspace = try Workspace() }

    /// Twenty nights at the door, a drive north that is tracked from there, and two nights at an inn.
    private func writeHistory(door: (Double, Double)) throws {
        let nights = (1...20).map {
            visitLine(
                "2023-06-\($0.padded(2))T18:00", "2023-06-\(($0 + 1).padded(2))T06:00", door, #""name":"My flat""#)
        }
        let way = (0..<60).map { pointLine("2023-06-21T06:\($0.padded(2))", (47.003 + Double($0 * $0) / 3600, 2.002)) }
        let drive =
            #""mode":"driving","distance":\#(Int((48 - door.0) * 111_300)),"from":[\#(door.1),\#(door.0)],"to":[2.002,48]"#
        let inn = #""name":"Inn </script>%%data%%","notes":"Door code 4711","address":"1 Rue Haute""#
        try workspace.write(
            "in.jsonl",
            (nights + way).joined() + moveLine("2023-06-21T06:00", "2023-06-21T07:00", drive)
                + visitLine("2023-06-21T07:00", "2023-06-23T07:00", (48, 2.002), inn))
    }

    private func page(_ options: [String]) throws -> String {
        let run = workspace.wend(["share", "./in.jsonl", "-o", "./trip.html", "--force"] + options)
        try #require(run.status == 0, "\(run.errors)")
        return try workspace.read("trip.html")
    }

    @Test(arguments: [["--trip", "2023-06-22"], ["--since", "2023-06-20", "--until", "2023-06-22"]])
    func aPageIsTheSameForEveryDoorInACell(options: [String]) throws {
        let pages = try [(47.0004, 2.0003), (47.0046, 2.0047)].map { door in
            try writeHistory(door: door)
            return try page(options)
        }
        let (isSame, text) = (pages[0] == pages[1], pages[0])
        #expect(isSame)
        let found = ["Inn \\u003c/script>%%data%%", "My flat", "Door code", "Rue Haute", "[47.00", "[47.01"].filter(
            text.contains)
        #expect(found == ["Inn \\u003c/script>%%data%%", "[47.01"])
    }

    @Test(arguments: [0..<4, 2..<4, 2..<5]) func aHistoryTooShortToShowAHomeStillHidesTheLikeliest(part: Range<Int>)
        throws
    {
        let (flat, inn) = ((47.0004, 2.0003), (48.0, 2.002))
        let stays = [
            visitLine("2023-06-20T15:00", "2023-06-20T16:00", (47.05, 2.05), #""name":"Bakery""#),
            visitLine("2023-06-20T18:00", "2023-06-21T06:00", flat, #""name":"My flat""#),
            visitLine("2023-06-21T07:30", "2023-06-23T07:00", inn, #""name":"Harbour inn""#),
            visitLine("2023-06-23T09:00", "2023-06-26T06:00", flat, #""name":"My flat""#),
            visitLine("2023-06-26T09:00", "2023-06-27T06:00", (46, 2), #""name":"Camp""#),
        ]
        try workspace.write(
            "in.jsonl",
            stays[part].joined() + visitLine("2023-06-23T07:55", "2023-06-23T08:10", (47.5, 2.001), #""name":"Lay-by""#)
        )
        let text = try page(["--since", "2023-06-20", "--until", "2023-06-27"])
        #expect(["Lay-by", "My flat", "[47.00"].filter(text.contains) == ["Lay-by"])
        // Only a history that begins and ends in one town shows that the inn is no home.
        #expect(text.contains("Harbour inn") == (part == 0..<4))
    }

    @Test func inAShortHistoryAHomeIsHiddenThatHasFewerNightsThanAFriendsFlat() throws {
        let stays = [
            visitLine("2023-06-20T15:00", "2023-06-23T08:00", (47.1, 2.1), #""name":"Friend""#),
            visitLine("2023-06-23T09:00", "2023-06-23T10:00", (47.05, 2.05), #""name":"Bakery""#),
            visitLine("2023-06-23T18:00", "2023-06-24T08:00", (47.0004, 2.0003), #""name":"My flat""#),
        ]
        try workspace.write("in.jsonl", stays.joined())
        let text = try page(["--since", "2023-06-20", "--until", "2023-06-24"])
        #expect(["Bakery", "My flat", "[47.00"].filter(text.contains) == ["Bakery"])
    }

    @Test func aNewHomeIsHiddenBeforeItIsLearned() throws {
        try writeHistory(door: (47.0004, 2.0003))
        let nights = (23...29).map {
            visitLine("2023-06-\($0)T18:00", "2023-06-\($0 + 1)T06:00", (48.1, 2.1), #""name":"New flat""#)
        }
        try workspace.write("in.jsonl", workspace.read("in.jsonl") + nights.joined())
        let text = try page(["--since", "2023-06-21", "--until", "2023-06-25"])
        #expect(text.contains("[47.5") && !text.contains("New flat") && !text.contains("[48.1"))
    }

    @Test func aSingleRunLosesBothItsEnds() throws {
        let run = (0..<50).map { pointLine("2023-06-21T06:\($0.padded(2))", (47.0025 + Double($0) * 0.001, 2.0025)) }
        try workspace.write("in.jsonl", run.joined())
        let text = try page(["--since", "2023-06-21", "--until", "2023-06-21"])
        #expect(["[47.00", "[47.01", "[47.05"].filter(text.contains) == ["[47.01"])
    }

    /// A home that was moved to the middle of its block would look like wrong fixes, and its nights would appear at the edge.
    @Test func aTrackedHomeLeavesNoStopAndNoTimeAtTheEdge() throws {
        func fix(_ seconds: Int, _ step: Int) -> String {
            let time = instant("2023-06-01T08:00:00Z") + TimeSpan(milliseconds: Int64(seconds) * 1000)
            return #"{"kind":"point","time":"\#(time)","lat":\#(47.0025 + Double(step) * 0.0001),"lon":2.0025}"# + "\n"
        }
        // Each day has a walk of 200 steps, four hours there, and the walk back. The block ends at step 75.
        let days = (0..<2).flatMap { day in
            let walks = (0...200).flatMap { [($0 * 8, $0), (16_000 + $0 * 8, 200 - $0)] }
            let rests = (3..<26).map { ($0 * 600, 200) } + (30..<144).map { ($0 * 600, 0) }
            return (walks + rests).sorted(by: <).map { fix(day * 86_400 + $0, $1) }
        }
        try workspace.write("in.jsonl", days.joined())
        try workspace.write("places.csv", "name,lat,lon,role\nFlat,47.0025,2.0025,home\n")
        let text = try page(["--since", "2023-06-02", "--until", "2023-06-02", "--places", "./places.csv"])
        let titles = text.matches(of: /"kind":"(\w+)",(?:"mode":"(\w+)",)?"title"/).map { String($0.2 ?? $0.1) }
        #expect(titles == ["walking", "stay", "walking"])
        #expect(text.firstMatch(of: /"stage":0,"time":"(\d\d:\d\d)/)?.1 == "10:10")
    }

    /// The circle takes the start of the drive before the block does.
    @Test func aPrivateHomeIsTheSameForEveryDoorInACell() throws {
        let pages = try [(47.0004, 2.0003), (47.0046, 2.0047)].map { door in
            try writeHistory(door: door)
            try workspace.write("places.csv", "name,lat,lon,radius,role\nFlat,\(door.0),\(door.1),300,private\n")
            return try page(["--since", "2023-06-20", "--until", "2023-06-22", "--places", "./places.csv"])
        }
        let isSame = pages[0] == pages[1]
        #expect(isSame)
    }

    @Test func aStayThatStraysFromAHiddenPlaceLosesItsName() throws {
        try writeHistory(door: (47.0004, 2.0003))
        let stays = [("10:00", "11:00", 47.0099), ("12:00", "13:00", 47.0101)].enumerated().map { day, stay in
            let name = day == 0 ? #""name":"Corner shop","# : ""
            let date = "2023-06-\(day == 0 ? "02" : "15")T"
            return visitLine(date + stay.0, date + stay.1, (stay.2, 2.002), name + #""place_id":"shop""#)
        }
        try workspace.write("in.jsonl", workspace.read("in.jsonl") + stays.joined())
        let text = try page(["--since", "2023-06-15", "--until", "2023-06-15"])
        #expect(["Corner shop", "A stop", "[47.0101"].filter(text.contains) == ["A stop", "[47.0101"])
    }

    @Test func theAppsExportCanLeaveHomesOut() throws {
        let target = "/app/export?format=jsonl&since=2023-06-20&until=2023-06-23"
        let files = try [(47.0004, 2.0003), (47.0046, 2.0047)].map { door in
            try writeHistory(door: door)
            let app = try OpenApp(["in.jsonl"], in: workspace)
            #expect(try app.get(target).text.contains("My flat"))
            return try app.get(target + "&homes=hide").text
        }
        #expect(files[0] == files[1] && !files[0].contains("My flat") && !files[0].contains(#""lat":47.00"#))
    }

    @Test(arguments: [
        (["--trip", "2023-06-10"], "is in no trip"), (["--since", "2023-06-10"], "both --since and --until"),
        (["--since", "2023-06-10", "--until", "2023-06-11"], "no stay or move outside"),
    ])
    func nothingIsWrittenWithoutSomethingToShow(options: [String], problem: String) throws {
        try writeHistory(door: (47, 2))
        #expect(workspace.wend(["share", "./in.jsonl", "-o", "./trip.html"] + options).errors.contains(problem))
        #expect(workspace.files() == ["in.jsonl"])
    }

    @Test(arguments: [(0.001, 179.998, -179.997), (-33.001, -0.001, 0.004)])
    func aBlockHasNineCellsAnywhere(latitude: Double, longitude: Double, neighbour: Double) throws {
        let block = UserPlace(gridBlockAround: try #require(Position(latitude: latitude, longitude: longitude)))
        let spots = [(0.005, neighbour), (-0.005, longitude - 0.005), (0, neighbour + 0.005), (0.01, longitude)]
        let inside = try spots.map {
            block.contains(try #require(Position(latitude: latitude + $0, longitude: $1)), on: nil)
        }
        #expect(inside == [true, true, false, false])
    }
}
