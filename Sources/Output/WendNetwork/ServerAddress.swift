import WendModel
import WendPlatform

/// Where a server is. It is parsed strictly and spelled anew, so that libcurl cannot read another host into it.
/// No error repeats what was typed, since that may hold a secret.
package struct ServerAddress: Equatable, Sendable {
    package let isEncrypted: Bool
    /// In lower case; an IPv6 address is without brackets.
    package let host: String
    /// Nil for the scheme's own.
    package let port: UInt16?
    /// Empty, or with a slash at the start and none at the end.
    private(set) var path: String
    /// Whether a connection may go to a private address only, whatever the name resolves to.
    let staysPrivate: Bool

    private static let privateDomains = [".localhost", ".local", ".lan", ".internal", ".home.arpa"]

    package init(_ text: String, allowsHTTP: Bool = false) throws {
        let text = text.trimmed()
        guard let scheme = ["https://", "http://"].first(where: text.lowercased().hasPrefix) else {
            throw Diagnostic.usage("the URL must start with https:// or http://", remedy: "https://timeline.example")
        }
        guard !text.utf8.contains(where: "@?#".utf8.contains) else {
            throw Diagnostic.usage(
                "the URL must hold no name, password or query",
                remedy: "end it before any ?; an upload takes its secret from WEND_TOKEN or --token-file")
        }
        let rest = text.dropFirst(scheme.count)
        let authority = rest.prefix { $0 != "/" }
        let (host, port) = try Self.hostAndPort(authority.lowercased())
        isEncrypted = scheme == "https://"
        self.host = host
        self.port = port == (isEncrypted ? 443 : 80) ? nil : port
        path = rest.dropFirst(authority.count).split(separator: "/").map { "/" + $0 }.joined()
        staysPrivate = !isEncrypted && !allowsHTTP
        guard path.utf8.allSatisfy({ (0x21...0x7E).contains($0) && $0 != UInt8(ascii: "\\") }) else {
            throw Diagnostic.usage("the URL's path holds a character that needs escaping", remedy: "%20 for a space")
        }
        guard isPrivate || !staysPrivate else {
            throw Diagnostic.usage(
                "plain HTTP to \(host) would show your positions, and any secret, to everyone on the way",
                remedy: "use https://, or add --allow-http if you trust the whole way there")
        }
    }

    /// Whether it is on this computer or in a private network, as far as its spelling tells.
    package var isPrivate: Bool {
        IPAddress(host)?.isPrivate ?? (!host.contains(".") || Self.privateDomains.contains(where: host.hasSuffix))
    }

    /// Such as `timeline.example:8443/wend`. It lacks the scheme, since a server that gains HTTPS is still the same.
    package var place: String { (host.contains(":") ? "[\(host)]" : host) + (port.map { ":\($0)" } ?? "") + path }

    package var url: String { (isEncrypted ? "https://" : "http://") + place }

    /// People paste the URL that their phone posts to.
    package func without(route: String) -> ServerAddress {
        var address = self
        if path.hasSuffix(route) { address.path.removeLast(route.count) }
        return address
    }

    private static func hostAndPort(_ authority: String) throws -> (host: String, port: UInt16?) {
        let isBracketed = authority.hasPrefix("[")
        let spelled = authority.prefix { $0 != (isBracketed ? "]" : ":") }
        var host = String(spelled.dropFirst(isBracketed ? 1 : 0))
        if host.hasSuffix(".") { host.removeLast() }
        let isAddress = IPAddress(host) != nil
        guard isBracketed ? isAddress && host.contains(":") && authority.contains("]") : isAddress || isName(host)
        else {
            throw Diagnostic.usage(
                "the URL has no valid host",
                remedy: "a name in ASCII, or an address such as 192.168.1.20 or [fd00::20]")
        }
        let tail = authority.dropFirst(spelled.count + (isBracketed ? 1 : 0))
        if tail.isEmpty { return (host, nil) }
        guard tail.first == ":", let port = UInt16(tail.dropFirst()), port > 0 else {
            throw Diagnostic.usage("the URL has no valid port", remedy: "a number from 1 to 65535")
        }
        return (host, port)
    }

    /// Resolvers read a name that ends in a number, such as `0x7f.1`, as an address.
    private static func isName(_ host: String) -> Bool {
        let labels = host.split(separator: ".", omittingEmptySubsequences: false)
        guard let last = labels.last, !last.allSatisfy(\.isNumber), !last.hasPrefix("0x") else { return false }
        return labels.allSatisfy { label in
            !label.isEmpty && label.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-" || $0 == "_") }
        }
    }
}
