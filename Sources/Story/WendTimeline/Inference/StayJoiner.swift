import WendGeometry
import WendModel

/// Joins the pieces of stays that stray fixes have cut up, and keeps the stays that are believable.
struct StayJoiner {
    /// Metres between two candidates up to which they are at one place.
    private static let samePlace = 150.0
    /// The same on a path with no point between them. A path does not always show a walk through a building or its
    /// grounds.
    private static let sameGrounds = 200.0
    /// A shorter stay is a halt on the way, and no visit.
    private static let shortestVisit = TimeSpan.minutes(10)
    /// An absence up to this long never ends a stay.
    private static let briefAbsence = TimeSpan.minutes(5)
    /// An absence up to this long ends a stay only if `fewestStrays` good fixes show it, since one fix may be wrong.
    private static let doubtfulAbsence = TimeSpan.minutes(30)
    private static let fewestStrays = 2
    /// A path can fall silent during a walk. So a lone point that was reached on foot must last this long, if the next
    /// is elsewhere.
    private static let shortestStayOnWalk = TimeSpan.minutes(20)
    /// A tracker reports seldom if a fix comes this long after the one before. One such fix makes a stay only of
    /// `shortestLoneStay` or more, since a slow road or a short break explains less.
    private static let seldom = TimeSpan.minutes(5)
    private static let shortestLoneStay = TimeSpan.minutes(25)
    /// Metres to the next fix above which a lone fix may be only a point on that journey.
    private static let shortestJourney = 5000.0

    /// Metres a second from the fix before, above which a fix was taken in a vehicle.
    private static let slowestRide = 5.0

    private(set) var kept = StayPositionRefiner()
    private let geography: any Geography
    /// The last two, which may still grow or go.
    private var recent: [StayCandidate] = []
    private var approach = Approach()

    init(geography: any Geography) { self.geography = geography }

    /// Notes a fix that belongs to no stay.
    mutating func pass(_ fix: Fix) {
        approach.latest = fix
        guard approach.strayCount < Self.fewestStrays, !fix.isVague, let stay = recent.last else { return }
        if stay.centre.distance(to: fix.position) > Self.samePlace { approach.strayCount += 1 }
    }

    mutating func add(_ stay: StayCandidate) {
        var stay = stay
        stay.approach = approach
        approach = Approach(latest: stay.last)
        if let last = recent.last, continues(last, with: stay) {
            recent[recent.count - 1].extend(through: stay)
        } else if recent.count == 2, isGlitch(recent[1], between: recent[0], and: stay) {
            recent.removeLast()
            recent[0].extend(through: stay)
        } else {
            if !recent.isEmpty { recent[recent.count - 1].leaveInTime(for: stay) }
            if recent.count == 2 { keep(recent.removeFirst()) }
            recent.append(stay)
        }
    }

    /// Nothing that follows can join what came so far.
    mutating func flush() {
        for stay in recent { keep(stay) }
        recent = []
        approach = Approach()
    }

    private func continues(_ stay: StayCandidate, with next: StayCandidate) -> Bool {
        let longest = next.approach.strayCount < Self.fewestStrays ? Self.doubtfulAbsence : Self.briefAbsence
        let isUnbroken = stay.last.isPath && next.first.isPath && next.approach.latest?.time == stay.last.time
        let reach = isUnbroken ? Self.sameGrounds : Self.samePlace
        return next.start - stay.end <= longest && stay.centre.distance(to: next.centre.position) <= reach
    }

    private func isGlitch(_ stay: StayCandidate, between before: StayCandidate, and after: StayCandidate) -> Bool {
        guard before.centre.distance(to: after.centre.position) <= Self.samePlace,
            stay.approach.strayCount + after.approach.strayCount == 0
        else { return false }
        return stay.fixCount == 1 && after.start - before.end <= Self.doubtfulAbsence
    }

    private mutating func keep(_ stay: StayCandidate) {
        guard stay.end - stay.start >= Self.shortestVisit, !isUnderWay(stay), !isSilenceInWalk(stay),
            !isUsualSilence(stay)
        else { return }
        kept.add(stay)
    }

    /// Whether it is only one fix of a tracker that reports seldom even on the move, and the wait for the next.
    private func isUsualSilence(_ stay: StayCandidate) -> Bool {
        guard stay.fixCount == 1, let before = stay.approach.latest else { return false }
        return stay.start - before.time >= Self.seldom && stay.end - stay.start < Self.shortestLoneStay
    }

    /// Whether it is only a silence in a walk, after which the path goes on a few streets away.
    private func isSilenceInWalk(_ stay: StayCandidate) -> Bool {
        guard stay.first.isPath, stay.timeWithFixes < Self.briefAbsence, let onward = stay.onward else { return false }
        return stay.isReachedOnFoot == true && onward.hop.metres > Self.samePlace
            && stay.end - stay.start < Self.shortestStayOnWalk
    }

    /// Whether it is only a fix on a journey, followed by silence: at sea, between two flights, in a ride that a flight
    /// must follow, or with a wait of under half the usual time for the way on. A fix at an airport is always a stay.
    private func isUnderWay(_ stay: StayCandidate) -> Bool {
        guard stay.timeWithFixes < Self.briefAbsence, let onward = stay.onward else { return false }
        let length = stay.end - stay.start
        guard onward.hop.metres > Self.shortestJourney else { return false }
        let locality = geography.locality(at: stay.centre.position)
        guard locality.airport == nil else { return false }
        // The longer the way, the less exact is the guess of how long it took.
        if locality.country == nil || length.seconds < onward.hop.travelTime.seconds / 2 { return true }
        guard let before = stay.approach.latest else { return false }
        let arrival = Hop(from: before.position, to: stay.first.position, geography: geography)
        let time = stay.start - before.time
        let isRiding = arrival.metres > StayLimits.reach && arrival.metres > time.seconds * Self.slowestRide
        return (isRiding && onward.hop.suitsFlight)
            || (onward.hop.isFlight(in: onward.time) && arrival.isFlight(in: time))
    }
}
