import WendCleaning
import WendModel
import WendSyntax
import WendTimeline

/// The homes and trips of a period. They are found in the whole input.
package struct TripList {
    private let travels: Travels
    private let period: Period

    package init(of story: PeriodStory) {
        travels = story.timeline.travels
        period = story.period
    }

    /// Throws when there is no home to make trips from, unless the whole history is travel.
    package func requireHome() throws { try travels.requireHome() }

    package var trips: [Trip] { travels.trips.filter { period.overlaps(from: $0.start, to: $0.end) } }

    package var homes: [Home] {
        travels.homes.filter { period.overlaps(from: $0.dates.lowerBound.noon, to: $0.dates.upperBound.noon) }
    }

    package func home(of trip: Trip) -> Home? { trip.home.map { travels.homes[$0] } }
}

extension TripList: JSONConvertible {
    package var json: JSONValue {
        JSONValue(["homes": homes.map(json(of:)), "trips": trips.map { json(of: $0, from: home(of: $0)) }])
    }

    private func json(of home: Home) -> JSONValue {
        JSONValue([
            "lat": (home.position?.latitude).orNull, "lon": (home.position?.longitude).orNull,
            "town": home.town.orNull, "from": home.dates.lowerBound, "until": home.dates.upperBound,
            "name": home.name, "country": home.country?.code, "nights": home.nights, "temporary": home.isTemporary,
        ])
    }

    package func json(of trip: Trip, from home: Home?) -> JSONValue {
        let distances = trip.totals.modes.filter { $0.distance > 0 }.map {
            ($0.mode?.name ?? "unknown", $0.distance.rounded())
        }
        return JSONValue([
            "title": trip.title, "start": trip.start.instant, "end": trip.end.instant,
            "countries": trip.countries.map(\.code), "destinations": trip.destinations, "transit": trip.transit,
            "home": home?.town, "days": trip.dates.count, "starts_at_home": trip.startsAtHome,
            "ends_at_home": trip.endsAtHome, "under_way": trip.isUnderWay,
            "distances": Dictionary(distances, uniquingKeysWith: +), "stops": trip.stops.map(json(of:)),
            "partial": trip.totals.isPartial ? true : nil,
        ])
    }

    package func json(of stop: Stop) -> JSONValue {
        JSONValue([
            "town": stop.name, "role": stop.isDestination ? "destination" : "transit", "start": stop.start.instant,
            "end": stop.end.instant, "region": stop.region, "country": stop.country?.code,
            "airport": stop.airport?.code,
        ])
    }
}

extension CalendarDate {
    fileprivate var noon: LocalTime { LocalTime(start(offset: .utc) + .hours(12), offset: .utc) }
}
