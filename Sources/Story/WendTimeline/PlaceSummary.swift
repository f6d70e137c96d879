import WendCleaning
import WendModel
import WendPlaces

/// A place with its stays during a period.
package struct PlaceSummary {
    package let place: Place
    /// By arrival; never none.
    package let stays: [Entry]
    /// Where stays overlap, the time counts once.
    package let time: TimeSpan
    /// The local dates of the period that its stays touch, in order.
    package let dates: [CalendarDate]

    fileprivate init(place: Place, stays: [Entry], dates: [CalendarDate]) {
        self.place = place
        self.stays = stays
        self.dates = dates
        time = stays.timeSpent
    }

    /// Its stays on some dates, or nil without any.
    package func on(_ isWanted: (CalendarDate) -> Bool) -> PlaceSummary? {
        let wanted = dates.filter(isWanted)
        guard !wanted.isEmpty else { return nil }
        return PlaceSummary(place: place, stays: stays.filter { $0.dates.contains(where: isWanted) }, dates: wanted)
    }

    package var first: LocalTime { stays[0].start }
    package var last: LocalTime { stays.lazy.map(\.end).max { $0.instant < $1.instant } ?? first }
}

extension Timeline {
    /// The places by the time spent there, the longest first. Only the stays that touch `period` count. With `text`,
    /// only the places that have each of its words in a title, a name, an address, a label, or their district, town,
    /// city, island, region, country or airport.
    package func placeSummaries(during period: Period, matching text: String?) -> [PlaceSummary] {
        let words = text?.searchWords ?? []
        return zip(places, staysByPlace()).compactMap { place, all in
            let shown = all.filter { $0.touches(period) }
            guard !shown.isEmpty, words.isEmpty || Self.names(of: place, stays: all).containsAll(words) else {
                return nil
            }
            let dates = shown.flatMap { stay in
                stay.dates.filter { period.isEverything || period.contains($0, offset: stay.start.offset) }
            }
            return PlaceSummary(place: place, stays: shown, dates: Set(dates).sorted())
        }.sorted { $0.time > $1.time }
    }

    private static func names(of place: Place, stays: [Entry]) -> String {
        let locality = place.locality
        let around = [
            locality.district, locality.town, locality.partOf, locality.island, locality.region, locality.country?.name,
            locality.airport?.name, locality.airport?.code,
        ]
        let own = stays.lazy.compactMap(\.stay?.visit).flatMap { [$0.name, $0.address, $0.label] }.distinct
        return ([place.title, place.isHome ? "home" : nil] + own + around).compactMap(\.self).joined(separator: " ")
            .searchKey
    }
}
