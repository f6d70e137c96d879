import Foundation
import Testing
import WendCleaning
import WendIO
import WendKit
import WendTestSupport
import WendTimeline

@testable import WendStore

@Suite struct ArchiveTests {
    private let workspace: Workspace
    private let takeout = Workspace.repository("Samples/takeout.zip")
    private let phone = Workspace.repository("Samples/Timeline.json")

    init() throws { workspace = try Workspace() }

    private func stored() -> String {
        workspace.wend("convert", "./h.wend", "--to", "jsonl", "--keep-duplicates").output
    }

    @discardableResult private func add(_ arguments: String...) -> Workspace.Run {
        workspace.wend(["import", "--into", "./h.wend", "--yes", "--json"] + arguments)
    }

    /// Every version that has been released stays here, and must read as the same records.
    @Test(arguments: ["history-1.jsonl", "archive-1.wend"]) func releasedVersionsOpenWhole(fixture: String) throws {
        let folder = Workspace.repository("Tests/WendCommandsTests/Fixtures")
        try workspace.write("h.wend", FileSystem.contents(of: folder.appendingPath(fixture)))
        #expect(try Array(stored().utf8) == FileSystem.contents(of: folder.appendingPath("history-1.jsonl")))
    }

    @Test(arguments: 1...3) func itLosesNothingAndUndoRestoresEveryField(seed: Int) throws {
        var chance = Chance(seed: seed)
        let full = chance.records()
        var sparse = try Records(
            full.history.removing([.altitude, .device, .notes, .offset, .route, .mode], spool: .init()))
        sparse.points.removeLast(3)
        try workspace.write("sparse", sparse.written(as: "jsonl"))
        try workspace.write("full", full.written(as: "jsonl"))
        let states = ["./sparse", "./full"].map { input in
            add(input)
            return stored()
        }
        #expect(states[1] == workspace.wend("convert", "./full", "--to", "jsonl").output)
        #expect(states[0] != states[1])
        #expect(workspace.wend("undo", "./h.wend").status == 0)
        #expect(stored() == states[0])
        #expect(workspace.wend("undo", "./h.wend").status == 0)
        #expect(stored().isEmpty)
        #expect(workspace.wend("undo", "./h.wend").errors.contains("no import to take back"))
    }

    @Test func anImportAddsWhatItsPreviewSaidAndOnlyOnce() throws {
        add(phone)
        let preview = workspace.wend("preview", takeout, "--until", "2023-04-10", "--against", "./h.wend", "--json")
        let before = stored().split(separator: "\n").count
        let imported = add(takeout, "--until", "2023-04-10")
        #expect(imported.json["kept"] as? [String: Int] == preview.json["kept"] as? [String: Int])
        #expect(
            stored().split(separator: "\n").count - before
                == (preview.json["kept"] as? [String: Int])?.values.reduce(0, +))
        #expect(!stored().split(separator: "\n").contains { $0.contains("place_id") && !$0.contains("\"name\"") })

