import Testing
import WendIO
import WendTestSupport

@testable import WendStore

/// Of two tellings of one segment, the one from the export that ends later wins.
@Suite struct LaterExportTests {
    private let workspace: Workspace

    private static func span(_ start: String, _ end: String) -> String {
        #""startTime":"2024-01-\#(start):00Z","endTime":"2024-01-\#(end):00Z""#
    }

    private static func visit(_ start: String, _ end: String, _ id: String, _ latitude: Double) -> String {
        #"{\#(span(start, end)),"visit":{"topCandidate":{"placeID":"\#(id)","placeLocation":"geo:\#(latitude),2.0"}}}"#
    }

    private static func ride(_ start: String, _ end: String, _ mode: String) -> String {
        #"{\#(span(start, end)),"activity":{"start":"geo:47.0,2.0","end":"geo:47.1,2.0","topCandidate":{"type":"\#(mode)"}}}"#
    }

    init() throws {
        workspace = try Workspace()
        let same = Self.visit("01T07:00", "01T09:00", "home", 47)
        let old = [
            same, Self.ride("01T09:00", "01T10:00", "in bus"), Self.visit("01T10:00", "01T11:00", "wrong", 47.2),
            Self.visit("01T12:00", "01T14:00", "early", 47.1), Self.ride("01T15:00", "01T16:00", "walking"),
            Self.visit("01T20:00", "01T21:00", "home", 47),
        ]
        // The mode, the place, the start and the kind were mended, and the last stay went on.
        let new = [
            same, Self.ride("01T09:00", "01T10:00", "cycling"), Self.visit("01T10:00", "01T11:00", "right", 47.1),
            Self.visit("01T12:20", "01T14:00", "early", 47.1), Self.visit("01T15:00", "01T16:00", "park", 47.1),
            Self.visit("01T20:00", "02T08:00", "home", 47), Self.visit("05T10:00", "05T11:00", "right", 47.1),
        ]
        let latest = old + [Self.visit("09T10:00", "09T11:00", "home", 47)]
        for (name, segments) in ["old": old, "new": new, "latest": latest] {
            try workspace.write(name, "[" + segments.joined(separator: ",") + "]")
        }
    }

    private func records(_ inputs: String...) -> String {
        workspace.wend(["convert"] + inputs + ["--to", "jsonl"]).output
    }

    @discardableResult private func add(_ inputs: String...) -> Workspace.Run {
        workspace.wend(["import"] + inputs + ["--into", "./h.wend", "--yes", "--json"])
    }

    @Test(arguments: [["./old", "./new"], ["./new", "./old"]]) func inEitherOrder(inputs: [String]) {
        #expect(records(inputs[0], inputs[1]) == records("./new") && records("./new").contains("cycling"))
        for input in inputs { add(input) }
        #expect(records("./h.wend") == records("./new"))
        for input in inputs { #expect(add(input).json["import"] == nil) }
        #expect(add("./old", "./old", "./new").json["import"] == nil)
    }

    @Test func aSecondPhoneMendsNothing() throws {
        let days = (10...25).map(String.init)
        let first = days.map { Self.visit("\($0)T08:00", "\($0)T18:00", "office", 47) }
        var second = days.map { Self.visit("\($0)T11:00", "\($0)T19:00", "school", 48) }
        // By chance, one visit has the very times of the other phone's, and one its place.
        second[2] = Self.visit("12T08:00", "12T18:00", "school", 48)
        second[3] = Self.visit("13T09:00", "13T19:00", "office", 47)
        for (name, segments) in ["first": first, "second": second] {
            try workspace.write(name, "[" + segments.joined(separator: ",") + "]")
        }
        add("./first")
        add("./second")
        for inputs in [["./h.wend"], ["./first", "./second"]] {
            #expect(
                workspace.wend(["convert"] + inputs + ["--to", "jsonl"]).lines.count { $0.contains("visit") } == 32)
        }
    }

