import WendModel
import WendPlatform

/// A host and a port to listen on.
package struct ListenAddress: Equatable, Sendable, CustomStringConvertible {
    /// A name or a numeric address, without brackets.
    package var host: String
    /// 0 takes a free one.
    package var port: UInt16

    package init(host: String = ListeningSocket.host, port: UInt16) {
        self.host = host
        self.port = port
    }

    /// `HOST:PORT`, `[IPv6]:PORT`, or a port alone, which is on loopback.
    package init(_ text: String) throws {
        guard let match = text.wholeMatch(of: /(?:(?:([\w.-]+)|\[([\w:.%]+)\]):)?([0-9]+)/), let port = UInt16(match.3)
        else {
            throw Diagnostic.usage(
                "'\(text)' is not a host and a port", remedy: "such as 127.0.0.1:8040, 0.0.0.0:8040 or [::]:8040")
        }
        self.init(host: (match.1 ?? match.2).map(String.init) ?? ListeningSocket.host, port: port)
    }

    /// Whether it stands for every address of this computer.
    package var isWildcard: Bool { host == "0.0.0.0" || host == "::" }

    /// Whether only this computer can reach it, as far as its spelling tells.
    package var isLoopback: Bool {
        host == "localhost" || host == "::1" || host.wholeMatch(of: /127(\.[0-9]+){3}/) != nil
    }

    package var description: String { (host.contains(":") ? "[\(host)]" : host) + ":\(port)" }

    /// The address of a socket, with a numeric host, so that no name server is asked.
    init?(_ address: UnsafePointer<sockaddr>, size: socklen_t) {
        var host = [CChar](repeating: 0, count: Int(NI_MAXHOST))
        var service = [CChar](repeating: 0, count: Int(NI_MAXSERV))
        let status = getnameinfo(
            address, size, &host, socklen_t(NI_MAXHOST), &service, socklen_t(NI_MAXSERV),
            NI_NUMERICHOST | NI_NUMERICSERV)
        func text(_ letters: [CChar]) -> String {
            String(decoding: letters.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
        }
        guard status == 0, let port = UInt16(text(service)) else { return nil }
        self.init(host: text(host), port: port)
    }
}
