import WendIO

/// The head of a request. Path and query have been unescaped.
package struct HTTPRequest: Sendable {
    package let method: String
    package let path: String
    package var query: [String: String] = [:]
    /// By their names in lower case. The values of a repeated header are joined with commas.
    package var headers: [String: String] = [:]

    package init(method: String, path: String) {
        self.method = method
        self.path = path
    }
}

package struct HTTPResponse: Sendable {
    package enum Status: UInt32, Sendable {
        case ok = 200
        case noContent = 204
        case seeOther = 303
        case badRequest = 400
        case unauthorized = 401
        case forbidden = 403
        case notFound = 404
        case methodNotAllowed = 405
        case conflict = 409
        case contentTooLarge = 413
        case serviceUnavailable = 503
    }

    package enum Body: Sendable {
        case bytes([UInt8])
        /// All of an open file, which need not fit in memory.
        case file(File)
    }

    package let status: Status
    package var headers: [String: String] = [:]
    package let body: Body

    package init(_ status: Status = .ok, type: String? = nil, body: Body = .bytes([])) {
        self.status = status
        self.body = body
        headers["Content-Type"] = type
    }

    package init(_ status: Status = .ok, type: String, text: String) {
        self.init(status, type: type, body: .bytes(Array(text.utf8)))
    }
}

/// What becomes of a request whose head has arrived. If the client goes away, it is dropped without a reply.
package struct HTTPExchange {
    /// Takes the body as it arrives. After an error, the rest is thrown away.
    package let body: any ByteSink
    /// In bytes. A longer body is not read to its end: `respond` is given `BodyTooLong`, and the connection is closed.
    package let longestBody: Int
    /// Is called once all of the body has come, with the error that `body` threw.
    package let respond: (_ bodyFailure: (any Error)?) -> HTTPResponse

    package init(
        body: any ByteSink = Discard(), longestBody: Int = .max, respond: @escaping ((any Error)?) -> HTTPResponse
    ) {
        self.body = body
        self.longestBody = longestBody
        self.respond = respond
    }
}

package struct BodyTooLong: Error {}
