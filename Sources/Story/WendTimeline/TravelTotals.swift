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
            add(entry.distance ?? 0, by: move.mode, time: entry.start.clockTime(until: entry.end), count: 1)
            steps += min(max(move.steps ?? 0, 0), Self.mostSteps)
        }
    }

    package init(summing parts: some Sequence<TravelTotals>) {
        for part in parts {
            for share in part.modes { add(share.distance, by: share.mode, time: share.time, count: share.count) }
            steps += part.steps
            untimedDistance += part.untimedDistance
        }
    }

    /// Metres.
    package var distance: Double { modes.reduce(0) { $0 + $1.distance } }
    package var time: TimeSpan { modes.reduce(.zero) { $0 + $1.time } }

    mutating func addUntimed(_ metres: Double) {
        add(metres, by: nil, time: .zero, count: 0)
        untimedDistance += metres
    }

    private mutating func add(_ metres: Double, by mode: TravelMode?, time: TimeSpan, count: Int) {
        var share = modes.firstIndex { $0.mode == mode }.map { modes.remove(at: $0) } ?? Share(mode: mode)
        share.distance += metres
        share.time += time
        share.count += count
        modes.insert(share, at: modes.partitionPoint { $0.distance < share.distance })
    }
}
