import WendActions
import WendModel
import WendSyntax
import WendTimeline

extension ShownHistory {
    private static let mostListed = 10
    private static let mostPlacesOfDay = 6

    /// The review of a year, a month or a week, or without a name of the whole history, with the parts for its chart.
    package func review(of name: String?, byWeek: Bool) throws -> JSONValue {
        let statistics = try statistics()
        let period = name.flatMap(CalendarUnit.period)
        guard let recorded = statistics.dates, let dates = name == nil ? recorded : period?.dates else {
            throw Diagnostic.usage("there is no such period", remedy: "2024, 2024-03 or 2024-W09")
        }
        let review = statistics.review(of: dates)
        let before = period.flatMap { statistics.review(before: review, by: $0.unit) }
        func neighbour(_ date: CalendarDate?) -> String? { date.flatMap { period?.unit.name(of: $0) } }
        let days = statistics.days
        let earlier = days.element(days.partitionPoint { $0.date >= dates.lowerBound } - 1)
        let later = days.element(days.partitionPoint { $0.date > dates.upperBound })

        let parts: [JSONValue]
        if period == nil || period?.unit == .year {
            let unit: CalendarUnit = period == nil ? .year : byWeek ? .week : .month
            // A wrong date can lie centuries off, so the whole history leaves its empty years out.
            let reviews =
                period == nil
                ? statistics.reviews(by: unit, within: dates) : unit.periods(within: dates).map(statistics.review)
            parts = reviews.map { $0.json(named: unit.name(of: $0.dates.lowerBound)) }
        } else {
            parts = dates.map { statistics.review(of: $0...$0).json(named: $0.description) }
        }
        func json<Subject>(of tally: Review.Tally<Subject>, _ name: String) -> JSONValue {
            JSONValue(["name": name, "days": tally.days, "new": review.hasEarlierHistory && tally.isNew])
        }
        let places = review.places.prefix(Self.mostListed).map { tally in
            let place = timeline.places[tally.subject]
            return json(of: tally, place.title).adding(["place": place.key, "seconds": tally.time.seconds.rounded()])
        }
        let busiest = try self.days().first { $0.date == review.busiestDay?.date }
        return JSONValue([
            "figures": review.json(named: name ?? ""), "before": before?.json(named: ""), "parts": parts,
            "places": places, "towns": review.towns.map { json(of: $0, $0.subject) },
            "countries": review.countries.map { json(of: $0, $0.subject.name).adding(["code": $0.subject.code]) },
            "trips": review.trips.map(\.start.instant), "busiest_day": busiest, "previous": neighbour(earlier?.date),
            "next": neighbour(later?.date),
        ])
    }

    /// That day in every year that has it, with the places where most of it was spent.
    package func days(on day: DayOfYear) throws -> JSONValue {
        let statistics = try statistics()
        let found = try days().filter { day.isDay(of: $0.date) }.map { summary in
            let review = statistics.review(of: summary.date...summary.date)
            let places = review.places.prefix(Self.mostPlacesOfDay).map { timeline.places[$0.subject].key }
            return summary.json.adding(["places": places, "trip": review.trips.first?.title])
        }
        return JSONValue(["days": found])
    }

    package func areaList(_ kind: AreaSummary.Kind) -> JSONValue {
        let areas = AreaSummary.all(kind, of: places())
        return JSONValue(["areas": areas.map { $0.json.adding(["country_name": $0.country?.name]) }])
    }
}
