import WendModel
import WendPlatform
import WendStreets

/// Copies the blocks that a streets file lacks into it. Tiles are stored as they come, so after a failure or a kill the
/// next fetch asks only for the rest.
package final class StreetFetch {
    /// What a fetch has added.
    package struct Tally: Sendable {
        package var blocks = 0
        package var tiles = 0
        package var bytes = 0

        package init() {}
    }

    /// Tiles that have been checked, and wait to be stored.
    private struct Batch {
        let begun = ContinuousClock.now
        var tiles: [(number: Int, packed: [UInt8])] = []
        var bytes = 0
    }

    /// Bytes from which the user is asked again.
    package static let largeSize = 100_000_000
    /// Each commit waits for the disk, so tiles are gathered until they are this many bytes or this old.
    private static let batch = (bytes: 6 << 20, age: Duration.seconds(2))

    /// The blocks that would be asked for.
    package let blocks: StreetBlocks
    package private(set) var tally = Tally()
    package private(set) var warnings: [Diagnostic] = []
    private let source: StreetSource
    private let streets: StreetsFile
    // While tiles arrive, `lock` guards all that changes.
    private let lock = Lock()
    private var pending = Batch()

    /// Sends nothing yet.
    package init(of wanted: StreetBlocks, from source: StreetSource, into streets: StreetsFile) throws {
        self.source = source
        self.streets = streets
        blocks = try streets.missing(among: wanted, from: source.key)
    }

    /// `approve` is told the exact number of bytes before any tile is asked for, and throws to stop.
    package func run(meter: (any ProgressMeter)?, approve: (Int) throws -> Void) throws {
        guard !blocks.isEmpty else { return }
        var failure: SourceFailure?
        for attempt in source.attempts where !attempt.isOnlyAfterChange || failure?.problem.kind == .changedMeanwhile {
            if let failure {
                warnings.append(
                    Diagnostic("\(failure.problem.problem), so wend tried anew", path: failure.problem.path))
            }
            do { return try copy(from: blaming(nil, attempt.open), meter: meter, approve: approve) } catch let fault
                as SourceFailure
            {
                failure = fault
            }
        }
        if let failure { throw failure.problem }
    }

    private func copy(from file: any RangedFile, meter: (any ProgressMeter)?, approve: (Int) throws -> Void) throws {
        let wanted = try streets.missing(among: blocks.tileNumbers)
        let plan = try blaming(file) { try FetchPlan(for: wanted, in: file) }
        try approve(plan.byteCount)
        meter?.begin("Fetching streets", total: plan.byteCount)
        let outcome = Result {
            try forEachAtOnce(plan.parts) { part in
                let tiles = try blaming(file) { try Self.tiles(of: part, in: file, header: plan.header) }
                if let batch = gather(tiles, bytes: part.bytes.count) { try store(batch) }
                meter?.advance(by: part.bytes.count)
            }
        }
        try store(takePending())
        try outcome.get()
        try streets.finish(blocks, from: source.key, isWhole: plan.header.covers)
        let absent = try streets.missing(among: blocks.depths.keys.map(\.number)).count
        tally.blocks = tally.tiles == 0 ? 0 : blocks.count - absent
        guard absent > 0 else { return }
        warnings.append(
            Diagnostic("it has no map of \(absent.grouped) of the \(blocks.count.counted("square"))", path: file.name))
    }

    private static func tiles(of part: FetchPlan.Part, in file: any RangedFile, header: PMTilesHeader) throws
        -> [(number: Int, packed: [UInt8])]
    {
        let bytes = try file.read(part.bytes)
        return try part.tiles.flatMap { tile in
            let start = tile.bytes.lowerBound - part.bytes.lowerBound
            let packed = Array(bytes[start..<start + tile.bytes.count])
            guard header.isTile(packed) else {
                throw Diagnostic("the tile at byte \(tile.bytes.lowerBound.grouped) is damaged")
            }
            return tile.numbers.map { ($0, packed) }
        }
    }

    /// Gives the batch if it is due.
    private func gather(_ tiles: [(number: Int, packed: [UInt8])], bytes: Int) -> Batch? {
        lock.withLock {
            pending.tiles += tiles
            pending.bytes += bytes
            return pending.bytes >= Self.batch.bytes || pending.begun + Self.batch.age < .now ? takePending() : nil
        }
    }

    private func takePending() -> Batch {
        defer { pending = Batch() }
        return pending
    }

    /// It writes outside `lock`, so that the other threads go on fetching and checking while this waits for the disk.
    private func store(_ batch: Batch) throws {
        try streets.add(batch.tiles)
        lock.withLock {
            tally.tiles += batch.tiles.count
            tally.bytes += batch.bytes
        }
    }

    /// Marks a failure as the source's. Another source may do better, which it cannot for a full disk or a refusal.
    private func blaming<Value>(_ file: (any RangedFile)?, _ body: () throws -> Value) throws -> Value {
        do { return try body() } catch let problem as Diagnostic where problem.path == nil {
            let text = problem.kind == .broken ? "a directory is damaged: \(problem.problem)" : problem.problem
            let remedy = problem.remedy ?? "give a whole PMTiles file of Protomaps' basemap"
            throw SourceFailure(problem: Diagnostic(text, path: file?.name, remedy: remedy))
        } catch let problem as Diagnostic {
            throw SourceFailure(problem: problem)
        }
    }
}

private struct SourceFailure: Error {
    let problem: Diagnostic
}

extension Int {
    /// Of so many bytes, such as `640 kB` or `38.2 MB`.
    package var asDataSize: String {
        self < 999_500 ? "\((self + 500) / 1000) kB" : "\((Double(self) / 1e6).fixed(1)) MB"
    }
}
