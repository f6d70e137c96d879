import WendSyntax
import WendTimeline

/// Places by the time spent there.
package struct PlaceReport {
    /// The longest first.
    package let entries: [PlaceSummary]
    /// How many there are without the limit.
    package let totalCount: Int
    private let text: String?

    /// With `text`, only the places that match it, and the JSON lists their stays.
    package init(of story: PeriodStory, matching text: String? = nil, limit: Int? = nil) {
        let all = story.timeline.placeSummaries(during: story.period, matching: text)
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
