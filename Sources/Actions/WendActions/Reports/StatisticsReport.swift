import WendSyntax
import WendTimeline

/// The figures of each year, month or week that has a record.
package struct StatisticsReport {
    package let timeline: Timeline
    package let unit: CalendarUnit
    package let statistics: Statistics
    /// In order.
    package let reviews: [Review]

    package init(of story: PeriodStory, by unit: CalendarUnit) throws {
        let statistics = try Statistics(story.timeline, days: story.timeline.days())
        // The last record stands in for today, since later dates would add nothing.
        let dates = try statistics.dates.flatMap { try story.dates(around: $0, today: $0.upperBound) }
        timeline = story.timeline
        self.unit = unit
        self.statistics = statistics
        reviews = dates.map { statistics.reviews(by: unit, within: $0) } ?? []
    }
}

extension StatisticsReport: JSONConvertible {
    package var json: JSONValue {
        JSONValue(["periods": reviews.map { $0.json(named: unit.name(of: $0.dates.lowerBound)) }])
    }
}

extension Review {
    package func json(named name: String) -> JSONValue {
        func byMode(_ value: (TravelTotals.Share) -> Double) -> [String: Double] {
            let values = totals.modes.map { ($0.mode?.name ?? "unknown", value($0).rounded()) }
            return Dictionary(values.filter { $0.1 > 0 }, uniquingKeysWith: +)
        }
        return JSONValue([
            "period": name, "first": dates.lowerBound, "last": dates.upperBound, "days": dayCount,
            "distance": totals.distance.rounded(), "distances": byMode { $0.distance },
            "seconds": byMode { $0.time.seconds }, "places": places.count, "new_places": newPlaceCount,
            "towns": towns.count, "countries": countries.count, "trips": trips.count, "flights": flightCount,
            "nights_away": nightsAway, "partial": totals.isPartial ? true : nil,
        ])
    }
}
