import WendActions
import WendJournal
import WendModel
import WendPlaces
import WendSyntax
import WendTimeline

/// Places, trips and countries as the commands give them, with what leads from each to its days.
extension ShownHistory {
    /// The place with that key. It has gone if a correction or an import has changed its first stay.
    package func place(withKey key: String, units: Units) -> JSONValue {
        let summary = places().first { $0.place.key == key }
        let stays = (summary?.stays ?? []).map { stay in
            JSONValue([
                "date": stay.start.date, "last_date": stay.dates.upperBound,
                "time": DayLine.entry(stay).timeWording(on: stay.start.date),
                "start": stay.start.instant, "seconds": stay.start.clockTime(until: stay.end).seconds,
            ])
        }
        let rows = summary.map { self.rows(holding: $0.place) } ?? []
        let webMap = summary.map { WebMap(of: $0.place, stays: $0.stays) }
        return JSONValue([
            "place": summary.map(json(of:)), "stays": stays, "dates": summary?.dates ?? [],
            "suggestions": summary.map(suggestions) ?? [],
            "whereabouts": summary?.stays.last.flatMap { timeline.bearingFromHome(of: .entry($0), in: units) },
            "roles": rows.flatMap(\.roles).map(\.rawValue).distinct.sorted(), "radius": rows.first?.radius,
            "web_map": webMap.map { JSONValue(["site": $0.site, "url": $0.address]) },
        ])
    }

    package func tripList() -> JSONValue {
        let list = allTrips
        do { try list.requireHome() } catch {
            return JSONValue(["trips": [JSONValue](), "why": (error as? Diagnostic)?.problem])
        }
        return JSONValue(["trips": list.trips.map(json(of:))])
    }

    /// See `countries(during:today:)` for the history to ask.
    package func countryList(today: CalendarDate) throws -> JSONValue {
        let report = try countries(today: today)
        return report.json.updating(["countries": report.totals.map { $0.json.adding(["dates": $0.dates]) }])
    }

    func json(of summary: PlaceSummary) -> JSONValue {
        // A time within a nested stay finds the one around it, so a place that has no other has no such time.
        let times = summary.stays.sorted { $0.duration > $1.duration }.lazy.map(\.instants.middle)
        let at = times.first { timeline.entry(at: $0)?.stay?.place == summary.stays[0].stay?.place }
        return PlaceReport.json(of: summary, withStays: false).adding([
            "named": summary.place.isNamed, "at": at, "last_date": summary.stays.last?.start.date,
            "private": rows(holding: summary.place).contains(where: \.isPrivate) ? true : nil,
        ])
    }

    func json(of trip: Trip) -> JSONValue {
        let list = allTrips
        let stops = trip.stops.map { stop in
            list.json(of: stop).adding([
                "date": stop.start.date, "lat": stop.position.latitude, "lon": stop.position.longitude,
            ])
        }
        return list.json(of: trip, from: list.home(of: trip)).updating([
            "first_date": trip.dates.lowerBound, "last_date": trip.dates.upperBound,
            "distance": trip.totals.distance.rounded(), "stops": stops,
        ])
    }

    /// The user's rows with a role around it. A private row is told only where private places are revealed.
    private func rows(holding place: Place) -> [UserPlace] {
        let isRevealed = timeline.settings.privacy.isEmpty
        return timeline.settings.rows.filter {
            !$0.roles.isEmpty && (isRevealed || !$0.isPrivate) && $0.contains(place.position, on: nil)
        }
    }

    /// The other things that its stays have been called, the latest first, and then what `wend suggest` found.
    private func suggestions(for summary: PlaceSummary) -> [String] {
        let ownNames = summary.stays.reversed().compactMap(\.stay?.ownName)
        return (ownNames + summary.place.suggestedNames).distinct.filter { $0 != summary.place.title }
    }
}
