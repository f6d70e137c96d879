import WendCleaning
import WendIO
import WendModel

/// A local date, and all that touches it.
package struct Day: Sendable {
    /// A town is one of the day's if this much time was spent there, or if none has more.
    private static let timeInTown = TimeSpan.minutes(45)
    private static let mostTowns = 3

    package let date: CalendarDate
    /// In order.
    package fileprivate(set) var lines: [DayLine] = []
    /// Nil if the track has no point on it.
    fileprivate var print: Footprints.Print?
    /// Where it was spent, in order.
    package private(set) var localities: [Locality] = []
    /// Those in which the day counts, in the order of arrival.
    package fileprivate(set) var countries: [Country] = []
    /// Of the entries that start on it.
    package fileprivate(set) var totals = TravelTotals([])

    /// The lines that start on it.
    package var ownLines: [DayLine] { lines.filter { $0.start.date == date } }
    /// Indices into the timeline's places, in the order of arrival.
    package var places: [Int] { lines.compactMap { $0.entry?.stay?.place }.distinct }
    package var towns: [String] { localities.compactMap(\.area) }

    /// The first time on this date that is known, and where.
    package var opening: (time: LocalTime, position: Position?) {
        guard let first = lines.first(where: { !$0.isGap }) ?? lines.first else {
            return (LocalTime(date.start(offset: .utc), offset: .utc), nil)
        }
        let midnight = LocalTime(date.start(offset: first.start.offset), offset: first.start.offset)
        return (
            first.start.date == date ? first.start : midnight,
            lines.lazy.filter { !$0.isGap }.compactMap(\.ends.from).first
        )
    }

    /// The last time on this date that is known, and where.
    package var closing: (time: LocalTime, position: Position?) {
        guard let last = lines.last(where: { !$0.isGap && !$0.isNested }) else { return opening }
        guard last.last.date == date else { return (last.start, last.ends.from ?? opening.position) }
        return (last.last, last.ends.to ?? opening.position)
    }

    package func touches(_ period: Period) -> Bool {
        period.isEverything || period.contains(date, offset: opening.time.offset)
    }

    /// Adds the stretches of points that no entry covers, and works out where the day was spent.
    fileprivate func completed(in timeline: Timeline) throws -> Day {
        var day = self
        let covered = Coverage(lines.filter { !$0.isClockChange && !$0.isGap }.map(\.instants))
        var stretches: [DayLine] = []
        if let print, print.hasLoosePoints || covered.stretches.isEmpty {
            stretches = try timeline.track.on(date, within: print.time).stretches(outside: covered).map(DayLine.points)
        }
        let changes = covered.stretches.isEmpty ? stretches.clockChanges(zone: timeline.zone(at:)) : []
        day.lines = (lines + stretches + changes).inOrder
        // For bare points without inference, nothing else tells how far they went.
        for stretch in stretches where !timeline.settings.infers && timeline.entries.isEmpty {
            day.totals.addUntimed(stretch.distance ?? 0)
        }
        day.locate(in: timeline)
        return day
    }

    private mutating func locate(in timeline: Timeline) {
        var stays: [(locality: Locality, time: TimeSpan)] = []
        var passed: [Position] = []
        for line in lines where !line.isClockChange && !line.isGap && !line.isNested {
            if let entry = line.entry, let stay = entry.stay {
                let place = timeline.places[stay.place]
                // An airport's town is often a suburb, which would not tell where the day was spent.
                if place.airport == nil { stays.append((place.locality, timeline.time(of: entry, on: date))) }
            } else {
                let ends = [
                    line.start.date == date ? line.ends.from : nil, line.last.date == date ? line.ends.to : nil,
                ]
                passed += ends.compactMap(\.self)
            }
        }
        if stays.isEmpty {
            let positions =
                passed.isEmpty ? places.map { timeline.places[$0].position } : [passed[0], passed[passed.count - 1]]
            stays = positions.map { (timeline.geography.locality(at: $0), Self.timeInTown) }
        }
        localities = Self.mainLocalities(of: stays)
    }

    private static func mainLocalities(of stays: [(locality: Locality, time: TimeSpan)]) -> [Locality] {
        var times: [String: TimeSpan] = [:]
        for stay in stays { if let area = stay.locality.area { times[area, default: .zero] += stay.time } }
        let enough = min(times.values.max() ?? .zero, timeInTown)
        let ranked = stays.compactMap(\.locality.area).distinct.sorted { times[$0] ?? .zero > times[$1] ?? .zero }
        var wanted = Set(ranked.prefix(mostTowns).filter { times[$0] ?? .zero >= enough })
        return stays.map(\.locality).filter { $0.area.flatMap { wanted.remove($0) } != nil }
    }
}

extension Timeline {
    /// A shorter gap gets no line, unless it covers ground. Sources leave many of a few minutes.
    private static let shortestGapLine = TimeSpan.minutes(15)

    /// The dates that a stay, a move or a point of the track touches, in order.
    package func days() throws -> [Day] {
        let footprints = try footprints()
        var sorted = daysOfRecords(with: footprints).values.sorted { $0.date < $1.date }
        for gap in entries where gap.isGap && (gap.duration >= Self.shortestGapLine || gap.gapAsMove != nil) {
            let touched = sorted.indices[sorted.partitionPoint { $0.date >= gap.dates.lowerBound }...]
            for index in touched.prefix(while: { sorted[$0].date <= gap.dates.upperBound }) {
                sorted[index].lines.append(.entry(gap))
            }
        }
        let countryDays = CountryDays(self, footprints: footprints)
        for index in sorted.indices { sorted[index].countries = countryDays.countriesByArrival(on: sorted[index].date) }
        return try OrderedWork.map(sorted) { try $0.completed(in: self) }
    }

    /// The dates of `days()`, for a small part of the work.
    package func recordedDates() throws -> [CalendarDate] {
        var dates = Set(try footprints().days.map(\.date))
        for entry in entries where !entry.isGap || entry.distance ?? 0 > 0 {
            dates.formUnion(entry.isGap ? entry.start.date...entry.start.date : entry.dates)
        }
        return dates.sorted()
    }

    func footprints() throws -> Footprints {
        try knownFootprints ?? Footprints(of: track, beside: entries, geography: geography)
    }

    /// With their totals, and the lines of their stays, moves and changes of the clocks.
    private func daysOfRecords(with footprints: Footprints) -> [CalendarDate: Day] {
        var days: [CalendarDate: Day] = [:]
        for print in footprints.days { days[print.date, default: Day(date: print.date)].print = print }
        var known: [DayLine] = []
        known.reserveCapacity(entries.count)
        for entry in entries where !entry.isGap { known += entry.withNested.map(DayLine.entry) }
        for line in [known, known.clockChanges(zone: zone(at:))].joined() {
            for date in line.entry?.dates ?? line.start.date...line.start.date {
                days[date, default: Day(date: date)].lines.append(line)
            }
        }
        let ways = entries.indices.filter { !entries[$0].isStay }
        for (date, indices) in Dictionary(grouping: ways, by: { entries[$0].start.date }) {
            // A gap that begins at midnight may be all that its date has, and its distance must count somewhere.
            let totals = TravelTotals(indices.map { entries[$0] })
            if days[date] != nil || totals.distance > 0 { days[date, default: Day(date: date)].totals = totals }
        }
        return days
    }
}
