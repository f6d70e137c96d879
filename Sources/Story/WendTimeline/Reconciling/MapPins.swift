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
        let waypoints = unseen.filter { visits[$0].end == nil }.sorted { visits[$0].start < visits[$1].start }
        let pins = try Set(setAtOneSitting(waypoints, of: visits) + unseen.filter { try isContradicted(visits[$0]) })
        return pins.isEmpty ? visits : visits.indices.filter { !pins.contains($0) }.map { visits[$0] }
    }

    /// One step between two of them is impossible, and these steps around it take less than half their usual time.
    private func setAtOneSitting(_ waypoints: [Int], of visits: [Visit]) -> [Int] {
        // A list that gives only dates has a day's visits at one instant.
        let steps = zip(waypoints, waypoints.dropFirst()).map { (ends: [$0, $1], from: visits[$0], to: visits[$1]) }
            .filter { $0.from.start < $0.to.start }
        let sittings = Coverage(
            steps.filter { isOutOfReach($0.from, from: $0.to.position, in: $0.to.start - $0.from.start) }
                .map { $0.from.start - Self.sitting..<$0.to.start + Self.sitting })
        return steps.filter { _, from, to in
            let usualTime = TravelLimits.usualTime(for: from.position.distance(to: to.position), byAir: true)
            return sittings.contains(from.start) && sittings.contains(to.start)
                && 2 * (to.start - from.start) < usualTime
        }.flatMap(\.ends)
    }

    private func isShortAndUnseen(_ visit: Visit) throws -> Bool {
        let (start, end) = (visit.start, visit.instants.upperBound)
        guard end - start <= Self.longestPin, !placedByUser.touches(visit.instants) else { return false }
        return try fixes.first(from: start - Self.confirmingTime, to: end + Self.confirmingTime) {
            $0.position.isNear(visit.position)
        } == nil
    }

    /// Whether a fix beside it leaves no time to be there. If the fix on its other side is there, the phone woke late.
    private func isContradicted(_ visit: Visit) throws -> Bool {
        let time = visit.instants.middle
        let beside = try [fixes.last(to: time), fixes.first(from: time)].compactMap(\.self)
        return beside.contains { isOutOfReach(visit, from: $0.position, in: ($0.time - time).magnitude) }
            && !beside.contains { $0.position.isNear(visit.position) }
    }

    private func isOutOfReach(_ visit: Visit, from position: Position, in time: TimeSpan) -> Bool {
        let metres = position.distance(to: visit.position)
        guard metres >= TravelLimits.shortestFlight else { return TravelLimits.isTooFast(metres, in: time, by: nil) }
        return TravelLimits.isTooFast(metres, in: time, by: .train)
            && Hop(from: position, to: visit.position, geography: geography).leavesNoTimeToFly(in: time)
    }
}
