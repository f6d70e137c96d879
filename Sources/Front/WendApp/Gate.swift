import Synchronization
import WendHTTP
import WendModel

/// Lets only the owner in: whoever has this run's key, and asks from the app's own page or from no page at all.
final class Gate: Sendable {
    private static let defaultPort = 80

    private let port: Int
    private let key = Secret()
    private let singleUseKey = Secret()
    private let isSingleUseKeySpent = Atomic(false)
    /// Any other name may be a site that has pointed its own name at this computer.
    private let hosts: Set<String>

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
        let hasKey = key.matches(request.cookies[cookieName]) || key.matches(bearerKey(of: request))
        let isPage = request.method == "GET" && request.path == "/"
        if isPage, let given = request.query["key"], hasKey || accepts(given) { return redirectSettingCookie() }
        guard !hasKey else { return nil }
        guard isPage else {
            return HTTPResponse(
                .unauthorized,
                problem: Diagnostic("the key is missing or wrong", remedy: "use the address that `wend open` printed"))
        }
        let advice = "This page needs its key. Open the whole address that `wend open` printed in the terminal.\n"
        return HTTPResponse(.unauthorized, type: "text/plain; charset=utf-8", body: .bytes(Array(advice.utf8)))
    }

    private func address(with key: Secret) -> String { "http://\(ListeningSocket.host):\(port)/?key=\(key.text)" }

    /// Browsers share cookies among all ports of a host, so two runs at once need two names.
    private var cookieName: String { "wend-\(port)" }

    private func bearerKey(of request: HTTPRequest) -> String? {
        let words = request.headers["authorization"]?.split(separator: " ") ?? []
        return words.count == 2 && words[0].lowercased() == "bearer" ? String(words[1]) : nil
    }

    private func accepts(_ given: String) -> Bool {
        key.matches(given)
            || (singleUseKey.matches(given) && !isSingleUseKeySpent.exchange(true, ordering: .sequentiallyConsistent))
    }

    /// Moves the key from the address into a cookie that no script can read.
    private func redirectSettingCookie() -> HTTPResponse {
        var response = HTTPResponse(.seeOther)
        response.headers["Location"] = "/"
        response.headers["Set-Cookie"] = "\(cookieName)=\(key.text); Path=/; HttpOnly; SameSite=Strict"
        return response
    }

    private func isFromOwnPage(_ request: HTTPRequest) -> Bool {
        guard let host = request.headers["host"]?.lowercased(), hosts.contains(host) else { return false }
        // A page on another port of this computer can make the browser send the cookie, and its requests for pictures
        // and scripts have no `Origin`. Only `Sec-Fetch-Site` shows where those come from.
        let isOtherSite = ["same-site", "cross-site"].contains(request.headers["sec-fetch-site"])
        return request.headers["origin"].map { $0 == "http://\(host)" } ?? (!isOtherSite || request.path == "/")
    }
}
