import Foundation
import Testing
import WendIO
import WendModel
import WendTestSupport
import WendUpload

@testable import WendCommands

/// Asking, secrets, and what one run knows of another.
struct UploadCommandTests {
    private static let ledger = ".local/state/wend/uploads.sqlite"

    @Test func nothingIsSentOrWrittenWithoutAYes() throws {
        let (server, workspace) = (try StandIn(.dawarich), try Workspace(points: walk(3)))
        let unasked = workspace.upload(.dawarich, to: server.http)
        #expect(unasked.status == 2 && unasked.errors.contains("--yes"))
        let dry = workspace.upload(.dawarich, to: server.http, "--dry-run")
        #expect(dry.lines.last == "Would send 3 points from 2024-03-01 to Dawarich at \(server.http.url).")
        workspace.environment["WEND_TOKEN"] = nil
        #expect(workspace.upload(.dawarich, to: server.http, "--dry-run").output == dry.output)
        #expect(workspace.upload(.dawarich, to: server.http, "--yes").errors.contains("Dawarich needs a token"))
        #expect(server.http.connectionCount == 0 && workspace.files() == ["in.jsonl"])
    }

    @Test(arguments: [("y\n", 3), ("n\n", 0), ("", 0)])
    func itAsks(answer: String, sent: Int) throws {
        let (server, workspace) = (try StandIn(.dawarich), try Workspace(points: walk(3)))
        workspace.isInteractive = true
        let run = workspace.wend(
            "upload", "./in.jsonl", "--server", "dawarich", "--url", server.http.url, "-q", input: answer)
        #expect(run.errors.contains("3 points from 2024-03-01 to Dawarich at \(server.http.url).\nSend them? [y/N]"))
        #expect(server.stored.count == sent)
    }

