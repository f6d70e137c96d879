import Testing
import WendTestSupport

/// What files get of stated records that the points contradict, and of fixes that are marked.
@Suite struct RepairedExportTests {
    private let workspace: Workspace
    private let home = (47.0, 2.0)
    private let far = (48.0, 3.2)

    init() throws { workspace = try Workspace() }

    private func clock(_ minutes: Int) -> String {
        "2024-03-01T" + [minutes / 60, minutes % 60].map { ($0 < 10 ? "0" : "") + String($0) }.joined(separator: ":")
    }

    /// A drive of 143 km, of which the source states only the last 11.
    private var drive: [String] {
        let road = (0...60).map { pointLine(clock(600 + 2 * $0), (47 + Double($0) / 60, 2 + Double($0) / 50)) }
        let move = #""mode":"driving","distance":11160,"from":[3.05,48],"to":[3.2,48]"#
        return [visitLine(clock(480), clock(600), home), moveLine(clock(600), clock(720), move)] + road + [
            visitLine(clock(720), clock(840), far)
        ]
    }

    /// The distances of the moves in a file, to the kilometre.
    private func kilometres(in file: String) -> [Int] {
        workspace.wend("convert", file, "--to", "jsonl", "--only", "moves", "--keep-duplicates").lines.compactMap {
            $0.firstMatch(of: /"distance":(\d+)/).flatMap { Int($0.1) }.map { $0 / 1000 }
        }
    }

    @Test(arguments: ["csv", "gpx", "kml", "geojson"]) func aDistanceIsThatOfThePoints(format: String) throws {
        try workspace.write("in", drive.joined())
        let run = workspace.wend("convert", "./in", "-o", "./out", "--to", format, "--json")
        #expect(kilometres(in: "./out") == [143])
        #expect(["read", "kept", "repaired"].map { run.count($0, "moves") } == [1, 1, 1])
        workspace.wend("convert", "./in", "-o", "./stated", "--to", format, "--as-imported")
        #expect(kilometres(in: "./stated") == [11] && kilometres(in: "./in") == [11])
    }

