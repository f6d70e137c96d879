import WendFormatCore
import WendFormats
import WendNetwork

/// A server that takes batches as the Overland app sends them, and knows the account by a bearer token.
struct OverlandServer: Server {
    let profile: ServerProfile
    var quirks: [Quirk] = []
    /// By status.
    var causes: [Int: Diagnostic]
    private let token: Secret
    private let user: String?
    private let encoder: OverlandEncoder

    /// `tokenHint` says where the user finds the token, to follow "copy".
    init(_ profile: ServerProfile, login: Login, tokenHint: String) throws {
        guard let token = login.secret else {
            throw profile.needs("a token", remedy: "copy \(tokenHint) into WEND_TOKEN or a --token-file")
        }
        self.profile = profile
        self.token = token
        user = login.user
        encoder = OverlandEncoder(deviceID: login.device)
        causes = [401: Diagnostic("the token is wrong", remedy: "copy \(tokenHint)")]
    }

    var account: (name: String, token: Secret?) { (user ?? "", token) }
    var secrets: [String] { [token.revealed, token.revealed.asQueryValue] }

    func request(for points: ArraySlice<Point>) -> Request {
        let request = Request(
            target: profile.route,
            headers: ["Content-Type: application/json", "Authorization: Bearer \(token.revealed)"])
        var devices = DeviceSpellings()
        request.body.append(#"{"locations":["#)
        for index in points.indices {
            if index > points.startIndex { request.body.append(",") }
            encoder.encode(points[index], to: request.body, devices: &devices)
        }
        request.body.append("]}")
        return request
    }

    func quirks(at _: Instant) -> [Quirk] { quirks }
    func confirms(_ reply: Reply) -> Bool { reply.json?["result"]?.text == "ok" }
    func cause(ofStatus status: Int) -> Diagnostic? { causes[status] }
}
