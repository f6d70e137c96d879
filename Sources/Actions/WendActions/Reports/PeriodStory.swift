import WendCleaning
import WendModel
import WendReading
import WendStory
import WendTimeline

/// The timeline of a whole input, for a report in which `--since` and `--until` only choose what is told. A home is
/// learnt from all nights, and a trip is told whole.
package struct PeriodStory {
    package let timeline: Timeline
    package let report: Report
    package let period: Period

    package init(timeline: Timeline, report: Report, period: Period) {
        self.timeline = timeline
        self.report = report
        self.period = period
    }

    package init(reading inputs: [String], options: StoryOptions, pipeline: Pipeline) throws {
        var options = options
        period = options.takePeriod()
        let story = try Story(reading: inputs, options: options, pipeline: pipeline)
        timeline = story.timeline
        report = try story.evidence().report
    }

    func dates(around recorded: ClosedRange<CalendarDate>?, today: CalendarDate) throws -> ClosedRange<CalendarDate>? {
        try period.dates(around: recorded, today: today) { timeline.localTime(of: $0).date }
    }
}
