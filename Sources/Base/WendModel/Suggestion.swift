/// Where a suggestion comes from. Its raw value is the author of the correction that holds it.
package enum SuggestionSource: String, Sendable {
    /// The user's own saved places and waypoints.
    case names
    case osm
    /// The tiles of `wend streets`.
    case streets
    case photon
    case nominatim
    case model

    /// Whether its names are OpenStreetMap's, whose licence asks for a credit wherever they are shown.
    package var isOpenStreetMap: Bool { self != .names && self != .model }

    package static let openStreetMapCredit = "Place names © OpenStreetMap contributors"
    package static let openStreetMapLicence = "https://www.openstreetmap.org/copyright"
}

/// A change that counts only where neither the user nor a source has said anything.
package enum Suggestion: Equatable, Sendable {
    /// For the place at that position.
    case name(Position, NameChoice)
    /// For the trip at that time.
    case title(at: Instant, String)
    /// For a trip's stop at that time.
    case role(at: Instant, isDestination: Bool)
}

/// What a place might be called.
package struct NameChoice: Equatable, Sendable {
    /// Nil where the evidence is too weak for any.
    package var name: String?
    /// The runners-up, the best first.
    package var others: [String]

    package init(name: String? = nil, others: [String] = []) {
        self.name = name
        self.others = others
    }

    package var all: [String] { (name.map { [$0] } ?? []) + others }
}

extension [Change] {
    package var suggestions: [Suggestion] {
        compactMap { if case .suggest(let suggestion) = $0 { suggestion } else { nil } }
    }
}
