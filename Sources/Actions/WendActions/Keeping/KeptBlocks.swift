import WendIO
import WendModel
import WendPlatform
import WendStore

/// A block of points that the archive does not hold yet.
struct FreshBlock {
    /// Beyond so many points, the bytes are made again when they are stored, and do not wait in memory.
    private static let mostWaiting = 1_500_000

    let digest: RecordDigest
    private let points: PointSeries
    private let bytes: [UInt8]?

    /// The cuts depend on each slice's own points alone, so that a change in one slice leaves the others' blocks alone.
    static func all(of points: PointSeries, areToBeStored: Bool) throws -> [FreshBlock] {
        var ranges: [Range<Int>] = []
        var start = 0
        while start < points.count, let first = try points.selecting([start..<start + 1]).blocks.first?.first {
            let end = min(try points.index(at: first.slice.upperBound), start + Spool.blockSize)
            ranges.append(start..<end)
            start = end
        }
        let holdsBytes = areToBeStored && points.count <= mostWaiting
        return try OrderedWork.map(ranges) { range in
            let block = try points.selecting([range])
            let bytes = try packed(block)
            let digest = RecordDigest(
                time: History(points: block).extent ?? .blank, count: range.count, checksum: bytes.crc)
            return FreshBlock(digest: digest, points: block, bytes: holdsBytes ? bytes : nil)
        }
    }

    func packed() throws -> [UInt8] { try bytes ?? Self.packed(points) }

    func append(to series: inout PointSeries) { series.append(contentsOf: points) }

    private static func packed(_ points: PointSeries) throws -> [UInt8] {
        PackedPoints(try points.loaded()).packed ?? []
    }
}

/// Loads an archive's blocks when they are asked for, from any thread. Nothing else may use the connection meanwhile.
final class KeptBlocks: @unchecked Sendable {
    /// A chapter is walked several times, and so is an app's day.
    private static let mostRemembered = 128

    private struct Storage: PointStorage {
        let digest: RecordDigest
        let blocks: KeptBlocks

        var isLasting: Bool { false }

        func load(_ range: Range<Int>) throws -> ArraySlice<Point> { try blocks.points(of: digest)[range] }
    }

    /// Guards `archive` and `remembered`.
    private let lock = Lock()
    private let archive: Archive
    private var remembered: [RecordDigest: ArraySlice<Point>] = [:]
    private let fetched: [RecordDigest: [UInt8]]

    /// The bytes of the blocks to fetch are read at once, so that no other program's lock can hold them up later.
    init(of archive: Archive, fetching blocks: [RecordDigest] = []) throws {
        self.archive = archive
        fetched = try blocks.reduce(into: [:]) { $0[$1] = try archive.keptPoints($1) }
    }

    func block(_ digest: RecordDigest) -> PointBlock {
        PointBlock(time: digest.time, count: digest.count, in: Storage(digest: digest, blocks: self))
    }

    private func points(of digest: RecordDigest) throws -> ArraySlice<Point> {
        if let points = lock.withLock({ remembered[digest] }) { return points }
        let bytes = try fetched[digest] ?? lock.withLock { try archive.keptPoints(digest) }
        guard bytes.crc == digest.checksum, let points = PackedPoints(unpacking: bytes)?.points,
            points.count == digest.count
        else {
            throw Diagnostic(
                "the archive is damaged, in a copy of its points that only saves time", path: archive.path,
                remedy: Message(
                    command: "`wend update` on it makes that copy again",
                    library: "go on with a new backup, which leaves that copy out"))
        }
        lock.withLock {
            if remembered.count >= Self.mostRemembered { remembered.removeAll() }
            remembered[digest] = points
        }
        return points
    }
}
