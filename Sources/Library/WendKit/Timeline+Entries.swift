import WendLite
import WendModel
import WendTimeline

extension Wend.Timeline {
    /// A stay, a move, or a gap of which nothing is known.
    public struct Entry: Hashable, Sendable, Codable {
        /// On the clocks where it began.
        public let start: LocalTime
        /// On the clocks where it ended. For an open stay, its last evidence.
        public let end: LocalTime
        /// Nil unless it is a stay.
        public let stay: Stay?
        /// Nil unless it is a move.
        public let move: Move?
        /// Metres, and for a gap the straight line. Nil for a stay, and where it is not known.
        public let distance: Double?
        /// Nil for a gap.
        public let basis: Basis?
        /// For a repaired entry, why it differs from what the source stated, in sentences.
        public let explanation: String?
        /// Whether the person said that it is right.
        public let isConfirmed: Bool
        /// Nil for false, which is what a stored entry without this key means.
        private let hasHiddenEnd: Bool?

        /// Whether the distance is only that of the part of a move that lies outside a private place.
        public var isPartial: Bool { hasHiddenEnd == true }

        /// Whether it is neither a stay nor a move. Time in a private place is a gap too.
        public var isGap: Bool { stay == nil && move == nil }

        init(_ entry: WendTimeline.Entry, in timeline: WendTimeline.Timeline) {
            start = entry.start
            end = entry.end
            stay = entry.stay.map { Stay($0, in: timeline) }
            move = entry.move
            distance = entry.distance
            hasHiddenEnd = entry.isPartial ? true : nil
            basis = entry.basis.map { Basis(rawValue: $0.name) }
            explanation = entry.why(in: .metric)
            isConfirmed = entry.isConfirmed
        }
    }

    /// On what an entry rests. Later releases may add others.
    public struct Basis: RawRepresentable, Hashable, Sendable, Codable {
        /// Its name, such as `stated`.
        public let rawValue: String

        /// The basis of that name.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// A source says so.
        public static let stated = Basis(rawValue: "stated")
        /// wend worked it out from points.
        public static let inferred = Basis(rawValue: "inferred")
        /// A source stated it, and wend changed it to fit the evidence.
        public static let repaired = Basis(rawValue: "repaired")
        /// The person corrected it.
        public static let corrected = Basis(rawValue: "corrected")
    }

    /// Time at one place.
    public struct Stay: Hashable, Sendable, Codable {
        /// The `id` of its place among the timeline's.
        public let place: Place.ID
        /// Its own name, else the title of its place.
        public let title: String
        /// Where it was.
        public let position: Position
        /// Whether no departure is known.
        public let isOpen: Bool
        /// The titles of the stays inside it, such as a shop in a mall.
        public let within: [String]
        /// What the person wrote about it.
        public let notes: String?

        init(_ stay: WendTimeline.Stay, in timeline: WendTimeline.Timeline) {
            place = timeline.places[stay.place].key
            title = timeline.title(of: stay)
            position = stay.visit.position
            isOpen = stay.isOpen
            within = timeline.titles(within: stay)
            notes = stay.visit.notes
        }
    }

    /// A local date.
    public struct Day: Hashable, Sendable, Codable {
        /// The date.
        public let date: CalendarDate
        /// Metres, of the entries that start on it.
        public let distance: Double
        /// Where it was spent, in order.
        public let towns: [String]
        /// The countries in which it counts, as ISO codes in the order of arrival.
        public let countryCodes: [String]

        init(_ day: WendTimeline.Day) {
            date = day.date
            distance = day.totals.distance
            towns = day.towns
            countryCodes = day.countries.map(\.code)
        }
    }

    /// Somewhere that was visited, with its stays during the period.
    public struct Place: Identifiable, Hashable, Sendable, Codable {
        /// Tells it from the other places. It stays the same when later records are added.
        public let id: String
        /// What to call it: its name, else such as `A place in Prague`.
        public let title: String
        /// What the person, a source or a suggestion calls it.
        public let name: String?
        /// Whether `name` is only a suggestion.
        public let isNameSuggested: Bool
        /// As a source gives it.
        public let address: String?
        /// Such as `home` or `work`.
        public let label: String?
        /// Where its first stays were.
        public let position: Position
        /// Its town, country and the like.
        public let whereabouts: Whereabouts
        /// How often it was visited.
        public let stayCount: Int
        /// The time spent there, in seconds.
        public let seconds: Double
        /// The first arrival.
        public let first: LocalTime
        /// The last departure.
        public let last: LocalTime

        init(_ summary: PlaceSummary) {
            id = summary.place.key
            title = summary.place.title
            name = summary.place.name
            isNameSuggested = summary.place.nameSource != nil
            address = summary.place.address
            label = summary.place.label
            position = summary.place.position
            whereabouts = Whereabouts(summary.place.locality)
            stayCount = summary.stays.count
            seconds = summary.time.seconds
            first = summary.first
            last = summary.last
        }
    }
}
