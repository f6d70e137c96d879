import WendGeometry
import WendModel

/// Finds stays in fixes that come in time order. A silence counts as staying, since many phones report nothing at rest.
///
/// It gathers fixes into a `Group`, and trims the ways there and back off it. `StayJoiner` then joins and judges the
/// candidates, and `StayPositionRefiner` places the silent ones. After changing a threshold in any of them, measure
/// with Tools/score_inference.py.
struct StayFinder {
    /// Shorter than a visit, since several candidates may join into one.
    fileprivate static let shortestCandidate = TimeSpan.minutes(5)
    /// A group is tried again without its first fix only while it is this small.
    private static let largestRetry = 32
    /// How many fixes at each end of a group are kept, to tell coming and going from staying.
    private static let keptAtEachEnd = 64
    /// Fixes that approach the centre or leave it belong to the move if they lie more than `coreRadius` metres out and
    /// at most `longestApproachStep` apart. Each step may go `approachJitter` metres the wrong way.
    private static let coreRadius = 30.0
    private static let longestApproachStep = TimeSpan.minutes(2)
    private static let approachJitter = 3.0
    /// Metres to the next fix up to which it is nearby, and in the same region. `Group.longestSilence` holds for the
    /// first, and the limits below for the second and beyond. A longer silence means that the device was off, and the
    /// stay ends at its last fix.
    private static let nearby = 5000.0
    private static let sameRegion = 50_000.0
    private static let longestSilenceInRegion = TimeSpan.days(3)
    private static let longestSilenceBeforeFarFix = TimeSpan.days(2)
    /// How much of a silence before a far fix counts as staying.
    private static let mostStayedBeforeFarFix = TimeSpan.hours(12)

    private let geography: any Geography
    private var group: Group?
    /// The first and the last fixes of `group`.
    private var members: [Fix] = []
    private var joiner: StayJoiner

    /// The stays that the fixes show. `arrivals` count as further fixes, and are in time order.
    static func stays(along fixes: FixReader, arrivals: [Fix], stated: [Piece], geography: any Geography) throws
        -> [Visit]
    {
        var finder = StayFinder(geography: geography)
        var arrivals = arrivals[...]
        try fixes.forEachThinned(from: .earliest, before: .never) { fix in
            while arrivals.first?.time ?? .never < fix.time { finder.add(arrivals.removeFirst()) }
            finder.add(fix)
        }
        for arrival in arrivals { finder.add(arrival) }
        finder.close(before: nil, retrying: false)
        finder.joiner.flush()
        return finder.joiner.kept.refinedVisits(besides: stated)
    }

    private init(geography: any Geography) {
        self.geography = geography
        joiner = StayJoiner(geography: geography)
    }

    private mutating func add(_ fix: Fix) {
        while group?.take(fix) == false { close(before: fix, retrying: true) }
        if group == nil { group = Group(fix) }
        let kept = Self.keptAtEachEnd
        if members.count == 3 * kept { members.removeSubrange(kept..<2 * kept) }
        members.append(fix)
    }

    private mutating func close(before next: Fix?, retrying: Bool) {
        guard let closed = group else { return }
        group = nil
        let isLongEnough = (next ?? closed.last).time - closed.first.time >= Self.shortestCandidate
        if isLongEnough, let stay = stay(of: closed, before: next) {
            joiner.add(stay)
        } else if retrying, members.count > 1, members.count <= Self.largestRetry, let later = Group(members[1...]) {
            // The first fix may have been on the way there, and have pulled the centre off.
            joiner.pass(members.removeFirst())
            group = later
            return
        } else {
            for fix in members { joiner.pass(fix) }
        }
        members.removeAll(keepingCapacity: true)
    }

    private func stay(of group: Group, before next: Fix?) -> StayCandidate? {
        guard group.first.canAnchorStay else { return nil }
        var stay = StayCandidate(
            first: group.first, last: group.last, end: group.last.time, centre: group.timeWeightedCentre)
        stay.fixCount = group.count
        if let next, !group.last.isPhoto {
            let hop = Hop(from: group.latestGood.position, to: next.position, geography: geography)
            let silence = next.time - group.last.time
            stay.end = stay.end + Self.timeStayed(of: silence, before: hop)
            stay.onward = (next, hop, silence)
            if group.isSeenOnlyInPassing {
                // Vague fixes go on in a tunnel, so they cannot hold the stay beyond the time to leave for the next.
                stay.end = min(stay.end, max(group.latestGood.time, next.time - hop.travelTime))
            }
        }
        stay.centre.add(group.latestGood.position, weight: 1 + (stay.end - group.latestGood.time).seconds)
        trim(&stay, before: next)
        return stay.end - stay.start >= Self.shortestCandidate ? stay : nil
    }

