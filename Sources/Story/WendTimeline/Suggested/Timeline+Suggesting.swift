import WendModel
import WendPlaces

extension Timeline {
    /// What must be shown with its places' names, if any is from OpenStreetMap.
    package var namesCredit: String? { places.namesCredit }

    /// The same where the runners-up are shown too.
    package var offersCredit: String? {
        settings.corrections.contains { SuggestionSource(rawValue: $0.author)?.isOpenStreetMap == true }
            ? SuggestionSource.openStreetMapCredit : nil
    }

    /// The places that `source` may name, the most visited first. No home is among them, and nothing that is private on
    /// any date.
    package func namelessPlaces(for source: SuggestionSource) -> [NamelessPlace] {
        zip(places, staysByPlace()).compactMap { place, stays in
            // The user's own markers may also replace a name from the map, or that of an airport. Tiles lack offices
            // and named buildings, so any other map may replace a name from those.
            let isOpen =
                source == .names
                ? place.ownName == nil || place.nameSource?.isOpenStreetMap == true
                : !place.isNamed || (place.nameSource == .streets && source != .streets)
            guard isOpen, !stays.isEmpty, !settings.privacy.everHides(place.centre) else { return nil }
            return NamelessPlace(
                place, stays: stays.map { ($0.start, $0.end) }, placeIDs: Set(stays.compactMap(\.stay?.visit.placeID)))
        }.sorted { ($0.stayCount, $0.time) > ($1.stayCount, $1.time) }
    }
}
