import WendCleaning
import WendModel

/// Finds the visits that nobody made. A waypoint that is set on a map bears the time at which that was done, and so reads
/// like a visit of a moment. Believing it would take a journey that never happened.
struct MapPins {
    /// A longer visit has a middle, which `VisitChecker` holds against the fixes.
    private static let longestPin = 2 * VisitChecker.edgeMargin
    /// A fix this near in time and within a stay's reach shows that the person was there.
    private static let confirmingTime = TimeSpan.minutes(10)
    /// Where one waypoint follows another impossibly soon, those within this time were set at the same sitting.
    private static let sitting = TimeSpan.minutes(10)

    let fixes: FixReader
    let geography: any Geography
    let placedByUser: Coverage

    func removed(from visits: [Visit]) throws -> [Visit] {
        let unseen = try visits.indices.filter { try isShortAndUnseen(visits[$0]) }
        let waypoints = unseen.map { visits[$0] }.filter { $0.end == nil }.sortedByStart()
        let sittings = Coverage(
            zip(waypoints, waypoints.dropFirst()).compactMap { pin, next in
                isOutOfReach(pin, from: next.position, in: next.start - pin.start)
                    ? pin.start - Self.sitting..<next.start + Self.sitting : nil
            })
        let pins = try Set(
            unseen.filter { index in
                try (visits[index].end == nil && sittings.contains(visits[index].start))
                    || isContradicted(visits[index])
            })
        return pins.isEmpty ? visits : visits.indices.filter { !pins.contains($0) }.map { visits[$0] }
    }

    private func isShortAndUnseen(_ visit: Visit) throws -> Bool {
        let (start, end) = (visit.start, visit.instants.upperBound)
        guard end - start <= Self.longestPin, !placedByUser.touches(visit.instants) else { return false }
        return try fixes.first(from: start - Self.confirmingTime, to: end + Self.confirmingTime) {
            $0.position.isNear(visit.position)
        } == nil
    }

    /// Whether the fixes on both sides leave no time to be there. One side alone may be a phone that woke late.
    private func isContradicted(_ visit: Visit) throws -> Bool {
        let time = visit.instants.middle
        return try [fixes.last(to: time), fixes.first(from: time)].allSatisfy { fix in
            fix.map { isOutOfReach(visit, from: $0.position, in: ($0.time - time).magnitude) } ?? false
        }
    }

    private func isOutOfReach(_ visit: Visit, from position: Position, in time: TimeSpan) -> Bool {
        let metres = position.distance(to: visit.position)
        guard metres >= TravelLimits.shortestFlight else { return TravelLimits.isTooFast(metres, in: time, by: nil) }
        return TravelLimits.isTooFast(metres, in: time, by: .train)
            && Hop(from: position, to: visit.position, geography: geography).leavesNoTimeToFly(in: time)
    }
}
