import WendFormatCore
import WendReading
import WendStory
import WendSyntax

/// What some inputs hold.
package struct Inspection: JSONConvertible {
    package let report: Report
    package let statistics: HistoryStatistics

    package init(of inputs: [String], options: StoryOptions, pipeline: Pipeline) throws {
        let loaded = try Retelling(
            reading: inputs, options: options, audience: Audience(.withoutNames), pipeline: pipeline)
        var report = loaded.report
        report.unread.remove(Captions.Track.field)
        self.report = report
        statistics = try HistoryStatistics(loaded.history)
    }

    package var json: JSONValue {
        report.json.adding([
            "devices": statistics.devices.map {
                JSONValue(["name": $0.name, "points": $0.points, "first": $0.first, "last": $0.last])
            },
            "months": Dictionary(statistics.recordsByDate.map { ($0.key.yearAndMonth, $0.value) }, uniquingKeysWith: +),
            "gaps": statistics.gaps.map {
                JSONValue(["first": $0.lowerBound, "last": $0.upperBound, "days": $0.count])
            },
        ])
    }
}
