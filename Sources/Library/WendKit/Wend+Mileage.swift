import WendActions
import WendLite
import WendModel
import WendStreets

extension Wend {
    /// The mileage log: the drives that began between `since` and `until`, in time order.
    public func drives(of sources: [HistorySource], options: ReadOptions = ReadOptions()) throws -> (
        drives: [Drive], report: Report
    ) {
        try converter.call(on: sources, options: options.inferring(options.infersTimeline)) { call in
            let story = try PeriodStory(reading: call.inputs, options: call.options, pipeline: call.pipeline)
            let log = try MileageLog(of: story, streets: StreetsFile.find(beside: call.inputs))
            try Cancellation.check()
            return (log.drives.map(Drive.init), story.report.forLibrary)
        }
    }

    /// One line of a mileage log.
    public struct Drive: Hashable, Sendable, Codable {
        /// On the clocks where it began.
        public let start: LocalTime
        /// On the clocks where it ended.
        public let end: LocalTime
        /// The place that it left, with its street and town as far as they are known.
        public let from: String
        /// The place that it led to, likewise.
        public let to: String
        /// Metres.
        public let distance: Double
        /// Whether neither a source nor the person gave the distance.
        public let isEstimated: Bool
        /// Whether the distance is only that of the part that lies outside a private place.
        public let isPartial: Bool
        /// Its own, or else that of a place at its ends.
        public let purpose: String?

        fileprivate init(_ drive: MileageLog.Drive) {
            (start, end, from, to) = (drive.start, drive.end, drive.from.text, drive.to.text)
            (distance, purpose) = (drive.metres, drive.purpose)
            (isEstimated, isPartial) = (drive.isEstimated, drive.isPartial)
        }
    }
}
