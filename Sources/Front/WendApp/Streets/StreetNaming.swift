import WendActions
import WendPlaces
import WendStreets
import WendSyntax

extension HistorySession {
    /// Stores a run of suggestions. Nil where corrections are not shown.
    func nameThePlaces(from streets: StreetsFile) throws -> SuggestionRun? {
        guard case .all = exclusively({ options.correctionUse }) else { return nil }
        return try correcting(isDryRun: false) { history, archive in
            let places = try StreetsOfHistory(of: archive, timeline: history.shown(revealing: false).timeline)
            defer { places.keepTimeline() }
            return try places.nameThePlaces(from: streets, now: clock().instant)
        }
    }
}

extension ShownHistory {
    /// Where on the map the names are that a place has or might have. A street has no one spot, and is not among them.
    func offers(for key: String, from streets: StreetsFile?) throws -> [JSONValue] {
        guard let streets, let place = timeline.places.first(where: { $0.key == key }) else { return [] }
        let names = StreetNames(in: streets, privacy: timeline.settings.privacy)
        let candidates = try names.candidates(around: [place.centre])[0]
        return ([place.name].compactMap(\.self) + place.suggestedNames).compactMap { name in
            let spots = candidates.filter { $0.name == name }.compactMap(\.position)
            return spots.min { $0.distance(to: place.centre) < $1.distance(to: place.centre) }.map {
                JSONValue(["name": name, "lat": $0.latitude, "lon": $0.longitude])
            }
        }
    }
}
