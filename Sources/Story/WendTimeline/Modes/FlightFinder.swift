import WendCleaning
import WendModel

/// Finds the parts of a way that were flown, or may have been.
struct FlightFinder {
    /// Metres a second that no train keeps up.
    static let cruisingSpeed = 100.0
    /// Metres a second above which a segment next to a flight is its climb or descent.
    private static let climbingSpeed = 45.0
    /// Metres between take-off and landing. A shorter run of fast segments is more likely a jump of the fixes, and on
    /// a path, whose points a phone may have made up, so is one below `TravelLimits.shortestFlight`.
    private static let shortestFlight = 50_000.0
    /// Metres a second above which a long silence next to a flight is part of it, with the wait at the airport.
    private static let slowestSilence = 25.0

    let geography: any Geography

    /// The runs of fast segments, with climb and descent. A run is flying where its fixes show a plane's speed. One
    /// that is fast only across a silence has no mode, since `ModeJudge` must first see what time there was for it.
    func flights(in segments: [SpeedSegment]) -> [Leg] {
        var flights: [Leg] = []
        var start = 0
        while start < segments.count {
            let run = segments[start...].prefix {
                $0.speed > ($0.metres > Self.shortestFlight ? Self.slowestSilence : Self.climbingSpeed)
            }
            start = run.endIndex + 1
            guard let first = run.first, let last = run.last,
                first.from.distance(to: last.to) > (run.isPath ? TravelLimits.shortestFlight : Self.shortestFlight)
            else { continue }
            if showsFlight(run) {
                flights.append(Leg(range: run.indices, mode: .flying))
            } else if run.contains(where: mayBeFlown) {
                flights.append(Leg(range: run.indices, mode: nil))
            }
        }
        return flights
    }

    /// One fast step can be a late or a wrong fix, but two in a row and in one direction are a plane's.
    private func showsFlight(_ run: ArraySlice<SpeedSegment>) -> Bool {
        func isCruising(_ segment: SpeedSegment) -> Bool {
            !segment.isGuessed && segment.speed > Self.cruisingSpeed && segment.speed < Outliers.impossibleSpeed
        }
        return run.contains(where: \.isAirborne)
            || zip(run, run.dropFirst()).contains {
                isCruising($0) && isCruising($1) && $0.heading.agrees(with: $1.heading)
            }
    }

    private func mayBeFlown(_ segment: SpeedSegment) -> Bool {
        guard segment.metres >= TravelLimits.shortestFlight else { return false }
        return segment.speed > TravelLimits.fastestTrain
            || Hop(from: segment.from, to: segment.to, geography: geography).isFlight(in: segment.duration)
    }
}
