import WendActions
import WendCleaning
import WendIO
import WendMap
import WendModel
import WendPlaces
import WendReading
import WendStory
import WendSyntax
import WendTimeline

/// A history at one moment, with its private places either hidden or revealed. Any thread can ask it.
package final class ShownHistory: Sendable {
    let story: Story
    let report: Report
    let photos: ShownPhotos
    private let keptDays: LazyValue<(summaries: [DaySummary], statistics: Statistics), any Error>
    private let keptDates: LazyValue<[CalendarDate], any Error>

    init(_ story: Story, report: Report) {
        self.story = story
        self.report = report
        photos = ShownPhotos(of: story)
        keptDays = LazyValue { [timeline = story.timeline] in
            let days = try timeline.days()
            return (days.map(DaySummary.init), Statistics(timeline, days: days))
        }
        keptDates = LazyValue { [timeline = story.timeline] in try timeline.recordedDates() }
    }

    package var timeline: Timeline { story.timeline }
    /// Those of the user's rows that are private, also where they are revealed.
    var privacy: Privacy { Privacy(timeline.settings.rows) }

    /// From the first date with a record to the last.
    var dates: ClosedRange<CalendarDate>? {
        let blocks = timeline.track.blocks
        let points = [try? blocks.first?.load().first, try? blocks.last?.load().last].map { $0?.localTime.date }
        let ends = points + [timeline.entries.first?.dates.lowerBound, timeline.entries.last?.dates.upperBound]
        let known = ends.compactMap(\.self).sorted()
        return known.first.map { $0...known[known.count - 1] }
    }

    // MARK: What the commands report

    func during(_ period: Period) -> PeriodStory { PeriodStory(timeline: timeline, report: report, period: period) }

    var allTrips: TripList { TripList(of: during(Period())) }

    func places(matching text: String? = nil) -> [PlaceSummary] {
        timeline.placeSummaries(during: Period(), matching: text)
    }

    /// Ask a history that reveals: the report holds no position, and days at a private home count in its country.
    func countries(during period: Period = Period(), today: CalendarDate) throws -> CountryReport {
        try CountryReport(of: during(period), rolling: nil, today: today, countsSilentDays: timeline.settings.infers)
    }

    /// The data of the explored map, as JSON.
    package func writeExploredCells(to sink: any ByteSink, units: Units) throws {
        try Exploration(of: timeline, records: story.evidence().history, resolution: nil).writeCells(
            to: sink, geography: timeline.geography, units: units)
    }

    // MARK: For the views

    /// Every date with a record, in order.
    func days() throws -> [DaySummary] { try keptDays.get().summaries }

    /// Its days are those of `days()`.
    func statistics() throws -> Statistics { try keptDays.get().statistics }

    /// The dates of `days()`, for a small part of the work.
    func recordedDates() throws -> [CalendarDate] { try keptDates.get() }

    /// Those that were spent in private places alone, and so have a record although none is shown.
    func whollyHiddenDates() throws -> [CalendarDate] {
        try timeline.hidden.dates.subtracting(timeline.hidden.deletedDates).subtracting(days().map(\.date))
            .filter { timeline.selection.period.contains($0, offset: .utc) }.sorted()
    }

    func datesOfFixes(where isWanted: (Point) -> Bool) throws -> Set<CalendarDate> {
        var dates: Set<CalendarDate> = []
        var latest: CalendarDate?
        try timeline.track.forEach { point in
            guard point.localTime.date != latest, isWanted(point) else { return }
            latest = point.localTime.date
            dates.insert(point.localTime.date)
        }
        return dates
    }

    /// The points of every device on that date, the vague ones too.
    func rawPoints(on date: CalendarDate) throws -> [Point] {
        var points: [Point] = []
        try story.points(during: date.widestInstants.lowerBound..<date.widestInstants.upperBound).forEach {
            if $0.localTime.date == date { points.append($0) }
        }
        return points
    }
}

extension Position {
    /// As maps in a browser take it.
    var latitudeFirst: JSONValue { [latitude, longitude].json }
}

/// A date as a calendar or a list of results shows it.
struct DaySummary: Sendable, JSONConvertible {
    let date: CalendarDate
    /// Metres.
    var distance: Double
    let isPartial: Bool
    let whereabouts: String
    /// The towns and countries in which it was spent.
    let areas: [String]

    init(_ day: Day) {
        date = day.date
        distance = day.totals.distance.rounded()
        isPartial = day.totals.isPartial
        whereabouts = day.whereabouts
        areas = day.towns + day.countries.map(\.name)
    }

    var json: JSONValue {
        JSONValue(["date": date, "distance": distance, "partial": isPartial ? true : nil, "whereabouts": whereabouts])
    }
}
