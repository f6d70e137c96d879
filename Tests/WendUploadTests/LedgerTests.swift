import CSQLite
import Testing
import WendIO
import WendModel
import WendNetwork
import WendTestSupport
import WendUpload

@testable import WendStore

struct LedgerTests {
    private func run(_ sql: String, on path: String) throws {
        var database: OpaquePointer?
        defer { sqlite3_close(database) }
        try #require(
            sqlite3_open(path, &database) == SQLITE_OK && sqlite3_exec(database, sql, nil, nil, nil) == SQLITE_OK)
    }

    @Test func version1OfTheGeocoderCacheStillAnswers() throws {
        let workspace = try Workspace()
        let sql = try FileSystem.contents(
            of: Workspace.repository("Tests/WendUploadTests/Fixtures/geocoder-cache-1.sql"))
        try run(String(decoding: sql, as: UTF8.self), on: workspace.path("cache"))
        let replies = try GeocoderCache(workspace.path("cache"), isDryRun: false).replies(
            of: "photon https://geocoder.example")
        #expect(
            replies.map(\.position) == [position(64.1, -22)] && replies.map(\.body) == [Array(#"{"features":[]}"#.utf8)]
        )
    }

    @Test(arguments: [(ServerKind.dawarich, [4, 0, 1]), (.recorder, [1, 1, 3]), (.traccar, [1, 0, 3])])
    func version1StillCounts(kind: ServerKind, expected: [Int]) throws {
        let rig = try Rig(kind, url: "https://timeline.example")
        let sql = try FileSystem.contents(of: Workspace.repository("Tests/WendUploadTests/Fixtures/ledger-1.sql"))
        try run(String(decoding: sql, as: UTF8.self), on: rig.workspace.path("ledger"))
        let points = [Point(time: Instant(milliseconds: -1), position: position(-33.5, -70.6))] + walk(4)
        let plan = try rig.plan(points)
        #expect([plan.alreadySent, plan.uncertain, plan.count] == expected)
        let transport = ScriptedTransport { _ in .reply(200, kind == .recorder ? "[]" : #"{"result":"ok"}"#) }
        #expect(try rig.send(points, through: transport).accepted == plan.count)
        #expect(try rig.plan(points).count == 0)
    }

    @Test(arguments: [
        (nil, "not a wend ledger"), ("CREATE TABLE notes (text)", "not a wend ledger"),
        ("PRAGMA application_id = \(Ledger.schema.applicationID); PRAGMA user_version = 99", "from a newer wend"),
    ])
    func aForeignOrNewerFileIsLeftAlone(sql: String?, words: String) throws {
        let (server, workspace) = (try StandIn(.dawarich), try Workspace(points: walk(1)))
        let path = try workspace.write("other", sql == nil ? "my notes" : "")
        if let sql { try run(sql, on: path) }
        let before = FileStatus(path)
        for option in ["--yes", "--dry-run"] {
            let run = workspace.upload(.dawarich, to: server.http, "--ledger", "./other", option)
            #expect(run.status == 1 && run.errors.contains(words))
        }
        #expect(FileStatus(path) == before && workspace.files() == ["in.jsonl", "other"] && server.stored.isEmpty)
    }

    @Test func anAccountTakesOneUploadAtATime() throws {
        let (server, workspace) = (try StandIn(.dawarich), try Workspace(points: walk(2)))
        let login = Login(secret: try Secret("s3cret-token"), user: "me")
        let identity = try Destination(.dawarich, at: ServerAddress(server.http.url), login: login).identity
        try workspace.write("ben", "other-token")
        try withExtendedLifetime(Ledger(workspace.path("ledger")).claim(identity)) {
            let second = workspace.upload(.dawarich, to: server.http, "--yes", "--ledger", "./ledger")
            #expect(second.status == 1 && second.errors.contains("another upload to this account is running"))
            workspace.upload(.dawarich, to: server.http, "--yes", "--ledger", "./ledger", "--token-file", "./ben")
        }
        workspace.upload(.dawarich, to: server.http, "--yes", "--ledger", "./ledger")
        #expect(server.stored.map(\.account) == ["ben", "ben", "ana", "ana"])
    }

    @Test func aPointIsKnownByItsSecondAndItsPosition() throws {
        let identity = Ledger.Identity(server: "recorder", address: "nas", name: "me", token: nil)
        let ledger = try Ledger(peekingAt: nil)
        let account = try ledger.account(identity)
        try account.begin()
        try account.record(walk(3)[...], as: .accepted)
        var points = walk(3, accuracy: nil)
        points[0].time = points[0].time + TimeSpan(milliseconds: 999)
        points[1].time = points[1].time + .seconds(1)
        points[2].position = position(52.5020001, 13.4)
        var lookup = try ledger.account(identity).lookup()
        #expect(try points.map { try lookup.take($0) } == [.accepted, nil, nil])
    }

    @Test func theStateFolderFollowsTheEnvironment() throws {
        #expect(try Ledger.defaultPath(in: ["XDG_STATE_HOME": "/s", "HOME": "/h"]) == "/s/wend/uploads.sqlite")
        #expect(
            try Ledger.defaultPath(in: ["XDG_STATE_HOME": "", "HOME": "/h"]) == "/h/.local/state/wend/uploads.sqlite")
        #expect(throws: Diagnostic.self) { try Ledger.defaultPath(in: [:]) }
    }

    @Test(arguments: [
        ("abc", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"),
        (
            "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq",
            "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1"
        ),
    ])
    func sha256MatchesTheStandard(text: String, hex: String) {
        #expect(SHA256.digest(Array(text.utf8)).map { String(0x100 + Int($0), radix: 16).dropFirst() }.joined() == hex)
    }
}
