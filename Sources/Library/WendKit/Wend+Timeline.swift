import WendActions
import WendLite
import WendModel
import WendPlaces
import WendReading
import WendTimeline

extension Wend {
    /// Works out what happened: stays and moves that fit together, and the days, places, homes and trips in them.
    ///
    /// All of the sources is reconciled, and `since` and `until` only choose what is told.
    public func timeline(of sources: [HistorySource], options: ReadOptions = ReadOptions()) throws -> (
        timeline: Timeline, report: Report
    ) {
        try converter.call(on: sources, options: options.inferring(options.infersTimeline)) { call in
            let story = try PeriodStory(reading: call.inputs, options: call.options, pipeline: call.pipeline)
            var report = story.report
            let trips = TripList(of: story)
            do { try trips.requireHome() } catch let problem as Diagnostic { report.warnings.append(problem) }
            let told = try Timeline(TimelineReport(of: story), PlaceReport(of: story), trips)
            try Cancellation.check()
            return (told, report.forLibrary)
        }
    }

    /// What happened during a period. Of a private place it holds only this: a private home keeps its town, country
    /// and dates among the `homes`, since trips are measured from it.
    public struct Timeline: Hashable, Sendable, Codable {
        /// In time order and without overlap. They are whole, also where they reach beyond the period.
        public let entries: [Entry]
        /// In order.
        public let days: [Day]
        /// By the time spent there, the longest first.
        public let places: [Place]
        /// By their first dates. Where the history is too short to learn one, there is none, and the report says so.
        public let homes: [Home]
        /// In time order. There are none without a home.
        public let trips: [Trip]
        /// What must be shown with the names of places, where some come from OpenStreetMap.
        public let credit: String?

        /// The entry that holds an instant. Where two meet, it is the later one.
        public func entry(at instant: Instant) -> Entry? {
            entries[..<entries.partitionPoint { $0.start.instant > instant }].last.flatMap {
                instant <= $0.end.instant ? $0 : nil
            }
        }

        fileprivate init(_ report: TimelineReport, _ placeReport: PlaceReport, _ tripList: TripList) {
            entries = report.entries.map { Entry($0, in: report.timeline) }
            days = report.days.map(Day.init)
            places = placeReport.entries.map(Place.init)
            homes = tripList.homes.map(Home.init)
            trips = tripList.trips.map(Trip.init)
            credit = report.credit ?? placeReport.credit
        }
    }
}
