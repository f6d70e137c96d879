import Synchronization
import WendActions
import WendIO
import WendModel
import WendPlatform
import WendStreetSource
import WendStreets
import WendSyntax

/// The streets beside the open archive: their tiles for the page's map, and fetching more while the page goes on.
final class AppStreets: ProgressMeter, JSONConvertible, Sendable {
    /// The latest fetch. Its raw values are those of the page.
    private enum Phase: String {
        case idle, running, done, failed
        case tooLarge = "too_large"
    }

    private struct State {
        var file: (archive: String, streets: StreetsFile)?
        var phase = Phase.idle
        var total: Int?
        var done = 0
        /// What the page says at the end.
        var outcome: String?
        var namesID: Int?
    }

    private struct TooLarge: Error {
        let bytes: Int
    }

    private let session: HistorySession
    private let source: StreetSource
    private let keeper: any OutputKeeper
    private let state = Mutex(State())

    init(of session: HistorySession, from source: StreetSource, keeper: any OutputKeeper) {
        self.keeper = keeper
        self.session = session
        self.source = source
    }

    var routes: [String: Route] {
        [
            "/app/streets/tile": .get { [self] request in
                let (zoom, x, y) = try (request.query.number("z"), request.query.number("x"), request.query.number("y"))
                let picture = try TileID(zoom: zoom, x: x, y: y).flatMap { tile in
                    try file?.read(tile) { try StreetPicture(of: $0, isDetailed: true) }
                }
                return picture?.json ?? JSONValue([:])
            },
            "/app/streets/missing": .get { [self] _ in
                let wanted = try session.shown().timeline.streetBlocks()
                let blocks = try file.map { try StreetFetch(of: wanted, from: source, into: $0).blocks } ?? wanted
                return JSONValue([
                    "blocks": blocks.count, "question": source.disclosure(of: blocks) + keeper.streetNotice,
                ])
            },
            "/app/streets/fetch": .post { [self] request in
                try beginFetch(mayBeLarge: request.members(among: ["large"]).flag("large"))
                return self
            },
            "/app/streets/offers": .get { [self] request in
                let history = try session.shown(for: request)
                return JSONValue(["offers": try history.offers(for: request.query.text("place"), from: file)])
            },
        ]
    }

    /// For the status. `version` changes whenever the tiles do, and is left out while there are none.
    var json: JSONValue {
        let version = file.flatMap { $0.exists ? FileStatus($0.path) : nil }.map { String($0.hashValue) }
        return state.withLock { state in
            JSONValue([
                "version": version, "fetch": state.phase.rawValue, "size": state.total?.asDataSize,
                "fraction": state.total.map { Double(state.done) / Double(max($0, 1)) }, "outcome": state.outcome,
                "names_id": state.namesID,
            ])
        }
    }

    func begin(_: String, total: Int?) { state.withLock { ($0.total, $0.done) = (total, 0) } }
    func advance(by amount: Int) { state.withLock { $0.done += amount } }

    /// Nil without an archive. One connection serves all threads, since closing a second would drop its locks.
    var file: StreetsFile? {
        guard let archive = session.archivePath else { return nil }
        return state.withLock { state in
            if state.file?.archive != archive { state.file = (archive, StreetsFile(beside: archive)) }
            return state.file?.streets
        }
    }

    /// A second call joins the fetch that is running.
    private func beginFetch(mayBeLarge: Bool) throws {
        let wanted = try session.shown().timeline.streetBlocks()
        guard let file else {
            throw Diagnostic(
                "streets are kept beside an archive", remedy: "make one of what is shown, or open one alone")
        }
        let isIdle = state.withLock { state in
            guard state.phase != .running else { return false }
            state = State(file: state.file, phase: .running)
            return true
        }
        guard isIdle else { return }
        let thread = SystemThread { [self] in
            do { try fetch(wanted, into: file, mayBeLarge: mayBeLarge) } catch let refusal as TooLarge {
                state.withLock { ($0.phase, $0.total) = (.tooLarge, refusal.bytes) }
            } catch {
                state.withLock { ($0.phase, $0.outcome) = (.failed, "\(error)") }
            }
        }
        guard let thread else { return state.withLock { ($0.phase, $0.outcome) = (.failed, "no thread could start") } }
        thread.detach()
    }

    private func fetch(_ wanted: StreetBlocks, into file: StreetsFile, mayBeLarge: Bool) throws {
        let fetch = try StreetFetch(of: wanted, from: source, into: file)
        try fetch.run(meter: self) { if !mayBeLarge, $0 >= StreetFetch.largeSize { throw TooLarge(bytes: $0) } }
        // The moves are laid onto the new streets.
        session.exclusively { session.forgetInputs() }
        let names = try session.nameThePlaces(from: file)
        let named = (names?.namedCount ?? 0).counted("place")
        let summary = "Stored \(fetch.tally.blocks.counted("square")) of streets, and named \(named)"
        var warnings = fetch.warnings
        do {
            try session.exclusively {
                try keeper.noteStreets(
                    of: session.current().requireArchive().path, from: source.hosts)
            }
        } catch let problem as Diagnostic { warnings.append(problem) }
        let outcome = ([summary] + warnings.map(\.description)).joined(separator: ". Note: ")
        state.withLock { ($0.phase, $0.outcome, $0.namesID) = (.done, outcome, names?.correction?.id) }
    }
}
