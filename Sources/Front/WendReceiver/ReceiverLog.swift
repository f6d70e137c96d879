import Synchronization
import WendModel

/// Decides what is worth a line in a log that runs for months: a device's first contact, trouble, and its end.
final class ReceiverLog: Sendable {
    private struct State {
        var devicesHeard: Set<String> = []
        /// When each line of trouble was last logged. None quotes a request, so there are few different ones.
        var lastLogged: [String: Instant] = [:]
        var isFailing = false
    }

    /// A phone tries again every few seconds, so the same trouble is logged at most this often.
    private static let repeatInterval = TimeSpan.hours(1)

    private let state = Mutex(State())
    private let clock: @Sendable () -> Instant
    private let write: @Sendable (ReceiverEvent) -> Void

    init(clock: @escaping @Sendable () -> Instant, write: @escaping @Sendable (ReceiverEvent) -> Void) {
        self.clock = clock
        self.write = write
    }

    func noteStored(from device: String, by app: PhoneApp) {
        let (isFirst, wasFailing) = state.withLock { state in
            defer { state.isFailing = false }
            return (state.devicesHeard.insert(device).inserted, state.isFailing)
        }
        if wasFailing { write(.news("the archive takes points again")) }
        // Any script that sends plain values is answered as GPSLogger is, so that name would be a guess.
        let sender = app == .gpslogger ? "" : ", with \(app.title)"
        if isFirst { write(.news("\(device): first contact\(sender)")) }
    }

    func noteStoreFailure(_ problem: Diagnostic) {
        var problem = problem
        problem.problemMessage = "\(problem.problemMessage); phones are told to send again"
        if note(problem) { state.withLock { $0.isFailing = true } }
    }

    /// True if it was told, and not held back as a repeat.
    @discardableResult func note(_ problem: Diagnostic, of device: String? = nil) -> Bool {
        let place = [device, problem.path].compactMap(\.self).map { $0 + ": " }.joined()
        let line = place + problem.problem + (problem.remedy.map { "; try: " + $0 } ?? "")
        let now = clock()
        let isDue = state.withLock { state in
            if let last = state.lastLogged[line], (now - last).magnitude < Self.repeatInterval { return false }
            state.lastLogged[line] = now
            return true
        }
        if isDue { write(.trouble(line)) }
        return isDue
    }
}

/// One line of the log. It never holds a secret or a position.
package enum ReceiverEvent: Equatable, Sendable {
    case news(String)
    case trouble(String)
}
