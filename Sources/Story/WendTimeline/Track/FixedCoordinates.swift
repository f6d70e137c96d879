import WendModel
import WendPlaces

/// Where a track keeps going to the very same coordinates. A receiver's fixes scatter, so these were looked up: they are
/// those of a mast or a router, which may be far from the phone.
struct FixedCoordinates {
    /// A mast is met at least `fewestReturns` times within `returnWindow` each way, for at most `longestAtMast` at a time.
    private static let fewestReturns = 3
    private static let returnWindow = TimeSpan.hours(12)
    private static let longestAtMast = TimeSpan.hours(2)
    /// A phone is handed on between at most so many masts before it finds itself again.
    private static let mostMastsInRow = SojournFinder.separateSteps
    /// Coordinates repeat if they are held for `shortestHold`, or come up again within `repeatWindow`. A phone that only
    /// sends one fix twice does so at once.
    private static let shortestHold = TimeSpan.minutes(15)
    private static let repeatWindow = TimeSpan.days(2)

    /// When the sojourns at each position began, in order.
    private var arrivals: [Position: [Instant]] = [:]
    /// All fixes in a private place have the very same coordinates here, and are no mast for that.
    private let privacy: Privacy

    init(among sojourns: [Sojourn], privacy: Privacy) {
        self.privacy = privacy
        for sojourn in sojourns.dropFirst().dropLast() where isFixed(sojourn) {
            arrivals[sojourn.first.position, default: []].append(sojourn.first.time)
        }
    }

    /// Whether the sojourn's coordinates come more than once.
    func areRepeated(at sojourn: Sojourn) -> Bool {
        isFixed(sojourn)
            && (sojourn.duration >= Self.shortestHold || arrivalCount(at: sojourn, within: Self.repeatWindow) > 1)
    }

    /// Whether they come so often, and so briefly, that no errand explains it.
    func isMast(_ sojourn: Sojourn) -> Bool { sojourn.duration <= Self.longestAtMast && isFrequent(sojourn) }

    /// Makes one sojourn of the masts that follow each other in one excursion, since neither is an excursion on its own.
    func joiningMasts(in sojourns: [Sojourn]) -> [Sojourn] {
        var joined: [Sojourn] = []
        var rest = sojourns[...]
        while let before = rest.popFirst() {
            joined.append(before)
            guard let count = mastCount(atStartOf: rest, after: before), var masts = rest.popFirst() else { continue }
            for _ in 1..<count { masts.handOver(to: rest.removeFirst()) }
            joined.append(masts)
        }
        return joined
    }

    /// Nil unless there are several, and the place around them has as much life as each.
    private func mastCount(atStartOf sojourns: ArraySlice<Sojourn>, after before: Sojourn) -> Int? {
        let frequent = sojourns.prefix(Self.mostMastsInRow).prefix(while: isFrequent)
        return stride(from: 2, through: frequent.count, by: 1).first { count in
            let masts = frequent.prefix(count)
            guard let after = sojourns.dropFirst(count).first, Set(masts.map(\.first.position)).count == count else {
                return false
            }
            let isAmongFreshFixes = before.extent > 0 || after.extent > 0
            return masts.allSatisfy {
                $0.isExcursion(between: before, and: after)
                    && (isAmongFreshFixes || $0.duration <= max(before.duration, after.duration))
            }
        }
    }

    /// Photos are often given the position of one that was taken earlier, or of a place on a map.
    private func isFixed(_ sojourn: Sojourn) -> Bool {
        sojourn.extent == 0 && sojourn.first.source != .photo && !privacy.hides(sojourn.first)
    }

    private func isFrequent(_ sojourn: Sojourn) -> Bool {
        isFixed(sojourn) && arrivalCount(at: sojourn, within: Self.returnWindow) >= Self.fewestReturns
    }

    private func arrivalCount(at sojourn: Sojourn, within window: TimeSpan) -> Int {
        let times = arrivals[sojourn.first.position] ?? []
        let time = sojourn.first.time
        return times.partitionPoint { $0 > time + window } - times.partitionPoint { $0 >= time - window }
    }
}
