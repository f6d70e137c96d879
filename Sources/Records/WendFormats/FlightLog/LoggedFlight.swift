import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// The times of one row of a flight log. Flighty has them in full. myFlightradar24 has a date, two clock times and a
/// duration, and OpenFlights a date that may have a clock time, and a duration.
struct LoggedFlight {
    let row: KnownTable.Row
    let fromZone: Zone
    let toZone: Zone

    private static let actualDeparture = ["gatedepartureactual", "takeoffactual"]
    private static let plannedDeparture = ["gatedeparturescheduled", "takeoffscheduled"]
    private static let actualArrival = ["gatearrivalactual", "landingactual"]
    private static let plannedArrival = ["gatearrivalscheduled", "landingscheduled"]
    static let flightyTimes = actualDeparture + plannedDeparture + actualArrival + plannedArrival

    /// A stated duration may be this far from what the clock times give.
    private static let durationSlack = TimeSpan.minutes(90)

    var start: Instant? {
        if let stated = instant(Self.actualDeparture + Self.plannedDeparture, in: fromZone) { return stated }
        guard let clock = row.time(["deptime"])?.clock else {
            // A spreadsheet adds midnight to a date that has no time.
            return row.time(["date"])?.clock == 0 ? nil : instant(["date"], in: fromZone)
        }
        let start = row.timestamp(["date"], clock: "deptime").map { Self.instant($0, in: fromZone) }
        // myFlightradar24 writes midnight for a time that was left out, so only the arrival can show a real one.
        guard clock == 0 else { return start }
        guard let start, let duration, let end = arrivalByClock(after: start) else { return nil }
        return (end - start - duration).magnitude <= Self.durationSlack ? start : nil
    }

    func end(after start: Instant) -> Instant? {
        if let actual = instant(Self.actualArrival, in: toZone) { return actual }
        // The timetable says nothing about the airport to which a flight was diverted.
        guard row["divertedto"] == nil else { return nil }
        if let planned = instant(Self.plannedArrival, in: toZone) {
            let delay = instant(Self.plannedDeparture, in: fromZone).map { start - $0 }
            return planned + (delay ?? .zero)
        }
        return arrivalByClock(after: start) ?? duration.map { start + $0 }
    }

    private var duration: TimeSpan? {
        row["duration"]?.withByteView { TimeSpan(loose: $0, unit: nil) }.flatMap { $0 > .zero ? $0 : nil }
    }

    /// The first time after `start` at which the clocks of the destination show the arrival. Across the date line,
    /// that may be on the day before or two days later.
    private func arrivalByClock(after start: Instant) -> Instant? {
        guard row.time(["arrtime"])?.clock != 0, let reading = row.timestamp(["date"], clock: "arrtime") else {
            return nil
        }
        return (-1...2).lazy.map { toZone.localTime(showing: reading.instant + .days($0)).instant }.first { $0 > start }
    }

    private func instant(_ keys: [String], in zone: Zone) -> Instant? {
        row.timestamp(keys).map { Self.instant($0, in: zone) }
    }

    private static func instant(_ stamp: Timestamp, in zone: Zone) -> Instant {
        stamp.isFloating ? zone.localTime(showing: stamp.instant).instant : stamp.instant
    }
}
