import Synchronization
import WendIO
import WendModel
import WendPlatform
import WendStore

/// An archive that takes reports from many threads, and holds no lock between them. Reports that arrive while one is
/// being written share the next transaction, since waiting for the disk costs far more than the rows do.
package final class LiveArchive: @unchecked Sendable {
    private final class Job {
        let report: LiveReport
        let sender: Sender
        var outcome: Result<Bool, any Error>?

        init(_ report: LiveReport, from sender: Sender) {
            self.report = report
            self.sender = sender
        }
    }

    /// SQLite has no queue for its lock, so other programs get in only while it is free. After each transaction it
    /// stays free for this share of the time that it was held, up to `longestRest`.
    private static let restShare = 0.125
    private static let longestRest = Duration.milliseconds(200)
    /// In seconds. A request with an unknown secret waits no longer for a look at the newest senders.
    private static let longestLookup = 0.25
    /// Readers work out for themselves what has come since the last upkeep, which for this much is quick.
    private static let timeBetweenUpkeeps = TimeSpan.minutes(10)

    private let path: String
    private let busyTimeout: TimeSpan
    private let clock: @Sendable () -> Instant
    private let upkeep: @Sendable (Archive) -> Void
    private let knownSenders = Mutex<[Sender]>([])

    /// Guards `opened`, `restsUntil` and `nextUpkeep`.
    private let connectionLock = Lock()
    private var opened: (archive: Archive, identity: FileStatus.Identity?)?
    private var restsUntil = ContinuousClock.now
    private var nextUpkeep: Instant

    /// Guards `waiting`, `isWriting` and the jobs' outcomes.
    private let queue = Condition()
    private var waiting: [Job] = []
    private var isWriting = false

    /// `busyTimeout` is how long a transaction waits for another program. `upkeep` is called now and then, after one.
    package init(
        path: String, busyTimeout: TimeSpan, clock: @escaping @Sendable () -> Instant,
        upkeep: @escaping @Sendable (Archive) -> Void = { _ in }
    ) throws {
        guard FileStatus(path) != nil else {
            throw Diagnostic("there is no such archive", path: path, remedy: "--add-device NAME makes it")
        }
        // SQLite writes its journal beside the file, and would fail only when the first point comes.
        let folder = (FileSystem.resolve(path) ?? path).parentPath
        guard access(path, W_OK) == 0, access(folder, W_OK) == 0 else {
            throw Diagnostic(
                "the archive is read-only, so no point could be stored", path: path,
                remedy: "check the permissions, also of its folder")
        }
        self.path = path
        self.busyTimeout = busyTimeout
        self.clock = clock
        self.upkeep = upkeep
        nextUpkeep = clock() + Self.timeBetweenUpkeeps
        let senders = try archive().senders()
        knownSenders.withLock { $0 = senders }
    }

    deinit {
        // If the file was exchanged, the journal of that name is no longer this connection's.
        if let opened, opened.identity == FileStatus(path)?.identity { opened.archive.removeJournal() }
    }

    package var senders: [Sender] { knownSenders.withLock { $0 } }

    /// The device whose secret it is. It may have been removed since the last report, which `store` finds out.
    package func sender(with secret: String) -> Sender? { senders.owner(of: secret) ?? currentSender(with: secret) }

    /// The same, after a look at the archive, unless that would take long.
    package func currentSender(with secret: String) -> Sender? {
        if connectionLock.lock(withinSeconds: Self.longestLookup) {
            defer { connectionLock.unlock() }
            if let archive = try? archive(), !archive.isLockedByAnother, let senders = try? archive.senders() {
                knownSenders.withLock { $0 = senders }
            }
        }
        return senders.owner(of: secret)
    }

    /// Returns once the report is on the disk. False if its sender has been removed, and so nothing was stored.
    package func store(_ report: LiveReport, from sender: Sender) throws -> Bool {
        let job = Job(report, from: sender)
        queue.lock()
        defer { queue.unlock() }
        waiting.append(job)
        while true {
            if let outcome = job.outcome { return try outcome.get() }
            if isWriting { queue.wait() } else { writeAllThatWait() }
        }
    }

    /// Is called with `queue` locked, and frees it meanwhile.
    private func writeAllThatWait() {
        isWriting = true
        queue.unlock()
        let rest = connectionLock.withLock { ContinuousClock.now.duration(to: restsUntil) }
        if rest > .zero { SystemThread.sleep(for: rest) }
        let jobs = queue.withLock {
            defer { waiting = [] }
            return waiting
        }
        let areStored = Result { try write(jobs) }
        queue.lock()
        for (index, job) in jobs.enumerated() { job.outcome = areStored.map { $0[index] } }
        isWriting = false
        queue.broadcast()
    }

    private func write(_ jobs: [Job]) throws -> [Bool] {
        try connectionLock.withLock {
            let start = ContinuousClock.now
            defer { restsUntil = .now + min(start.duration(to: .now) * Self.restShare, Self.longestRest) }
            let (senders, areStored) = try archive().store(jobs.map { ($0.report, $0.sender) }, at: clock())
            knownSenders.withLock { $0 = senders }
            if clock() >= nextUpkeep {
                if let opened { upkeep(opened.archive) }
                nextUpkeep = clock() + Self.timeBetweenUpkeeps
            }
            return areStored

        }
    }

    /// The file that has the name now. It may have been exchanged, as when a backup is restored.
    private func archive() throws -> Archive {
        let identity = FileStatus(path)?.identity
        if let opened, opened.identity == identity { return opened.archive }
        opened = nil
        let archive = try Archive(path: path, busyTimeout: busyTimeout)
        try archive.prepareForManyCommits()
        opened = (archive, identity)
        return archive
    }
}