    /// A drive of 22 km that is stated to take a day, and which wend writes with its usual time.
    @Test(arguments: ["csv", "gpx", "kml", "geojson"]) func aRepairIsNoSecondJourney(format: String) throws {
        let move = #""mode":"driving","distance":22400,"from":[2,47],"to":[2,47.19]"#
        let records = [
            pointLine(clock(500), home), visitLine(clock(480), clock(600), home),
            moveLine(clock(600), "2024-03-02T10:00", move),
            visitLine("2024-03-02T10:00", "2024-03-02T12:00", (47.19, 2)),
        ]
        try workspace.write("in", records.joined())
        workspace.wend("import", "./in", "--into", "./h.wend", "--yes")
        workspace.wend("convert", "./h.wend", "-o", "./out", "--to", format)
        #expect(
            workspace.wend("convert", "./in", "./out", "--to", "jsonl", "--json", "-o", "./both").count("kept", "moves")
                == 2)
        #expect(workspace.wend("timeline", "./in", "./out").output.ranges(of: "Drove").count == 1)
        let preview = workspace.wend("preview", "./out", "--against", "./h.wend", "--json")
        #expect(
            ["kept", "existing"].map { preview.count($0, "moves") } == [0, 1] && preview.count("kept", "visits") == 0)
    }

    @Test(arguments: [("", 0), (#""address":"1 Mill Lane""#, 1), (#""label":"home""#, 1)])
    func aRecordWithMoreThanTheRepairIsNew(more: String, new: Int) throws {
        try workspace.write("halves", visitLine(clock(480), clock(600), home) + visitLine(clock(600), clock(720), home))
        try workspace.write("whole", visitLine(clock(480), clock(720), home, more))
        #expect(workspace.wend("preview", "./whole", "--against", "./halves", "--json").count("kept", "visits") == new)
    }

    @Test func twoRoundsFromOneDoorThatOverlapAreTwo() throws {
        let ends = #""from":[2,47],"to":[2,47]"#
        try workspace.write(
            "in",
            moveLine(clock(480), clock(501), ends + #","mode":"walking","distance":1500"#)
                + moveLine(clock(500), clock(680), ends + #","mode":"cycling","distance":60000"#))
        #expect(["Walked", "Cycled"].allSatisfy(workspace.wend("timeline", "./in").output.contains))
    }

    @Test func anOverruledVisitStaysOnlyForItsWords() throws {
        func written(_ more: String) throws -> String {
            try workspace.write("in", (drive + [visitLine(clock(640), clock(660), (40.5, 9.5), more)]).joined())
            return workspace.wend("convert", "./in", "--to", "csv", "--only", "visits").output
        }
        #expect(try !written("").contains("40.5"))
        #expect(try written(#""name":"Museum""#).contains("Museum"))
        #expect(try written(#""notes":"with the dog""#).contains("with the dog"))
    }

    @Test func aListIsCopiedAndABareTrackGainsNothing() throws {
        let list = [visitLine(clock(480), clock(720), home), visitLine(clock(540), clock(546), far)]
        for (lines, visits) in [(list, 2), (drive.filter { $0.contains("point") }, 0)] {
            try workspace.write("in", lines.joined())
            workspace.wend("convert", "./in", "-o", "./out.csv", "--force")
            let records = ["./in", "./out.csv"].map { workspace.wend("convert", $0, "--to", "jsonl").output }
            #expect(records[0] == records[1] && records[1].ranges(of: "visit").count == visits)
        }
    }

    @Test func asImportedGetsPrivacyAndNoNames() throws {
        try workspace.write("in", drive.joined())
        try workspace.write("p.csv", "name,lat,lon,radius,role\nCabin,48,3.2,200,\nFlat,47,2,500,private\n")
        let stated = workspace.wend("convert", "./in", "--to", "csv", "--places", "./p.csv", "--as-imported").output
        #expect(!stated.contains("Cabin") && stated.ranges(of: "\nvisit").count == 1)
        #expect(workspace.wend("convert", "./in", "--to", "csv", "--places", "./p.csv").output.contains("Cabin"))
    }

    @Test func appendingReplacesAnEarlierTellingAndKeepsABetterOne() throws {
        let stated = drive.filter { !$0.contains("point") }
        for lines in [stated, drive, [stated[1], stated[2], pointLine(clock(730), far)], drive] {
            try workspace.write("in", lines.joined())
            #expect(workspace.wend("convert", "./in", "-o", "./log.csv", "--append").status == 0)
            #expect(kilometres(in: "./log.csv") == [lines == stated ? 11 : 143])
        }
        #expect(try workspace.read("log.csv").ranges(of: "\nvisit").count == 2)
    }

    @Test(arguments: [("gpx", 11), ("kml", 11), ("geojson", 11), ("owntracks", 11), ("csv", 14), ("jsonl", 14)])
    func markedFixesGoOnlyWhereTheMarkCounts(format: String, count: Int) throws {
        let raw = (0..<10).map { pointLine(clock(600 + $0), (47 + Double($0) / 1000, 2)) }
        let path = [603, 900].map { pointLine(clock($0), (47.003, 2.001), #""layer":"path""#) }
        let wrong = [pointLine(clock(700), (0, 0)), pointLine(clock(701), far, #""outlier":true"#)]
        try workspace.write("in", (raw + path + wrong).joined())
        let run = workspace.wend("convert", "./in", "-o", "./out", "--to", format, "--json")
        #expect(run.count("kept", "points") == count && run.count("filtered", "points") == 14 - count)
        #expect(workspace.wend("inspect", "./out", "--json").count("read", "points") == count)
        let stated = workspace.wend("convert", "./in", "--to", format, "--as-imported", "--dry-run", "--json")
        #expect(stated.count("kept", "points") == 14)
    }

    @Test func flaggedFixesAreNotUploaded() throws {
        try workspace.write("in", pointLine(clock(600), home) + pointLine(clock(601), far, #""outlier":true"#))
        let run = workspace.wend(
            "upload", "./in", "--server", "recorder", "--url", "http://127.0.0.1:1", "--user", "me", "--device-id", "a",
            "--ledger", "./ledger", "--dry-run", "--json")
        #expect(run.count("filtered", "points") == 1 && (run.json["upload"] as? [String: Any])?["planned"] as? Int == 1)
    }
}
