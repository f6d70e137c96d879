import WendIO
import WendModel
import WendPlaces
import WendSyntax
import WendTimeline

extension ShownHistory {
    /// The days, places and trips that some words, a time and a way of travelling stand for.
    package func search(_ text: String) throws -> JSONValue {
        let figures = try statistics().days
        let query = SearchQuery(text, modes: figures.flatMap { $0.totals.modes.compactMap(\.mode) }.distinct)
        let words = query.words
        var places = words.isEmpty ? [] : self.places(matching: words.joined(separator: " "))
        var trips = words.isEmpty ? [] : self.trips(matching: words)
        if let isWanted = query.isWanted {
            places = places.compactMap { $0.on(isWanted) }.sorted { $0.time > $1.time }
            trips = trips.filter { $0.dates.contains(where: isWanted) }
        }

        let all = try days()
        let areas = Set(all.map(\.areas)).filter { $0.joined(separator: " ").searchKey.containsAll(words) }
        let datesAtPlaces = Set(places.flatMap(\.dates))
        let days = zip(all, figures).compactMap { day, figures -> DaySummary? in
            guard !query.isEmpty, query.isWanted?(day.date) != false,
                areas.contains(day.areas) || datesAtPlaces.contains(day.date)
            else { return nil }
            guard let mode = query.mode else { return day }
            guard let share = figures.totals.modes.first(where: { $0.mode == mode }) else { return nil }
            var day = day
            day.distance = share.distance.rounded()
            return day
        }

        // A name may look like a time or a mode, as in `Bus station` or `Bar 1900`, so the text also counts as it is.
        let allWords = text.searchWords
        if allWords != words {
            let keys = Set(places.map(\.place.key))
            let named = self.places(matching: text)
            places = query.mode == nil ? places + named.filter { !keys.contains($0.place.key) } : named
            trips += self.trips(matching: allWords).filter { trip in !trips.contains { $0.start == trip.start } }
        }
        return JSONValue([
            "days": days, "places": places.map(json(of:)), "trips": trips.map(json(of:)), "mode": query.mode?.noun,
        ])
    }

    private func trips(matching words: [String]) -> [Trip] {
        timeline.travels.trips.filter { trip in
            let names = [trip.title] + trip.stops.map(\.name) + trip.countries.map(\.name)
            return names.joined(separator: " ").searchKey.containsAll(words)
        }
    }

    /// When was I here? The places and the days within `radius` metres.
    package func near(_ position: Position, radius: Double) throws -> JSONValue {
        var dates = try datesOfFixes { !$0.isVague && $0.position.isWithin(radius, of: position) }
        for entry in timeline.entries where entry.stay?.visit.position.isWithin(radius, of: position) == true {
            dates.formUnion(entry.dates)
        }
        let locality = timeline.geography.locality(at: position)
        return JSONValue([
            "whereabouts": [locality.area, locality.country?.name].compactMap(\.self).distinct.joined(separator: ", "),
            "places": places().filter { $0.place.position.isWithin(radius, of: position) }.map(json(of:)),
            "days": try days().filter { dates.contains($0.date) },
        ])
    }
}
