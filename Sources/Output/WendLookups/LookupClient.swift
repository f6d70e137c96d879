import WendIO
import WendModel
import WendNetwork

// Asking a server for names. `GeocoderLookup` and `ChatModel` put their questions through a `LookupClient`.

/// Puts questions to one server. A question changes nothing there, so it is safe to repeat.
package final class LookupClient {
    /// The usage policies of the public geocoders allow no more than one request a second. A local server gets no
    /// pause.
    private static let pauseBetweenRequests = TimeSpan.seconds(1)

    package let address: ServerAddress
    private let transport: any Transport
    private let waiter: any Waiter
    private let onWaiting: (TimeSpan, Diagnostic) -> Void
    private var backOff: BackOff
    private var needsPause = false

    /// `onWaiting` is told how long it waits after a failure, and why.
    package init(
        _ address: ServerAddress, transport: any Transport, waiter: any Waiter = SleepingWaiter(), retries: Int,
        onWaiting: @escaping (TimeSpan, Diagnostic) -> Void = { _, _ in }
    ) {
        self.address = address
        self.transport = transport
        self.waiter = waiter
        self.onWaiting = onWaiting
        backOff = BackOff(retries: retries)
    }

    /// The body of a successful reply. `addressHint` says what the right `--url` looks like.
    func body(of request: Request, addressHint: String) throws -> [UInt8] {
        if needsPause { waiter.wait(Self.pauseBetweenRequests) }
        needsPause = !address.isPrivate
        while true {
            var asked: TimeSpan?
            var problem: Diagnostic
            var isTemporary = true
            switch try transport.send(request) {
            case .answered(let reply):
                backOff.hasReachedServer = true
                if (200..<300).contains(reply.status) {
                    backOff.noteSuccess()
                    return reply.body
                }
                isTemporary = reply.isTemporaryRefusal
                problem = Self.refusal(reply, remedy: isTemporary ? "run this again later" : "give \(addressHint)")
                asked = reply.retryAfter
            case .unsent(let cause, let isTemporaryCause):
                problem = cause
                isTemporary = isTemporaryCause
            case .unanswered(let cause): problem = cause
            }
            problem.path = address.url
            guard isTemporary else { throw problem }
            let span = try backOff.wait(after: problem, asked: asked)
            onWaiting(span, problem)
            waiter.wait(span)
        }
    }

    private static func refusal(_ reply: Reply, remedy: String) -> Diagnostic {
        let cause =
            switch reply.status {
            case 300..<400: "it redirects to another address, which is not followed"
            case 401, 403: "access is denied"
            case 429: "it asks for fewer requests"
            case 502...: "it is down or busy"
            default: "it refused the request"
            }
        // Photon has its words in `message`; Nominatim, llama.cpp and Ollama in `error.message`.
        let words = (reply.json?["error"]?["message"] ?? reply.json?["message"])?.text.map {
            String($0.prefix(Reply.longestQuote))
        }
        return Diagnostic(
            "\(cause) (status \(reply.status)\(words.map { ": \"\($0.onOneLine)\"" } ?? ""))", remedy: remedy)
    }
}
