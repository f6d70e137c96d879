import WendModel
import WendSyntax
import WendTimeline

/// The doubtful entries that began in a period, the weightiest first.
package struct DoubtList: JSONConvertible {
    package let doubts: [Doubt]
    private let timeline: Timeline
    private let units: Units

    package init(of story: PeriodStory, units: Units) {
        doubts = story.timeline.doubts.filter { story.period.contains($0.entry.start) }
        timeline = story.timeline
        self.units = units
    }

    /// Such as `Drove from Berlin to Prague`.
    package func title(of doubt: Doubt) -> String {
        let line = DayLine.entry(doubt.entry)
        return [timeline.action(of: line), timeline.whereabouts(of: line)].compactMap(\.self).joined(separator: " ")
    }

    package var json: JSONValue { JSONValue(["entries": doubts.map(json(of:)), "total": doubts.count]) }

    package func json(of doubt: Doubt) -> JSONValue {
        timeline.json(of: doubt.entry).updating([
            "date": doubt.entry.start.date, "title": title(of: doubt), "why": doubt.reason(in: units),
        ])
    }
}
