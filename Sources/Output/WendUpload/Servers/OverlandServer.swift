import WendFormatCore
import WendFormats
import WendNetwork

/// A server that takes batches as the Overland app sends them, and knows the account by a bearer token.
protocol OverlandServer: Server {
    /// Where the user finds the token, to follow "copy".
    static var tokenHint: String { get }

    var sender: OverlandSender { get }
    init(sender: OverlandSender)
}

struct OverlandSender {
    let token: Secret
    let user: String?
    let encoder: OverlandEncoder
}

extension OverlandServer {
    init(_ login: Login) throws {
        guard let token = login.secret else {
            throw Self.profile.needs("a token", remedy: "copy \(Self.tokenHint) into WEND_TOKEN or a --token-file")
        }
        self.init(
            sender: OverlandSender(token: token, user: login.user, encoder: OverlandEncoder(deviceID: login.device)))
    }

    var account: (name: String, token: Secret?) { (sender.user ?? "", sender.token) }
    var secrets: [String] { [sender.token.revealed, sender.token.revealed.asQueryValue] }

    func request(for points: ArraySlice<Point>) -> Request {
        let request = Request(
            target: Self.profile.route,
            headers: ["Content-Type: application/json", "Authorization: Bearer \(sender.token.revealed)"])
        var devices = DeviceSpellings()
        request.body.append(#"{"locations":["#)
        for index in points.indices {
            if index > points.startIndex { request.body.append(",") }
            sender.encoder.encode(points[index], to: request.body, devices: &devices)
        }
        request.body.append("]}")
        return request
    }

    func confirms(_ reply: Reply) -> Bool { reply.json?["result"]?.text == "ok" }

    static var wrongToken: Diagnostic { Diagnostic("the token is wrong", remedy: "copy \(tokenHint)") }
}
