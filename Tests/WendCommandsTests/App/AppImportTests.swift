import Testing
import WendIO
import WendKit
import WendTestSupport

@Suite struct AppImportTests {
    private let archive: EditedArchive
    /// One visit that the archive has, two minutes later, and one that it lacks.
    private let export =
        EditedArchive.visit("01T09:17", "01T12:00", EditedArchive.shop)
        + EditedArchive.visit("07T09:00", "07T10:00", EditedArchive.shop)

    init() throws { archive = try EditedArchive() }

    private var workspace: Workspace { archive.workspace }

    private func visitCount(in name: String) -> Int? {
        workspace.wend("inspect", "./" + name, "--keep-duplicates", "--json").count("kept", "visits")
    }

    @Test func theLastPreviewIsStoredAndCanBeUndone() throws {
        let app = try OpenApp(in: workspace)
        let before = archive.records
        try app.drop(export)
        #expect(try app.attempt("/app/import/confirm").status == .badRequest)
        #expect(try app.post("/app/import/preview").count("kept", "visits") == 2)
        let wider = try app.post("/app/import/preview", ["visit_arrival": 120])
        #expect(wider.count("kept", "visits") == 1 && wider.count("existing", "visits") == 1)
        #expect(wider.list("examples").map { $0["kept_position"] as? [Double] } == [[64.12, -21.8]])
        #expect(archive.records == before)

        #expect(try isSameJSON(app.post("/app/import/confirm").json, ["import": 2, "last_date": "2024-01-07"]))
        #expect(try visitCount(in: "h.wend") == 7 && app.status()["last"] as? String == "2024-01-07")
        #expect(try app.get("/app/changes").list("imports").last?["inputs"] as? [String] == ["new.jsonl"])
        #expect(try app.attempt("/app/import/undo", ["id": 1]).status == .badRequest && visitCount(in: "h.wend") == 7)
        try app.post("/app/import/undo", ["id": 2])
        #expect(try archive.records == before && app.status()["last"] as? String == "2024-01-02")
    }

    @Test func aPageThatHasLainOpenCannotUndoALaterImportWithTheSameID() throws {
        let app = try OpenApp(in: workspace)
        try workspace.write("new.jsonl", export)
        workspace.wend("import", "./new.jsonl", "--into", "./h.wend", "--yes")
        let listed = try #require(app.get("/app/changes").list("imports").last?["time"] as? String)

        workspace.wend("undo", "./h.wend")
        workspace.now = LocalTime(instant("2024-03-11T09:00:00.250Z"), offset: .utc)
        workspace.wend("import", "./new.jsonl", "--into", "./h.wend", "--yes")
        for time in [listed, "yesterday"] {
            #expect(try app.attempt("/app/import/undo", ["id": 2, "time": time]).status == .badRequest)
        }
        #expect(visitCount(in: "h.wend") == 8)

        try app.post("/app/import/undo", ["id": 2, "time": "2024-03-11T09:00:00.250Z"])
        #expect(visitCount(in: "h.wend") == 6)
    }

    @Test func cancellingLeavesNothing() throws {
        let app = try OpenApp(in: workspace)
        let before = archive.bytes
        try app.drop(export, named: "../../out.jsonl")
        try app.post("/app/import/preview")
        try app.post("/app/import/cancel")
        for step in ["preview", "confirm"] { #expect(try app.attempt("/app/import/\(step)").status == .badRequest) }
        #expect(archive.bytes == before && workspace.files() == ["h.wend"])
    }

    @Test func aPreviewThatNoLongerHoldsIsNotStored() throws {
        let app = try OpenApp(in: workspace)
        try app.drop(export)
        try app.post("/app/import/preview")
        try archive.add(EditedArchive.visit("07T09:00", "07T10:00", EditedArchive.shop))
        #expect(try app.attempt("/app/import/confirm").status == .conflict)
        #expect(try app.attempt("/app/import/confirm").status == .badRequest && visitCount(in: "h.wend") == 7)
        #expect(try app.post("/app/import/preview").count("kept", "visits") == 1)
        try app.post("/app/import/confirm")
        #expect(visitCount(in: "h.wend") == 8)
    }

    @Test func aFileThatCannotBeReadIsNamed() throws {
        let app = try OpenApp(in: workspace)
        try app.drop("nothing of use", named: "notes.txt")
        let refusal = try app.attempt("/app/import/preview")
        #expect(refusal.status == .badRequest && refusal.text.contains("notes.txt"))
    }

    @Test func anEmptyPageShowsDroppedFilesAndThenMakesAnArchive() throws {
        let app = try OpenApp([], in: workspace)
        let path = workspace.path("new.wend")
        #expect(try app.status()["state"] as? String == "empty")
        #expect(try app.attempt("/app/archive", ["path": path]).text.contains("no record"))
        let zip = try FileSystem.contents(of: Workspace.repository("Samples/takeout.zip"))
        try app.send("POST", "/app/import/file?name=same", body: zip)
        try app.drop(export, named: "same")
        #expect(try app.post("/app/import/preview").count("kept", "visits") == 211)
        try app.post("/app/import/confirm")
        #expect(try app.status()["state"] as? String == "ready" && workspace.files() == ["h.wend"])
        #expect(try app.get("/app/export?format=gpx&since=2023-04-04&until=2023-04-04").text.contains("<trkpt"))
        let rename = ["at": "2024-01-07 09:30", "name": "Shop"]
        #expect(try app.attempt("/api/edits", rename).text.contains("only an archive"))

        let before = archive.bytes
        for refused in [workspace.path("h.wend"), "", path + "\0x", workspace.path("h.wend/below")] {
            #expect(try app.attempt("/app/archive", ["path": refused]).status == .badRequest, "\(refused)")
        }
        try app.post("/app/archive", ["path": path])
        try app.post("/api/edits", rename)
        #expect(visitCount(in: "new.wend") == 211 && archive.bytes == before)
    }

    @Test func aNewArchiveAlsoTakesWhatWasShownOrFilteredOut() throws {
        try workspace.write("old.jsonl", archive.records.joined(separator: "\n"))
        let app = try OpenApp(["old.jsonl"], in: workspace) { $0.selection.kinds = [.point] }
        try app.drop(export)
        try app.post("/app/import/preview", ["visit_arrival": 120])
        try app.post("/app/import/confirm", ["archive": workspace.path("new.wend")])
        #expect(try visitCount(in: "new.wend") == 7 && app.status()["inputs"] as? [String] == ["new.wend"])
        try app.post("/app/import/undo", ["id": 2])
        #expect(workspace.wend("convert", "./new.wend", "--to", "jsonl").lines == archive.records)
    }
}
