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
    /// Bytes after which the reply is cut off.
    package var replyLimit = Request.usualReplyLimit
    /// Set where only these bytes of a file are asked for. Any reply but a part of the file then ends at its head.
    package private(set) var range: Range<Int>?

    static let usualReplyLimit = 1 << 20

    package init(target: String, headers: [String], isGet: Bool = false) {
        self.target = target
        self.headers = headers
        self.isGet = isGet
    }

    /// A GET of some bytes of the file at the server's address. `range` must not be empty.
    package init(range: Range<Int>, headers: [String]) {
        self.init(
            target: "", headers: ["Range: bytes=\(range.lowerBound)-\(range.upperBound - 1)"] + headers, isGet: true)
        self.range = range
        // One byte more shows a reply that is too long, and keeps the connection of one that is not.
        replyLimit = range.count + 1
    }
}

package struct Reply {
    package var status: Int
    /// A very long body is cut.
    package var body: [UInt8] = []
    package var retryAfter: TimeSpan?
    /// Where a redirect points.
    package var location: String?
    /// By their names in lower case.
    package var headers: [String: String] = [:]

    /// The status of a reply that holds the range that was asked for.
    package static let partialContent = 206

    /// Characters of a server's own words that an error shows.
    package static let longestQuote = 160

    /// Whether the status says that the server is busy or in trouble, so that a later attempt may succeed.
    package var isTemporaryRefusal: Bool { [408, 429, 500].contains(status) || status > 501 }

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
