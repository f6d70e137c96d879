import WendCleaning
import WendGeometry
import WendModel

/// A candidate for a visit.
struct StayCandidate {
    /// Metres a second.
    private static let fastestWalk = 2.2

    var first: Fix
    var last: Fix
    var end: Instant
    var centre: Centre
    var fixCount = 1
    /// The next fix, the way to it, and the time until it.
    var onward: (fix: Fix, hop: Hop, time: TimeSpan)?
    var approach = Approach()

    var start: Instant { first.time }
    /// From its first fix to its last, without the silence after them.
    var timeWithFixes: TimeSpan { last.time - first.time }

    /// Whether it was reached no faster than on foot. Nil if nothing came before it.
    var isReachedOnFoot: Bool? {
        approach.latest.map {
            $0.position.distance(to: first.position) <= Self.fastestWalk
                * max(Point.timeRounding, (start - $0.time).seconds)
        }
    }

    /// If the next fix is that of another stay, the silence before it holds the whole way there.
    mutating func leaveInTime(for next: StayCandidate) {
        guard let onward, onward.fix.time == next.start else { return }
        end = min(end, max(last.time, next.start - onward.hop.timeBetweenStays))
    }

    mutating func extend(through later: StayCandidate) {
        centre.add(later.centre.position, weight: later.centre.weight)
        last = later.last
        end = later.end
        onward = later.onward
        fixCount += later.fixCount
    }
}

/// What came between a stay and the one before.
struct Approach {
    var latest: Fix?
    /// How many good fixes lay well away from the stay before.
    var strayCount = 0
}
