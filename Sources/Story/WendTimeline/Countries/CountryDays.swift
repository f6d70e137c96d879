import WendModel

/// The countries in which a person was on each local date. People rely on it for visas and tax, so it says which
/// dates rest on an inferred stay alone, and a date of which nothing is known counts nowhere.
package struct CountryDays: Sendable {
    /// Metres from its place's position within which a stay takes the place's locality, which saves a lookup.
    private static let sameLocality = 10.0

    /// Why a day counts, the weakest reason first.
    package enum Evidence: Int, Comparable, Sendable {
        case inferred, move, point, visit

        package static func < (a: Self, b: Self) -> Bool { a.rawValue < b.rawValue }
    }

    package struct CountedCountry: Sendable {
        package let country: Country
        package fileprivate(set) var evidence: Evidence
        /// The earliest evidence, which may begin on an earlier date.
        fileprivate var since: Instant
        fileprivate var regions: Set<String> = []
    }

    package struct Total {
        package let country: Country
        /// In order.
        package fileprivate(set) var dates: [CalendarDate] = []
        /// How many of the dates count in each region.
        package fileprivate(set) var daysByRegion: [String: Int] = [:]
        /// How many of the dates count only because they lie in an inferred stay.
        package fileprivate(set) var inferredDayCount = 0

        package var regions: Set<String> { Set(daysByRegion.keys) }
    }

    private var counted: [CalendarDate: [CountedCountry]] = [:]
    /// From the first date with any record to the last.
    package private(set) var recordedDates: ClosedRange<CalendarDate>?

    /// With `countsSilentDays`, a day within an inferred stay counts even without a point of its own; by default it
    /// does wherever the timeline infers.
    package init(_ timeline: Timeline, countsSilentDays: Bool? = nil) throws {
        var footprints = try timeline.footprints()
        footprints.sightings = try GroundEvidence.sightings(
            along: timeline.track, beside: timeline.entries, findsRegions: true, geography: timeline.geography)
        self.init(timeline, footprints: footprints, countsSilentDays: countsSilentDays)
    }

    /// A timeline's own footprints give the same countries without loading a point, but not the regions of points.
    init(_ timeline: Timeline, footprints: Footprints, countsSilentDays: Bool? = nil) {
        let geography = timeline.geography

        for entry in timeline.entries where !entry.isGap {
            widen(to: entry.dates)
            if let stay = entry.stay {
                let locality =
                    timeline.places[stay.place].position.isNear(stay.visit.position, within: Self.sameLocality)
                    ? timeline.places[stay.place].locality : geography.locality(at: stay.visit.position)
                if countsSilentDays ?? timeline.settings.infers {
                    note(locality, on: entry.dates, from: entry.start.instant, because: .inferred)
                }
                for time in stay.statedTimes {
                    let start =
                        time.lowerBound == entry.start.instant ? entry.start : timeline.localTime(of: time.lowerBound)
                    let end = time.upperBound == entry.end.instant ? entry.end : timeline.localTime(of: time.upperBound)
                    note(locality, on: start.dates(until: end), from: start.instant, because: .visit)
                }
            } else if let move = entry.move, !move.isInferred {

                for (position, time) in [
                    (move.from, entry.start), (move.to, entry.start.lastMoment(before: entry.end)),
                ] {
                    let locality = position.map(geography.locality)
                    // A recorded flight may begin or end in the air.
                    let isOnTheGround = move.mode != .flying || locality?.airport != nil
                    note(isOnTheGround ? locality : nil, on: time.date...time.date, from: time.instant, because: .move)
                }
            }
        }
        if let first = footprints.days.first, let last = footprints.days.last { widen(to: first.date...last.date) }
        for sighting in footprints.sightings {
            let locality = Locality(country: sighting.country, region: sighting.region)
            note(locality, on: sighting.time.date...sighting.time.date, from: sighting.time.instant, because: .point)
        }
    }

    /// In the order of arrival.
    package func countriesByArrival(on date: CalendarDate) -> [Country] {
        countries(on: date).sorted { $0.since < $1.since }.map(\.country)
    }

    /// In the order of the countries' codes.
    package func countries(on date: CalendarDate) -> [CountedCountry] { counted[date] ?? [] }

    /// The country with the most days first.
    package func totals(in dates: ClosedRange<CalendarDate>) -> [Total] {
        var totals: [String: Total] = [:]
        for date in dates {
            for entry in countries(on: date) {
                totals[entry.country.code, default: Total(country: entry.country)].dates.append(date)
                for region in entry.regions { totals[entry.country.code]?.daysByRegion[region, default: 0] += 1 }
                if entry.evidence == .inferred { totals[entry.country.code]?.inferredDayCount += 1 }
            }
        }
        return totals.values.sorted { ($1.dates.count, $0.country.code) < ($0.dates.count, $1.country.code) }
    }

    package func unknownDayCount(in dates: ClosedRange<CalendarDate>) -> Int { dates.count { counted[$0] == nil } }

    /// The dates that count somewhere only because they lie in an inferred stay.
    package func inferredDayCount(in dates: ClosedRange<CalendarDate>) -> Int {
        dates.count { countries(on: $0).contains { $0.evidence == .inferred } }
    }

    private mutating func note(
        _ locality: Locality?, on dates: ClosedRange<CalendarDate>, from start: Instant, because evidence: Evidence
    ) {
        widen(to: dates)
        guard let country = locality?.country else { return }
        for date in dates {
            var day = counted.removeValue(forKey: date) ?? []
            let index = day.partitionPoint { $0.country.code >= country.code }
            if index == day.count || day[index].country != country {
                day.insert(CountedCountry(country: country, evidence: evidence, since: start), at: index)
            }
            day[index].evidence = max(day[index].evidence, evidence)
            day[index].since = min(day[index].since, start)
            if let region = locality?.region { day[index].regions.insert(region) }
            counted[date] = day
        }
    }

    private mutating func widen(to dates: ClosedRange<CalendarDate>) {
        let known = recordedDates ?? dates
        recordedDates = min(known.lowerBound, dates.lowerBound)...max(known.upperBound, dates.upperBound)
    }
}
