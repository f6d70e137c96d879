import Foundation
import Synchronization
import Testing
import WendIO
import WendKit
import WendNetwork
import WendTestSupport

@testable import WendNetwork

/// `wend receive` as a process, with its own locks, signals and limits.
@Suite struct ReceiveProcessTests {
    private typealias Sent = PhoneRequests

    private let workspace: Workspace
    private let path: String

    init() throws {
        workspace = try Workspace()
        path = try workspace.addDevice("phone")
    }

    private func start(_ options: String = "", scheme: String = "http", after setup: String = "true") throws -> (
        command: RunningCommand, phone: Phone
    ) {
        let command = try RunningCommand(
            "receive h.wend --listen 127.0.0.1:0 \(options) >address", in: workspace, after: setup)
        try command.wait { (try? workspace.read("address"))?.hasSuffix("\n") == true }
        let address = try workspace.read("address").dropLast()
        return (
            command, Phone(port: try #require(UInt16(address.trimmingPrefix("\(scheme)://127.0.0.1:"))), path: path)
        )
    }

    /// Clients that send new points for as long as they are answered.
    private final class Crowd: Sendable {
        let acknowledged = Mutex<Set<Int>>([])
        private let nextNumber = Atomic(0)
        private let clients = DispatchGroup()

        init(of count: Int, like phone: Phone) {
            for _ in 0..<count {
                clients.enter()
                Thread.detachNewThread { [self] in
                    defer { clients.leave() }
                    while case let number = nextNumber.add(1, ordering: .relaxed).oldValue, number < 40_000,
                        let status = phone.post(Sent.ownTracks(number)).status
                    {
                        if status == 200 { acknowledged.withLock { _ = $0.insert(number) } }
                        usleep(5000)
                    }
                }
            }
        }

        var count: Int { acknowledged.withLock(\.count) }

        /// Once the server has ended.
        func times() -> Set<Instant> {
            clients.wait()
            return Set(acknowledged.withLock { $0 }.map(Sent.time))
        }
    }

    @Test(arguments: [SIGKILL, SIGTERM]) func nothingAcknowledgedIsLost(signal: Int32) throws {
        let (command, phone) = try start()
        let crowd = Crowd(of: 8, like: phone)
        try command.wait { crowd.count >= 100 && (try? workspace.read("errors"))?.contains("first contact") == true }
        command.send(signal)
        #expect(try command.waitForEnd() == (signal == SIGTERM ? .status(0) : .signal(signal)))
        if signal == SIGTERM { #expect(workspace.files() == ["address", "errors", "h.wend"]) }
        #expect(try crowd.times().isSubset(of: workspace.archived().points.map(\.time)))
        #expect(
            try workspace.read("errors")
                == "Receiving into h.wend. Ctrl-C stops it.\nphone: first contact, with OwnTracks\n")
    }

    @Test func otherCommandsWorkWhilePointsArrive() throws {
        let (command, phone) = try start()
        let crowd = Crowd(of: 4, like: phone)
        try workspace.write("in", visitLine("2023-01-05T09:00", "2023-01-05T17:00", (52.5, 13.4)))
        try workspace.write("more", pointLine("2023-01-07T09:00", (52.5, 13.4)))
        for words in [
            "import in --into h.wend --yes", "edit h.wend --at 2023-01-05T12:00Z --name Office",
            "import more --into h.wend --yes", "undo h.wend", "journal h.wend -o vault --until 2023-01",
        ] {
            let before = crowd.count
            try command.wait { crowd.count > before }
            let other = try RunningCommand(words + " 2>other", in: workspace, after: "true")
            #expect(try other.waitForEnd() == .status(0), "\(words): \((try? workspace.read("other")) ?? "")")
        }
        command.send(SIGTERM)
        #expect(try command.waitForEnd() == .status(0))
        let records = try workspace.archived()
        #expect(crowd.times().isSubset(of: records.points.map(\.time)))
        #expect(records.visits.map(\.name) == ["Office"] && records.points.allSatisfy { $0.device?.name == "phone" })
    }

    @Test func aFullDiskRefusesAndKeepsWhatWasAcknowledged() throws {
        // In blocks of 512 bytes: room for the tables, and a few pages more.
        let blocks = try #require(FileStatus(workspace.path("h.wend"))).size / 512 + 32
        let (command, phone) = try start(after: "ulimit -f \(blocks)")
        let statuses = (0..<30).map { phone.post(Sent.overland(($0 * 40..<$0 * 40 + 40).map(Sent.overlandFix))).status }
        let storedCount = statuses.count { $0 == 200 }
        #expect(storedCount > 0 && statuses.last == 503 && Set(statuses) == [200, 503])
        #expect(try workspace.archived().points.count == 40 * storedCount)
        #expect(try workspace.read("errors").ranges(of: "disk has room").count == 1)
        withExtendedLifetime(command) {}
    }

    @Test func itServesHTTPSAndThenNothingElse() throws {
        for name in ["own", "other"] {
            try workspace.shell(
                "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=\(name) "
                    + "-addext subjectAltName=IP:127.0.0.1 -keyout \(name).key -out \(name).pem 2>/dev/null")
        }
        let mismatch = workspace.wend(
            "receive", "./h.wend", "--listen", "127.0.0.1:0", "--cert", "./own.pem", "--key", "./other.key")
        #expect(mismatch.status == 1 && mismatch.errors.contains("belong together"))

        let (command, phone) = try start("--cert own.pem --key own.key", scheme: "https")
        var settings = CurlTransport.Settings()
        settings.authorityFile = workspace.path("own.pem")
        let transport = try CurlTransport(to: ServerAddress("https://127.0.0.1:\(phone.port)"), settings: settings)
        let request = Request(target: path, headers: [])
        request.body.append(verbatim: Sent.ownTracks(0))
        guard case .answered(let reply) = try transport.send(request) else { throw Diagnostic("no reply") }
        #expect(reply.status == 200 && reply.body == Array("[]".utf8))
        #expect(phone.post(Sent.ownTracks(1)).status == nil)
        #expect(try workspace.archived().points.map(\.time) == [Sent.time(0)])
        withExtendedLifetime(command) {}
    }
}
