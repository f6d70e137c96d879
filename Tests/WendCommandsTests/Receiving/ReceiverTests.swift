import Foundation
import Testing
import WendActions
import WendApp
import WendIO
import WendModel
import WendReading
import WendReceiver
import WendStore
import WendStory
import WendTestSupport

@testable import WendApp

/// The receiver beside other users of its archive, and with clients that misbehave.
@Suite struct ReceiverTests {
    private typealias Sent = PhoneRequests

    @Test func undoTakesNoLivePointThatAnImportHadToo() throws {
        let workspace = try Workspace()
        try workspace.write("in", pointLine("2023-03-08T09:15", (46, 14.5), #""device":"phone""#))
        workspace.wend("import", "./in", "--into", "./h.wend", "--yes")
        let receiver = try LocalReceiver(in: workspace)
        for number in 0..<2 { #expect(receiver.phone.post(Sent.ownTracks(number)).status == 200) }
        let before = try workspace.archived().points
        #expect(before.map(\.device?.name) == ["phone", "phone"])
        #expect(workspace.wend("undo", "./h.wend").status == 0)
        #expect(workspace.wend("undo", "./h.wend").errors.contains("no import"))
        #expect(try workspace.archived().points == before)
    }

    @Test func aSecretWorksFromItsAdditionUntilItsRemoval() throws {
        let receiver = try LocalReceiver()
        let tablet = Phone(port: receiver.phone.port, path: try receiver.workspace.addDevice("tablet"))
        #expect(tablet.post(Sent.ownTracks(0)).status == 200)
        #expect(receiver.workspace.wend("receive", "./h.wend", "--remove-device", "tablet").status == 0)
        #expect([tablet.post(Sent.ownTracks(1)), tablet.get("/wend.properties")].map(\.status) == [503, 503])
        // The name is free again, and the old secret is not its.
        _ = try receiver.workspace.addDevice("tablet")
        #expect(tablet.post(Sent.ownTracks(2)).status == 503)
        #expect(try receiver.workspace.archived().points.map(\.device?.name) == ["tablet"])
    }

    @Test func aStrangerLearnsNothingAndIsLoggedOnceAnHour() throws {
        let receiver = try LocalReceiver()
        receiver.phone.post(Sent.ownTracks(0))
        let own = receiver.phone.path
        let replies = ["/", "/api/timeline", "/in/", own + "x", String(own.dropLast()), "/x" + own].flatMap { path in
            let stranger = Phone(port: receiver.phone.port, path: path)
            return [stranger.get(), stranger.post(Sent.ownTracks(1)), stranger.get("/wend.properties")]
        }
        #expect(replies.allSatisfy { $0 == replies[0] } && replies[0].status == 503)
        #expect(try receiver.workspace.archived().points.count == 1)
        #expect(
            receiver.troubles.map { $0.contains("unknown secret") && !$0.contains(own.suffix(12).prefix(8)) } == [true])
        receiver.log.now.withLock { $0 = $0 + .hours(1) }
        Phone(port: receiver.phone.port, path: "/in/x").get()
        #expect(receiver.troubles.count == 2)
    }

    @Test func aBusyArchiveAsksForTheMessageAgain() throws {
        let receiver = try LocalReceiver { $0.busyTimeout = TimeSpan(milliseconds: 10) }
        let other = try Archive(path: receiver.workspace.path("h.wend"))
        try other.lock()
        for _ in 0..<2 { #expect(receiver.phone.post(Sent.ownTracks(0)).status == 503) }
        other.unlock()
        #expect(receiver.phone.post(Sent.ownTracks(0)).status == 200)
        #expect(receiver.troubles.map { $0.contains("busy") } == [true])
        #expect(receiver.events.contains(.news("the archive takes points again")))
        #expect(try receiver.workspace.tally() == [1, 0, 0, 0])
    }

    @Test func pointsGoToTheFileThatHasTheName() throws {
        let receiver = try LocalReceiver()
        try receiver.workspace.shell("cp h.wend backup && mv h.wend moved")
        #expect(receiver.phone.post(Sent.ownTracks(0)).status == 503)
        try receiver.workspace.shell("mv backup h.wend")
        #expect(receiver.phone.post(Sent.ownTracks(1)).status == 200)
        #expect(try receiver.workspace.archived().points.map(\.time) == [Sent.time(1)])
    }

    @Test func aBodyBeyondTheLimitIsNotWaitedFor() throws {
        let receiver = try LocalReceiver()
        for phone in [receiver.phone, Phone(port: receiver.phone.port, path: "/in/x")] {
            #expect(phone.send(phone.head(headers: ["Content-Length: 4194305"])).status == 503)
            let endless = String(repeating: "100000\r\n\(String(repeating: " ", count: 1 << 20))\r\n", count: 5)
            #expect(phone.send(phone.head(headers: ["Transfer-Encoding: chunked"]) + endless).status == nil)
        }
        #expect(receiver.troubles.first?.contains("larger than 4 MB") == true)
        let message = Sent.ownTracks(0)
        #expect(receiver.phone.post(message + String(repeating: " ", count: (4 << 20) - message.count)).status == 200)
        #expect(try receiver.workspace.tally() == [1, 0, 0, 0])
    }

    @Test func slowClientsHoldNobodyUpAndHalfAMessageIsNotStored() throws {
        let receiver = try LocalReceiver()
        let slow = try (0..<20).map { number in
            let connection = try LoopbackConnection(port: receiver.phone.port)
            let start = Sent.traccarForm(number) + String(repeating: "&", count: 2000 * number)
            try connection.send(receiver.phone.head(headers: ["Content-Length: 100000"]) + start)
            return connection
        }
        #expect(receiver.phone.post(Sent.overland((100..<300).map(Sent.overlandFix))).status == 200)
        for connection in slow { connection.endSending() }
        #expect(slow.allSatisfy { $0.readToEnd().isEmpty })
        #expect(try receiver.workspace.tally() == [200, 0, 0, 0])
    }

    @Test(arguments: [false, true]) func aConnectionBeyondTheLimitIsClosed(isPerAddress: Bool) throws {
        let receiver = try LocalReceiver {
            if isPerAddress { $0.server.connectionsPerAddress = 2 } else { $0.server.connections = 2 }
            $0.server.idleTime = nil
        }
        let open = try (0..<2).map { _ in try LoopbackConnection(port: receiver.phone.port) }
        #expect(receiver.phone.post(Sent.ownTracks(0)).status == nil)
        try open[0].send(receiver.phone.head(headers: []))
        #expect(open[0].readToEnd().hasPrefix("HTTP/1.1 200"))
    }

    @Test func aSilentConnectionIsClosed() throws {
        let receiver = try LocalReceiver { $0.server.idleTime = .seconds(1) }
        #expect(receiver.phone.send("POST /in/") == Phone.Reply(status: nil, body: ""))
        #expect(receiver.events.isEmpty)
    }

    @Test(arguments: [false, true]) func livePointsWaitOnlyWhereALargeArchiveIsReadWhole(isLarge: Bool) throws {
        let receiver = try LocalReceiver()
        let workspace = receiver.workspace
        receiver.phone.post(Sent.ownTracks(0))
        let pipeline = Pipeline.withAllFormats()
        let session = try HistorySession(
            of: [workspace.path("h.wend")], options: StoryOptions(geography: pipeline.geography), pipeline: pipeline,
            clock: { [log = receiver.log] in LocalTime(log.now.withLock { $0 }, offset: .utc) })
        if isLarge { session.pointsPerSecondOfPause = 0.1 }
        func shownCount() throws -> Int {
            try session.exclusively { try session.current().records.history.points.count }
        }
        #expect(try shownCount() == 1)
        receiver.phone.post(Sent.ownTracks(1))
        #expect(try shownCount() == (isLarge ? 1 : 2))
        receiver.log.now.withLock { $0 = $0 + .minutes(1) }
        #expect(try shownCount() == 2)

        receiver.phone.post(Sent.ownTracks(2))
        try workspace.write("in", pointLine("2023-03-09T09:00", (46, 14.5)))
        workspace.wend("import", "./in", "--into", "./h.wend", "--yes")
        #expect(try shownCount() == 4)
    }
}
