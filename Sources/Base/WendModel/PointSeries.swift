/// Points in time order. There may be more than fit in memory, so they are read in batches, as often as needed.
public struct PointSeries: Sendable {
    package private(set) var blocks: [PointBlock] = []
    /// The index of each block's first point.
    private var starts: [Int] = []
    /// How many points there are.
    public private(set) var count = 0

    package init() {}

    /// Points that are already in time order and in memory.
    package init(_ points: [Point]) {
        if !points.isEmpty { append(PointBlock(points[...])) }
    }

    package mutating func append(_ block: PointBlock) {
        blocks.append(block)
        starts.append(count)
        count += block.count
    }

    /// `later` must not begin before this ends.
    package mutating func append(contentsOf later: PointSeries) {
        for block in later.blocks { append(block) }
    }

    /// In one piece, for a series that is known to be short.
    package func loaded() throws -> ArraySlice<Point> {
        blocks.count == 1 ? try blocks[0].load() : try blocks.reduce(into: []) { $0 += try $1.load() }
    }

    /// Calls `body` with one batch after another. No batch is empty.
    public func forEachBatch(_ body: (ArraySlice<Point>) throws -> Void) throws {
        for block in blocks { try body(block.load()) }
    }

    /// Calls `body` with one point after another.
    @inlinable public func forEach(_ body: (Point) throws -> Void) throws {
        try forEachBatch { batch in
            for point in batch { try body(point) }
        }
    }

    /// The index of the first point at or after `instant`.
    package func index(at instant: Instant) throws -> Int {
        let number = blocks.partitionPoint { $0.last >= instant }
        guard number < blocks.count else { return count }
        if blocks[number].first >= instant { return starts[number] }
        let points = try blocks[number].load()
        return starts[number] + points.partitionPoint { $0.time >= instant } - points.startIndex
    }

    /// The points from the start of `instants` up to, but not at, its end.
    package func during(_ instants: Range<Instant>) throws -> PointSeries {
        try selecting([index(at: instants.lowerBound)..<index(at: instants.upperBound)])
    }

    /// The points at the given ascending ranges of indices.
    package func selecting(_ ranges: [Range<Int>]) throws -> PointSeries {
        var selection = PointSeries()
        for range in ranges where !range.isEmpty {
            var number = starts.partitionPoint { $0 > range.lowerBound } - 1
            while number < blocks.count, starts[number] < range.upperBound {
                let start = starts[number]
                let part = range.clamped(to: start..<start + blocks[number].count)
                selection.append(try blocks[number].part(part.lowerBound - start..<part.upperBound - start))
                number += 1
            }
        }
        return selection
    }
}

/// Where a block's points wait: in memory, in a temporary file or in an archive.
package protocol PointStorage: Sendable {
    /// False if another program can take the points away.
    var isLasting: Bool { get }

    func load(_ range: Range<Int>) throws -> ArraySlice<Point>
}

extension PointStorage {
    package var isLasting: Bool { true }
}

/// Some consecutive points of a series; never none.
package struct PointBlock: Sendable {
    package let first: Instant
    package let last: Instant
    package let storage: any PointStorage
    private let range: Range<Int>

    /// `storage` holds `points` at the same indices.
    package init(_ points: ArraySlice<Point>, in storage: any PointStorage) {
        self.init(points, in: storage, at: points.indices)
    }

    init(_ points: ArraySlice<Point>) { self.init(points, in: points) }

    /// For points that are not at hand. `storage` gives them from index 0 on.
    package init(time: ClosedRange<Instant>, count: Int, in storage: any PointStorage) {
        first = time.lowerBound
        last = time.upperBound
        self.storage = storage
        range = 0..<count
    }

    private init(_ points: ArraySlice<Point>, in storage: any PointStorage, at range: Range<Int>) {
        first = points[points.startIndex].time
        last = points[points.endIndex - 1].time
        self.storage = storage
        self.range = range
    }

    package var count: Int { range.count }

    package func load() throws -> ArraySlice<Point> {
        try Cancellation.check()
        return try storage.load(range)
    }

    func part(_ offsets: Range<Int>) throws -> PointBlock {
        if offsets.count == count { return self }
        let part = range.lowerBound + offsets.lowerBound..<range.lowerBound + offsets.upperBound
        return PointBlock(try storage.load(part), in: storage, at: part)
    }
}

extension ArraySlice<Point>: PointStorage {
    package func load(_ range: Range<Int>) -> ArraySlice<Point> { self[range] }
}
