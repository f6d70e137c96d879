import Foundation
import Synchronization
import WendModel
import WendTestSupport
import WendUpload

/// A loopback server that treats points as its model's documentation says, the silent losses included.
/// It parses with Foundation, so that it shares no mistake with wend's own code.
final class StandIn: Sendable {
    /// A point as the server stored it, in metres and m/s.
    struct Stored: Equatable, Sendable {
        var account: String
        var seconds: Int
        var latitude: Double
        var longitude: Double
        var accuracy: Double?
        var altitude: Double?
        var speed: Double?
    }

    enum Fault: Sendable {
        /// Answers so without looking at the request.
        case instead(LoopbackServer.Response)
        /// Stores the points first.
        case after(LoopbackServer.Response)
    }

    static let tokens = ["s3cret-token": "ana", "rotated-token": "ana", "other-token": "ben"]
    static let device = "phone"

    let http: LoopbackServer
    private let model: Model

    var stored: [Stored] { model.stored.withLock(\.self) }

    /// `fault` gets each request with the number of earlier ones.
    init(_ kind: ServerKind, fault: @escaping @Sendable (LoopbackServer.Request, Int) -> Fault? = { _, _ in nil })
        throws
    {
        let model = Model(kind)
        self.model = model
        http = try LoopbackServer { request, earlier in
            switch fault(request, earlier) {
            case nil: return model.handle(request)
            case .instead(let response): return response
            case .after(let response):
                _ = model.handle(request)
                return response
            }
        }
    }
}

private final class Model: Sendable {
    let stored = Mutex<[StandIn.Stored]>([])
    private let kind: ServerKind

    init(_ kind: ServerKind) { self.kind = kind }

    func handle(_ request: LoopbackServer.Request) -> LoopbackServer.Response {
        switch (kind, request.path) {
        case (.dawarich, "/api/v1/overland/batches"), (.reitti, "/api/v1/ingest/overland"),
            (.geopulse, "/api/overland"):
            overland(request)
        case (.recorder, "/pub"): recorder(request)
        case (.traccar, _): traccar(request)
        case (.reitti, _): .reply(302, headers: ["Location: /login"])
        default: .reply(404, "<html>Not found</html>")
        }
    }

    private func overland(_ request: LoopbackServer.Request) -> LoopbackServer.Response {
        guard let bearer = request.headers["authorization"], bearer.hasPrefix("Bearer ") else {
            return kind == .reitti ? .reply(302, headers: ["Location: /login"]) : .reply(401)
        }
        guard let account = StandIn.tokens[String(bearer.dropFirst(7))] else { return .reply(401) }
        guard let features = json(request)?["locations"] as? [[String: Any]] else {
            return .reply(500, #"{"error":"unreadable"}"#)
        }
        for var point in features.compactMap({ Self.point($0, account: account) }) {
            if kind == .reitti, point.accuracy == nil { continue }
            if kind == .reitti { point.speed = nil }
            if kind == .geopulse {
                (point.speed, point.altitude) = (point.speed ?? 0, (point.altitude ?? 0).rounded(.towardZero))
            }
            storeOnce(point)
        }
        return .reply(kind == .dawarich ? 201 : 200, #"{"result":"ok"}"#)
    }

    private func storeOnce(_ point: StandIn.Stored) {
        stored.withLock { stored in
            let twin = stored.firstIndex {
                $0.seconds == point.seconds && $0.account == point.account
                    && (kind != .dawarich || ($0.latitude, $0.longitude) == (point.latitude, point.longitude))
            }
            guard let twin else { return stored.append(point) }
            if kind == .dawarich { stored[twin] = point }
        }
    }

    /// Says 200 whatever it is sent.
    private func recorder(_ request: LoopbackServer.Request) -> LoopbackServer.Response {
        let names = Self.form(request.query)
        if let fix = json(request), fix["_type"] as? String == "location", let seconds = fix["tst"] as? Int,
            let latitude = fix["lat"] as? Double, let longitude = fix["lon"] as? Double
        {
            let point = StandIn.Stored(
                account: "\(names["u"] ?? "owntracks")/\(names["d"] ?? "phone")".lowercased(), seconds: seconds,
                latitude: latitude, longitude: longitude, accuracy: fix["acc"] as? Double,
                altitude: fix["alt"] as? Double, speed: (fix["vel"] as? Double).map { $0 / 3.6 })
            stored.withLock { $0.append(point) }
        }
        return .reply(200, "[]")
    }

    private func traccar(_ request: LoopbackServer.Request) -> LoopbackServer.Response {
        let form = Self.form(request.query.isEmpty ? String(decoding: request.body, as: UTF8.self) : request.query)
        let numbers = form.compactMapValues(Double.init)
        guard form["id"] == StandIn.device, let latitude = numbers["lat"], let longitude = numbers["lon"] else {
            return .reply(400)
        }
        let (now, rollover) = (Int(Workspace.now.instant.seconds), 1024 * 7 * 86400)
        var seconds = form["timestamp"].flatMap(Int.init) ?? now
        if seconds < now - rollover + 90 * 86400 { seconds += rollover }
        let point = StandIn.Stored(
            account: StandIn.device, seconds: seconds, latitude: latitude, longitude: longitude,
            accuracy: numbers["accuracy"], altitude: numbers["altitude"], speed: numbers["speed"].map { $0 / 1.943844 })
        if seconds <= now + 86400 { stored.withLock { $0.append(point) } }
        return .reply(200)
    }

    private func json(_ request: LoopbackServer.Request) -> [String: Any]? {
        guard request.headers["content-type"] == "application/json" else { return nil }
        return (try? JSONSerialization.jsonObject(with: request.body)) as? [String: Any]
    }

    private static func point(_ feature: [String: Any], account: String) -> StandIn.Stored? {
        guard let pair = (feature["geometry"] as? [String: Any])?["coordinates"] as? [Double], pair.count == 2,
            let values = feature["properties"] as? [String: Any], let text = values["timestamp"] as? String,
            let date = try? Date.ISO8601FormatStyle(includingFractionalSeconds: text.contains(".")).parse(text)
        else { return nil }
        return StandIn.Stored(
            account: account, seconds: Int(date.timeIntervalSince1970), latitude: pair[1], longitude: pair[0],
            accuracy: values["horizontal_accuracy"] as? Double, altitude: values["altitude"] as? Double,
            speed: values["speed"] as? Double)
    }

    private static func form(_ text: String) -> [String: String] {
        text.components(separatedBy: "&").reduce(into: [:]) { form, pair in
            let parts = pair.components(separatedBy: "=")
            form[parts[0]] = parts.last?.replacingOccurrences(of: "+", with: " ").removingPercentEncoding
        }
    }
}
