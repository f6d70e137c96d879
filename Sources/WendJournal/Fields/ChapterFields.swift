import WendAnalysis
import WendModel

/// A month or a year.
struct ChapterFields: Summary {
    let chapter: Chapter
    let diary: Diary
    let totals: Totals
    let sites: [Site]

    init(_ chapter: Chapter, diary: Diary) {
        (self.chapter, self.diary) = (chapter, diary)
        totals = Totals(chapter.days.lazy.flatMap(\.ownEntries))
        sites = chapter.days.flatMap(\.entries).compactMap(\.site).distinct
    }

    var countries: [Country] { chapter.days.flatMap(\.countries).distinct }

    static let fields: [Field<Self>] =
        [
            .text("title", "Such as `March 2024` or `2024`.") { $0.chapter.title },
            .markup("link", "The title, linked to this note.") { $0.chapter.note.mention($0.chapter.title) },
            .text("day_count", "Such as `31 days`: those with any record.") { $0.chapter.days.count.counted("day") },
            .list("days", "Those days.") { fields in fields.chapter.days.map { DayFields($0, diary: fields.diary) } },
            .list("months", "A year's months.") { fields in
                fields.chapter.parts.map { ChapterFields($0, diary: fields.diary) }
            },
            .list("trips", "The trips that touch it.") { fields in
                fields.chapter.days.flatMap(\.journeys).distinct.map {
                    TripFields(fields.diary.journeys[$0], diary: fields.diary)
                }
            },
            .list("top_towns", "The ten towns with the most days.") { $0.topTowns },
            .list("top_places", "The ten places with the most time.") { $0.topPlaces },
            .list("new_places", "The places with a note that were first visited then.") { fields in
                fields.sites.filter { $0.deservesNote && fields.chapter.dates.contains($0.dates.lowerBound) }
                    .map { PlaceFields(site: $0, diary: fields.diary) }
            },
            .markup("previous", "A link to the month or year before.") { $0.link(toNeighbour: -1) },
            .markup("next", "A link to the month or year after.") { $0.link(toNeighbour: 1) },
            .markup("year", "A link to the year's note.") {
                $0.diary.years.link(toChapterWith: $0.chapter.days[0].date)
            },
        ] + summaryFields

    var properties: [Property] { [Property("day_count", .bare("\(chapter.days.count)"))] + summaryProperties }

    private var topTowns: [TallyFields] {
        let towns = chapter.days.flatMap(\.towns)
        let counts = Dictionary(towns.map { ($0, 1) }, uniquingKeysWith: +)
        return towns.distinct.map { (name: $0, days: counts[$0] ?? 0) }.sorted { $0.days > $1.days }.prefix(10).map {
            TallyFields(name: $0.name, link: $0.name.asMarkdown, count: $0.days.counted("day"))
        }
    }

    private var topPlaces: [TallyFields] {
        var tallies: [Site: (visits: Int, time: TimeSpan)] = [:]
        for day in chapter.days {
            for entry in day.entries {
                guard let site = entry.site else { continue }
                let isNew = entry.start.date == day.date || day === chapter.days[0]
                let sum = tallies[site] ?? (0, .zero)
                tallies[site] = (sum.visits + (isNew ? 1 : 0), sum.time + entry.time(on: day.date))
            }
        }
        let ranked = sites.filter(\.deservesNote).map { (site: $0, tally: tallies[$0] ?? (0, .zero)) }
        return ranked.sorted { $0.tally.time > $1.tally.time }.prefix(10).map { site, tally in
            TallyFields(name: site.title, link: site.mention(), count: tally.visits.counted("visit"), time: tally.time)
        }
    }

    private func link(toNeighbour step: Int) -> String? {
        let series = chapter.parts.isEmpty ? diary.months : diary.years
        let index = series.partitionPoint { $0.dates.upperBound >= chapter.dates.upperBound }
        return series.element(index + step).map { $0.note.mention($0.title) }
    }
}
