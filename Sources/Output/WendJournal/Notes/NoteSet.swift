import WendModel
import WendPlatform
import WendTimeline

/// The notes that a timeline gives: one for each day, regular place, trip, month and year. `NotePaths` gives them
/// their links.
final class NoteSet {
    let timeline: Timeline
    let units: Units
    let photos: PhotoLinks
    private let points: PointSeries
    /// One for each of the timeline's places, also those that get no file.
    let places: [PlaceNote]
    let days: [DayNote]
    let months: [PeriodNote]
    let years: [PeriodNote]
    let statistics: Statistics
    /// The towns in which every stay is hidden.
    let hiddenTowns: Set<String>
    /// From the first to the last day of the history, with those that private places hide.
    private let extent: ClosedRange<CalendarDate>?
    private(set) var trips: [TripNote] = []

    /// `points` are all that may be shown, also those that the timeline does not follow.
    init(_ timeline: Timeline, points: PointSeries, photos: [Photo], options: JournalOptions) throws {
        // Trips are found when they are first asked for, and so on another core while this one makes the days.
        let tripFinder = SystemThread { _ = timeline.travels.trips }
        defer { tripFinder?.join() }
        self.timeline = timeline
        self.photos = PhotoLinks(photos, vault: options.vault)
        units = options.units
        places = zip(timeline.places, timeline.staysByPlace()).map(PlaceNote.init)
        self.points = points
        days = try timeline.days().map(DayNote.init)
        statistics = Statistics(timeline, days: days.map(\.day))
        months = days.runs(by: \.date.firstOfMonth).map {
            PeriodNote(title: "\($0[0].date.monthName) \($0[0].date.year)", days: $0)
        }
        years = months.runs(by: \.days[0].date.year).map {
            PeriodNote(title: "\($0[0].days[0].date.year)", days: $0.flatMap(\.days), months: $0)
        }
        hiddenTowns = timeline.hidden.towns.subtracting(timeline.places.flatMap(\.locality.townNames))
        let dates = timeline.hidden.dates.union(days.map(\.date))
        extent = dates.min().flatMap { first in dates.max().map { first...$0 } }
        for trip in timeline.travels.trips { add(trip) }
    }

    private func add(_ trip: Trip) {
        let touched = days[index(of: trip.dates.lowerBound)..<index(of: trip.dates.upperBound.advanced(by: 1))]
        guard !touched.isEmpty else { return }
        for day in touched { day.trips.append(trips.count) }
        trips.append(TripNote(trip, days: Array(touched)))
    }

    var geography: any Geography { timeline.geography }

    /// The points of every device on that local date.
    func points(on date: CalendarDate) throws -> PointSeries { try points.on(date, within: date.widestInstants) }

    /// Whether the history reaches over all of those days.
    func covers(_ days: ClosedRange<CalendarDate>) -> Bool {
        extent.map { $0.lowerBound <= days.lowerBound && days.upperBound <= $0.upperBound } ?? false
    }

    /// Whether a private place hides anything of those days.
    func isPartlyHidden(_ days: ClosedRange<CalendarDate>) -> Bool {
        let hidden = timeline.hidden.dates
        return hidden.count < days.count ? hidden.contains(where: days.contains) : days.contains(where: hidden.contains)
    }

    /// The index of the first day on or after that date.
    func index(of date: CalendarDate) -> Int { days.partitionPoint { $0.date >= date } }

    func day(_ date: CalendarDate) -> DayNote? { days.element(index(of: date)).flatMap { $0.date == date ? $0 : nil } }

    func link(toDay date: CalendarDate) -> String { day(date)?.link.mention(date.inBrief) ?? date.inBrief }

    /// Nil unless the line is a stay.
    func place(of line: DayLine) -> PlaceNote? { line.entry?.stay.map { places[$0.place] } }

    /// In the order of their first stays.
    func places(in lines: some Sequence<DayLine>) -> [PlaceNote] {
        lines.compactMap { $0.entry?.stay?.place }.distinct.map { places[$0] }
    }
}
