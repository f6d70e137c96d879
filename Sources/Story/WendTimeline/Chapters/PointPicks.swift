import WendModel

/// One block of a series, told as a choice among the points of another. It takes a bit for each point at most.
struct PointPicks: Packable {
    fileprivate var time = ClosedRange<Instant>.blank
    fileprivate var count = 0
    /// From the first point that is picked to the last.
    fileprivate var indices = 0..<0
    /// A bit for each of those indices. Empty if all are picked.
    fileprivate var mask: [UInt8] = []

    static var blank: PointPicks { PointPicks() }

    mutating func pass(through packing: inout Packing) {
        packing.pass(&time)
        packing.pass(&count)
        packing.pass(&indices)
        packing.pass(bytes: &mask)
    }

    fileprivate func fits(_ source: PointSeries) -> Bool {
        let picked = mask.isEmpty ? indices.count : mask.reduce(0) { $0 + $1.nonzeroBitCount }
        return count > 0 && picked == count && indices.lowerBound >= 0 && indices.upperBound <= source.count
            && (mask.isEmpty || mask.count == (indices.count + 7) / 8)
    }
}

extension PointSeries {
    /// Nil if it has a point that `source` lacks.
    func picks(among source: PointSeries) throws -> [PointPicks]? {
        var all: [PointPicks] = []
        for block in blocks {
            let start = Swift.max(try source.index(at: block.first), all.last?.indices.upperBound ?? 0)
            let end = try source.index(at: block.last + TimeSpan(milliseconds: 1))
            var picks = PointPicks(time: block.first...block.last, count: block.count, indices: start..<end)
            if picks.indices.count != block.count {
                var wanted = try block.load()
                var offset = 0
                try source.selecting([start..<end]).forEach { point in
                    guard let next = wanted.first else { return }
                    if offset % 8 == 0 { picks.mask.append(0) }
                    if next.time == point.time, next == point {
                        picks.mask[offset / 8] |= 1 << (offset % 8)
                        wanted.removeFirst()
                    }
                    offset += 1
                }
                guard wanted.isEmpty else { return nil }
                picks.indices = start..<start + offset
            }
            all.append(picks)
        }
        return all
    }

    /// It loads no point until that is asked for. Nil if the picks were not made among such a series.
    init?(_ picks: [PointPicks], among source: PointSeries) {
        guard picks.allSatisfy({ $0.fits(source) }) else { return nil }
        self.init()
        let isLasting = source.blocks.allSatisfy(\.storage.isLasting)
        for picks in picks {
            let storage = PickedPoints(picks: picks, source: source, isLasting: isLasting)
            append(PointBlock(time: picks.time, count: picks.count, in: storage))
        }
    }
}

private struct PickedPoints: PointStorage {
    let picks: PointPicks
    let source: PointSeries
    let isLasting: Bool

    func load(_ range: Range<Int>) throws -> ArraySlice<Point> {
        let first = picks.indices.lowerBound
        guard !picks.mask.isEmpty else {
            return try source.selecting([first + range.lowerBound..<first + range.upperBound]).loaded()
        }
        var points: [Point] = []
        points.reserveCapacity(picks.count)
        var offset = 0
        try source.selecting([picks.indices]).forEach { point in
            if picks.mask[offset / 8] >> (offset % 8) & 1 == 1 { points.append(point) }
            offset += 1
        }
        return points[range.clamped(to: points.indices)]
    }
}
