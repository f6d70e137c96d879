import WendIO
import WendModel
import WendPlatform

/// A TCP port. It is opened here, since libmicrohttpd does not say why a port cannot be had.
package final class ListeningSocket {
    /// Where it listens unless it is told otherwise.
    package static let host = "127.0.0.1"

    /// Where it listens: a numeric host, and the port that was taken.
    package let address: ListenAddress
    private var descriptor: Int32?

    package var port: Int { Int(address.port) }

    /// Listens on loopback. Port 0 takes a free one.
    package convenience init(port: UInt16) throws { try self.init(at: ListenAddress(port: port)) }

    package init(at wanted: ListenAddress) throws {
        var hints = addrinfo()
        #if os(macOS)
            hints.ai_socktype = SOCK_STREAM
        #else
            hints.ai_socktype = Int32(SOCK_STREAM.rawValue)
        #endif
        var found: UnsafeMutablePointer<addrinfo>?
        guard getaddrinfo(wanted.host, String(wanted.port), &hints, &found) == 0, let found else {
            throw Diagnostic("cannot listen: the host is not known", path: "\(wanted)", remedy: Self.otherHost)
        }
        defer { freeaddrinfo(found) }
        let target = found.pointee
        let descriptor = socket(target.ai_family, target.ai_socktype, 0)
        // Without this, a port stays taken for a minute after the last run.
        var reuses: Int32 = 1
        setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &reuses, socklen_t(MemoryLayout<Int32>.size))
        var size = target.ai_addrlen
        guard fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0, bind(descriptor, target.ai_addr, size) == 0,
            listen(descriptor, SOMAXCONN) == 0, getsockname(descriptor, target.ai_addr, &size) == 0,
            let address = ListenAddress(target.ai_addr, size: size)
        else {
            let code = errno
            close(descriptor)
            throw Diagnostic.system(
                code: code, "listen", "\(wanted)",
                remedy: code == EADDRINUSE || code == EACCES ? "choose another port" : Self.otherHost)
        }
        self.descriptor = descriptor
        self.address = address
    }

    deinit { if let descriptor { close(descriptor) } }

    /// Whoever takes the descriptor closes it.
    func handOver() -> Int32? { descriptor.take() }

    private static let otherHost: Message = "give an address of this computer, or 0.0.0.0 for all of them"
}
