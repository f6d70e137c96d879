import WendCleaning
import WendModel

typealias StaleFixes = (index: Int, after: Instant)

/// Consecutive good fixes without a leap between them. A leap is a long step with no fix on the way.
struct Sojourn {
    let first: Point
    private(set) var last: Point
    /// The indices of `first` and `last` in their track.
    private(set) var indices: ClosedRange<Int>
    /// No fix lies more metres than this from `first`. It is 0 if all have the very same coordinates.
    private(set) var extent = 0.0
    /// If its last fixes may only repeat an older position: the index of the first, and the time of the fix before it.
    fileprivate(set) var stale: StaleFixes?
    /// Whether it ends with several steps of a ride, which show the way to what follows.
    fileprivate(set) var endsInRide = false

    init(at fix: Point, index: Int) {
        first = fix
        last = fix
        indices = index...index
    }

    var duration: TimeSpan { last.time - first.time }

    /// The last fix, dated back to before those that may be stale.
    var lastFreshFix: Point {
        var fix = last
        fix.time = stale?.after ?? last.time
        return fix
    }

    /// Whether the fixes go on from it nearer to where they were before it than to the sojourn itself.
    func isExcursion(between before: Sojourn, and after: Sojourn) -> Bool {
        let out = before.last.position.distance(to: first.position)
        let back = last.position.distance(to: after.first.position)
        return before.last.position.isWithin(min(out, back) / 2, of: after.first.position)
    }

    mutating func extend(through later: Sojourn) {
        extent = max(extent, first.position.distanceBound(to: later.first.position) + later.extent)
        last = later.last
        indices = indices.lowerBound...later.indices.upperBound
        stale = later.stale
        endsInRide = later.endsInRide
    }

    /// Takes in the next mast of a row. Its extent stays 0, since the step between two masts is no sign of life.
    mutating func handOver(to mast: Sojourn) {
        extend(through: mast)
        extent = 0
    }

    /// Takes over the time of wrong fixes that follow it, which was no time for travelling.
    mutating func last(through wrong: Sojourn) {
        last.time = wrong.last.time
        stale = nil
    }
}

/// Cuts a track into sojourns at its leaps.
struct SojournFinder {
    /// Metres of the shortest leap.
    static let shortestLeap = Outliers.shortestJump
    /// Metres from which a leap leaves the neighbourhood.
    static let longLeap = 10_000.0
    /// The first steps of a ride stay sojourns of their own, since they may be masts.
    static let separateSteps = 3
    /// A phone that wakes after `sleep` may report its old position for up to `waking`.
    private static let sleep = TimeSpan.minutes(15)
    private static let waking = TimeSpan.minutes(10)

    private var finished: [Sojourn] = []
    private var current: Sojourn?
    /// How many sojourns in a row were only a part of an ordinary ride.
    private var rideSteps = 0
    private var index = -1
    private var repeats: StaleFixes?
    private var wakeUp: (fixes: StaleFixes, time: Instant)?

    var sojourns: [Sojourn] { finished + [current].compactMap(\.self) }

    mutating func add(_ fix: Point) {
        index += 1
        guard !fix.isVague else { return }
        var next = Sojourn(at: fix, index: index)
        guard let last = current?.last, last.position.isWithin(Self.shortestLeap, of: fix.position) else {
            if let current { finish(current, before: next) }
            current = next
            repeats = nil
            wakeUp = nil
            return
        }
        repeats = fix.position == last.position ? repeats ?? (index, last.time) : nil
        if fix.time - last.time >= Self.sleep { wakeUp = (repeats ?? (index, last.time), fix.time) }
        if let time = wakeUp?.time, fix.time - time > Self.waking { wakeUp = nil }
        next.stale = wakeUp?.fixes ?? repeats
        current?.extend(through: next)
    }

    /// Every fix of a ride can be a leap from the one before. They are kept as one sojourn, so that the memory needed
    /// follows the journeys and not the fixes.
    private mutating func finish(_ sojourn: Sojourn, before next: Sojourn) {
        let isPassed = isPassed(sojourn, before: next)
        var sojourn = sojourn
        sojourn.endsInRide = isPassed && rideSteps > 0
        if isPassed, rideSteps >= Self.separateSteps {
            finished[finished.count - 1].extend(through: sojourn)
        } else {
            finished.append(sojourn)
        }
        rideSteps = isPassed ? rideSteps + 1 : 0
    }

    /// A ride goes on in short steps. It does not rest, turn back, or come round to where it just was.
    private func isPassed(_ sojourn: Sojourn, before next: Sojourn) -> Bool {
        guard let before = finished.last, sojourn.duration < Self.sleep else { return false }
        return before.last.position.isWithin(Self.longLeap, of: sojourn.first.position)
            && sojourn.last.position.isWithin(Self.longLeap, of: next.first.position)
            && !sojourn.isExcursion(between: before, and: next)
            && !finished.suffix(Self.separateSteps + 1).contains {
                $0.last.position.isWithin(Self.shortestLeap, of: sojourn.first.position)
            }
    }
}
