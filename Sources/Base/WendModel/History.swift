/// A person's records, each kind in time order.
public struct History: Sendable {
    /// The fixes.
    public package(set) var points: PointSeries
    /// The visits, by arrival.
    public package(set) var visits: [Visit]
    /// The moves, by departure.
    public package(set) var moves: [Move]
    /// The geometry that has no time.
    public package(set) var shapes: [Shape]

    /// Whether it came from a program and not from reading, so that no record is checked or has its local time yet.
    package private(set) var isUnread = false
    /// A history of your own records, in any order. They are checked, and get their local times, when it is given
    /// as a source.
    public init(points: [Point], visits: [Visit] = [], moves: [Move] = [], shapes: [Shape] = []) {
        self.init(
            points: PointSeries(points.sorted { $0.time < $1.time }), visits: visits.sorted { $0.start < $1.start },
            moves: moves.sorted { $0.start < $1.start }, shapes: shapes)
        isUnread = true
    }

    package init(points: PointSeries = PointSeries(), visits: [Visit] = [], moves: [Move] = [], shapes: [Shape] = []) {
        self.points = points
        self.visits = visits
        self.moves = moves
        self.shapes = shapes
    }

    /// How many records of each kind it holds.
    public var counts: RecordCounts {
        RecordCounts(points: points.count, visits: visits.count, moves: moves.count, shapes: shapes.count)
    }

    /// From the first time of any record to the last. Nil when no record has a time.
    package var extent: ClosedRange<Instant>? {
        let starts = [points.blocks.first?.first, visits.first?.start, moves.first?.start]
        let ends = [
            points.blocks.last?.last, visits.lazy.map { $0.end ?? $0.start }.max(), moves.lazy.map(\.end).max(),
        ]
        guard let first = starts.compactMap(\.self).min(), let last = ends.compactMap(\.self).max() else { return nil }
        return first...max(first, last)
    }
}

/// One step of a walk through a history.
package enum HistoryItem: Sendable {
    case points(ArraySlice<Point>)
    case visit(Visit)
    case move(Move)
    case shape(Shape)

    package var count: Int {
        if case .points(let points) = self { points.count } else { 1 }
    }
}

extension History {
    /// Walks through every record in time order, shapes last. At one instant: visits, then moves, then points.
    package func forEachInOrder(_ body: (HistoryItem) throws -> Void) throws {
        var visits = visits[...]
        var moves = moves[...]
        var nextStart: Instant { min(visits.first?.start ?? .never, moves.first?.start ?? .never) }
        func takeSpan() throws {
            let isVisit = visits.first?.start == nextStart
            try body(isVisit ? .visit(visits.removeFirst()) : .move(moves.removeFirst()))
        }

        try points.forEachBatch { batch in
            var rest = batch
            while let first = rest.first {
                while nextStart <= first.time { try takeSpan() }
                let limit = nextStart
                let cut = rest.partitionPoint { $0.time >= limit }
                try body(.points(rest[..<cut]))
                rest = rest[cut...]
            }
        }
        while nextStart != .never { try takeSpan() }
        for shape in shapes { try body(.shape(shape)) }
    }
}

extension History {
    /// One history for each key, in the order of the keys, without the shapes. A key may come round again, as a date
    /// does for someone who flies east over the date line.
    package func grouped(by key: (LocalTime) -> Int) throws -> [(key: Int, history: History)] {
        var ranges: [Int: [Range<Int>]] = [:]
        var current = 0
        var start = 0
        var index = 0
        try points.forEachBatch { batch in
            for point in batch {
                let next = key(point.localTime)
                if next != current, index > start {
                    ranges[current, default: []].append(start..<index)
                    start = index
                }
                current = next
                index += 1
            }
        }
        if index > start { ranges[current, default: []].append(start..<index) }

        var groups = try ranges.mapValues { History(points: try points.selecting($0)) }
        for visit in visits { groups[key(visit.localStart), default: History()].visits.append(visit) }
        for move in moves { groups[key(move.localStart), default: History()].moves.append(move) }
        return groups.sorted { $0.key < $1.key }.map { ($0.key, $0.value) }
    }
}
