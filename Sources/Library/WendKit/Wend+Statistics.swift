import WendActions
import WendLite
import WendModel
import WendReading
import WendTimeline

extension Wend {
    /// Adds up each year, month or week that has a record, in order.
    ///
    /// `since` and `until` choose the dates, and what is new is judged by all of the sources.
    public func statistics(
        of sources: [HistorySource], by unit: Review.Unit = .year, options: ReadOptions = ReadOptions()
    )
        throws -> (reviews: [Review], report: Report)
    {
        try converter.call(on: sources, options: options.inferring(options.infersTimeline)) { call in
            let story = try PeriodStory(reading: call.inputs, options: call.options, pipeline: call.pipeline)
            let result = try StatisticsReport(of: story, by: unit.unit)
            try Cancellation.check()
            return (result.reviews.map { Review($0, by: unit.unit) }, story.report.forLibrary)
        }
    }

    /// What a year, a month or a week adds up to. Nothing in a private place counts.
    public struct Review: Hashable, Sendable, Codable {
        /// The length of a period.
        public struct Unit: Hashable, Sendable {
            fileprivate let unit: CalendarUnit

            /// From January to December.
            public static let year = Unit(unit: .year)
            /// A month of the calendar.
            public static let month = Unit(unit: .month)
            /// From Monday to Sunday.
            public static let week = Unit(unit: .week)
        }

        /// How much was travelled in one way.
        public struct Travel: Hashable, Sendable, Codable {
            /// Nil for gaps, and for moves whose way of travelling is unknown.
            public let mode: TravelMode?
            /// Metres.
            public let distance: Double
            /// The time in moves.
            public let seconds: Double
        }

        /// Such as `2024`, `2024-03` or `2024-W09`.
        public let period: String
        /// The part of the period that was counted.
        public let dates: ClosedRange<CalendarDate>
        /// How many of the dates have a record.
        public let dayCount: Int
        /// Metres.
        public let distance: Double
        /// The farthest first.
        public let travel: [Travel]
        /// How many different places were visited.
        public let placeCount: Int
        /// How many of them for the first time.
        public let newPlaceCount: Int
        /// Those in which days were spent, the most days first.
        public let towns: [String]
        /// ISO codes, the most days first.
        public let countryCodes: [String]
        /// How many trips touch it.
        public let tripCount: Int
        /// How many moves were flights.
        public let flightCount: Int
        /// The nights on trips.
        public let nightsAway: Int

        fileprivate init(_ review: WendTimeline.Review, by unit: CalendarUnit) {
            period = unit.name(of: review.dates.lowerBound)
            dates = review.dates
            dayCount = review.dayCount
            distance = review.totals.distance
            travel = review.totals.modes.map { Travel(mode: $0.mode, distance: $0.distance, seconds: $0.time.seconds) }
            placeCount = review.places.count
            newPlaceCount = review.newPlaceCount
            towns = review.towns.map(\.subject)
            countryCodes = review.countries.map(\.subject.code)
            tripCount = review.trips.count
            flightCount = review.flightCount
            nightsAway = review.nightsAway
        }
    }
}
