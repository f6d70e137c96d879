import WendHTTP
import WendIO
import WendModel
import WendPlatform
import WendStore

// The server of `wend receive`. `Receiver` answers the phones, `PhoneMessage` reads what they send, and `LiveArchive`
// stores it.

/// The server behind `wend receive`. It acknowledges a request only once it is on the disk, and serves no history.
package final class Receiver: @unchecked Sendable {
    private let archive: LiveArchive
    private let log: ReceiverLog
    private let busyTimeout: TimeSpan
    /// Large bodies take turns in this one buffer, from reading until they are stored. That bounds the memory.
    private let largeBody = ByteBuffer()
    private let largeBodyLock = Lock()

    /// `log` is called on any thread. `upkeep` brings what the archive keeps up to date.
    package init(
        archive path: String, limits: ReceiverLimits, clock: @escaping @Sendable () -> Instant,
        upkeep: @escaping @Sendable (Archive) -> Void = { _ in }, log: @escaping @Sendable (ReceiverEvent) -> Void
    ) throws {
        archive = try LiveArchive(path: path, busyTimeout: limits.busyTimeout, clock: clock, upkeep: upkeep)
        busyTimeout = limits.busyTimeout
        self.log = ReceiverLog(clock: clock, write: log)
    }

    package var senders: [Sender] { archive.senders }

    package func exchange(for request: HTTPRequest) -> HTTPExchange {
        let steps = request.path.trimmingPrefix(DeviceSetup.pathPrefix).split(separator: "/").map(String.init)
        guard request.path.hasPrefix(DeviceSetup.pathPrefix), let secret = steps.first else {
            // A GET is likely from a browser, and is not logged. A POST may come through a proxy that changed the path.
            return answering(request.method == "GET" ? Self.unknownAddress : refuseUnknownSecret())
        }
        if steps.dropFirst() == [DeviceSetup.profileName] { return answering(profile(for: secret)) }
        guard let sender = archive.sender(with: secret) else { return answering(refuseUnknownSecret()) }
        let body = ArrivingBody()
        return HTTPExchange(body: body, longestBody: ReceiverLimits.bodySize) { [self] failure in
            do {
                if let failure { throw failure }
                return try withBytes(of: body) { try take(request, body: $0, from: sender) }
            } catch {
                let problem =
                    error as? Diagnostic
                    ?? Diagnostic(
                        "a request is larger than \(ReceiverLimits.bodySize >> 20) MB",
                        remedy: "choose smaller batches in the app")
                log.note(problem, of: sender.name)
                return Self.refusal(problem.problem)
            }
        }
    }

    private func take(_ request: HTTPRequest, body: ByteView, from sender: Sender) throws -> HTTPResponse {
        let message = try PhoneMessage(request, body: body, from: Device(sender.name))
        do {
            guard try archive.store(message.report, from: sender) else { return refuseUnknownSecret() }
        } catch let problem as Diagnostic {
            log.noteStoreFailure(problem)
            return Self.refusal("nothing can be stored just now")
        }
        log.noteStored(from: sender.name, by: message.app)
        for problem in message.problems { log.note(problem, of: sender.name) }
        return message.app.acknowledgement
    }

    private func withBytes(of body: ArrivingBody, _ use: (ByteView) throws -> HTTPResponse) throws -> HTTPResponse {
        guard let spill = body.spill else { return try withExtendedLifetime(body) { try use(body.bytes.paddedView) } }
        guard largeBodyLock.lock(withinSeconds: busyTimeout.seconds) else {
            throw Diagnostic("a batch had to wait too long for its turn")
        }
        defer { largeBodyLock.unlock() }
        largeBody.removeAll()
        try spill.seek(to: 0)
        try spill.copy(to: largeBody)
        return try use(largeBody.paddedView)
    }

    private func profile(for secret: String) -> HTTPResponse {
        guard let sender = archive.currentSender(with: secret) else { return refuseUnknownSecret() }
        let profile = DeviceSetup(address: sender.address, name: sender.name, secret: secret).gpsLoggerProfile
        var response = HTTPResponse(type: "text/plain; charset=utf-8", text: profile)
        response.headers["Cache-Control"] = "no-store"
        return response
    }

    /// The body is thrown away.
    private func answering(_ response: HTTPResponse) -> HTTPExchange {
        HTTPExchange(longestBody: ReceiverLimits.bodySize) { _ in response }
    }

    private func refuseUnknownSecret() -> HTTPResponse {
        log.note(
            Diagnostic(
                "refused a request with an unknown secret", remedy: "if it is from your phone, set that up again"))
        return Self.unknownAddress
    }

    private static let unknownAddress = refusal("this is not the address of a device")

    /// Always 503, since OwnTracks on iOS deletes a message after any 4xx.
    private static func refusal(_ reason: String) -> HTTPResponse {
        HTTPResponse(.serviceUnavailable, type: "text/plain; charset=utf-8", text: "Not stored: \(reason).\n")
    }
}