    @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian])
    func aTokenFileIsReadAsEditorsSaveIt(encoding: String.Encoding) throws {
        let (server, workspace) = (try StandIn(.dawarich), try Workspace(points: walk(1)))
        try workspace.write("token", Array(try #require("\u{FEFF}other-token\r\n".data(using: encoding))))
        workspace.upload(.dawarich, to: server.http, "--yes", "--token-file", "./token")
        #expect(server.stored.map(\.account) == ["ben"])
    }

    @Test func progressShowsTheRateAndTheTimeLeft() {
        let line = ProgressBar.line("Sending", done: 25000, total: 100_000, unit: "points", seconds: 20)
        #expect(line.hasSuffix(" 25%, 1,250 points/s, 1 min left"))
    }

    @Test func aMisplacedSecretIsNeitherSentNorShown() throws {
        let (server, workspace) = (try StandIn(.dawarich), try Workspace(points: walk(1)))
        workspace.environment["WEND_TOKEN"] = "s3cret-token\r\nX-Other: 1"
        for option in ["--quiet", "--token-file=s3cret-token", "--token=s3cret-token"] {
            let run = workspace.upload(.dawarich, to: server.http, "--yes", option)
            #expect(run.status != 0 && !run.errors.contains("s3cret"))
        }
        #expect(server.http.connectionCount == 0)
    }

    @Test(arguments: [ServerKind.dawarich, .traccar])
    func theLedgerIsPrivateAndHoldsNoSecret(kind: ServerKind) throws {
        let (server, workspace) = (try StandIn(kind), try Workspace(points: walk(2)))
        #expect(workspace.upload(kind, to: server.http, "--yes", "--quiet").errors.isEmpty)
        #expect(workspace.files() == [Self.ledger, "in.jsonl"])
        let modes = try [Self.ledger, Self.ledger.parentPath].map {
            try FileManager.default.attributesOfItem(atPath: workspace.path($0))[.posixPermissions] as? Int
        }
        #expect(modes == [0o600, 0o700])
        let content = try workspace.read(Self.ledger)
        #expect(content.contains("127.0.0.1") && !content.contains("s3cret") && !content.contains(StandIn.device))
    }

    @Test func aLaterRunSendsWhatIsNewEvenWhenItIsOlder() throws {
        let (server, workspace) = (try StandIn(.recorder), try Workspace(points: walk(3)))
        workspace.upload(.recorder, to: server.http, "--yes")
        let older = walk(2, on: "2019-05-01") + [Point(time: walk(2)[1].time, position: position(48, 11))]
        try workspace.offer(walk(3) + older)
        #expect(workspace.upload(.recorder, to: server.http, "--dry-run", "--json").upload("planned") == 3)
        workspace.upload(.recorder, to: server.http, "--yes")
        #expect(server.stored.map(\.seconds) == (walk(3) + older).seconds)
    }

    @Test(arguments: [("resend", 3), ("skip", 2)])
    func anUncertainPointWaitsUntilItIsSettled(choice: String, stored: Int) throws {
        let server = try StandIn(.traccar) { _, earlier in earlier == 1 ? .instead(.hangUp) : nil }
        let workspace = try Workspace(points: walk(3))
        let broken = workspace.upload(.traccar, to: server.http, "--yes")
        #expect(broken.status == 1 && broken.errors.contains("accepted 1 of 3 points"))
        let resumed = workspace.upload(.traccar, to: server.http, "--yes", "--json")
        #expect(resumed.status == 0 && resumed.upload("uncertain") == 1 && resumed.upload("accepted") == 1)
        #expect(resumed.errors.contains("2024-03-01T08:01:00.000Z"))
        workspace.upload(.traccar, to: server.http, "--yes", "--uncertain", choice)
        let settled = workspace.upload(.traccar, to: server.http, "--yes", "--json")
        #expect(settled.upload("already_sent") == 3 && settled.errors.isEmpty && server.stored.count == stored)
    }

    @Test func anotherTokenIsAnotherAccount() throws {
        let (server, workspace) = (try StandIn(.dawarich), try Workspace(points: walk(2)))
        workspace.upload(.dawarich, to: server.http, "--yes")
        workspace.environment["WEND_TOKEN"] = "other-token"
        #expect(workspace.upload(.dawarich, to: server.http, "--yes").errors.contains("--same-account"))
        #expect(server.stored.map(\.account) == ["ana", "ana", "ben", "ben"])
        workspace.environment["WEND_TOKEN"] = "rotated-token"
        #expect(workspace.upload(.dawarich, to: server.http, "--yes", "--same-account").errors.contains("2 accounts"))
    }

    @Test func aRotatedTokenCanKeepItsRecord() throws {
        let (server, workspace) = (try StandIn(.dawarich), try Workspace(points: walk(2)))
        workspace.upload(.dawarich, to: server.http, "--yes")
        try workspace.offer(walk(3))
        workspace.environment["WEND_TOKEN"] = "mistyped"
        #expect(workspace.upload(.dawarich, to: server.http, "--yes").status == 1)
        workspace.environment["WEND_TOKEN"] = "rotated-token"
        #expect(
            workspace.upload(.dawarich, to: server.http, "--yes", "--json", "--same-account").upload("accepted") == 1)
        #expect(workspace.upload(.dawarich, to: server.http, "--yes", "--json").upload("already_sent") == 3)
    }

    @Test func aServerThatMovedCanKeepItsRecord() throws {
        let (old, new, workspace) = (try StandIn(.recorder), try StandIn(.recorder), try Workspace(points: walk(2)))
        #expect(workspace.upload(.recorder, to: old.http, "--yes", "--same-account").status == 1)
        workspace.upload(.recorder, to: old.http, "--yes")
        #expect(workspace.upload(.recorder, to: new.http, "--dry-run").errors.contains("at 127.0.0.1:\(old.http.port)"))
        workspace.environment["WEND_TOKEN"] = "a new password"
        #expect(workspace.upload(.recorder, to: new.http, "--yes", "--same-account").status == 0)
        #expect(old.stored.count == 2 && new.stored.isEmpty)
        workspace.upload(.recorder, to: new.http, "--yes", "--start-over")
        #expect(new.stored.count == 2)
    }
}
