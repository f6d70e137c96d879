import WendGeometry
import WendModel

/// The stored suggestions of names, without any that would reveal a private place.
struct SuggestedNames {
    /// Metres by which a place's centre may have shifted since its name was suggested.
    private static let reach = 50.0

    /// The one that counts most is the last.
    private var suggestions: [(position: Position, choice: NameChoice, source: SuggestionSource)] = []

    init(_ corrections: [Correction], veil: Veil) {
        for correction in corrections {
            guard let source = SuggestionSource(rawValue: correction.author) else { continue }
            for case .name(let position, let choice) in correction.changes.suggestions
            where !veil.privacy.everHides(position) {
                // A neighbour outside a circle must not bear or offer the name of what lies in it.
                func isShown(_ name: String) -> Bool { !veil.hides(name, at: position) }
                let name = choice.name.flatMap { isShown($0) ? $0 : nil }
                suggestions.append((position, NameChoice(name: name, others: choice.others.filter(isShown)), source))
            }
        }
        // The user's own markers beat the map's names, and otherwise the later run does.
        suggestions = suggestions.filter { $0.source != .names } + suggestions.filter { $0.source == .names }
    }

    /// A suggestion belongs to the nearest place alone. It never replaces what the user or a source said, nor a home's
    /// title.
    func apply(to drafts: inout [PlaceDraft]) {
        guard !suggestions.isEmpty else { return }
        let centres = PositionIndex(drafts.map(\.place.centre))
        for (position, choice, source) in suggestions {
            guard let index = centres.all(within: Self.reach, of: position).first?.index else { continue }
            var place = drafts[index].place
            let offers =
                choice.all + (place.nameSource == nil ? [] : [place.name].compactMap(\.self)) + place.suggestedNames
            if let name = choice.name, place.ownName == nil || place.nameSource != nil {
                place.givenName = PlaceName(text: name, origin: .suggestion(source))
            }
            place.suggestedNames = offers.distinct.filter { $0 != place.name }
            drafts[index].place = place
        }
    }
}

extension Sequence<Place> {
    package var namesCredit: String? {
        contains { $0.nameSource?.isOpenStreetMap == true } ? SuggestionSource.openStreetMapCredit : nil
    }
}
