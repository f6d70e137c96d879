import WendModel

/// A timeline's days, reduced to what reviews count. The command, the app, the journal and the library all read it.
package struct Statistics: Sendable {
    /// What one date adds to a review.
    package struct DayFigures: Sendable {
        package let date: CalendarDate
        package let totals: TravelTotals
        package let towns: [String]
        package let countries: [Country]
        /// The stays that touch it, each with its time on this date.
        package let stays: [(place: Int, time: TimeSpan, beginsHere: Bool)]
    }

    /// In order.
    package let days: [DayFigures]
    let trips: [Trip]
    private(set) var firstDateAtPlace: [Int: CalendarDate] = [:]
    private(set) var firstDateInTown: [String: CalendarDate] = [:]
    package private(set) var firstDateInCountry: [Country: CalendarDate] = [:]

    /// `days` are the timeline's, which most callers need for other things too.
    package init(_ timeline: Timeline, days: [Day]) {
        trips = timeline.travels.trips
        self.days = days.map { day in
            let stays = day.lines.compactMap { line -> (place: Int, time: TimeSpan, beginsHere: Bool)? in
                guard let entry = line.entry, let place = entry.stay?.place else { return nil }
                return (place, timeline.time(of: entry, on: day.date), entry.start.date == day.date)
            }
            return DayFigures(
                date: day.date, totals: day.totals, towns: day.towns, countries: day.countries, stays: stays)
        }
        for day in self.days.reversed() {
            for stay in day.stays { firstDateAtPlace[stay.place] = day.date }
            for town in day.towns { firstDateInTown[town] = day.date }
            for country in day.countries { firstDateInCountry[country] = day.date }
        }
    }

    /// From the first date with a record to the last.
    package var dates: ClosedRange<CalendarDate>? { days.first.map { $0.date...days[days.count - 1].date } }

    package func review(of dates: ClosedRange<CalendarDate>) -> Review {
        let first = days.partitionPoint { $0.date >= dates.lowerBound }
        let end = days.partitionPoint { $0.date > dates.upperBound }
        return Review(of: days[first..<end], on: dates, in: self)
    }

    /// One for each period that has a record on these dates, in order.
    package func reviews(by unit: CalendarUnit, within dates: ClosedRange<CalendarDate>) -> [Review] {
        days.lazy.map(\.date).filter(dates.contains).map(unit.dates).distinct.map { review(of: $0.clamped(to: dates)) }
    }

    /// What a review is compared with: the period before, or as much of it as the history has of this one so far. Nil
    /// where that has no record.
    package func review(before other: Review, by unit: CalendarUnit) -> Review? {
        guard let last = days.last?.date, other.dates.lowerBound <= last else { return nil }
        let before = review(of: unit.counterpart(of: other.dates.lowerBound...min(other.dates.upperBound, last)))
        return before.dayCount > 0 ? before : nil
    }
}

/// What some dates add up to.
package struct Review: Sendable {
    /// How much of the dates a place, a town or a country took.
    package struct Tally<Subject: Hashable & Sendable>: Sendable {
        package let subject: Subject
        /// The first of its dates in the review.
        package let first: CalendarDate
        /// Whether the history has no earlier date there.
        package let isNew: Bool
        package fileprivate(set) var days = 0
        /// Only a place has visits and a time.
        package fileprivate(set) var visits = 0
        package fileprivate(set) var time = TimeSpan.zero
        fileprivate var last: CalendarDate?
    }

    /// Those that were asked for, with or without a record.
    package let dates: ClosedRange<CalendarDate>
    /// How many of them have a record.
    package let dayCount: Int
    /// Whether the history begins before it. Otherwise everything is new, which says nothing.
    package let hasEarlierHistory: Bool
    package let totals: TravelTotals
    /// By their indices in the timeline, the most time first.
    package let places: [Tally<Int>]
    /// Those in which days were spent, the most days first.
    package let towns: [Tally<String>]
    /// The most days first.
    package let countries: [Tally<Country>]
    /// Those that touch it, in order.
    package let trips: [Trip]
    /// The nights on trips. Each counts on the date of its morning.
    package let nightsAway: Int
    /// The day with the greatest distance, if any has one.
    package let busiestDay: Statistics.DayFigures?

    package var newPlaceCount: Int { places.count(where: \.isNew) }
    package var flightCount: Int { totals.modes.first { $0.mode == .flying }?.count ?? 0 }

    fileprivate init(
        of days: ArraySlice<Statistics.DayFigures>, on dates: ClosedRange<CalendarDate>, in statistics: Statistics
    ) {
        var places = Tallies(firstDates: statistics.firstDateAtPlace)
        var towns = Tallies(firstDates: statistics.firstDateInTown)
        var countries = Tallies(firstDates: statistics.firstDateInCountry)
        for day in days {
            for stay in day.stays {
                let isVisit = stay.beginsHere || day.date == days.first?.date
                places.count(stay.place, on: day.date, visits: isVisit ? 1 : 0, time: stay.time)
            }
            for town in day.towns { towns.count(town, on: day.date) }
            for country in day.countries { countries.count(country, on: day.date) }
        }
        self.dates = dates
        dayCount = days.count
        hasEarlierHistory = days.startIndex > 0
        totals = TravelTotals(summing: days.lazy.map(\.totals))
        self.places = places.all.sorted { $0.time > $1.time }
        self.towns = towns.all.sorted { $0.days > $1.days }
        self.countries = countries.all.sorted { $0.days > $1.days }
        let trips = statistics.trips.filter { $0.dates.overlaps(dates) }
        let numbers = dates.lowerBound.number..<dates.upperBound.number + 1
        self.trips = trips
        nightsAway = Set(trips.flatMap { $0.start.nights(until: $0.end).clamped(to: numbers) }).count
        busiestDay = days.filter { $0.totals.distance > 0 }.max { $0.totals.distance < $1.totals.distance }
    }
}

/// Counts day after day, and keeps the order of first appearance.
private struct Tallies<Subject: Hashable & Sendable> {
    private let firstDates: [Subject: CalendarDate]
    private var indices: [Subject: Int] = [:]
    private(set) var all: [Review.Tally<Subject>] = []

    init(firstDates: [Subject: CalendarDate]) { self.firstDates = firstDates }

    mutating func count(_ subject: Subject, on date: CalendarDate, visits: Int = 0, time: TimeSpan = .zero) {
        let index = indices[subject] ?? all.count
        if index == all.count {
            indices[subject] = index
            all.append(Review.Tally(subject: subject, first: date, isNew: firstDates[subject] == date))
        }
        if all[index].last != date { all[index].days += 1 }
        all[index].last = date
        all[index].visits += visits
        all[index].time += time
    }
}
