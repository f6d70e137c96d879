import WendModel
import WendPlatform
import WendStreetSource

@testable import WendNetwork

/// Stands in for every server, behind the injected transport. Nothing reaches a socket.
final class MapServers: Waiter, @unchecked Sendable {
    struct Asked: Equatable {
        let url: String
        let range: Range<Int>?
        let headers: [String]
    }

    private struct Connection: Transport {
        let servers: MapServers
        let address: ServerAddress

        func send(_ request: Request) -> Delivery { servers.answer(request, at: address.url) }
    }

    /// By their addresses. Each has its size as its entity tag.
    var files: [String: [UInt8]]
    /// May change the files, or answer in their place. It is told how many requests came before.
    var interfere: (MapServers, Asked, Int) -> Delivery? = { _, _, _ in nil }
    private(set) var log: [Asked] = []
    private(set) var connectionCount = 0
    private let lock = Lock()

    init(_ files: [String: [UInt8]]) { self.files = files }

    func source(from: String?) throws -> StreetSource {
        let connector = Connector(retries: 2, waiter: self) { [self] address in
            lock.withLock { connectionCount += 1 }
            return Connection(servers: self, address: address)
        }
        return try StreetSource(from: from, connector: connector)
    }

    func wait(_: TimeSpan) {}

    static func status(_ status: Int) -> Delivery { .answered(Reply(status: status)) }

    private func answer(_ request: Request, at url: String) -> Delivery {
        lock.withLock {
            let asked = Asked(url: url, range: request.range, headers: request.headers)
            defer { log.append(asked) }
            if let delivery = interfere(self, asked, log.count) { return delivery }
            guard let file = files[url] else { return Self.status(404) }
            guard let range = request.range?.clamped(to: file.indices) else {
                return .answered(Reply(status: 200, body: file))
            }
            let tag = "\"\(file.count)\""
            if request.headers.contains(where: { $0.hasPrefix("If-Match") && $0 != "If-Match: \(tag)" }) {
                return Self.status(412)
            }
            let headers = [
                "etag": tag, "content-range": "bytes \(range.lowerBound)-\(range.upperBound - 1)/\(file.count)",
            ]
            return .answered(Reply(status: 206, body: Array(file[range]), headers: headers))
        }
    }
}
