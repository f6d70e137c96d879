import WendCleaning
import WendIO
import WendModel
import WendSyntax
import WendTimeline

/// The entries and days of a period, or the entry at one time.
package struct TimelineReport {
    package let timeline: Timeline
    /// Whole, also where they reach beyond the period.
    package let entries: [Entry]
    package let days: [Day]
    /// The time that was asked for, as the clocks showed it there.
    package let moment: LocalTime?
    package private(set) var isWholeHistory = false

    /// That day in every year of the period.
    package init(of story: PeriodStory, on day: DayOfYear) throws {
        let days = try story.timeline.days().filter { day.isDay(of: $0.date) && $0.touches(story.period) }
        timeline = story.timeline
        moment = nil
        self.days = days
        entries = story.timeline.entries.filter { entry in
            let dates = entry.dates
            return days.contains { dates.contains($0.date) }
        }
    }

    package init(of story: PeriodStory, at time: TypedTime? = nil) throws {
        let (timeline, period) = (story.timeline, story.period)
        self.timeline = timeline
        guard let instant = try time.map(timeline.instant(of:)) else {
            moment = nil
            let excerpt = try period.widestInstants.map(timeline.excerpt) ?? timeline
            entries = period.isEverything ? excerpt.entries : excerpt.entries.filter { $0.touches(period) }
            days = try excerpt.days().filter { $0.touches(period) }
            isWholeHistory = period.isEverything
            return
        }
        let moment = timeline.localTime(of: instant)
        guard let entry = timeline.entry(at: instant) else { throw Self.nothing(at: moment, in: timeline) }
        self.moment = moment
        entries = [entry]
        days = try timeline.excerpt(around: instant...instant).days().filter { $0.date == moment.date }
    }

    /// What must be shown with the names of its stays.
    package var credit: String? {
        // Most timelines have no such name, and are spared the walk through their entries.
        guard timeline.namesCredit != nil else { return nil }
        func places(of entries: [Entry]) -> [Int] { entries.flatMap { $0.withNested.compactMap(\.stay?.place) } }
        let shown = Set(places(of: entries) + days.flatMap { places(of: $0.lines.compactMap(\.entry)) })
        return shown.lazy.map { timeline.places[$0] }.namesCredit
    }

    private static func nothing(at moment: LocalTime, in timeline: Timeline) -> Diagnostic {
        let problem = "the timeline has nothing at \(moment.dateAndClock)"
        let next = timeline.entries.partitionPoint { $0.start.instant > moment.instant }
        let nearest = [
            timeline.entries.element(next - 1).map { "the entry before ends at \($0.end.dateAndClock)" },
            timeline.entries.element(next).map { "the next begins at \($0.start.dateAndClock)" },
        ].compactMap(\.self)
        return Diagnostic(
            "\(problem)\(nearest.isEmpty ? "" : ": \(nearest.listed())")",
            remedy: "\(.wendInspect) shows which dates have records")
    }
}

extension TimelineReport: JSONConvertible {
    package var json: JSONValue {
        let days = days.map { day in
            JSONValue([
                "date": day.date, "distance": day.totals.distance.rounded(), "countries": day.countries.map(\.code),
                "partial": day.totals.isPartial ? true : nil,
            ])
        }
        let entries = JSONValue.objects(count: entries.count) { [entries, timeline] in timeline.json(of: entries[$0]) }
        return JSONValue(["entries": entries, "days": days, "overruled": timeline.overruled, "credit": credit])
    }
}
