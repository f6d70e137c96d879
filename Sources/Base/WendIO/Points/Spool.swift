import Synchronization
import WendModel

/// Where points wait: in memory up to a budget, and beyond it in a private temporary file.
package final class Spool: Sendable {
    /// The most points in one block.
    package static let blockSize = 4096

    private let budget: Int
    private let residentCount = Atomic(0)
    private let spillFile = SpillFile()

    /// The default, in points, takes 53 MB.
    package init(budget: Int = 1_100_000) { self.budget = budget }

    /// Adds points that are in time order, and not before any in `series`.
    package func append(_ points: [Point], to series: inout PointSeries) throws {
        for block in try blocks(of: points) { series.append(block) }
    }

    package func collect(_ stream: PointStream) throws -> PointSeries {
        var series = PointSeries()
        while let batch = try stream.next() { try append(batch, to: &series) }
        return series
    }

    /// The same points, where no other program can take them away.
    package func holding(_ series: PointSeries) throws -> PointSeries {
        if series.blocks.allSatisfy(\.storage.isLasting) { return series }
        let held = try OrderedWork.map(series.blocks) { $0.storage.isLasting ? $0 : try store(Array($0.load())) }
        return held.reduce(into: PointSeries()) { $0.append($1) }
    }

    /// The points for which `isKept` holds. It sees each once, in order. A block that loses none is shared, not copied.
    package func filter(_ series: PointSeries, _ isKept: (Point) throws -> Bool) throws -> PointSeries {
        var result = PointSeries()
        for block in series.blocks {
            let points = try block.load()
            guard let firstLost = try points.firstIndex(where: { try !isKept($0) }) else {
                result.append(block)
                continue
            }
            try append(points[..<firstLost] + points[(firstLost + 1)...].filter(isKept), to: &result)
        }
        return result
    }

    func blocks(of points: [Point]) throws -> [PointBlock] {
        let isTight = points.count <= Self.blockSize && points.capacity <= points.count + points.count / 8
        if isTight, !points.isEmpty { return [try store(points)] }
        return try stride(from: 0, to: points.count, by: Self.blockSize).map { start in
            // A copy, which holds none of the original's spare room.
            let part = points[start..<min(start + Self.blockSize, points.count)]
            var copy: [Point] = []
            copy.reserveCapacity(part.count)
            copy += part
            return try store(copy)
        }
    }

    private func store(_ points: [Point]) throws -> PointBlock {
        if residentCount.load(ordering: .relaxed) + points.count <= budget {
            return PointBlock(points[...], in: Resident(points, in: self))
        }
        return PointBlock(points[...], in: try spillFile.store(points))
    }

    private final class Resident: PointStorage {
        private let points: [Point]
        private let spool: Spool

        init(_ points: [Point], in spool: Spool) {
            self.points = points
            self.spool = spool
            spool.residentCount.add(points.count, ordering: .relaxed)
        }

        deinit { spool.residentCount.subtract(points.count, ordering: .relaxed) }

        func load(_ range: Range<Int>) -> ArraySlice<Point> { points[range] }
    }
}
