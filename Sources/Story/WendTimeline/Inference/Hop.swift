import WendCleaning
import WendModel

/// The way from one position to the next, with nothing known in between.
struct Hop {
    /// Metres from which a hop is likely a flight if one end is at an airport, and if neither is.
    private static let likelyFlightWithOneAirport = 300_000.0
    static let likelyFlightWithoutAirport = 1_000_000.0
    /// Metres a second above which a hop was flown. A likely flight needs less, since its time includes the waits at
    /// the airports.
    private static let slowestLikelyFlight = 30.0
    private static let slowestOtherFlight = 85.0

    let metres: Double
    /// Whether its length and the airports at its ends suggest a flight, whatever time it took.
    let suitsFlight: Bool

    init(from: Position, to: Position, geography: any Geography) {
        metres = from.distance(to: to)
        guard metres >= TravelLimits.shortestFlight else {
            suitsFlight = false
            return
        }
        let airports = [from, to].count { geography.locality(at: $0).airport != nil }
        suitsFlight =
            airports == 2
            || metres >= (airports == 1 ? Self.likelyFlightWithOneAirport : Self.likelyFlightWithoutAirport)
    }

    /// How long it usually takes.
    var travelTime: TimeSpan { TravelLimits.usualTime(for: metres, byAir: suitsFlight) }

    func isFlight(in time: TimeSpan) -> Bool {
        let slowest = suitsFlight ? Self.slowestLikelyFlight : Self.slowestOtherFlight
        return metres >= TravelLimits.shortestFlight && metres > time.seconds * slowest
    }

    /// Faster than an airliner, even with times that are rounded to the minute.
    func isImpossible(in time: TimeSpan) -> Bool {
        metres > (time.seconds + Point.timeRounding) * Outliers.impossibleSpeed
    }
}
