import WendIO
import WendModel
import WendPlaces
import WendTimeline

final class PlaceNote {
    let place: Place
    /// In time order.
    let stays: [Entry]
    /// A nameless place takes the name of its file, if the user has changed that.
    var title: String
    /// Nil for a place that gets no file.
    var link: VaultLink?
    /// Set for a place that has too few stays for a note, and keeps the one that the user gave a name.
    var hasRenamedNote = false
    let webMapLink: String

    init(_ place: Place, stays: [Entry]) {
        self.place = place
        self.stays = stays
        title = place.title
        webMapLink = WebMap(of: place, stays: stays).markdown
    }

    /// When it came to deserve a file: with its first stay if it has a name or label, else on becoming regular.
    var deservesFileSince: Instant? {
        stays.element(place.name ?? place.label == nil && !hasRenamedNote ? Place.regularStays - 1 : 0)?.start.instant
    }

    /// The first and last date of its stays, of which it must have one.
    var dates: ClosedRange<CalendarDate> {
        stays.map(\.dates).reduce(stays[0].dates) {
            min($0.lowerBound, $1.lowerBound)...max($0.upperBound, $1.upperBound)
        }
    }

    /// Whether the user gave its file a name of their own.
    var isRenamed: Bool { title != place.title }

    var deservesFile: Bool { deservesFileSince != nil }

    /// Stands for its name in the note's metadata.
    var nameKey: String { Self.key(forName: place.ownName ?? "") }

    static func key(forName name: String) -> String { Array(name.asNoteName.lowercased().utf8)[...].checksum }

    /// Whether it was visited on the first and on the last of those days, as the place of a note with them was.
    func hasStaysOnEnds(of days: ClosedRange<CalendarDate>) -> Bool {
        [days.lowerBound, days.upperBound].allSatisfy { date in stays.contains { $0.dates.contains(date) } }
    }

    /// A link to its file, if it has one.
    func mention(as name: String? = nil) -> String { link?.mention(name ?? title) ?? (name ?? title).asMarkdown }
}

extension PlaceNote: Hashable {
    static func == (a: PlaceNote, b: PlaceNote) -> Bool { a === b }
    func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
