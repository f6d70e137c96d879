import WendModel
import WendTimeline

/// A month or a year.
struct PeriodFields: Summary {
    /// The lengths of the lists. The fields' descriptions repeat them.
    private static let topCount = 10
    private static let newTownCount = 20

    let period: PeriodNote
    let notes: NoteSet
    let review: Review
    let places: [PlaceNote]
    /// Known only to a year's own note.
    var sketch: VaultLink?

    init(_ period: PeriodNote, notes: NoteSet) {
        self.period = period
        self.notes = notes
        review = notes.statistics.review(of: period.dates)
        places = notes.places(in: period.days.flatMap(\.day.lines))
    }

    var totals: TravelTotals { review.totals }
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
                $0.topPlaces { _ in true }
            },
            .list("top_named_places", "The same among those that have a name.") {
                $0.topPlaces { $0.place.ownName != nil || $0.isRenamed }
            },
            .list("new_countries", "The countries first visited then. Empty for the history's first month or year.") {
                $0.newCountries
            },
            .list("new_towns", "Likewise the towns; the twenty with the most days.") { $0.newTowns },
            .list("busiest_day", "The day with the greatest distance, if there is one.") { fields in
                [fields.review.busiestDay.flatMap { fields.notes.day($0.date) }].compactMap(\.self).map {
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

    private var topTowns: [TallyFields] { review.towns.prefix(Self.topCount).map { fields(of: $0, named: $0.subject) } }

    private var newTowns: [TallyFields] {
        let new = review.towns.filter { review.hasEarlierHistory && $0.isNew }.prefix(Self.newTownCount)
        return new.sorted { $0.first < $1.first }.map { fields(of: $0, named: $0.subject) }
    }

    private var newCountries: [TallyFields] {
        let new = review.countries.filter { review.hasEarlierHistory && $0.isNew }
        return new.sorted { $0.first < $1.first }.map { fields(of: $0, named: $0.subject.name) }
    }

    private func fields<Subject>(of tally: Review.Tally<Subject>, named name: String) -> TallyFields {
        TallyFields(
            name: name, link: name.asMarkdown, count: tally.days.counted("day"), first: notes.link(toDay: tally.first))
    }

    private func topPlaces(where isListed: (PlaceNote) -> Bool) -> [TallyFields] {
        review.places.filter { isListed(notes.places[$0.subject]) }.prefix(Self.topCount).map { tally in
            let note = notes.places[tally.subject]
            // Places without a note often share a title, so their first day tells them apart.
            let link = note.mention() + (note.deservesFile ? "" : ", \(notes.link(toDay: tally.first))")
            return TallyFields(
                name: note.title, link: link, count: tally.visits.counted("visit"), time: tally.time)
        }
    }

    private func link(toNeighbour step: Int) -> String? {
        let series = period.isYear ? notes.years : notes.months
        let index = series.partitionPoint { $0.dates.upperBound >= period.dates.upperBound }
        return series.element(index + step).map { $0.link.mention($0.title) }
    }
}
