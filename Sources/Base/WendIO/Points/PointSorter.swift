import WendModel

/// A stable sort by time for more points than fit in memory. Input that is oldest first or newest first costs one copy.
package struct PointSorter {
    /// Blocks in time order, which can grow at both ends.
    private struct Run {
        /// The earliest block last.
        var earlier: [PointBlock] = []
        var later: [PointBlock]
        var first: Instant
        var last: Instant

        var blocks: [PointBlock] { earlier.reversed() + later }
    }

    private let spool: Spool
    private var runs: [Run] = []

    /// Each open run holds a block in memory.
    private static let mergeWidth = 32

    package init(spool: Spool) { self.spool = spool }

    package var extent: ClosedRange<Instant>? {
        guard let first = runs.map(\.first).min(), let last = runs.map(\.last).max() else { return nil }
        return first...last
    }

    package mutating func add(_ points: [Point]) throws {
        let blocks = try spool.blocks(of: Self.sorted(points))
        guard let first = blocks.first?.first, let last = blocks.last?.last else { return }
        let newest = runs.count - 1
        if newest >= 0, first >= runs[newest].last {
            runs[newest].later += blocks
            runs[newest].last = last
        } else if newest >= 0, last < runs[newest].first {
            runs[newest].earlier += blocks.reversed()
            runs[newest].first = first
        } else {
            runs.append(Run(later: blocks, first: first, last: last))
        }
    }

    /// Takes over the points of `other`, as if they had been added after these.
    package mutating func append(contentsOf other: PointSorter) { runs += other.runs }

    /// Hands all points over, and is then empty.
    package mutating func drain() throws -> PointStream {
        var pending = runs.map(\.blocks)
        runs = []
        while pending.count > Self.mergeWidth {
            var rest = Array(pending.reversed())
            pending = []
            while !rest.isEmpty {
                let merged = Self.merge((0..<Self.mergeWidth).compactMap { _ in rest.popLast() }[...])
                pending.append(try spool.collect(merged).blocks)
            }
        }
        return Self.merge(pending[...])
    }

    /// A tree of two-way merges, cut by size so that a large run passes through few of them.
    private static func merge(_ runs: ArraySlice<[PointBlock]>) -> PointStream {
        guard runs.count > 1 else { return PointStream(blocks: runs.first ?? []) }
        var remaining = runs.reduce(0) { $0 + $1.count } / 2
        let heavy = runs.dropLast().firstIndex {
            remaining -= $0.count
            return remaining <= 0
        }
        let cut = heavy.map { $0 + 1 } ?? runs.endIndex - 1
        return merge(runs[..<cut]).merged(with: merge(runs[cut...]))
    }

    private static func sorted(_ points: [Point]) -> [Point] {
        let isSorted = points.indices.dropFirst().allSatisfy { points[$0 - 1].time <= points[$0].time }
        // The standard sort is stable, and reverses a descending stretch in one pass.
        return isSorted ? points : points.sorted { $0.time < $1.time }
    }
}
