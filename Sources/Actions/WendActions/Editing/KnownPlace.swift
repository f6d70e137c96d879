import WendModel
import WendPlaces
import WendTimeline

/// A place that the user picks by its name, to say that a stay was there.
struct KnownPlace {
    private static let mostListed = 5

    let title: String
    let position: Position
    /// Gives the change that makes the stay at a time one of this place's.
    let joining: (Instant) -> Change

    /// `text` is a place's key, its title, the name of a row of the places file, or words of only one title.
    init(_ text: String, in timeline: Timeline) throws {
        let places = timeline.places
        let words = text.searchWords
        let rows = timeline.settings.rows.filter {
            $0.name.searchWords == words && !timeline.settings.privacy.everHides($0.position)
        }
        var found = places.indices.filter { places[$0].key == text }
        if found.isEmpty { found = places.indices.filter { places[$0].title.searchWords == words } }
        if found.isEmpty, !words.isEmpty, let row = rows.first {
            (title, position) = (row.name, row.position)
            joining = { .joinPlace(StayAnchor(time: $0, position: row.position)) }
            return
        }
        if found.isEmpty, !words.isEmpty {
            found = places.indices.filter { places[$0].isNamed && places[$0].title.searchKey.containsAll(words) }
        }
        guard found.count < 2 else {
            let some = found.prefix(Self.mostListed).map { places[$0] }.map { "\($0.title) at \($0.position.text())" }
            throw Diagnostic(
                "'\(text)' fits \(found.count) places, such as \(some.listed())",
                remedy: "give its whole name, or its position")
        }
        guard let index = found.first, let place = timeline.joining(place: index) else {
            let nearest = places.filter(\.isNamed).map(\.title).closest(to: text).map { "did you mean '\($0)'? Else " }
            throw Diagnostic(
                "no place is called '\(text)'",
                remedy: "\(nearest ?? "")give its position as LAT,LON, and \(key: .name) it")
        }
        (title, position, joining) = (places[index].title, place.position, place.change)
    }
}
