import Synchronization
import WendActions
import WendIO
import WendModel
import WendPlaces
import WendPlatform
import WendReading
import WendStory

/// Inputs that stay open, so that question after question is answered without reading them again. They are read anew
/// when another program has changed them or a places file.
package final class HistorySession: @unchecked Sendable {
    /// Guards all that changes. It also keeps two uses of the archive apart: closing any descriptor of a file drops
    /// the whole process's locks on it.
    private let lock = Lock()
    private let board: StatusBoard
    private let hasShownHistory = Atomic(false)
    private let isCatchingUp = Atomic(false)
    /// The files that `options.places` come from. None if one of them is a pipe, which cannot be read again.
    private let placesFiles: [String]
    private let onLoad: @Sendable (Result<Report, Diagnostic>) -> Void
    let clock: @Sendable () -> LocalTime
    package let zone: ZoneChoice
    package let formats: FormatList

    var inputs: [String]
    var options: StoryOptions
    var pipeline: Pipeline
    var pending = DroppedFiles()
    /// Held while photos are read, and taken before `lock`.
    let photoLock = Lock()
    /// The inputs that what is shown still lacks.
    var waitingPhotoFolders: [String] = []
    /// The status that each large folder had when its photos were read.
    var photoFolderStatuses: [String: FileStatus] = [:]
    /// Other inputs and some options have an archive read whole, and a phone may send faster than that. Live points then
    /// wait a second for so many points, which is several times as long as reading them takes.
    var pointsPerSecondOfPause = 300_000.0
    /// Nil until the inputs are read, and when they must be read again.
    private var loaded: (watch: InputWatch, result: Result<OpenHistory, Diagnostic>)?

    /// Reads nothing yet. `onLoad` is told the outcome of each reading, on any thread.
    package init(
        of inputs: [String], placesFiles: [String] = [], options: StoryOptions, pipeline: Pipeline,
        clock: @escaping @Sendable () -> LocalTime,
        onLoad: @escaping @Sendable (Result<Report, Diagnostic>) -> Void = { _ in }
    ) throws {
        for input in inputs {
            guard input == "-" || FileStatus(input) != nil else { throw Diagnostic.system("open", input) }
            guard input != "-", FileStatus(input).map({ $0.isRegular || $0.isFolder }) == true else {
                throw Diagnostic.usage("a pipe can be read only once", remedy: "save it as a file, and name that")
            }
        }
        board = StatusBoard(inputs: inputs, terminal: pipeline.meter)
        self.placesFiles = placesFiles.allSatisfy { FileStatus($0)?.isRegular == true } ? placesFiles : []
        self.inputs = inputs
        self.options = options
        self.options.reading.allowsNothing = true
        self.pipeline = pipeline
        self.pipeline.meter = board
        self.pipeline.holdsRecordsOpen = true
        self.clock = clock
        self.onLoad = onLoad
        zone = options.reading.zone
        formats = FormatList(pipeline.registry.formats)
    }

    package var today: CalendarDate { zone.date(at: clock()) }

    /// It waits for nothing, and so may be behind. A change that it notices shows in a later status.
    package func status() -> SessionStatus {
        let status = board.status
        if !isCatchingUp.exchange(true, ordering: .sequentiallyConsistent) {
            let thread = SystemThread { [self] in
                catchUp()
                isCatchingUp.store(false, ordering: .sequentiallyConsistent)
            }
            if let thread { thread.detach() } else { isCatchingUp.store(false, ordering: .sequentiallyConsistent) }
        }
        return status
    }

    /// What a status sets off. Photos wait until the page has had its first view, unless there is none to have.
    package func catchUp() {
        let awaitsView = [.loading, .ready].contains(board.status.state) && !hasShownHistory.load(ordering: .relaxed)
        if awaitsView { refresh() } else { readWaitingPhotos() }
    }

    /// Reads the inputs, unless they are as they were.
    package func refresh() { exclusively { _ = try? current() } }

    /// The history as it is now. The value does not change, and can be asked while the session does other work.
    package func shown(revealing: Bool = false) throws -> ShownHistory {
        defer { hasShownHistory.store(true, ordering: .relaxed) }
        return try exclusively { try current().shown(revealing: revealing) }
    }

    /// The history that a request may see, which reveals private places only if the request asks for that.
    func shown(for request: RouteRequest) throws -> ShownHistory { try shown(revealing: request.revealsPrivatePlaces) }

    // MARK: For the session's own parts

    func exclusively<Value>(_ work: () throws -> Value) rethrows -> Value {
        try lock.withLock {
            defer { board.endProgress() }
            return try work()
        }
    }

    /// This and all below need the lock.
    func current() throws -> OpenHistory {
        let wasBusy = loaded.map { $0.result.isBusy } ?? false
        if let loaded, !wasBusy, !loaded.watch.hasChanged || postponesLivePoints { return try loaded.result.get() }
        let chapters = try? loaded?.result.get().records.chapters
        // The old points go first, or the new ones would find no room in memory.
        loaded = nil
        ProcessSetup.releaseFreeMemory()
        defer { ProcessSetup.releaseFreeMemory() }
        options.reading.input.now = clock().instant
        let watch = InputWatch(inputs.filter { pipeline.openFiles[$0] == nil } + placesFiles)
        let result = Result {
            // A places file that cannot be read fails the session, since it may hold a private place.
            if !placesFiles.isEmpty {
                options.places = try placesFiles.flatMap { try PlacesFile.read($0, settings: options.reading.input) }
            }
            let history = try OpenHistory(
                of: inputsToReadFirst(), watch: watch, earlier: chapters, options: options, pipeline: pipeline)
            try announce(history)
            return history
        }.mapError(Diagnostic.init(describing:))
        loaded = (watch, result)
        guard !wasBusy || !result.isBusy else { return try result.get() }
        if case .failure(let problem) = result { board.announce(problem) }
        onLoad(result.map(\.report))
        return try result.get()
    }

    private var postponesLivePoints: Bool {
        guard let loaded, case .success(let history) = loaded.result, let readAt = options.reading.input.now else {
            return false
        }
        let isKept = history.records.chapters?.digests.isEmpty == false
        let pause = (Double(history.records.history.points.count) / pointsPerSecondOfPause).rounded(.down)
        return !isKept && (clock().instant - readAt).seconds < pause && pause > 0
            && loaded.watch.hasOnlyLiveChanges
    }

    func forgetInputs() { loaded = nil }

    /// Call it after this session has changed the inputs. A failure shows in the status.
    func readAgain() {
        forgetInputs()
        _ = try? current()
    }

    func announce(_ history: OpenHistory) throws {
        board.announce(
            try history.shown(revealing: false), of: inputs, archive: history.archive?.path, report: history.report)
    }

    var revision: Int { board.status.revision }
    /// It needs no lock.
    var archivePath: String? { board.status.archivePath }
}

extension Result<OpenHistory, Diagnostic> {
    /// Whether another program had locked an archive. The lock may end without a change, so reading is tried again.
    fileprivate var isBusy: Bool { if case .failure(let problem) = self { problem.kind == .busy } else { false } }
}