        let bytes = try FileSystem.contents(of: workspace.path("h.wend"))
        #expect(add(takeout, "--until", "2023-04-10").count("kept", "points") == 0)
        #expect(try FileSystem.contents(of: workspace.path("h.wend")) == bytes)
        #expect((workspace.wend("imports", "./h.wend", "--json").json["imports"] as? [Any])?.count == 2)
        #expect(workspace.files() == ["h.wend"])
        #expect(
            try FileManager.default.attributesOfItem(atPath: workspace.path("h.wend"))[.posixPermissions] as? Int
                == 0o600)
    }

    @Test func nothingIsInferredOverWhatTheArchiveStates() throws {
        let minutes = stride(from: 10, through: 55, by: 5)
        try workspace.write("track", minutes.map { pointLine("2023-03-01T09:\($0)", (52.5, 13.4)) }.joined())
        try workspace.write("stated", visitLine("2023-03-01T08:00", "2023-03-01T11:00", (52.5, 13.4)))
        add("./stated")
        #expect(add("./track", "--infer").count("inferred", "visits") == 0)

        // The other way round both are stored, and reports show only the stated one.
        for _ in 1...2 { workspace.wend("undo", "./h.wend") }
        #expect(add("./track", "--infer").count("inferred", "visits") == 1)
        add("./stated")
        let places = workspace.wend("places", "./h.wend", "--json").json["places"] as? [[String: Any]]
        #expect(places?.map { $0["visits"] as? Int } == [1])
        #expect(places?.first?["seconds"] as? Int == 3 * 3600)
    }

    @Test func aStatedValueReplacesAGuess() throws {
        let guesses =
            visitLine("2023-03-01T08:00", "2023-03-01T09:00", (52.5, 13.4), #""inferred":true"#)
            + moveLine("2023-03-01T09:00", "2023-03-01T09:30", #""mode":"driving","distance":900,"inferred":true"#)
        let facts =
            visitLine("2023-03-01T08:00", "2023-03-01T09:02", (52.5003, 13.4))
            + moveLine("2023-03-01T09:00", "2023-03-01T09:31", #""mode":"bus","distance":1000"#)
        add(try workspace.write("guesses", guesses))
        add(try workspace.write("facts", facts))
        #expect(stored() == facts)
        workspace.wend("undo", "./h.wend")
        #expect(stored() == guesses)
    }

    @Test func aPlacesFileDoesNotChangeWhatIsAlreadyThere() throws {
        let point = pointLine("2023-03-01T09:00", (52.5, 13.4))
        add(try workspace.write("once", point))
        try workspace.write("twice", point + point + visitLine("2023-03-01T08:00", nil, (52.5, 13.4)))
        try workspace.write("places.csv", "name,lat,lon,role\nHome,52.5,13.4,private\n")
        #expect(add("./twice", "--places", "./places.csv").count("existing", "points") == 2)
        #expect(stored().isEmpty)
        workspace.wend("edit", "./h.wend", "--revert", "1")
        #expect(stored().contains(#""kind":"visit""#) && !stored().contains("Home"))
    }

    @Test(arguments: [
        ["convert", "./h.wend", "--to", "gpx", "-o"], ["preview", "./h.wend", "--pairs"],
        ["map", "./h.wend", "--to", "html", "-o"],
    ])
    func noOutputReplacesAnArchive(command: [String]) throws {
        add(try workspace.write("in", pointLine("2023-03-01T09:00", (52.5, 13.4))))
        #expect(workspace.wend(command + ["./h.wend", "--force"]).errors.contains("never replaces"))
        #expect(stored() == pointLine("2023-03-01T09:00", (52.5, 13.4)))
    }

    @Test func itAsksOnlyWhenSomethingWouldChange() throws {
        add(try workspace.write("bare", pointLine("2023-03-01T09:00", (52.5, 13.4))))
        try workspace.write("rich", pointLine("2023-03-01T09:00", (52.5, 13.4), #""altitude":40"#))
        workspace.isInteractive = true
        let same = workspace.wend("import", "./bare", "--into", "./h.wend")
        #expect(same.status == 0 && same.errors.hasSuffix("h.wend is unchanged.\n") && !same.errors.contains("[y/N]"))
        let richer = workspace.wend("import", "./rich", "--into", "./h.wend")
        #expect(richer.errors.hasSuffix("Fill in missing values in h.wend? [y/N] \nerror: nothing was imported\n"))
    }

    @Test func messagesPointToImport() throws {
        add(try workspace.write("in", pointLine("2023-03-01T09:00", (52.5, 13.4))))
        workspace.wend("undo", "./h.wend")
        #expect(workspace.wend("inspect", "./h.wend").errors.contains("the archive is empty"))
        #expect(workspace.wend("convert", "./in", "-o", "./new.wend").errors.contains("wend import"))
    }

    @Test func itAsksFirst() {
        #expect(workspace.wend("import", phone, "--into", "./h.wend").status == 2)
        workspace.isInteractive = true
        let declined = workspace.wend("import", phone, "--into", "./h.wend", input: "\n")
        #expect(declined.status == 1 && declined.errors.contains("to h.wend? [y/N]"))
        #expect(workspace.files().isEmpty)
        #expect(workspace.wend("import", phone, "--into", "./h.wend", input: "y\n").status == 0)
        #expect(workspace.files() == ["h.wend"])
    }

    @Test func aForeignOrNewerFileIsRefusedUntouched() throws {
        add(phone)
        var newer = try FileSystem.contents(of: workspace.path("h.wend"))
        var foreign = newer
        (newer[63], foreign[68]) = (99, 0)
        for (bytes, says) in [
            (newer, "newer wend"), (foreign, "not a wend archive"), (Array("my notes".utf8), "not a wend archive"),
        ] {
            try workspace.write("h.wend", bytes)
            for run in [add(takeout), workspace.wend("undo", "./h.wend")] {
                #expect(run.status == 1 && run.errors.contains(says))
            }
            #expect(try FileSystem.contents(of: workspace.path("h.wend")) == bytes)
        }
    }

    @Test func aSecondWriterIsToldThatItIsBusy() throws {
        add(phone)
        let first = try Archive(path: workspace.path("h.wend"))
        try first.lock()
        let problem = #expect(throws: Diagnostic.self) {
            try Archive(path: workspace.path("h.wend"), busyTimeout: .zero).lock()
        }
        #expect(problem?.problem.contains("busy") == true)
        #expect(try first.imports().count == 1)
    }

    @Test func oneDayIsFoundByTheIndex() throws {
        add(phone)
        let day = workspace.wend("inspect", "./h.wend", "--since", "2023-04-02", "--until", "2023-04-02", "--json")
        #expect(
            day.count("kept", "points")
                == workspace.wend("inspect", phone, "--since", "2023-04-02", "--until", "2023-04-02", "--json").count(
                    "kept", "points"))
        let database = try Database(path: workspace.path("h.wend"), schema: .archive, creating: false)
        let plan = try database.prepare("EXPLAIN QUERY PLAN " + RecordTable<Point>.selection)
        var steps: [String?] = []
        while try plan.step() { steps.append((0..<4).map { _ in plan.read() as String? }[3]) }
        #expect(steps == ["SEARCH points USING PRIMARY KEY (time>? AND time<?)"])
    }

    @Test func thePreviewShowsItsPairs() throws {
        try workspace.write("a", #"{"kind":"point","time":"2024-03-01T08:00:00.000Z","lat":52.5,"lon":13.4}"#)
        try workspace.write("b", #"{"kind":"point","time":"2024-03-01T08:00:00.400Z","lat":52.50005,"lon":13.4}"#)
        let run = workspace.wend("preview", "./a", "--against", "./b", "--pairs", "./pairs.csv")
        #expect(
            run.output.contains("0.40 s") && run.output.contains("5.6 m  same second")
                && run.output.contains("Nothing is new."))
        #expect(
            try workspace.read("pairs.csv").hasSuffix(
                "\npoint,same-second,existing,2024-03-01T08:00:00.400Z,52.50005,13.4,2024-03-01T08:00:00.000Z,52.5,13.4,0.4,5.56\n"
            ))
    }
}
