import Testing
import WendHTTP
import WendIO
import WendTestSupport

@Suite struct GateTests {
    private let archive: EditedArchive
    private let app: OpenApp
    private let noKey: [String: String?] = ["authorization": nil]
    private let rename = Array(#"{"at": "2024-01-01 10:00", "name": "Shop"}"#.utf8)

    init() throws {
        archive = try EditedArchive()
        app = try OpenApp(in: archive.workspace)
    }

    @Test(arguments: ["/api/timeline", "/app/status", "/app/tile", "/nothing"])
    func nothingIsToldWithoutTheKey(path: String) throws {
        for wrong in [nil, "Bearer ", "Bearer \(app.key)x", "Bearer \(app.key.dropLast())", "Basic \(app.key)"] {
            #expect(try app.send("GET", path, headers: ["authorization": wrong]).status == .unauthorized)
        }
        #expect(try app.send("GET", path + "?key=wrong", headers: noKey).status == .unauthorized)
    }

    @Test func theKeyGoesToThePageAndIntoNoCookie() throws {
        let reply = try app.send("GET", "/?key=\(app.key)", headers: noKey)
        #expect(reply.status == .seeOther && reply.headers["Location"] == "/#key=\(app.key)")
        #expect(reply.headers["Set-Cookie"] == nil)
        #expect(try app.send("GET", "/?key=wrong", headers: noKey).headers["Location"] == "/")
        #expect(try app.send("GET", "/", headers: noKey).status == .ok)
        #expect(try app.send("GET", "/api/places?key=\(app.key)", headers: noKey).status == .unauthorized)
        #expect(try OpenApp(in: archive.workspace).key != app.key && app.key.count >= 22)
    }

    @Test func theKeyThatABrowserIsStartedWithWorksOnce() throws {
        let key = app.app.singleUseAddress.split(separator: "=")[1]
        #expect(try app.send("GET", "/api/places", headers: ["authorization": "Bearer \(key)"]).status == .unauthorized)
        let targets = try (1...2).map { _ in try app.send("GET", "/?key=\(key)", headers: noKey).headers["Location"] }
        #expect(targets == ["/#key=\(app.key)", "/"])
    }

    @Test(
        arguments: [
            ["host": "other.example:8123"], ["host": "127.0.0.1:8124"], ["host": nil],
            ["origin": "http://other.example"],
            ["origin": "null"], ["origin": "http://127.0.0.1:8124"], ["sec-fetch-site": "same-site"],
            ["sec-fetch-site": "cross-site"],
        ] as [[String: String?]])
    func anotherSiteIsRefusedEvenWithTheKey(headers: [String: String?]) throws {
        #expect(try app.send("GET", "/api/timeline", headers: headers).status == .forbidden)
        #expect(try app.send("POST", "/api/edits", body: rename, headers: headers).status == .forbidden)
        #expect(archive.ids == [])
    }

    @Test(arguments: ["127.0.0.1:8123", "localhost:8123"]) func itsOwnPageGetsIn(host: String) throws {
        let headers = ["host": host, "origin": "http://\(host)", "sec-fetch-site": "same-origin"]
        #expect(try app.send("POST", "/api/edits", body: rename, headers: headers).status == .ok)
    }

    @Test func everyReplyHasThePolicyAndIsNotCached() throws {
        for reply in try [app.get("/app/api.js"), app.send("GET", "/", headers: noKey), app.send("GET", "/nothing")] {
            let policy = try #require(reply.headers["Content-Security-Policy"])
            #expect(policy.hasPrefix("default-src 'none'") && !policy.contains("unsafe"))
            #expect(
                reply.headers["Cache-Control"] == "no-store" && reply.headers["X-Content-Type-Options"] == "nosniff")
        }
    }

