import Testing
import WendHTTP
import WendTestSupport

@Suite struct AppPhotoTests {
    private static let list = "/app/photos?since=2023-07-01&until=2023-07-01"
    private let workspace: Workspace

    init() throws {
        workspace = try Workspace()
        try workspace.write("h.jsonl", PhotoOuting.history)
    }

    @Test func aPreviewIsTurnedAndHasNoOtherMetadata() throws {
        let inner = TestPhoto { $0.comment = "Secret" }.jpeg
        try workspace.write("p/a.nef", PhotoOuting.photo("15:00:00") { $0.orientation = 6 }.raw(preview: inner))
        try workspace.write("p/b.nef", PhotoOuting.photo("15:01:00").raw())
        let app = try OpenApp(["h.jsonl", "p"], in: workspace)
        let reply = try app.get(Self.list)
        let ids = reply.texts("photos", "id")
        try #require(ids.count == 2 && !reply.text.contains(workspace.root))
        let picture = try app.get("/app/photo?size=small&id=\(ids[0])")
        #expect(picture.headers["Content-Type"] == "image/jpeg" && !picture.text.contains("Secret"))
        #expect(picture.bytes.firstRange(of: [1, 0x12, 0, 3, 0, 0, 0, 1, 0, 6]) != nil)
        for id in [ids[1], "0", "0-a", "99-a", workspace.path("p/a.nef")] {
            #expect(try app.send("GET", "/app/photo?id=\(id)").status == .noContent)
        }
    }

    @Test func aHiddenPhotoIsNeitherListedNorServed() throws {
        try workspace.write("places.csv", PhotoOuting.privateHome)
        try workspace.write("p/home.jpg", PhotoOuting.photo("09:00:00").jpeg)
        try workspace.write("p/lake.jpg", PhotoOuting.photo("15:00:00").jpeg)
        let app = try OpenApp(["h.jsonl", "p"], in: workspace, placesFiles: ["places.csv"])
        #expect(try app.get(Self.list).texts("photos", "name") == ["lake.jpg"])
        let id = try #require(app.get(Self.list + "&reveal=1").texts("photos", "id").first)
        #expect(try app.send("GET", "/app/photo?id=\(id)&reveal=1").status == .ok)
        #expect(try app.send("GET", "/app/photo?id=\(id)").status == .noContent)
    }

    @Test func askingForTheStatusDoesNotReadPhotosBeforeTheFirstView() throws {
        let bytes = PhotoOuting.photo("15:00:00").jpeg
        for number in 0..<1000 { try workspace.write("p/\(number).jpg", bytes) }
        let app = try OpenApp(["h.jsonl", "p"], in: workspace)
        app.session.refresh()
        app.session.catchUp()
        #expect(try app.get(Self.list).list("photos").isEmpty)
        app.session.catchUp()
        #expect(try app.get(Self.list).list("photos").count == 1000)
    }

    @Test func aLargeFolderJoinsAfterTheHistoryIsShown() throws {
        let bytes = PhotoOuting.photo("15:00:00").jpeg
        for number in 0..<1000 { try workspace.write("p/\(number).jpg", bytes) }
        try workspace.write("p/placed.jpg", TestPhoto { $0.taken = "2023:07:09 12:00:00" }.jpeg)
        let app = try OpenApp(["h.jsonl", "p"], in: workspace)
        #expect(try app.get(Self.list).list("photos").isEmpty)
        let whole = workspace.wend("timeline", "./h.jsonl", "./p", "--json")
        #expect(try isSameJSON(app.get("/api/timeline").json["entries"], whole.json["entries"]))
        #expect(try app.get(Self.list).list("photos").count == 1000)
        #expect(try app.status()["last"] as? String == "2023-07-09")
    }
}
