import WendFormatCore
import WendFormats
import WendIO
import WendNetwork
import WendPlatform

/// The OwnTracks Recorder. It has no login of its own; a password is for the proxy in front of it.
struct Recorder: Server {
    let profile = ServerProfile(
        title: "the Recorder", route: "/pub", addressHint: "the address that ends in /pub, usually on port 8083",
        batchSize: 1, deduplicates: false, measures: [.accuracy, .altitude, .verticalAccuracy, .speed, .course])

    let account: (name: String, token: Secret?)
    let secrets: [String]
    private let encoder: OwnTracksEncoder
    private let target: String
    private let headers: [String]

    init(_ login: Login) throws {
        // Without names it would file the points under ones of its own.
        guard let user = login.user, let device = login.device else {
            throw profile.needs("the names to file the points under", remedy: "--user NAME --device-id NAME")
        }
        guard !(user + device).contains("/") else { throw Diagnostic.usage("a name on the Recorder cannot hold a /") }
        let basic = login.secret.map { Data("\(user):\($0.revealed)".utf8).base64EncodedString() }
        account = ("\(user)/\(device)".lowercased(), nil)
        encoder = OwnTracksEncoder(deviceID: account.name)
        secrets = [login.secret?.revealed, basic].compactMap(\.self)
        target = "\(profile.route)?u=\(user.lowercased().asQueryValue)&d=\(device.lowercased().asQueryValue)"
        headers = ["Content-Type: application/json"] + (basic.map { ["Authorization: Basic \($0)"] } ?? [])
    }

    func quirks(at _: Instant) -> [Quirk] { [] }

    func request(for points: ArraySlice<Point>) -> Request {
        let request = Request(target: target, headers: headers)
        guard let point = points.first else { return request }
        var devices = DeviceSpellings()
        encoder.encode(point, to: request.body, devices: &devices)
        // The closing brace makes way for `_geoprec`, which keeps the Recorder from sending each point to its geocoder.
        request.body.keepFirst(request.body.count - 1)
        request.body.append(#","_geoprec":-7}"#)
        return request
    }

    /// The answer is a list of friends and commands, which it encrypts for a device that has a key.
    func confirms(_ reply: Reply) -> Bool { reply.json?.isArray == true || reply.json?["_type"]?.text == "encrypted" }

    func cause(ofStatus status: Int) -> Diagnostic? {
        guard status == 401 else { return nil }
        return Diagnostic(
            "the proxy in front of it wants another name or password",
            remedy: "give the name as --user, and the password in WEND_TOKEN or a --token-file")
    }
}
