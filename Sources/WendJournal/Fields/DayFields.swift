import WendAnalysis
import WendModel

struct DayFields: Summary {
    let day: Day
    let diary: Diary
    let totals: Totals
    let sites: [Site]
    /// These are known only to the day's own note.
    var sketch: Target?
    var track: Target?
    var neighbours: [(date: CalendarDate, note: Target)?] = [nil, nil]

    init(_ day: Day, diary: Diary) {
        (self.day, self.diary, totals, sites) = (day, diary, Totals(day.ownEntries), day.sites)
    }

    var countries: [Country] { day.countries }

    static let fields: [Field<Self>] =
        [
            .text("date", "Such as `2024-03-01`.") { $0.day.date.description },
            .text("title", "Such as `Friday, 1 March 2024`.") { $0.day.date.inFull },
            .text("weekday", "Such as `Friday`.") { $0.day.date.weekdayName },
            .text("where", "Such as `Berlin, Germany` or `Berlin and Prague`.") { $0.whereabouts },
            .text("towns", "The same without the country.") { $0.day.towns.listed() },
            .text("timezone", "The zone in which the day ended.") { $0.zoneName },
            .list("timeline", "The visits, moves, tracks and changes of the clocks, in order.") {
                $0.entries { _ in true }
            },
            .list("visits", "Only the visits.") { $0.entries { $0.site != nil } },
            .list("moves", "Only the moves.") { $0.entries { $0.move != nil } },
            .text("point_count", "Such as `312 points`; empty without any.") {
                $0.day.points.count > 0 ? $0.day.points.count.counted("point") : nil
            },
            .markup("sketch", "The embedded sketch. A template without it gets no sketch files.") {
                $0.sketch?.embed(width: 480)
            },
            .markup("gpx", "With `--gpx`, a link to the day's GPX file.") { $0.track?.link("GPX") },
            .text("gpx_path", "That file's path in the vault.") { $0.track?.path },
            .markup("link", "A link to this day's note, shown as `Fri 1 Mar`.") {
                $0.day.note.mention($0.day.date.inBrief)
            },
            .markup("previous", "A link to the day before that has a note.") { $0.link(toNeighbour: 0) },
            .markup("next", "A link to the day after that has a note.") { $0.link(toNeighbour: 1) },
            .markup("month", "A link to the month's note.") { $0.diary.months.link(toChapterWith: $0.day.date) },
            .markup("trip", "A link to the note of the trip that the day is part of.") { fields in
                let journeys = fields.day.journeys.map { fields.diary.journeys[$0] }
                return journeys.map { $0.note.mention($0.trip.title) }.listed()
            },
        ] + summaryFields

    var properties: [Property] {
        let places = sites.compactMap { $0.note?.property($0.title) ?? ($0.ownName == nil ? nil : $0.title.asNoteName) }
        return [
            Property("date", .bare(day.date.description)), Property("timezone", .text(zoneName)), summaryProperties[0],
            Property("places", .list(places.distinct)), summaryProperties[1], Property("locations", .any),
        ]
    }

    private var zoneName: String { diary.zoneName(at: day.closing.time, day.closing.position) }

    private var whereabouts: String {
        let towns = day.towns
        guard towns.count == 1, let country = day.localities[0].country?.name, country != towns[0] else {
            return towns.listed()
        }
        return "\(towns[0]), \(country)"
    }

    private func entries(where isWanted: (Entry) -> Bool) -> [EntryFields] {
        day.entries.filter(isWanted).map { EntryFields(entry: $0, date: day.date, diary: diary) }
    }

    private func link(toNeighbour side: Int) -> String? { neighbours[side].map { $0.note.link($0.date.inBrief) } }
}

extension [Chapter] {
    func link(toChapterWith date: CalendarDate) -> String? {
        element(partitionPoint { $0.dates.upperBound >= date }).flatMap {
            $0.note.isPresent ? $0.note.link($0.title) : nil
        }
    }
}