    @Test func thePreviewCountsItAndUndoRestoresIt() {
        add("./old")
        #expect(records("./h.wend", "./new") == records("./new"))
        let preview = workspace.wend("preview", "./new", "--against", "./h.wend", "--json")
        for run in [preview, add("./new")] {
            #expect(run.count("changed", "visits") == 4 && run.count("changed", "moves") == 1)
            #expect(run.count("kept", "visits") == 1 && run.count("existing", "visits") == 5)
        }
        #expect(workspace.wend("undo", "./h.wend").errors.contains("removed 1 visit, and restored 5 records"))
        #expect(records("./h.wend") == records("./old"))
        workspace.wend("undo", "./h.wend", "--redo")
        #expect(records("./h.wend") == records("./new"))
    }

    @Test func anExportThatEndsInBetweenChangesNothing() {
        add("./old")
        add("./latest")
        #expect(add("./new").count("changed", "moves") == 0 && !records("./h.wend").contains("cycling"))
    }

    @Test func anotherArchiveKnowsWhenItsExportsEnded() {
        workspace.wend("import", "./new", "--into", "./other.wend", "--yes")
        add("./old")
        add("./other.wend")
        #expect(records("./h.wend") == records("./new"))
    }

    @Test func itReachesWhatAnEarlierReleaseImported() throws {
        add("./old")
        try Archive(path: workspace.path("h.wend")).database.execute(
            "DELETE FROM import_details; DELETE FROM phone_segments")
        add("./new")
        #expect(records("./h.wend") == records("./new"))
    }

    /// The old export's first three segments, with exact times and names.
    private func writeTakeout(status: String = "NOT_CONFIRMED") throws {
        func duration(_ start: String, _ end: String) -> String {
            #""duration":{"startTimestamp":"2024-01-01T\#(start):12.345Z","endTimestamp":"2024-01-01T\#(end):12.345Z"}"#
        }
        try workspace.write(
            "takeout",
            """
            {"timelineObjects":[
            {"placeVisit":{"location":{"latitudeE7":470000000,"longitudeE7":20000000,"placeId":"other id","name":"Flat"},\(duration("07:00", "09:00"))}},
            {"activitySegment":{"startLocation":{"latitudeE7":470000000,"longitudeE7":20000000},"activityType":"IN_BUS",\(duration("09:00", "10:00"))}},
            {"placeVisit":{"location":{"latitudeE7":472000000,"longitudeE7":20000000,"placeId":"wrong","name":"Garage"},\
            "editConfirmationStatus":"\(status)",\(duration("10:00", "11:00"))}}]}
            """)
    }

    @Test(arguments: [["./takeout", "./new"], ["./new", "./takeout"]]) func aPhoneMendsATakeout(inputs: [String]) throws
    {
        try writeTakeout()
        for input in inputs { add(input) }
        for told in [records("./h.wend"), records(inputs[0], inputs[1], "./takeout")] {
            #expect(
                ["cycling", "right", "Flat", "bus", "Garage"].map(told.contains) == [true, true, true, false, false])
            #expect(told.split(separator: "\n").count == 7)
        }
        for input in inputs { #expect(add(input).json["import"] == nil) }
    }

    @Test func aTakeoutKeepsWhatThePhoneOnlyRepeats() throws {
        try writeTakeout()
        add("./takeout")
        #expect(add("./old").count("changed", "moves") == 0)
        #expect(records("./h.wend").split(separator: "12.345Z").count == 7)
    }

    @Test func aTakeoutKeepsWhatWasConfirmed() throws {
        try writeTakeout(status: "CONFIRMED")
        #expect(["Garage", "right"].allSatisfy(records("./takeout", "./new").contains))
    }

    @Test func aNameStaysWithItsPlaceAndANoteWithItsTime() throws {
        try workspace.write(
            "own",
            visitLine("2024-01-01T10:00", "2024-01-01T11:00", (47.2, 2), #""name":"Garage","notes":"Keys""#)
                + visitLine("2024-01-01T12:00", "2024-01-01T14:00", (47.1, 2), #""name":"Bakery""#))
        for input in ["./old", "./own", "./new"] { add(input) }
        let stored = records("./h.wend")
        #expect(stored.contains("Keys") && stored.contains("Bakery") && !stored.contains("Garage"))
    }
}
