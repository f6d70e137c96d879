import WendModel
import WendNetwork

/// One kind of server, as one account sees it. A new kind costs a file and a case in `ServerKind`.
protocol Server {
    var profile: ServerProfile { get }

    /// What tells this account from others on the same server.
    var account: (name: String, token: Secret?) { get }
    /// Every spelling of the secret that a request holds, and that a reply might therefore repeat.
    var secrets: [String] { get }

    func quirks(at now: Instant) -> [Quirk]
    /// There are never more points than the profile's `batchSize`.
    func request(for points: ArraySlice<Point>) -> Request
    /// Whether a reply with a 2xx status is this server's own way of saying yes.
    func confirms(_ reply: Reply) -> Bool
    /// What this server most likely means by a status, where it has a meaning of its own.
    func cause(ofStatus status: Int) -> Diagnostic?
}

struct ServerProfile {
    let title: String
    let route: String
    /// Which address to give as the URL, to follow "give".
    let addressHint: String
    let batchSize: Int
    /// Whether a point that arrives twice is stored once.
    let deduplicates: Bool
    /// The measures of a point that it keeps.
    let measures: RecordFields
}

package enum ServerKind: String, CaseIterable, Sendable {
    case dawarich, reitti, geopulse, recorder, traccar

    /// Throws when the login lacks a part that this server needs.
    func server(for login: Login) throws -> any Server {
        switch self {
        case .dawarich: try OverlandServer.dawarich(login)
        case .reitti: try OverlandServer.reitti(login)
        case .geopulse: try OverlandServer.geoPulse(login)
        case .recorder: try Recorder(login)
        case .traccar: try Traccar(login)
        }
    }
}

extension ServerProfile {
    /// The error for a login that lacks something.
    func needs(_ what: String, remedy: String) -> Diagnostic { .usage("\(title) needs \(what)", remedy: remedy) }
}
