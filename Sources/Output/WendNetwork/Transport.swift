import WendIO
import WendModel
import WendPlatform
import WendSyntax

// The only code that connects to anything. A `ServerAddress` is checked once, a `Transport` carries each `Request` there,
// and `BackOff` says when to try again. Tests inject a transport of their own.

/// One POST, or a GET.
package struct Request {
    /// The path and query that follow the server's address.
    package var target: String
    /// Whole lines, such as `Content-Type: application/json`.
    package var headers: [String]
    package let body = ByteBuffer()
    package var isGet: Bool

    package init(target: String, headers: [String], isGet: Bool = false) {
        self.target = target
        self.headers = headers
        self.isGet = isGet
    }
}

package struct Reply {
    package var status: Int
    /// A very long body is cut.
    package var body: [UInt8] = []
    package var retryAfter: TimeSpan?
    /// Where a redirect points.
    package var location: String?

    /// Characters of a server's own words that an error shows.
    package static let longestQuote = 160

    package var json: JSONOutline? {
        let buffer = ByteBuffer()
        body.withByteView { buffer.append($0) }
        return withExtendedLifetime(buffer) { JSONOutline(buffer.paddedView) }
    }

    package var isWebPage: Bool {
        body.withByteView { $0.part(from: $0.hasPrefix("\u{FEFF}") ? 3 : 0).trimmed.hasPrefix("<") }
    }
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
