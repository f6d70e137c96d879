import WendModel

/// Points in time order that are read once, a batch at a time. Memory is given back as it goes.
package struct PointStream {
    /// Nil at the end; never empty.
    package let next: () throws -> [Point]?

    package init(next: @escaping () throws -> [Point]?) { self.next = next }

    package init(_ series: PointSeries) { self.init(blocks: series.blocks) }

    init(blocks: [PointBlock]) {
        var remaining = Array(blocks.reversed())
        self.init { try remaining.popLast().map { Array(try $0.load()) } }
    }

    /// The stream with each batch changed in place. `change` may remove points.
    package func changing(_ change: @escaping (inout [Point]) throws -> Void) -> PointStream {
        PointStream {
            while var batch = try next() {
                try change(&batch)
                if !batch.isEmpty { return batch }
            }
            return nil
        }
    }

    /// Both streams as one. At equal times this one's points come first.
    package func merged(with other: PointStream) -> PointStream {
        var merge = Merge(left: Side(stream: self), right: Side(stream: other))
        return PointStream { try merge.next() }
    }
}

private struct Side {
    let stream: PointStream
    var points: [Point] = []
    var index = 0
    var hasEnded = false

    /// False when there are no more points.
    mutating func refill() throws -> Bool {
        if index == points.count, !hasEnded {
            points = try stream.next() ?? []
            index = 0
            hasEnded = points.isEmpty
        }
        return !hasEnded
    }

    mutating func moveRest(to batch: inout [Point]) {
        if batch.isEmpty, index == 0 { batch = points } else { batch += points[index...] }
        points = []
        index = 0
    }
}

private struct Merge {
    var left: Side
    var right: Side

    mutating func next() throws -> [Point]? {
        var batch: [Point] = []
        while batch.count < Spool.blockSize / 4 {
            switch (try left.refill(), try right.refill()) {
            case (false, false): return batch.isEmpty ? nil : batch
            case (true, false): left.moveRest(to: &batch)
            case (false, true): right.moveRest(to: &batch)
            case (true, true): interleave(into: &batch)
            }
        }
        return batch
    }

    /// Goes on until one side's batch is used up.
    private mutating func interleave(into batch: inout [Point]) {
        if left.points[left.points.count - 1].time <= right.points[right.index].time {
            return left.moveRest(to: &batch)
        }
        if right.points[right.points.count - 1].time < left.points[left.index].time {
            return right.moveRest(to: &batch)
        }
        let a = left.points
        let b = right.points
        var i = left.index
        var j = right.index
        batch.reserveCapacity(Spool.blockSize)
        while i < a.count, j < b.count, batch.count < Spool.blockSize {
            if b[j].time < a[i].time {
                batch.append(b[j])
                j += 1
            } else {
                batch.append(a[i])
                i += 1
            }
        }
        left.index = i
        right.index = j
    }
}
