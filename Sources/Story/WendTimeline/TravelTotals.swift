import WendModel

/// How far and how long some entries go.
package struct TravelTotals: Sendable {
    /// A move counts with at most this many steps, so that a damaged count cannot overflow the sum.
    private static let mostSteps = 1_000_000_000

    package struct Share: Sendable {
        /// Nil for gaps, and for moves whose way of travelling is unknown.
        package let mode: TravelMode?
        package fileprivate(set) var distance = 0.0
        /// Of the moves alone.
        package fileprivate(set) var time = TimeSpan.zero
        package fileprivate(set) var count = 0
        /// Whether the distance lacks the hidden part of a move.
        package fileprivate(set) var isPartial = false
    }

    /// The farthest first.
    package private(set) var modes: [Share] = []
    package private(set) var steps = 0
    /// The metres of `distance` that no move covers, and for which `time` so holds nothing.
    package private(set) var untimedDistance = 0.0

    package init(_ entries: some Sequence<Entry>) {
        for entry in entries where !entry.isStay {
            guard let move = entry.move else {
                addUntimed(entry.distance ?? 0)
                continue
            }
            let time = entry.start.clockTime(until: entry.end)
            add(Share(mode: move.mode, distance: entry.distance ?? 0, time: time, count: 1, isPartial: entry.isPartial))
            steps += min(max(move.steps ?? 0, 0), Self.mostSteps)
        }
    }

    package init(summing parts: some Sequence<TravelTotals>) {
        for part in parts {
            for share in part.modes { add(share) }
            steps += part.steps
            untimedDistance += part.untimedDistance
        }
    }

    /// Metres.
    package var distance: Double { modes.reduce(0) { $0 + $1.distance } }
    package var isPartial: Bool { modes.contains(where: \.isPartial) }
    package var time: TimeSpan { modes.reduce(.zero) { $0 + $1.time } }

    mutating func addUntimed(_ metres: Double) {
        add(Share(mode: nil, distance: metres))
        untimedDistance += metres
    }

    private mutating func add(_ part: Share) {
        var share = modes.firstIndex { $0.mode == part.mode }.map { modes.remove(at: $0) } ?? Share(mode: part.mode)
        share.distance += part.distance
        share.time += part.time
        share.count += part.count
        share.isPartial = share.isPartial || part.isPartial
        modes.insert(share, at: modes.partitionPoint { $0.distance < share.distance })
    }
}
