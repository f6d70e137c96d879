import WendModel

/// What a camera's photos with a position say about its clock.
package enum ClockVerdict: Equatable {
    /// They lie where the history is at their times.
    case right
    /// They would if this were added to the clock.
    case off(by: TimeSpan)
    /// They lie elsewhere, and either no shift or several would explain it.
    case unclear
}

extension PhotoPlacer {
    package typealias Witness = (time: Instant, position: Position)

    /// More would add time and no certainty.
    private static let mostWitnesses = 40
    /// In metres: how far from the history a photo still fits it.
    private static let fittingDistance = 500.0
    /// In metres: a photo this far away is at another place, and not on the far side of a large one.
    private static let contradictingDistance = 2000.0
    /// In minutes. No two zones are further apart.
    private static let widestShift = 26 * 60
    /// In minutes: fitting shifts that lie this close together are one answer.
    private static let sharpRange = 10

    /// Nil if the history knows nothing of the witnesses' times.
    package func verdict(on all: [Witness]) throws -> ClockVerdict? {
        let step = (all.count + Self.mostWitnesses - 1) / Self.mostWitnesses
        let witnesses = stride(from: 0, to: all.count, by: max(step, 1)).map { all[$0] }
        let misses = try witnesses.compactMap { try miss(of: $0, shiftedBy: 0) }
        let fitCount = misses.count { $0 <= Self.fittingDistance }
        guard !misses.isEmpty else { return nil }
        guard fitCount < misses.count else { return .right }

        let shifts = Array(-Self.widestShift...Self.widestShift)
        var counts = [Int](repeating: 0, count: shifts.count)
        for witness in witnesses {
            for (index, shift) in shifts.enumerated()
            where try miss(of: witness, shiftedBy: shift) ?? .infinity <= Self.fittingDistance { counts[index] += 1 }
        }
        // One wrong fix among many photos says nothing about the clock, so a shift must explain a quarter more of them.
        guard let most = counts.max(), 4 * (most - fitCount) >= misses.count, 3 * most >= 2 * misses.count else {
            return 2 * misses.count { $0 > Self.contradictingDistance } > misses.count ? .unclear : .right
        }
        let best = zip(shifts, counts).filter { $0.1 == most }.map(\.0)
        // Most wrong clocks are in the wrong zone, or have missed the change to summer time.
        let hours = best.filter { $0.isMultiple(of: 60) }
        if hours.count == 1 { return .off(by: .minutes(hours[0])) }
        guard best[best.count - 1] - best[0] <= Self.sharpRange else { return .unclear }
        return .off(by: .minutes(best.first { $0.isMultiple(of: 15) } ?? best[best.count / 2]))
    }

    /// Metres between the photo and the history, less the way of that minute. Nil in a gap.
    private func miss(of witness: Witness, shiftedBy minutes: Int) throws -> Double? {
        let time = witness.time + .minutes(minutes)
        guard let spot = try locator.spot(at: time) else { return nil }
        let way = try locator.spot(at: time + .seconds(30))?.position.distance(to: spot.position) ?? 0
        let miss = spot.position.distance(to: witness.position) - way
        // A straight line between two ends is no evidence against a photo beside it.
        return spot.isGuessed && miss > Self.fittingDistance ? nil : miss
    }
}
