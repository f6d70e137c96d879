import WendModel
import WendTimeline

extension Wend.Timeline {
    /// Where the person lived for a time.
    public struct Home: Hashable, Sendable, Codable {
        /// Only if it is one of the `places` of the options or the archive.
        public let name: String?
        /// Nil for a private place.
        public let position: Position?
        /// Its town.
        public let town: String?
        /// The ISO code of its country.
        public let countryCode: String?
        /// The local dates on which it was home.
        public let dates: ClosedRange<CalendarDate>
        /// Whether it lies within the time of another home, as a semester abroad does.
        public let isTemporary: Bool

        init(_ home: WendTimeline.Home) {
            name = home.name
            position = home.position
            town = home.town
            countryCode = home.country?.code
            dates = home.dates
            isTemporary = home.isTemporary
        }
    }

    /// From leaving home to coming back.
    public struct Trip: Hashable, Sendable, Codable {
        /// The person's title for it, or one made from where it went.
        public let title: String
        /// Leaving home, or the first record if that is not known.
        public let start: LocalTime
        /// Coming home, or the last record if that is not known.
        public let end: LocalTime
        /// Whether the history ends during it.
        public let isUnderWay: Bool
        /// Metres.
        public let distance: Double
        /// The ISO codes of the countries of all stops, in the order of arrival.
        public let countryCodes: [String]
        /// In time order.
        public let stops: [Stop]

        init(_ trip: WendTimeline.Trip) {
            title = trip.title
            start = trip.start
            end = trip.end
            isUnderWay = trip.isUnderWay
            distance = trip.totals.distance
            countryCodes = trip.countries.map(\.code)
            stops = trip.stops.map(Stop.init)
        }
    }

    /// A trip's time in one town, or at one airport.
    public struct Stop: Hashable, Sendable, Codable {
        /// The town, or failing that the region or the country.
        public let name: String
        /// The ISO code of its country.
        public let countryCode: String?
        /// The arrival.
        public let start: LocalTime
        /// The departure.
        public let end: LocalTime
        /// Whether the trip went there, and did not only pass through.
        public let isDestination: Bool

        init(_ stop: WendTimeline.Stop) {
            name = stop.name
            countryCode = stop.country?.code
            start = stop.start
            end = stop.end
            isDestination = stop.isDestination
        }
    }
}
