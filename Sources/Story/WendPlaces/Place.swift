import WendIO
import WendModel

/// A name, and who gave it.
package struct PlaceName: Equatable, Sendable {
    /// Where a place has names from several origins, the earlier case counts.
    package enum Origin: Equatable, Sendable {
        case user
        case source
        /// A row names what lies in its circle and has no name, since a wide circle holds many places.
        case placesFile
        case suggestion(SuggestionSource)
    }

    package let text: String
    package let origin: Origin

    /// Whether the person chose it. Only then does giving two places one name make them one.
    var isChosen: Bool { origin == .user || origin == .placesFile }
}

/// Somewhere that was visited, once or often.
package struct Place: Sendable {
    /// A nameless place counts as a regular one with this many stays, and gets a number.
    package static let regularStays = 3
    /// Metres. People live and work within the atlas's 3 km of an airport, so a place must be nearer to be one.
    private static let airportRadius = 1500.0

    /// A short text that identifies it among the book's places.
    package internal(set) var key = ""
    package internal(set) var givenName: PlaceName?
    /// The address and the label are each from the latest stay that has one.
    package internal(set) var address: String?
    /// Such as `home` or `work`.
    package internal(set) var label: String?
    /// Other names that it might have, the best first.
    package internal(set) var suggestedNames: [String] = []
    /// Where its first stays were. Later ones do not shift it.
    package let position: Position
    /// The middle of all its stays, which is the better guide to what stands there.
    package let centre: Position
    package let locality: Locality
    /// Whether a source calls it home, or the nights were spent there.
    package internal(set) var isHome = false
    /// Set for a home that wend learned while another place was called Home.
    var isSecondHome = false
    /// Its number among the regular places of its district or town.
    package internal(set) var placeholderNumber: Int?

    package var name: String? { givenName?.text }

    /// Set while `name` is only a suggestion.
    package var nameSource: SuggestionSource? {
        if case .suggestion(let source) = givenName?.origin { source } else { nil }
    }

    /// What the source or the person calls it, or that it is home.
    package var ownName: String? {
        var label = label.map { $0.split(separator: "_").joined(separator: " ").capitalisingFirst }
        if isSecondHome { label = locality.districtOrArea.map { "Home in \($0)" } ?? "Other home" }
        let street = address?.split { $0 == "," || $0.isNewline }.first.map(String.init)
        return [name, label, street].lazy.compactMap { $0?.onOneLine }.first { !$0.isEmpty }
    }

    package var airport: Airport? {
        guard label == nil, !isHome, let airport = locality.airport else { return nil }
        return airport.position.isWithin(Self.airportRadius, of: position) ? airport : nil
    }

    /// Its own name, else that of its airport. Nil where a title would say no more than its town.
    package var knownName: String? { ownName ?? airport?.name }
    package var isNamed: Bool { knownName != nil }

    /// What reports call it: its known name, else such as `Žižkov place 2` or `A place in Prague`.
    package internal(set) var title = ""

    var madeUpTitle: String {
        guard let placeholderNumber else {
            return locality.districtAndArea.map { "A place in \($0)" } ?? "A place at sea"
        }
        return "\(locality.districtOrArea.map { "\($0) place" } ?? "Place") \(placeholderNumber)"
    }
}

extension Locality {
    /// The town, or failing that the region or the country.
    package var area: String? { town ?? region ?? country?.name }

    /// The district, or failing that the area.
    package var districtOrArea: String? { district ?? area }

    /// `Kreuzberg, Berlin`, since many cities have an Old Town. A district such as `South Boston` stands alone.
    package var districtAndArea: String? {
        guard let district, let area, !district.contains(area) else { return districtOrArea }
        return "\(district), \(area)"
    }

    /// Every name under which a trip's title may refer to the town.
    package var townNames: [String] { [town, partOf, island].compactMap(\.self) }
}
