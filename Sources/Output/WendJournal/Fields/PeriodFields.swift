import WendModel
import WendTimeline

/// A month or a year.
struct PeriodFields: Summary {
    /// The lengths of the lists. The fields' descriptions repeat them.
    private static let topCount = 10
    private static let newTownCount = 20

    let period: PeriodNote
    let notes: NoteSet
    let totals: TravelTotals
    let places: [PlaceNote]
    /// Known only to a year's own note.
    var sketch: VaultLink?

    init(_ period: PeriodNote, notes: NoteSet) {
        self.period = period
        self.notes = notes
        totals = TravelTotals(summing: period.days.map(\.day.totals))
        places = notes.places(in: period.days.flatMap(\.day.lines))
    }

    var countries: [Country] { period.days.flatMap(\.day.countries).distinct }

    static let fields: [Field<Self>] =
        [
            .text("title", "Such as `March 2024` or `2024`.") { $0.period.title },
            .markup("link", "The title, linked to this note.") { $0.period.link.mention($0.period.title) },
            .text("day_count", "Such as `31 days`: those with any record.") { $0.period.days.count.counted("day") },
            .list("days", "Those days.") { fields in fields.period.days.map { DayFields($0, notes: fields.notes) } },
            .list("months", "A year's months.") { fields in
                fields.period.months.map { PeriodFields($0, notes: fields.notes) }
            },
            .list("trips", "The trips that touch it.") { fields in
                fields.period.days.flatMap(\.trips).distinct.map {
                    TripFields(fields.notes.trips[$0], notes: fields.notes)
                }
            },
            .list("top_towns", "The ten towns with the most days.") { $0.topTowns },
            .list("top_places", "The ten places with the most time.") {
                $0.topPlaces(among: $0.places.filter(\.deservesFile))
            },
            .list("top_named_places", "The same among those that have a name.") {
                $0.topPlaces(among: $0.places.filter { $0.place.ownName != nil || $0.isRenamed })
            },
            .list("new_countries", "The countries first visited then. Empty for the history's first month or year.") {
                $0.newCountries
            },
            .list("new_towns", "Likewise the towns; the twenty with the most days.") { $0.newTowns },
            .list("busiest_day", "The day with the greatest distance, if there is one.") { fields in
                let busiest = fields.period.days.max { $0.day.totals.distance < $1.day.totals.distance }
                return [busiest].compactMap(\.self).filter { $0.day.totals.distance > 0 }.map {
                    DayFields($0, notes: fields.notes)
                }
            },
            .markup("sketch", "A year's embedded map.") { $0.sketch?.embed(width: 640) },
            .list("new_places", "The places with a note that were first visited then.") { fields in
                fields.places.filter { $0.deservesFile && fields.period.dates.contains($0.dates.lowerBound) }
                    .map { PlaceFields(placeNote: $0, notes: fields.notes) }
            },
            .markup("previous", "A link to the month or year before.") { $0.link(toNeighbour: -1) },
            .markup("next", "A link to the month or year after.") { $0.link(toNeighbour: 1) },
            .markup("year", "A link to the year's note.") {
                $0.notes.years.link(toPeriodWith: $0.period.days[0].date)
            },
        ] + summaryFields

    var properties: [Property] {
        [Property("day_count", .bare("\(period.days.count)")), distanceProperty, countriesProperty]
    }

    private var topTowns: [TallyFields] { townTallies.prefix(Self.topCount).map(\.fields) }

    /// In the history's first period everything is new, which says nothing.
    private var hasEarlierHistory: Bool { period.days[0] !== notes.days[0] }

    private var newTowns: [TallyFields] {
        let new = townTallies.filter { hasEarlierHistory && notes.firstDateInTown[$0.name] == $0.first }
        return new.prefix(Self.newTownCount).sorted { $0.first < $1.first }.map(\.fields)
    }

    private var newCountries: [TallyFields] {
        let new = tallies {
            $0.countries.filter { notes.firstDateInCountry[$0].map(period.dates.contains) == true }.map(\.name)
        }
        return hasEarlierHistory ? new.sorted { $0.first < $1.first }.map(\.fields) : []
    }

    private typealias DayTally = (name: String, first: CalendarDate, fields: TallyFields)

    private var townTallies: [DayTally] { tallies(of: \.towns) }

    /// For each name that the days have, how many have it. The most days first.
    private func tallies(of names: (Day) -> [String]) -> [DayTally] {
        let all = period.days.flatMap { note in names(note.day).map { (name: $0, date: note.date) } }
        let byName = Dictionary(grouping: all, by: \.name)
        return all.map(\.name).distinct.compactMap { byName[$0] }.sorted { $0.count > $1.count }.map { days in
            let (name, first) = days[0]
            let fields = TallyFields(
                name: name, link: name.asMarkdown, count: days.count.counted("day"), first: notes.link(toDay: first))
            return (name, first, fields)
        }
    }

    private func topPlaces(among places: [PlaceNote]) -> [TallyFields] {
        var tallies: [PlaceNote: (visits: Int, time: TimeSpan)] = [:]
        for dayNote in period.days {
            for line in dayNote.day.lines {
                guard let entry = line.entry, let placeNote = notes.place(of: line) else { continue }
                let isNew = entry.start.date == dayNote.date || dayNote === period.days[0]
                let sum = tallies[placeNote] ?? (0, .zero)
                tallies[placeNote] = (sum.visits + (isNew ? 1 : 0), sum.time + entry.time(on: dayNote.date))
            }
        }
        let ranked = places.map { (placeNote: $0, tally: tallies[$0] ?? (0, .zero)) }
        return ranked.sorted { $0.tally.time > $1.tally.time }.prefix(Self.topCount).map { placeNote, tally in
            TallyFields(
                name: placeNote.title, link: placeNote.mention(), count: tally.visits.counted("visit"), time: tally.time
            )
        }
    }

    private func link(toNeighbour step: Int) -> String? {
        let series = period.isYear ? notes.years : notes.months
        let index = series.partitionPoint { $0.dates.upperBound >= period.dates.upperBound }
        return series.element(index + step).map { $0.link.mention($0.title) }
    }
}
