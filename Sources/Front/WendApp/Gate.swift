import Synchronization
import WendHTTP
import WendModel

/// Lets only the owner in: whoever has this run's key, and asks from the app's own page or from no page at all.
///
/// The key is in no cookie, since browsers send those to every port of a host. The page keeps it in its storage, which
/// belongs to one port, and adds it to each request. So the page's own files, which hold no history, need no key.
final class Gate: Sendable {
    private static let defaultPort = 80

    private let port: Int
    private let key = Secret()
    private let singleUseKey = Secret()
    private let isSingleUseKeySpent = Atomic(false)
    /// Any other name may be a site that has pointed its own name at this computer.
    private let hosts: Set<String>
    private let pageFiles = Set(PageFiles.routes.keys)

    init(port: Int) {
        self.port = port
        hosts = Set([ListeningSocket.host, "localhost"].map { port == Self.defaultPort ? $0 : "\($0):\(port)" })
    }

    var address: String { address(with: key) }
    var singleUseAddress: String { address(with: singleUseKey) }

    /// Nil for a request that may go on to its route.
    func answer(_ request: HTTPRequest) -> HTTPResponse? {
        guard isFromOwnPage(request) else {
            return HTTPResponse(.forbidden, problem: Diagnostic("wend answers only its own page, at its own address"))
        }
        if request.method == "GET", request.path == "/", let given = request.query["key"] {
            // A browser sends the part after the # to no server.
            var response = HTTPResponse(.seeOther)
            response.headers["Location"] = accepts(given) ? "/#key=\(key.text)" : "/"
            return response
        }
        // A picture's request can have no header of the page's own.
        let given = bearerKey(of: request) ?? (request.path == TileSource.route ? request.query["key"] : nil)
        if key.matches(given) || pageFiles.contains(request.path) { return nil }
        return HTTPResponse(
            .unauthorized,
            problem: Diagnostic("the key is missing or wrong", remedy: "use the address that `wend open` printed"))
    }

    private func address(with key: Secret) -> String { "http://\(ListeningSocket.host):\(port)/?key=\(key.text)" }

    private func bearerKey(of request: HTTPRequest) -> String? {
        let words = request.headers["authorization"]?.split(separator: " ") ?? []
        return words.count == 2 && words[0].lowercased() == "bearer" ? String(words[1]) : nil
    }

    private func accepts(_ given: String) -> Bool {
        key.matches(given)
            || (singleUseKey.matches(given) && !isSingleUseKeySpent.exchange(true, ordering: .sequentiallyConsistent))
    }

    private func isFromOwnPage(_ request: HTTPRequest) -> Bool {
        guard let host = request.headers["host"]?.lowercased(), hosts.contains(host) else { return false }
        // Requests for pictures and scripts have no `Origin`. Only `Sec-Fetch-Site` shows where those come from.
        let isOtherSite = ["same-site", "cross-site"].contains(request.headers["sec-fetch-site"])
        return request.headers["origin"].map { $0 == "http://\(host)" } ?? (!isOtherSite || request.path == "/")
    }
}
