import WendAnalysis
import WendIO
import WendModel
import WendPipeline

/// A history arranged as a journal tells it: by day, place, trip, month and year.
final class Diary {
    /// A record that lasts more days has a wrong end, and appears only on its first and last day.
    static let longestEntry = 1000

    let geography: any Geography
    let units: Units
    let album: Album
    let points: PointSeries
    private let zoneChoice: ZoneChoice

    /// In the order of their first visits.
    let sites: [Site]
    /// One for each visit.
    let stays: [Entry]
    private(set) var days: [Day] = []
    private(set) var months: [Chapter] = []
    private(set) var years: [Chapter] = []
    private(set) var journeys: [Journey] = []
    private(set) var overlongCount = 0

    init(_ history: History, travels: Travels, photos: [Photo], options: JournalOptions, geography: any Geography)
        throws
    {
        (self.geography, zoneChoice, units) = (geography, options.zone, options.units)
        (album, points) = (Album(photos, vault: options.vault), history.points)
        let visits = history.visits.withoutOpenTwins
        let places = Places(visits)
        let sites = try OrderedWork.map(places.all) { Site($0, visits: visits, geography: geography) }
        self.sites = sites
        stays = zip(visits, places.indexOfVisit).map {
            Entry(.visit($0, sites[$1]), start: $0.localStart, end: $0.localEnd)
        }

        days = try makeDays(of: (stays + history.moves.map(Entry.init)).inOrder)
        _ = try OrderedWork.map(days) { try $0.complete(geography: geography, zone: self.zone) }
        months = days.runs(by: \.date.firstOfMonth).map {
            Chapter(title: "\($0[0].date.monthName) \($0[0].date.year)", days: $0)
        }
        years = months.runs(by: \.days[0].date.year).map {
            Chapter(title: "\($0[0].days[0].date.year)", days: $0.flatMap(\.days), parts: $0)
        }
        for trip in travels.trips { add(trip) }
        for home in travels.homes { recognise(home) }
        var home: Position?
        for stay in stays {
            if stay.site?.label == "home" { home = stay.site?.place.position }
            stay.home = home
        }
    }

    private func add(_ trip: Trip) {
        let touched = days[index(of: trip.dates.lowerBound)..<index(of: trip.dates.upperBound.advanced(by: 1))]
        guard !touched.isEmpty else { return }
        for day in touched { day.journeys.append(journeys.count) }
        journeys.append(Journey(trip, days: Array(touched)))
    }

    /// Points alone name nothing, but the place near a home with the most time in it is that home.
    private func recognise(_ home: Home) {
        guard let position = home.position else { return }
        let near = sites.filter { $0.place.position.isWithin(300, of: position) }
        let times = near.map { site in site.place.visits.map { stays[$0] }.timeSpent }
        zip(near, times).max { $0.1 < $1.1 }?.0.markAsHome()
    }

    /// The index of the first day on or after that date.
    func index(of date: CalendarDate) -> Int { days.partitionPoint { $0.date >= date } }

    func day(_ date: CalendarDate) -> Day? { days.element(index(of: date)).flatMap { $0.date == date ? $0 : nil } }

    func link(toDay date: CalendarDate) -> String { day(date)?.note.mention(date.inBrief) ?? date.inBrief }

    /// The zone's name where that explains the offset, else such as `UTC+02:00`.
    func zoneName(at time: LocalTime, _ position: Position?) -> String {
        if let zone = zone(at: position), zone.offset(at: time.instant) == time.offset { return zone.name }
        return Zone(fixed: time.offset).name
    }

    func zone(at position: Position?) -> Zone? {
        if case .fixed(let zone) = zoneChoice { zone } else { position.flatMap { geography.zone(at: $0).zone } }
    }

    private func makeDays(of entries: [Entry]) throws -> [Day] {
        var days: [CalendarDate: Day] = [:]
        func day(_ date: CalendarDate) -> Day {
            if let known = days[date] { return known }
            let day = Day(date: date)
            days[date] = day
            return day
        }
        for entry in entries + entries.clockChanges(zone: zone) {
            let dates = entry.dates
            let isOverlong = dates.count > Self.longestEntry
            if isOverlong { overlongCount += 1 }
            for date in isOverlong ? [dates.lowerBound, dates.upperBound] : Array(dates) {
                day(date).entries.append(entry)
            }
        }
        for (number, part) in try History(points: points).grouped(by: \.date.number) {
            day(CalendarDate(number: number)).points = part.points
        }
        return days.values.sorted { $0.date < $1.date }
    }
}

extension Array {
    /// Nil beyond either end.
    func element(_ index: Int) -> Element? { indices.contains(index) ? self[index] : nil }

    /// The stretches of neighbours that share a key.
    func runs(by key: (Element) -> some Equatable) -> [[Element]] {
        reduce(into: []) { runs, element in
            if runs.last.map({ key($0[0]) }) != key(element) { runs.append([]) }
            runs[runs.count - 1].append(element)
        }
    }
}
