import Testing
import WendPlatform
import WendStreets
import WendTestSupport

@Suite struct AppStreetsTests {
    private static let url = "https://maps.example/town.pmtiles"

    private let archive: EditedArchive
    private let servers = MapServers([url: InventedTown.usual.file()])
    private let app: OpenApp

    init() throws {
        archive = try EditedArchive()
        app = try OpenApp(in: archive.workspace, streets: servers.source(from: Self.url))
    }

    private func fetch() throws -> OpenApp.Object {
        try app.post("/app/streets/fetch")
        while true {
            let streets = try #require(app.get("/app/status").json["streets"] as? OpenApp.Object)
            if streets["fetch"] as? String != "running" { return streets }
            SystemThread.sleep(for: .milliseconds(10))
        }
    }

    private func tile() throws -> OpenApp.Reply {
        let tile = TileID(containing: InventedTown.position((4, 0)), zoom: 15)
        app.session.refresh()
        return try app.get("/app/streets/tile?z=15&x=\(tile.x)&y=\(tile.y)")
    }

    @Test func theQuestionSendsNothingAndAFetchDrawsAndNames() throws {
        let missing = try app.get("/app/streets/missing")
        #expect(missing.text.contains("maps.example will learn") && servers.log == [])
        #expect(try tile().json.isEmpty)

        let streets = try fetch()
        #expect(streets["fetch"] as? String == "done" && streets["names_id"] as? Int == 1 && streets["version"] != nil)
        #expect(try Set(tile().texts("labels", "name")).isSuperset(of: ["Mocha", "High Street"]))
        #expect(try app.get("/app/streets/missing").json["blocks"] as? Int == 0)
        let place = try #require(app.get("/app/places").list("places").first { $0["title"] as? String == "Mocha" })
        #expect(try app.get("/app/streets/offers?place=\(place["place"] ?? "")").texts("offers", "name") == ["Mocha"])
    }

    @Test func aFailedFetchSaysWhy() throws {
        servers.interfere = { _, _, _ in MapServers.status(200) }
        #expect(try (fetch()["outcome"] as? String)?.contains("ignores ranges") == true && archive.ids == [])
    }

    @Test func streetsThatTheCommandFetchesOrRemovesAreNoticed() throws {
        #expect(try tile().json.isEmpty)
        try archive.fetch(.usual, "--no-names")
        #expect(try tile().json["shapes"] != nil)
        archive.run("streets", "--remove")
        #expect(try tile().json.isEmpty && app.get("/app/streets/tile?z=99&x=0&y=0").json.isEmpty)
    }
}
