import WendAnalysis
import WendModel

/// A local date, and all that touches it.
final class Day {
    let date: CalendarDate
    var entries: [Entry] = []
    var points = PointSeries()
    /// The indices of the journeys that touch it.
    var journeys: [Int] = []
    /// Where it was spent, in order.
    private(set) var localities: [Locality] = []
    private(set) var countries: [Country] = []
    var note = Target(path: "", isPresent: false)

    init(date: CalendarDate) { self.date = date }

    /// A move counts on the day that it starts.
    var ownEntries: [Entry] { entries.filter { $0.start.date == date } }
    var sites: [Site] { entries.compactMap(\.site).distinct }
    var towns: [String] { localities.compactMap(\.area) }

    /// The first and the last time on this date that is known, and where.
    var opening: (time: LocalTime, position: Position?) {
        guard let first = entries.first else { return (LocalTime(date.start(offset: .utc), offset: .utc), nil) }
        let midnight = LocalTime(date.start(offset: first.start.offset), offset: first.start.offset)
        return (first.start.date == date ? first.start : midnight, entries.lazy.compactMap(\.ends.from).first)
    }

    var closing: (time: LocalTime, position: Position?) {
        guard let last = entries.last else { return opening }
        guard last.last.date == date else { return (last.start, last.ends.from ?? opening.position) }
        return (last.last, last.ends.to ?? opening.position)
    }

    /// Adds what only the points tell, and works out where the day was spent.
    func complete(geography: any Geography, zone: (Position?) -> Zone?) throws {
        let covered = Coverage(entries.filter { !$0.isClockChange }.map(\.instants))
        let tracks = try points.tracks(outside: covered)
        let changes = covered.stretches.isEmpty ? tracks.clockChanges(zone: zone) : []
        entries = (entries + tracks + changes).inOrder
        locate(in: geography)
    }

    private func locate(in geography: any Geography) {
        var stays: [(locality: Locality, time: TimeSpan)] = []
        var passed: [Position] = []
        var countries: [Country?] = []
        for entry in entries where !entry.isClockChange {
            if let site = entry.site {
                // An airport's town is often a suburb.
                if site.airport == nil { stays.append((site.locality, entry.time(on: date))) }
                countries.append(site.locality.country)
            } else {
                let ends = [
                    entry.start.date == date ? entry.ends.from : nil, entry.last.date == date ? entry.ends.to : nil,
                ]
                passed += ends.compactMap(\.self)
                countries += ends.map { $0.flatMap(geography.country) }
            }
        }
        if stays.isEmpty {
            let positions = passed.isEmpty ? sites.map(\.place.position) : [passed[0], passed[passed.count - 1]]
            stays = positions.map { (geography.locality(at: $0), .hours(1)) }
        }
        self.countries = countries.compactMap(\.self).distinct
        localities = Self.mainLocalities(of: stays)
    }

    /// Up to three towns in which a good part of the time was spent.
    private static func mainLocalities(of stays: [(locality: Locality, time: TimeSpan)]) -> [Locality] {
        var times: [String: TimeSpan] = [:]
        for stay in stays { if let area = stay.locality.area { times[area, default: .zero] += stay.time } }
        let enough = min(times.values.max() ?? .zero, .minutes(45))
        let ranked = stays.compactMap(\.locality.area).distinct.sorted { times[$0] ?? .zero > times[$1] ?? .zero }
        var wanted = Set(ranked.prefix(3).filter { times[$0] ?? .zero >= enough })
        return stays.map(\.locality).filter { $0.area.flatMap { wanted.remove($0) } != nil }
    }
}

extension Site: Hashable {
    static func == (a: Site, b: Site) -> Bool { a === b }
    func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

/// A month or a year.
final class Chapter {
    let title: String
    /// Never empty.
    let days: [Day]
    /// A year's months.
    let parts: [Chapter]
    var note = Target(path: "", isPresent: false)

    init(title: String, days: [Day], parts: [Chapter] = []) {
        self.title = title
        self.days = days
        self.parts = parts
    }

    var dates: ClosedRange<CalendarDate> { days[0].date...days[days.count - 1].date }
}

/// A trip, with its days.
final class Journey {
    let trip: Trip
    let days: [Day]
    var note = Target(path: "", isPresent: false)

    init(_ trip: Trip, days: [Day]) {
        self.trip = trip
        self.days = days
    }
}