    @Test func thePagesFilesAreServedAndNoOthers() throws {
        for folder in ["app", "map", "share"] {
            for name in try FileSystem.names(in: Workspace.repository("Templates/\(folder)"))
            where ["js", "css", "svg"].contains(name.fileExtension) || name == "index.html" {
                let served = try app.send("GET", name == "index.html" ? "/" : "/\(folder)/\(name)").bytes
                let isCurrent =
                    try served == FileSystem.contents(of: Workspace.repository("Templates/\(folder)/\(name)"))
                #expect(isCurrent, "Sources/System/CWendAppFiles/files.c must list \(folder)/\(name)")
            }
        }
        #expect(try app.get("/leaflet/leaflet.js").text.contains("Leaflet"))
        #expect(try app.get("/app/api.js").headers["Content-Type"] == "text/javascript; charset=utf-8")
        for path in ["/app/../../Package.swift", "/h.wend", archive.workspace.path("h.wend"), "/app/"] {
            #expect(try app.send("GET", path).status == .notFound)
        }
        #expect(try app.send("GET", "/api/edits").status == .methodNotAllowed)
    }

    @Test func onlyAnImportMayBeLargerThanAMegabyte() throws {
        let padded = rename + [UInt8](repeating: ascii(" "), count: 1 << 20)
        #expect(try app.send("POST", "/api/edits", body: padded).status == .contentTooLarge)
        #expect(try app.send("POST", "/app/remember?name=a.csv", body: padded).status == .contentTooLarge)
        #expect(archive.ids == [])
        #expect(try app.send("POST", "/api/edits", body: Array(padded.prefix(1 << 20))).status == .ok)
        #expect(try app.send("POST", "/app/import/file?name=a", body: padded).status == .ok)
    }

    @Test(arguments: [
        ("", "not a JSON object"), ("{", "not a JSON object"), ("[]", "not a JSON object"), ("{} {}", "not a JSON"),
        ("{}", "say where"), (#"{"at": "soon", "name": "x"}"#, "at: 'soon' is not a time"),
        (#"{"at": "2024-01-01 10:00", "nmae": "x"}"#, "did you mean name?"),
        (#"{"at": "2024-01-01 10:00", "name": true}"#, "name takes a text"),
        (#"{"at": "2024-01-01 10:00", "delete": "no"}"#, "delete takes true or false"),
        (#"{"at": "2024-01-01 10:00", "delete": false}"#, "no change is named"),
        (#"{"at": ["2024-01-01 10:00"]}"#, "no array"), (#"{"remember": "places.csv"}"#, "unknown key"),
        (#"{"at": "2030-01-01 10:00", "name": "x"}"#, "no stay or move"), (#"{"revert": 7}"#, "no correction 7"),
        (#"{"revert": 1e99}"#, "whole number"), (#"{"revert": 1, "delete": true}"#, "no other change"),
    ])
    func aBadEditIsExplained(body: String, says: String) throws {
        let reply = try app.send("POST", "/api/edits", body: Array(body.utf8))
        #expect(reply.status == .badRequest)
        #expect((reply.json["error"] as? String)?.contains(says) == true, "\(reply.text)")
        #expect(archive.ids == [])
    }

    @Test(arguments: [
        "/api/timeline?since=soon", "/api/timeline?at=2024-01-01 10:00&since=2024", "/api/timeline?at=1999-01-01 10:00",
        "/api/trips", "/app/day", "/app/day?date=2024-02-30", "/app/day?date=99999999999-01-01",
        "/app/routes?since=2024-01-02&until=2024-01-01", "/app/near?lat=nan&lon=0&radius=1",
        "/app/near?lat=0&lon=inf&radius=1", "/app/near?lat=91&lon=0&radius=1", "/app/near?lat=0&lon=0&radius=-1",
        "/app/atlas?z=64&x=0&y=0", "/app/atlas?z=1&x=2&y=0", "/app/atlas?z=-1&x=0&y=0",
        "/app/export?format=nothing&since=2024-01-01&until=2024-01-01",
        "/app/export?format=gpx&since=2025-01-01&until=2025-01-01",
    ])
    func aBadQuestionIsExplained(target: String) throws {
        let reply = try app.send("GET", target)
        #expect(reply.status == .badRequest && reply.json["error"] is String)
    }
}
