import Foundation
import Synchronization
import Testing

/// Real HTTP/1.1 with kept-alive connections, on a free port of the loopback address.
final class LoopbackServer: Sendable {
    struct Request: Sendable {
        let path: String
        let query: String
        /// By names in lower case.
        let headers: [String: String]
        let body: Data
    }

    enum Response: Sendable {
        case reply(Int, String = "", headers: [String] = [])
        /// Closes the connection without a word.
        case hangUp
        /// Says nothing until the client gives up.
        case silence
    }

    let port: UInt16
    private let listener: Int32
    private let log = Log()

    private final class Log: Sendable {
        let requests = Mutex<[Request]>([])
        let connections = Atomic(0)
        let isOver = Atomic(false)
    }

    var url: String { "http://127.0.0.1:\(port)" }
    var requests: [Request] { log.requests.withLock(\.self) }
    var connectionCount: Int { log.connections.load(ordering: .relaxed) }

    /// `respond` also gets the number of earlier requests. Without it the port is held, but refuses connections.
    init(respond: (@Sendable (Request, Int) -> Response)?) throws {
        (listener, port) = try Self.bindFreePort()
        guard let respond else { return }
        try #require(listen(listener, 16) == 0)
        Thread.detachNewThread { [log, listener = dup(listener)] in
            defer { close(listener) }
            var waiting = pollfd(fd: listener, events: Int16(POLLIN), revents: 0)
            while !log.isOver.load(ordering: .relaxed) {
                guard poll(&waiting, 1, 100) > 0, case let client = accept(listener, nil, nil), client >= 0 else {
                    continue
                }
                log.connections.add(1, ordering: .relaxed)
                Thread.detachNewThread { Self.serve(client, log: log, respond: respond) }
            }
        }
    }

    deinit {
        log.isOver.store(true, ordering: .relaxed)
        close(listener)
    }

    private static func bindFreePort() throws -> (Int32, UInt16) {
        #if os(Linux)
            let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
        #else
            let listener = socket(AF_INET, SOCK_STREAM, 0)
        #endif
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = inet_addr("127.0.0.1")
        var size = socklen_t(MemoryLayout<sockaddr_in>.size)
        let isBound = withUnsafeMutablePointer(to: &address) { pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(listener, $0, size) == 0 && getsockname(listener, $0, &size) == 0
            }
        }
        try #require(isBound)
        return (listener, UInt16(bigEndian: address.sin_port))
    }

    private static func serve(_ client: Int32, log: Log, respond: (Request, Int) -> Response) {
        defer { close(client) }
        while let request = readRequest(from: client) {
            let earlier = log.requests.withLock { requests in
                requests.append(request)
                return requests.count - 1
            }
            switch respond(request, earlier) {
            case .hangUp: return
            case .silence: continue
            case .reply(let status, let body, let headers):
                let head = ["HTTP/1.1 \(status) Status", "Content-Length: \(body.utf8.count)"] + headers
                let bytes = Array((head.joined(separator: "\r\n") + "\r\n\r\n" + body).utf8)
                send(client, bytes, bytes.count, Int32(MSG_NOSIGNAL))
            }
        }
    }

    private static func readRequest(from client: Int32) -> Request? {
        var data = Data()
        var piece = [UInt8](repeating: 0, count: 1 << 16)
        func readMore() -> Bool {
            let count = recv(client, &piece, piece.count, 0)
            data.append(piece, count: max(0, count))
            return count > 0
        }
        let gap = Data("\r\n\r\n".utf8)
        while data.range(of: gap) == nil, readMore() {}
        guard let end = data.range(of: gap) else { return nil }

        let lines = String(decoding: data[..<end.lowerBound], as: UTF8.self).components(separatedBy: "\r\n")
        let target = lines[0].components(separatedBy: " ").dropFirst().first?.components(separatedBy: "?") ?? [""]
        var headers: [String: String] = [:]
        for line in lines.dropFirst() {
            let name = line.prefix { $0 != ":" }
            headers[name.lowercased()] = String(line.dropFirst(name.count + 2))
        }
        while data.count < end.upperBound + (headers["content-length"].flatMap(Int.init) ?? 0) {
            guard readMore() else { return nil }
        }
        return Request(
            path: target[0], query: target.dropFirst().first ?? "", headers: headers,
            body: Data(data[end.upperBound...]))
    }
}
