import WendIO
import WendModel
import WendPlatform
import WendSyntax

/// One POST, or a GET.
package struct Request {
    /// The path and query that follow the server's address.
    package var target: String
    /// Whole lines, such as `Content-Type: application/json`.
    package var headers: [String]
    package let body = ByteBuffer()
    var isGet = false
}

package struct Reply {
    package var status: Int
    /// A very long body is cut.
    package var body: [UInt8] = []
    package var retryAfter: TimeSpan?
    /// Where a redirect points.
    package var location: String?

    /// Characters of a server's own words that an error shows.
    static let longestQuote = 160

    var json: JSONOutline? {
        let buffer = ByteBuffer()
        body.withByteView { buffer.append($0) }
        return withExtendedLifetime(buffer) { JSONOutline(buffer.paddedView) }
    }

    var isWebPage: Bool { body.withByteView { $0.part(from: $0.hasPrefix("\u{FEFF}") ? 3 : 0).trimmed.hasPrefix("<") } }
}

/// What became of a request.
package enum Delivery {
    case answered(Reply)
    /// The server cannot have acted on it, or it was a GET. `isTemporary` is false where waiting cannot help.
    case unsent(Diagnostic, isTemporary: Bool)
    /// It went out whole and no answer came, so the server may have acted on it.
    case unanswered(Diagnostic)
}

/// Carries requests to one server. It never follows a redirect, and never sends a request twice.
package protocol Transport {
    func send(_ request: Request) throws -> Delivery
}

/// Pauses between requests. Tests give one that only notes how long.
package protocol Waiter {
    func wait(_ span: TimeSpan)
}

package struct SleepingWaiter: Waiter {
    package init() {}

    package func wait(_ span: TimeSpan) { SystemThread.sleep(for: .seconds(span.seconds)) }
}
