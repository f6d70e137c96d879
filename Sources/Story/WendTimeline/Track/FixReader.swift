import WendModel

/// Looks up the good fixes of a track by time. It keeps the block that it read last, since most blocks of a long
/// track are on disk and callers go forward in time.
package final class FixReader {
    private let blocks: [PointBlock]
    private var cached: (number: Int, points: ArraySlice<Point>) = (-1, [])

    package init(_ track: PointSeries) { blocks = track.blocks }

    /// Calls `body` with each fix from `start` to `end`, both included, for as long as it returns true.
    func scan(from start: Instant, to end: Instant, includingVague: Bool = false, _ body: (Point) throws -> Bool) throws
    {
        var number = blocks.partitionPoint { $0.last >= start }
        while number < blocks.count, blocks[number].first <= end {
            let points = try load(number)
            for point in points[points.partitionPoint { $0.time >= start }...] {
                guard point.time <= end, try (point.isVague && !includingVague) || body(point) else { return }
            }
            number += 1
        }
    }

    package func forEach(from start: Instant, to end: Instant, _ body: (Point) throws -> Void) throws {
        try scan(from: start, to: end) {
            try body($0)
            return true
        }
    }

    func positions(from start: Instant, to end: Instant) throws -> [Position] {
        var positions: [Position] = []
        try forEach(from: start, to: end) { positions.append($0.position) }
        return positions
    }

    func first(from start: Instant, to end: Instant = .never, where isWanted: (Point) -> Bool = { _ in true }) throws
        -> Point?
    {
        var found: Point?
        try scan(from: start, to: end) {
            if isWanted($0) { found = $0 }
            return found == nil
        }
        return found
    }

    func last(from start: Instant = .earliest, to end: Instant, where isWanted: (Point) -> Bool = { _ in true }) throws
        -> Point?
    {
        var number = blocks.partitionPoint { $0.first > end } - 1
        while number >= 0, blocks[number].last >= start {
            let points = try load(number)
            for point in points[..<points.partitionPoint { $0.time > end }].reversed() {
                guard point.time >= start else { return nil }
                if !point.isVague, isWanted(point) { return point }
            }
            number -= 1
        }
        return nil
    }

    package func hasAny(within time: Range<Instant>) throws -> Bool {
        try first(from: time.lowerBound, to: time.upperBound) { time.contains($0.time) } != nil
    }

    /// The position of the last fix up to an instant.
    package func position(at instant: Instant, since start: Instant) throws -> Position? {
        try last(from: start, to: instant)?.position
    }

    /// Metres along the fixes of that time.
    func length(from start: Instant, to end: Instant) throws -> Double {
        var meter = PathMeter()
        try forEach(from: start, to: end) { meter.add($0.position, accuracy: $0.accuracy ?? 0) }
        return meter.metres
    }

    private func load(_ number: Int) throws -> ArraySlice<Point> {
        if cached.number != number { cached = (number, try blocks[number].load()) }
        return cached.points
    }
}
