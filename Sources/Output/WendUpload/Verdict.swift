import WendModel
import WendNetwork

/// What a delivery means for the points in it.
enum Verdict {
    case accepted
    /// Not taken, or safe to send twice.
    case tryAgain(Diagnostic, after: TimeSpan?)
    case tooLarge(Diagnostic)
    case refused(Diagnostic)
    /// Perhaps stored, by a server that would store a repeat too.
    case uncertain(Diagnostic)
}

extension Destination {
    /// Characters from either end of a secret by which a reply that repeats it is recognised.
    private static let secretPieceLength = 6

    func judge(_ delivery: Delivery) -> Verdict {
        switch delivery {
        case .unsent(let problem, let isTemporary): isTemporary ? .tryAgain(problem, after: nil) : .refused(problem)
        case .unanswered(let problem): lostAnswer(problem, retryAfter: nil)
        case .answered(let reply): judge(reply)
        }
    }

    private func judge(_ reply: Reply) -> Verdict {
        if (200..<300).contains(reply.status), server.confirms(reply) { return .accepted }
        var problem = server.cause(ofStatus: reply.status) ?? usualCause(of: reply)
        problem.problemMessage =
            "\(problem.problemMessage) (status \(reply.status)\(explanation(in: reply).map { ": \($0)" } ?? ""))"
        switch reply.status {
        // Something took the request, and may have stored the point before it answered so oddly.
        case 200..<300 where !profile.deduplicates: return .uncertain(problem)
        case 413: return .tooLarge(problem)
        // A proxy gave up waiting, so the server may still have acted on the request.
        case 504, 524: return lostAnswer(problem, retryAfter: reply.retryAfter)
        case 408, 429, 500, 502...599: return .tryAgain(problem, after: reply.retryAfter)
        default: return .refused(problem)
        }
    }

    /// Where the point becomes uncertain, the advice to try again no longer holds.
    private func lostAnswer(_ problem: Diagnostic, retryAfter: TimeSpan?) -> Verdict {
        profile.deduplicates ? .tryAgain(problem, after: retryAfter) : .uncertain(Diagnostic(problem.problem))
    }

    private func usualCause(of reply: Reply) -> Diagnostic {
        let rightAddress = "give \(profile.addressHint)"
        let pastLogin = "\(rightAddress), and let \(profile.route) pass any sign-in page in front of it"
        return switch reply.status {
        case 200..<300 where reply.isWebPage:
            Diagnostic("a web page answered, perhaps a login page", remedy: pastLogin)
        case 200..<300: Diagnostic("the answer is not that of \(profile.title)", remedy: "check --server and --url")
        case 300..<400: redirection(to: reply.location, otherwise: pastLogin)
        case 401, 403: Diagnostic("access is denied", remedy: "check the secret, then \(pastLogin)")
        case 404, 405, 501: Diagnostic("nothing takes points at \(profile.route)", remedy: rightAddress)
        case 413: Diagnostic("even one point is too large for it", remedy: "raise the proxy's limit on requests")
        case 429: Diagnostic("it asks for fewer requests", remedy: "run this again later")
        case 502...504, 524: Diagnostic("it is down or busy", remedy: "run this again later")
        case 500...: Diagnostic("it failed", remedy: "look in the server's log")
        default: Diagnostic("it refused the request", remedy: "check --server, and whether the port needs https://")
        }
    }

    private func redirection(to location: String?, otherwise remedy: String) -> Diagnostic {
        let target = location.flatMap { quotable(String($0.prefix { $0 != "?" && $0 != "#" })) }
        let isLogin = ["login", "sign", "auth"].contains { target?.lowercased().contains($0) == true }
        let isUpgrade = !address.isEncrypted && target?.hasPrefix("https://") == true && !isLogin
        return Diagnostic(
            "it redirects to \(isLogin ? "a login page, " : "")\(target ?? "another address"), which is not followed",
            remedy: isUpgrade ? "give its https:// address" : "check the secret, then \(remedy)")
    }

    /// The server's own words, where they are in the usual place.
    private func explanation(in reply: Reply) -> String? {
        (reply.json?["error"]?.text ?? reply.json?["message"]?.text).flatMap(quotable).map { "\"\($0)\"" }
    }

    /// Nil for a text that repeats the secret, or a piece from either end of it.
    private func quotable(_ text: String) -> String? {
        let pieces = server.secrets.flatMap { [$0.prefix(Self.secretPieceLength), $0.suffix(Self.secretPieceLength)] }
        guard !pieces.contains(where: { text.lowercased().utf8.contains($0.lowercased().utf8) }) else { return nil }
        return String(text.prefix(Reply.longestQuote).map { $0.isNewline ? " " : $0 })
    }
}
