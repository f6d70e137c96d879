import Synchronization
import WendActions
import WendIO
import WendModel
import WendReading
import WendSyntax

/// What a session shows, and what it is doing.
package struct SessionStatus: Sendable, JSONConvertible {
    package enum State: String, Sendable {
        case loading, ready, empty, failed
    }

    fileprivate struct Progress: Sendable {
        /// Reading an archive counts no bytes beyond its header, so a smaller share is not told.
        private static let smallestFraction = 0.01

        let step: String
        let total: Int?
        var done = 0

        var fraction: Double? {
            let share = total.map { Double(done) / Double(max($0, 1)) } ?? 0
            return share < Self.smallestFraction ? nil : min(share, 1)
        }
    }

    package fileprivate(set) var state = State.loading
    /// It changes whenever the history does.
    package fileprivate(set) var revision = 0
    fileprivate var inputs: [String]
    fileprivate var failure: Diagnostic?
    fileprivate var progress: Progress?
    fileprivate var archive: String?
    /// The archive as the user named it. Its streets lie beside that name.
    fileprivate(set) var archivePath: String?
    fileprivate var dates: ClosedRange<CalendarDate>?
    fileprivate var hasPrivatePlaces = false
    fileprivate var namesCredit: String?
    fileprivate var warnings: [String] = []

    package var json: JSONValue {
        let progress = progress.map { JSONValue(["step": $0.step, "fraction": $0.fraction]) }
        return JSONValue([
            "state": state.rawValue, "revision": revision, "error": failure?.description, "progress": progress,
            "inputs": inputs.map(\.fileName), "archive": archive,
            "suggested_archive": archive == nil ? Self.freeArchivePath : nil, "first": dates?.lowerBound,
            "last": dates?.upperBound, "has_private_places": hasPrivatePlaces, "names_credit": namesCredit,
            "warnings": warnings,
        ])
    }

    /// A name for a new archive that is still free in the working folder.
    private static var freeArchivePath: String? {
        let folder = FileSystem.resolve(".") ?? "."
        return (1...).lazy.map { folder.appendingPath($0 == 1 ? "history.wend" : "history-\($0).wend") }
            .first { FileStatus($0) == nil }
    }
}

/// Holds a session's status where any thread can read it at once.
final class StatusBoard: ProgressMeter {
    private let current: Mutex<SessionStatus>
    /// The terminal's bar, which shows the progress too.
    private let terminal: (any ProgressMeter)?

    init(inputs: [String], terminal: (any ProgressMeter)?) {
        current = Mutex(SessionStatus(inputs: inputs))
        self.terminal = terminal
    }

    var status: SessionStatus { current.withLock { $0 } }

    func announce(_ history: ShownHistory, of inputs: [String], archive: String?, report: Report) {
        var status = SessionStatus(inputs: inputs)
        status.state = history.story.isEmpty ? .empty : .ready
        status.archive = archive.map { FileSystem.resolve($0) ?? $0 }
        status.archivePath = archive
        status.dates = history.dates
        status.hasPrivatePlaces = !history.privacy.isEmpty
        status.namesCredit = history.timeline.offersCredit
        status.warnings = report.allWarnings.map(\.description)
        replace(with: status)
    }

    func announce(_ failure: Diagnostic) {
        var status = SessionStatus(inputs: status.inputs)
        status.state = .failed
        status.failure = failure
        replace(with: status)
    }

    func begin(_ activity: String, total: Int?) {
        current.withLock { $0.progress = SessionStatus.Progress(step: activity, total: total) }
        terminal?.begin(activity, total: total)
    }

    func advance(by amount: Int) {
        let isLoading = current.withLock { status in
            status.progress?.done += amount
            return status.state == .loading
        }
        // Later work was asked for in the browser, where its progress belongs.
        if isLoading { terminal?.advance(by: amount) }
    }

    func endProgress() { current.withLock { $0.progress = nil } }

    private func replace(with status: SessionStatus) {
        current.withLock { current in
            let revision = current.revision + 1
            current = status
            current.revision = revision
        }
    }
}