    /// Takes off the fixes that steadily approach the centre or leave it. Of a slow walk, nothing remains.
    private func trim(_ stay: inout StayCandidate, before next: Fix?) {
        let centre = stay.centre
        func isOnTheWay(_ outer: Fix, to inner: Fix) -> Bool {
            let distance = centre.distance(to: outer.position)
            return (outer.time - inner.time).magnitude <= Self.longestApproachStep && !outer.isVague
                && distance > max(Self.coreRadius, outer.accuracy)
                && centre.distance(to: inner.position) < distance + Self.approachJitter
        }
        var core = members[...]
        while core.count > 1, isOnTheWay(core[core.startIndex], to: core[core.startIndex + 1]) { core.removeFirst() }
        stay.first = core.first ?? stay.first
        guard let next, next.time - stay.last.time <= Self.longestApproachStep else { return }
        while core.count > 1, isOnTheWay(core[core.endIndex - 1], to: core[core.endIndex - 2]) { core.removeLast() }
        if let last = core.last, last.time < stay.last.time {
            stay.last = last
            stay.end = last.time
        }
    }

    /// The silence less the usual time for the hop, or none of it if the device was probably off. The farther away the
    /// next fix, the likelier that is.
    private static func timeStayed(of silence: TimeSpan, before hop: Hop) -> TimeSpan {
        let rest = max(.zero, silence - hop.travelTime)
        switch hop.metres {
        case ...nearby: return rest <= Group.longestSilence ? rest : .zero
        case ...sameRegion: return rest <= longestSilenceInRegion ? rest : .zero
        default: return rest <= longestSilenceBeforeFarFix ? min(rest, mostStayedBeforeFarFix) : .zero
        }
    }
}

/// Consecutive fixes around one centre.
private struct Group {
    /// After a longer silence the device was off, even if it goes on at the same spot.
    static let longestSilence = TimeSpan.days(7)
    /// A camera says nothing of the time between two photos, so photos further apart are not one stay.
    private static let longestPhotoSilence = TimeSpan.hours(3)
    /// Metres from the centre within which a fix belongs to the group, since fixes at rest scatter this far. A less
    /// accurate fix may lie twice its accuracy away.
    private static let radius = 100.0

    let first: Fix
    private(set) var last: Fix
    private(set) var latestGood: Fix
    private(set) var count = 1
    /// Decides which fixes belong. Each fix counts alike.
    private var centre: Centre
    /// Gives the stay its position. Each fix counts by the time until the next.
    private(set) var timeWeightedCentre: Centre

    init(_ fix: Fix) {
        first = fix
        last = fix
        latestGood = fix
        centre = Centre(near: fix.position)
        timeWeightedCentre = centre
        centre.add(fix.position, weight: 1)
    }

    /// Nil unless the fixes hold together.
    init?(_ fixes: ArraySlice<Fix>) {
        guard let first = fixes.first else { return nil }
        self.init(first)
        for fix in fixes.dropFirst() where !take(fix) { return nil }
    }

    /// Whether its good fixes are too brief for a stay, and only vague ones follow them.
    var isSeenOnlyInPassing: Bool { last.isVague && latestGood.time - first.time < StayFinder.shortestCandidate }

    /// Adds the fix if it belongs.
    mutating func take(_ fix: Fix) -> Bool {
        let longestSilence = fix.isPhoto && last.isPhoto ? Self.longestPhotoSilence : Self.longestSilence
        guard first.canAnchorStay, fix.time - last.time <= longestSilence,
            centre.distance(to: fix.position) <= max(Self.radius, 2 * fix.accuracy)
        else { return false }
        last = fix
        guard !fix.isVague else { return true }
        centre.add(fix.position, weight: 1)
        timeWeightedCentre.add(latestGood.position, weight: (fix.time - latestGood.time).seconds)
        latestGood = fix
        count += 1
        return true
    }
}

extension Fix {
    fileprivate var canAnchorStay: Bool { !isVague && !isAirborne }
}
