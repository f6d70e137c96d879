import WendGeometry
import WendModel

/// Cuts a way into legs that leave out none of its segments: first at flights, then at walks.
struct LegFinder {
    /// Metres below which the way to or from a flight is part of it.
    private static let longestTaxiing = 5000.0
    /// Metres from its start within which a slow stretch is a wait and no walk.
    private static let waitingRadius = 100.0
    /// Metres. A shorter way at a bicycle's speed, next to a drive, is that drive in slow streets.
    private static let shortestCycleBesideDrive = 2000.0
    /// With longer segments, scatter adds little to a way's length.
    private static let longestScatteredStep = TimeSpan.minutes(1)

    let geography: any Geography

    func legs(of segments: [SpeedSegment]) -> [Leg] {
        func isTaxiing(_ range: Range<Int>) -> Bool {
            segments[range].metres < Self.longestTaxiing || segments[range].duration == .zero
        }
        var legs: [Leg] = []
        var done = 0
        for flight in FlightFinder(geography: geography).flights(in: segments) {
            let isJoined = isTaxiing(done..<flight.range.lowerBound)
            if !isJoined { legs += surfaceLegs(of: segments[done..<flight.range.lowerBound]) }
            legs.append(
                Leg(range: (isJoined ? done : flight.range.lowerBound)..<flight.range.upperBound, mode: flight.mode))
            done = flight.range.upperBound
        }
        if let last = legs.last, isTaxiing(done..<segments.count) {
            legs[legs.count - 1].range = last.range.lowerBound..<segments.count
        } else {
            legs += surfaceLegs(of: segments[done...])
        }
        return legs
    }

    private func surfaceLegs(of segments: ArraySlice<SpeedSegment>) -> [Leg] {
        let classifier = ModeClassifier(geography: geography)
        // Sparse fixes cannot tell a walk from slow traffic.
        let stretches = segments.isDense ? WalkCutter(segments: segments, geography: geography).stretches() : []
        guard stretches.count > 1 else { return [Leg(range: segments.indices, mode: classifier.mode(of: segments))] }
        var legs: [Leg] = []
        for stretch in stretches {
            let part = segments[stretch.range]
            if !stretch.isSlow {
                legs.extend(with: Leg(range: stretch.range, mode: classifier.mode(of: part)))
            } else if let before = legs.last, !part.reaches(metres: Self.waitingRadius) {
                legs.extend(with: Leg(range: stretch.range, mode: before.mode))
            } else {
                legs.extend(
                    with: Leg(range: stretch.range, mode: Self.mayBeWalk(part) ? .walking : classifier.mode(of: part)))
            }
        }
        return joiningSlowDriving(legs, of: segments)
    }

    /// Circling a block gets ahead as slowly as a walk, but covers too much ground for one. A walk can seem as fast
    /// only if it is short and has a late fix, or if frequent fixes scatter.
    private static func mayBeWalk(_ part: ArraySlice<SpeedSegment>) -> Bool {
        part.metres <= StayLimits.reach || part.duration < part.count * longestScatteredStep
            || TravelLimits.fitsUsualSpeed(part.metres, in: part.duration, by: .walking)
    }

    private func joiningSlowDriving(_ legs: [Leg], of segments: ArraySlice<SpeedSegment>) -> [Leg] {
        func isDriving(_ index: Int) -> Bool { legs.indices.contains(index) && legs[index].mode == .driving }
        var joined: [Leg] = []
        for (index, leg) in legs.enumerated() {
            let isBrief = leg.mode == .cycling && segments[leg.range].metres < Self.shortestCycleBesideDrive
            let isDriven = isBrief && (isDriving(index - 1) || isDriving(index + 1))
            joined.extend(with: Leg(range: leg.range, mode: isDriven ? .driving : leg.mode))
        }
        return joined
    }
}

/// Consecutive segments of a way that have one mode. Each leg becomes a move.
struct Leg {
    var range: Range<Int>
    /// Nil when nothing tells.
    var mode: TravelMode?
}

extension [Leg] {
    /// Adds the leg that follows, or lengthens the last if it has the same mode.
    mutating func extend(with leg: Leg) {
        if let last, last.mode == leg.mode {
            self[count - 1].range = last.range.lowerBound..<leg.range.upperBound
        } else {
            append(leg)
        }
    }
}
