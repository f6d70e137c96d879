import WendAnalysis
import WendModel

/// A place, with what the journal calls it.
final class Site {
    /// A nameless place gets a note of its own with this many visits.
    static let regularVisits = 3

    let place: Place
    let locality: Locality
    /// The first and last date of its visits.
    let dates: ClosedRange<CalendarDate>
    /// Such as `home` or `work`.
    private(set) var label: String?
    var title = ""
    var note: Target?

    init(_ place: Place, visits: [Visit], geography: any Geography) {
        self.place = place
        locality = geography.locality(at: place.position)
        let days =
            place.visits.map { visits[$0].localStart.date } + place.visits.compactMap { visits[$0].localEnd?.date }
        dates = (days.min() ?? days[0])...(days.max() ?? days[0])
        label = place.label
        title = ownName ?? airport?.name ?? locality.area.map { "A place in \($0)" } ?? "A place at sea"
    }

    func markAsHome() {
        guard ownName == nil else { return }
        (label, title) = ("home", "Home")
    }

    /// What the source or the person calls it.
    var ownName: String? {
        let label = label.map { $0.split(separator: "_").joined(separator: " ").capitalisingFirst }
        let street = place.address?.split { $0 == "," || $0.isNewline }.first.map(String.init)
        return [place.name, label, street].lazy.compactMap { $0?.onOneLine }.first { !$0.isEmpty }
    }

    var deservesNote: Bool { place.name != nil || label != nil || place.visits.count >= Self.regularVisits }

    /// The index of the visit with which it came to deserve one.
    var deservingVisit: Int { place.visits[place.name ?? label == nil ? Self.regularVisits - 1 : 0] }

    /// Stands for its name in the note's memo.
    var key: String { Array((ownName ?? "").asNoteName.lowercased().utf8)[...].checksum }

    /// People live and work within the atlas's 3 km of an airport, so this asks for less.
    var airport: Airport? {
        guard label == nil, let airport = locality.airport else { return nil }
        return airport.position.isWithin(1500, of: place.position) ? airport : nil
    }

    /// A link to its note, if it has one.
    func mention(as name: String? = nil) -> String { note?.mention(name ?? title) ?? (name ?? title).asMarkdown }
}

extension Locality {
    /// The smallest thing known.
    var area: String? { town ?? region ?? country?.name }
}
