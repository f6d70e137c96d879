import Foundation
import Testing
import WendActions
import WendApp
import WendAtlas
import WendHTTP
import WendIO
import WendKit
import WendReading
import WendStory
import WendStreetSource
import WendTestSupport

@testable import WendCommands

/// The app without its socket, on files of a workspace.
struct OpenApp {
    typealias Object = [String: Any]

    struct Reply {
        let status: HTTPResponse.Status
        let headers: [String: String]
        let bytes: [UInt8]

        var text: String { String(decoding: bytes, as: UTF8.self) }
        var json: Object { (try? JSONSerialization.jsonObject(with: Data(bytes))) as? Object ?? [:] }

        func list(_ key: String) -> [Object] { json[key] as? [Object] ?? [] }
        /// One member of each object in a list.
        func texts(_ list: String, _ key: String) -> [String] { self.list(list).compactMap { $0[key] as? String } }
        func count(_ part: String, _ kind: String) -> Int? { (json[part] as? [String: Int])?[kind] }
    }

    static let host = "127.0.0.1:8123"

    let app: App
    let session: HistorySession
    private let workspace: Workspace

    init(
        _ inputs: [String] = ["h.wend"], in workspace: Workspace, tiles: TileSource = TileSource(),
        placesFiles: [String] = [],
        streets: StreetSource? = nil,
        adjust: (inout StoryOptions) -> Void = { _ in }
    ) throws {
        var options = StoryOptions(geography: Atlas.builtIn)
        options.infers = true
        adjust(&options)
        self.workspace = workspace
        session = try HistorySession(
            of: inputs.map(workspace.path), placesFiles: placesFiles.map(workspace.path), options: options,
            pipeline: Pipeline.withAllFormats(),
            clock: { Workspace.now })
        app = App(
            session: session, tiles: tiles, streets: try streets ?? MapServers([:]).source(from: nil),
            outputs: AppOutputs(
                environment: workspace.environment, clock: { Workspace.now },
                placesFiles: placesFiles.map(workspace.path)),
            units: nil,
            port: 8123)
    }

    /// Takes Samples/takeout.zip into `h.wend`.
    static func sample() throws -> Workspace {
        let workspace = try Workspace()
        let run = workspace.wend("import", Workspace.repository("Samples/takeout.zip"), "--into", "./h.wend", "--yes")
        try #require(run.status == 0)
        return workspace
    }

    var key: String { String(app.address.split(separator: "=")[1]) }

    /// With the key and the right host, unless `headers` has others. A header that is nil is left out.
    @discardableResult func send(
        _ method: String, _ target: String, body: [UInt8] = [], headers: [String: String?] = [:]
    ) throws -> Reply {
        let parts = target.split(separator: "?", maxSplits: 1).map(String.init)
        var request = HTTPRequest(method: method, path: parts[0])
        for pair in parts.dropFirst().flatMap({ $0.split(separator: "&") }) {
            let words = pair.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
            request.query[String(words[0])] = String(words[1])
        }
        let usual: [String: String?] = ["host": Self.host, "authorization": "Bearer \(key)"]
        request.headers = usual.merging(headers) { $1 }.compactMapValues(\.self)
        let exchange = app.exchange(for: request)
        var failure: (any Error)?
        do { try MemorySource(body).copy(to: exchange.body) } catch { failure = error }
        let response = exchange.respond(failure)
        let buffer = ByteBuffer()
        switch response.body {
        case .bytes(let bytes): try MemorySource(bytes).copy(to: buffer)
        case .file(let file): try file.read(into: buffer, count: file.status?.size ?? 0, at: 0)
        }
        return Reply(status: response.status, headers: response.headers, bytes: Array(buffer.view))
    }

    /// The request must succeed.
    func get(_ target: String) throws -> Reply { try succeeding(send("GET", target)) }

    @discardableResult func post(_ target: String, _ members: Object = [:]) throws -> Reply {
        try succeeding(attempt(target, members))
    }

    func attempt(_ target: String, _ members: Object = [:]) throws -> Reply {
        try send("POST", target, body: Array(JSONSerialization.data(withJSONObject: members)))
    }

    func drop(_ text: String, named name: String = "new.jsonl") throws {
        try succeeding(send("POST", "/app/import/file?name=\(name)", body: Array(text.utf8)))
    }

    /// Once the inputs have been read.
    func status() throws -> Object {
        session.refresh()
        return try get("/app/status").json
    }

    @discardableResult private func succeeding(_ reply: Reply) throws -> Reply {
        try #require(reply.status == .ok, "\(reply.text)")
        return reply
    }
}

/// Whether two replies of any shape are the same JSON.
func isSameJSON(_ a: Any?, _ b: Any?) throws -> Bool {
    let texts = try [a, b].map { try JSONSerialization.data(withJSONObject: [#require($0)], options: .sortedKeys) }
    return texts[0] == texts[1]
}
