import WendGeometry
import WendModel

/// A silent stay lies somewhere between the last fix before the silence and the first after it. Usually the former is
/// nearer. Where the latter is on a spot that comes up again and again, and the former is not, the stay moves there.
/// Where neither is, and a path broke off at speed, the stay is put halfway.
struct StayPositionRefiner {
    /// Metres within which positions count as one spot.
    private static let spotRadius = 25.0
    /// A spot stands out if it comes up more than this many times as often as the other.
    private static let standOutFactor = 2

    /// The stays that count for one. Few of them lie after it, so that later records leave its position alone.
    private static let window = (before: TimeSpan.days(365), after: TimeSpan.days(5))

    private var visits: [Visit] = []
    private var alternatives: [(visit: Int, fix: Fix, halfway: Position?)] = []

    mutating func add(_ stay: StayCandidate) {
        if let fix = stay.alternative { alternatives.append((visits.count, fix, stay.halfway)) }
        var visit = Visit(start: stay.start, end: stay.end, position: stay.centre.position)
        visit.isInferred = true
        visits.append(visit)
    }

    /// `stated` are the stays of the sources, which show the usual spots too.
    func refinedVisits(besides stated: [Piece]) -> [Visit] {
        guard !alternatives.isEmpty else { return visits }
        var sightings = visits.map { (time: $0.instants.upperBound, position: $0.position) }
        sightings += alternatives.map { ($0.fix.time, $0.fix.position) }
        sightings += stated.compactMap { stay in stay.to.map { (stay.end, $0) } }
        // The first sighting at a spot makes its circle, so they are placed in time order.
        var circles = RadiusClusterer(radius: Self.spotRadius)
        var spots = [Int](repeating: 0, count: sightings.count)
        var timesBySpot: [[Instant]] = []
        for index in sightings.indices.sorted(by: { sightings[$0].time < sightings[$1].time }) {
            spots[index] = circles.place(sightings[index].position)
            if spots[index] == timesBySpot.count { timesBySpot.append([]) }
            timesBySpot[spots[index]].append(sightings[index].time)
        }
        func count(at spot: Int, around time: Instant) -> Int {
            let times = timesBySpot[spot]
            return times.partitionPoint { $0 > time + Self.window.after }
                - times.partitionPoint { $0 >= time - Self.window.before }
        }
        var refined = visits
        for ((index, fix, halfway), spot) in zip(alternatives, spots[visits.count...]) {
            let before = count(at: spots[index], around: fix.time)
            let after = count(at: spot, around: fix.time)
            if after > Self.standOutFactor * before {
                refined[index].position = fix.position
                refined[index].end = fix.time
            } else if before <= Self.standOutFactor * after, let halfway {
                refined[index].position = halfway
            }
        }
        return refined
    }
}

extension StayCandidate {
    /// A stay is silent if its fixes span less than this.
    private static let longestReporting = TimeSpan.minutes(2)
    /// The step into the stay shows how far apart the device's fixes lie, if it took at most this long.
    private static let longestArrivalStep = TimeSpan.minutes(3)
    /// The next fix is a short way on if it lies within twice that step and this many metres, and the way there takes
    /// at most `longestOnwardTime`.
    private static let onwardSlack = 200.0
    private static let longestOnwardTime = TimeSpan.minutes(10)
    /// Metres within which a path must resume for the stay to lie halfway.
    private static let longestHalvedHop = 400.0

    /// The fix after the silence, if the traveller could have got that far before the next fix was due.
    fileprivate var alternative: Fix? {
        guard timeWithFixes < Self.longestReporting, let onward, let before = approach.latest,
            start - before.time <= Self.longestArrivalStep,
            onward.hop.metres <= 2 * before.position.distance(to: first.position) + Self.onwardSlack,
            onward.fix.time - end <= Self.longestOnwardTime, !onward.fix.isVague
        else { return nil }
        return onward.fix
    }

    /// The middle of a short silent hop in a path, if the point before it was reached faster than on foot.
    fileprivate var halfway: Position? {
        guard first.isPath, isReachedOnFoot == false, let onward, onward.hop.metres <= Self.longestHalvedHop else {
            return nil
        }
        let plane = Plane(origin: last.position)
        return plane.position(at: plane.offset(of: onward.fix.position) / 2)
    }
}
