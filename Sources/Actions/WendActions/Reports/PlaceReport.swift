import WendCleaning
import WendReading
import WendStory
import WendSyntax
import WendTimeline

/// Places by the time spent there.
package struct PlaceReport {
    package let report: Report
    /// The longest first.
    package let entries: [PlaceSummary]
    /// How many there are without the limit.
    package let totalCount: Int
    private let text: String?

    /// With `text`, only the places that match it, and the JSON lists their stays.
    package init(of inputs: [String], matching text: String?, limit: Int?, options: StoryOptions, pipeline: Pipeline)
        throws
    {
        let story = try PeriodStory(reading: inputs, options: options, pipeline: pipeline)
        self.init(of: story.timeline, report: story.report, during: story.period, matching: text, limit: limit)
    }

    package init(of timeline: Timeline, report: Report, during period: Period, matching text: String?, limit: Int?) {
        let all = timeline.placeSummaries(during: period, matching: text)
        self.report = report
        entries = Array(all.prefix(limit ?? .max))
        totalCount = all.count
        self.text = text
    }
}

extension PlaceReport: JSONConvertible {
    package var json: JSONValue {
        JSONValue(["places": entries.map { Self.json(of: $0, withStays: text != nil) }, "credit": credit])
    }

    /// What must be shown with the names.
    package var credit: String? { entries.map(\.place).namesCredit }

    package static func json(of entry: PlaceSummary, withStays: Bool) -> JSONValue {
        let place = entry.place
        let locality = place.locality
        let stays =
            withStays ? entry.stays.map { JSONValue(["start": $0.start.instant, "end": $0.stay?.visit.end]) } : nil
        return JSONValue([
            "place": place.key, "title": place.title, "name": place.name, "address": place.address,
            "label": place.label, "lat": place.position.latitude,
            "lon": place.position.longitude, "district": locality.district, "town": locality.town,
            "country": locality.country?.code,
            "seconds": Int(entry.time.milliseconds / 1000), "visits": entry.stays.count, "days": entry.dates.count,
            "first": entry.first.instant,
            "last": entry.last.instant, "stays": stays, "suggested_by": place.nameSource?.rawValue,
            "suggestions": place.suggestedNames.isEmpty ? nil : place.suggestedNames,
        ])
    }
}

extension AreaSummary: JSONConvertible {
    package var json: JSONValue {
        JSONValue([
            "title": title, "region": region, "country": country?.code, "places": places.count,
            "seconds": Int(time.milliseconds / 1000), "visits": visitCount, "days": dayCount, "first": first.instant,
            "last": last.instant,
        ])
    }
}
