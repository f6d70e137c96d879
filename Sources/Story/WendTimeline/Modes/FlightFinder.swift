import WendModel

/// Finds the parts of a way that were flown.
struct FlightFinder {
    /// Metres a second that no train keeps up.
    static let cruisingSpeed = 100.0
    /// Metres a second above which a segment next to a flight is its climb or descent.
    private static let climbingSpeed = 45.0
    /// Metres between take-off and landing. A shorter run of fast segments is more likely a jump of the fixes.
    private static let shortestFlight = 50_000.0

    let geography: any Geography

    /// The runs of segments that were flown, with climb and descent.
    func flights(in segments: [SpeedSegment]) -> [Range<Int>] {
        var flights: [Range<Int>] = []
        var start = 0
        while start < segments.count {
            let run = segments[start...].prefix { $0.speed > Self.climbingSpeed || isFlownInSilence($0) }
            start = run.endIndex + 1
            guard let first = run.first, let last = run.last, first.from.distance(to: last.to) > Self.shortestFlight
            else { continue }
            if run.contains(where: isFlownInSilence) || SpeedProfile(run).usual > Self.cruisingSpeed {
                flights.append(run.indices)
            }
        }
        return flights
    }

    private func isFlownInSilence(_ segment: SpeedSegment) -> Bool {
        segment.metres > Self.shortestFlight
            && Hop(from: segment.from, to: segment.to, geography: geography).isFlight(in: segment.duration)
    }
}
