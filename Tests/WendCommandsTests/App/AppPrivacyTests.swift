import Testing
import WendTestSupport

@Suite struct AppPrivacyTests {
    private let archive: EditedArchive
    private let app: OpenApp
    /// The shop's name, and its position as JSON and as CSV have it.
    private let secrets = ["Clinic", "64.12", "-21.8,", "-21.8]"]

    init() throws {
        archive = try EditedArchive()
        try archive.edit("--at", "2024-01-01 10:00", "--name", "Clinic")
        app = try OpenApp(in: archive.workspace)
        try app.post("/api/edits", ["at": "2024-01-01 10:00", "role": "private"])
    }

    private func tells(_ reply: OpenApp.Reply) -> Bool { secrets.contains { reply.text.contains($0) } }

    @Test(arguments: [
        "/api/timeline?since=2024", "/api/places?since=2024", "/app/day?date=2024-01-01", "/app/points?date=2024-01-01",
        "/app/routes?since=2024-01-01&until=2024-01-02", "/app/places?units=metric", "/app/search?text=clinic",
        "/app/near?lat=64.13&lon=-21.81&radius=3000", "/app/changes?units=metric",
    ])
    func aPrivatePlaceIsToldOnlyWhenRevealed(target: String) throws {
        #expect(try !tells(app.get(target)))
        #expect(try tells(app.get(target + "&reveal=1")))
        #expect(try !tells(app.get(target)))
    }

    @Test func itPaintsNoCellAndHasNoDetails() throws {
        #expect(try app.get("/app/explored").text != app.get("/app/explored?reveal=1").text)
        let clinic = try #require(app.get("/app/places?reveal=1").list("places").first { $0["private"] != nil })
        let target = "/app/place?place=\(try #require(clinic["place"] as? String))"
        #expect(try app.get(target + "&reveal=1").json["roles"] as? [String] == ["private"])
        #expect(try app.get(target).json["place"] == nil && app.get(target).list("stays").isEmpty)
        #expect(try app.status()["has_private_places"] as? Bool == true)
    }

    @Test(arguments: ["", "&reconcile=1"]) func anExportNeverHoldsIt(option: String) throws {
        let file = try app.get("/app/export?format=jsonl&since=2024-01-01&until=2024-01-02&reveal=1" + option)
        #expect(file.text.contains("Home") && !tells(file))
    }

    @Test func aPreviewShowsNoPairInIt() throws {
        try app.drop(EditedArchive.visit("01T09:15", "01T12:00", EditedArchive.shop))
        let preview = try app.post("/app/import/preview?reveal=1")
        #expect(preview.count("existing", "visits") == 1 && !tells(preview))
    }

    @Test func itCanBeCorrectedOnlyWhenRevealedAndStaysPrivate() throws {
        let widening = ["at": "2024-01-01 10:00", "radius": "30km"]
        let refusal = try app.attempt("/api/edits", widening)
        #expect(refusal.status == .badRequest && !tells(refusal))
        try app.post("/api/edits?reveal=1", widening)
        #expect(!archive.run("convert", "--to", "jsonl").output.contains("Home"))
        #expect(try !tells(app.post("/api/edits", ["revert": 1])))
    }

    @Test func anArchiveThatIsMadeInTheAppKeepsIt() throws {
        try archive.workspace.shell("mkdir folder && cp h.wend folder")
        let folder = try OpenApp(["folder"], in: archive.workspace)
        #expect(try !tells(folder.get("/api/timeline")) && folder.status()["archive"] == nil)
        _ = try folder.post("/app/archive", ["path": archive.workspace.path("new.wend")])
        #expect(try !tells(folder.get("/api/timeline")) && folder.status()["archive"] != nil)
        let records = archive.workspace.wend("convert", "./new.wend", "--to", "jsonl").output
        #expect(records == archive.run("convert", "--to", "jsonl").output)
    }

    @Test func aDroppedPlacesFileIsRemembered() throws {
        let rows = Array("name,lat,lon,role\nFlat,64.14,-21.9,private\n".utf8)
        #expect(try app.send("POST", "/app/remember?name=mine.csv", body: rows).status == .ok)
        #expect(try app.get("/app/places").list("places").isEmpty)
        let refusal = try app.send("POST", "/app/remember?name=mine.csv", body: rows.dropLast(3))
        #expect(refusal.text.contains("mine.csv:2") && archive.ids == [1, 2, 3])
    }
}
