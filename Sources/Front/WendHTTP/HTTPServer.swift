import CMicroHTTP
import WendIO
import WendModel
import WendPlatform

// What the app and the receiver share: `HTTPServer` listens, and hands each `HTTPRequest` to a handler that gives an
// `HTTPResponse`.

/// HTTP through libmicrohttpd. Each connection has a thread, so a handler may take its time. The server stops with
/// its last reference.
package final class HTTPServer {
    package typealias Handler = @Sendable (HTTPRequest) -> HTTPExchange

    /// A connection beyond a limit is closed at once.
    package struct Limits: Sendable {
        package var connections = 256
        package var connectionsPerAddress: Int?
        /// How long a connection may be silent.
        package var idleTime: TimeSpan?
        /// Bytes for a request's head and for a piece of its body. The library gains little from more.
        package var bufferSize = 128 << 10

        package init() {}
    }

    private static let libraryNames = [
        "libmicrohttpd.so.12", "libmicrohttpd.12.dylib", "/opt/homebrew/lib/libmicrohttpd.12.dylib",
        "/usr/local/lib/libmicrohttpd.12.dylib",
    ]

    private let dispatcher: Dispatcher
    private let daemon: OpaquePointer

    /// The library keeps pointers into its texts, so it must live as long as the server.
    private let identity: TLSIdentity?

    /// With an `identity` it speaks only HTTPS.
    package init(
        on socket: ListeningSocket, limits: Limits = Limits(), identity: TLSIdentity? = nil,
        handler: @escaping Handler
    ) throws {
        var library = wend_mhd()
        guard Self.libraryNames.contains(where: { wend_mhd_load(&library, $0) }) else {
            throw Diagnostic(
                "serving needs libmicrohttpd, which cannot be loaded",
                remedy: "install it; on Debian and Ubuntu: sudo apt-get install libmicrohttpd12")
        }
        dispatcher = Dispatcher(library: library, handler: handler)
        let context = Unmanaged.passUnretained(dispatcher).toOpaque()
        self.identity = identity
        let settings = wend_mhd_settings(
            connections: UInt32(limits.connections), connections_per_address: UInt32(limits.connectionsPerAddress ?? 0),
            idle_seconds: UInt32(limits.idleTime?.seconds ?? 0), stack_size: SystemThread.mainStackSize,
            buffer_size: limits.bufferSize, certificate: identity?.certificate, key: identity?.key)
        let started = socket.handOver().flatMap { wend_mhd_start(library, $0, settings, context, handle, complete) }
        guard let started else {
            throw identity?.rejection
                ?? Diagnostic(
                    "cannot start the server",
                    remedy: "raise the limit that `ulimit -v`, `ulimit -u` or `ulimit -n` shows")
        }
        daemon = started
    }

    deinit { withExtendedLifetime(dispatcher) { wend_mhd_stop($0.library, daemon) } }
}

/// A request between the library's calls.
private final class RequestInProgress {
    let exchange: HTTPExchange
    var bodyFailure: (any Error)?
    var bodySize = 0

    init(_ exchange: HTTPExchange) { self.exchange = exchange }
}

/// The library calls this for the head, for each piece of the body, and once more without one. Even a refusal waits
/// for the last call: an earlier reply would close the connection, and a client that is still sending may never see it.
/// Only a body that is too long is not waited for.
private func handle(
    context: UnsafeMutableRawPointer?, connection: OpaquePointer?, path: UnsafePointer<CChar>?,
    method: UnsafePointer<CChar>?, version: UnsafePointer<CChar>?, piece: UnsafePointer<CChar>?,
    pieceSize: UnsafeMutablePointer<Int>?, state: UnsafeMutablePointer<UnsafeMutableRawPointer?>?
) -> MHD_Result {
    guard let context, let path, let method, let pieceSize, let state else { return wend_mhd_close }
    let dispatcher = Unmanaged<Dispatcher>.fromOpaque(context).takeUnretainedValue()
    guard let known = state.pointee else {
        let head = dispatcher.request(on: connection, method: String(cString: method), path: String(cString: path))
        let exchange = dispatcher.handler(head)
        state.pointee = Unmanaged.passRetained(RequestInProgress(exchange)).toOpaque()
        let announcedSize = head.headers["content-length"].flatMap { UInt64($0) } ?? 0
        guard announcedSize > exchange.longestBody else { return wend_mhd_go_on }
        return dispatcher.send(exchange.respond(BodyTooLong()), on: connection)
    }
    let request = Unmanaged<RequestInProgress>.fromOpaque(known).takeUnretainedValue()
    guard let piece, pieceSize.pointee > 0 else {
        return dispatcher.send(request.exchange.respond(request.bodyFailure), on: connection)
    }
    request.bodySize += pieceSize.pointee
    guard request.bodySize <= request.exchange.longestBody else {
        // The library takes no reply in the middle of a body.
        _ = request.exchange.respond(BodyTooLong())
        return wend_mhd_close
    }
    let bytes = ByteView(base: UnsafeRawPointer(piece).assumingMemoryBound(to: UInt8.self), count: pieceSize.pointee)
    do { if request.bodyFailure == nil { try request.exchange.body.write(bytes) } } catch {
        request.bodyFailure = error
    }
    pieceSize.pointee = 0
    return wend_mhd_go_on
}

private func complete(
    context: UnsafeMutableRawPointer?, connection: OpaquePointer?,
    state: UnsafeMutablePointer<UnsafeMutableRawPointer?>?, reason: MHD_RequestTerminationCode
) {
    if let known = state?.pointee.take() { Unmanaged<RequestInProgress>.fromOpaque(known).release() }
}
