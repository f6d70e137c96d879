import WendAnalysis
import WendModel

struct PlaceFields: Scope {
    let site: Site
    let diary: Diary

    static let fields: [Field<Self>] = [
        .text("name", "Its name, else its label, street, airport or town.") { $0.site.title },
        .flag("nameless", "Whether wend had to make the name up.") { $0.site.ownName == nil },
        .markup("link", "The name, linked to the place's note if there is one.") { $0.site.mention() },
        .markup("geo", "The name as a `geo:` link, which Map View shows as a marker.") {
            $0.site.place.position.geoLink($0.site.title)
        },
        .markup("position", "As `latitude,longitude`.") { $0.site.place.position.pair },
        .text("address", "Its address.") { $0.site.place.address },
        .text("label", "Such as `home` or `work`.") { $0.site.label },
        .text("town", "Its town.") { $0.site.locality.town },
        .text("region", "Its region.") { $0.site.locality.region },
        .text("country", "Its country.") { $0.site.locality.country?.name },
        .text("where", "Town and country together.") {
            [$0.site.locality.area, $0.site.locality.country?.name].compactMap(\.self).distinct.joined(separator: ", ")
        },
        .text("visit_count", "Such as `12 visits`, in the whole history.") {
            $0.site.place.visits.count.counted("visit")
        },
        .text("duration", "The time spent there, in the whole history.") { $0.time > .zero ? $0.time.wording : nil },
        .markup("first", "A link to the day of the first visit.") { $0.link(to: $0.site.dates.lowerBound) },
        .markup("last", "A link to the last day there, unless it is the same.") {
            $0.site.dates.count > 1 ? $0.link(to: $0.site.dates.upperBound) : nil
        },
        .list("years", "Its visits by year, the latest first.") { place in
            place.stays.reversed().runs(by: \.start.date.year).map { VisitYearFields(stays: $0, diary: place.diary) }
        },
    ]

    var properties: [Property] {
        [
            Property("location", .text(site.place.position.pair)),
            Property("town", .text(site.locality.area ?? "")),
            Property("countries", .list(site.locality.country.map { [$0.name] } ?? [])),
            Property("visit_count", .bare("\(site.place.visits.count)")),
            Property("hours", .bare((time.seconds / 3600).fixed(1))),
            Property("first_visit", .bare(site.dates.lowerBound.description)),
            Property("last_visit", .bare(site.dates.upperBound.description)),
        ]
    }

    private var stays: [Entry] { site.place.visits.map { diary.stays[$0] } }
    private var time: TimeSpan { stays.timeSpent }
    private func link(to date: CalendarDate) -> String? { diary.day(date)?.note.mention(date.withYear) }
}

struct VisitYearFields: Scope {
    let stays: [Entry]
    let diary: Diary

    static let fields: [Field<Self>] = [
        .text("year", "Such as `2024`.") { "\($0.stays[0].start.date.year)" },
        .text("visit_count", "Such as `12 visits`.") { $0.stays.count.counted("visit") },
        .list("visits", "The visits, the latest first.") { year in
            year.stays.map { EntryFields(entry: $0, date: $0.start.date, diary: year.diary) }
        },
    ]
}

extension [Entry] {
    /// Time that several of them cover counts once.
    var timeSpent: TimeSpan {
        Coverage(map { $0.start.instant..<Swift.max($0.start.instant, $0.last.instant) }).stretches
            .reduce(.zero) { $0 + ($1.upperBound - $1.lowerBound) }
    }
}
