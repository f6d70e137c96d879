import WendIO
import WendModel
import WendStore
import WendTestSupport

@testable import WendNetwork
@testable import WendUpload

/// A point a minute from 08:00, heading north at 10 m/s.
func walk(_ count: Int, on date: String = "2024-03-01", accuracy: Double? = 8) -> [Point] {
    (0..<count).map { minute in
        var point = Point(
            time: instant("\(date)T08:00:00Z") + .minutes(minute),
            position: position(52.5 + Double(minute) / 1000, 13.4))
        (point.accuracy, point.altitude, point.speed) = (accuracy, 41, 10)
        return point
    }
}

extension [Point] {
    var seconds: [Int] { map { Int($0.time.seconds) } }
}

extension Workspace {
    /// A workspace with `points` as its input, and a token that the stand-ins know.
    convenience init(points: [Point]) throws {
        try self.init()
        environment = ["WEND_TOKEN": "s3cret-token", "HOME": root]
        try offer(points)
    }

    func offer(_ points: [Point]) throws { try write("in.jsonl", Records(points: points).written(as: "jsonl")) }

    @discardableResult func upload(_ kind: ServerKind, to server: LoopbackServer, _ options: String...) -> Run {
        let names = ["--user", "me", "--device-id", StandIn.device]
        return wend(["upload", "./in.jsonl", "--server", kind.rawValue, "--url", server.url] + names + options)
    }
}

extension Workspace.Run {
    /// One of the numbers under `upload` in the report.
    func upload(_ key: String) -> Int? { (json["upload"] as? [String: Any])?[key] as? Int }
}

/// Notes each wait instead of sitting it out.
final class NotingWaiter: Waiter {
    private(set) var waits: [Double] = []

    func wait(_ span: TimeSpan) { waits.append(span.seconds) }
}

/// A transport without a network.
final class ScriptedTransport: Transport {
    private(set) var requests: [Request] = []
    private let script: (_ earlier: Int) throws -> Delivery

    init(_ script: @escaping (Int) throws -> Delivery) { self.script = script }

    func send(_ request: Request) throws -> Delivery {
        requests.append(request)
        return try script(requests.count - 1)
    }
}

extension Request {
    var text: String { withExtendedLifetime(body) { body.view.string } }
}

extension Delivery {
    static func reply(_ status: Int, _ body: String = "") -> Delivery {
        .answered(Reply(status: status, body: Array(body.utf8)))
    }
}

/// Uploads through the library, with a ledger of its own and a clock that does not wait.
struct Rig {
    let workspace: Workspace
    let destination: Destination
    let waiter = NotingWaiter()

    init(_ kind: ServerKind, url: String, token: String = "s3cret-token") throws {
        workspace = try Workspace()
        let login = Login(secret: try Secret(token), user: "me", device: StandIn.device)
        destination = try Destination(kind, at: ServerAddress(url), login: login)
    }

    /// Without a transport it uses the real one, so the URL must then be that of the test's own server.
    @discardableResult func send(
        _ points: [Point], through transport: (any Transport)? = nil, batchSize: Int? = nil,
        timeout: TimeSpan = .seconds(60)
    ) throws -> Uploader.Outcome {
        var connection = CurlTransport.Settings()
        connection.timeout = timeout
        let account = try Ledger(workspace.path("ledger")).claim(destination.identity)
        let transport = try transport ?? CurlTransport(to: destination.address, settings: connection)
        return try Uploader(plan(points, for: account), transport: transport, waiter: waiter, batchSize: batchSize)
            .run()
    }

    /// What the next run would do, if this one ended now.
    func plan(_ points: [Point]) throws -> UploadPlan {
        try plan(points, for: Ledger(peekingAt: workspace.path("ledger")).account(destination.identity))
    }

    private func plan(_ points: [Point], for account: Ledger.Account) throws -> UploadPlan {
        try UploadPlan(
            Records(points: points).history, to: destination, account: account, assumedAccuracy: nil,
            now: Workspace.now.instant)
    }
}
