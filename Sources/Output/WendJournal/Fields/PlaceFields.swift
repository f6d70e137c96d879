import WendModel
import WendPlaces
import WendTimeline

struct PlaceFields: Scope {
    let placeNote: PlaceNote
    let notes: NoteSet
    var marker: String?

    static let fields: [Field<Self>] = [
        .text("name", "Its name, else its label, street, airport, district or town.") { $0.placeNote.title },
        .flag("nameless", "Whether wend had to make the name up.") { $0.placeNote.place.ownName == nil },
        .markup("link", "The name, linked to the place's note if there is one.") { $0.placeNote.mention() },
        .markup("geo", "The name as a `geo:` link, which Map View shows as a marker.") {
            $0.placeNote.place.position.geoLink($0.marker ?? $0.placeNote.title)
        },
        .markup("web_map", "A link to Google Maps if it has Google's place id, else to OpenStreetMap.") {
            $0.placeNote.webMapLink
        },
        .markup("position", "As `latitude,longitude`.") { $0.placeNote.place.position.text() },
        .text("address", "Its address.") { $0.placeNote.place.address },
        .text("label", "Such as `home` or `work`.") { $0.placeNote.place.label },
        .text("district", "Its part of the town.") { $0.placeNote.place.locality.district },
        .text("town", "Its town.") { $0.placeNote.place.locality.town },
        .text("region", "Its region.") { $0.placeNote.place.locality.region },
        .text("country", "Its country.") { $0.placeNote.place.locality.country?.name },
        .text("where", "District, town and country together.") {
            let locality = $0.placeNote.place.locality
            return [locality.districtAndArea, locality.country?.name].compactMap(\.self).distinct.joined(
                separator: ", ")
        },
        .text("visit_count", "Such as `12 visits`, in the whole history.") {
            $0.placeNote.stays.count.counted("visit")
        },
        .text("duration", "The time spent there, in the whole history.") { $0.time > .zero ? $0.time.wording : nil },
        .markup("first", "A link to the day of the first visit.") { $0.link(to: $0.placeNote.dates.lowerBound) },
        .markup("last", "A link to the last day there, unless it is the same.") {
            $0.placeNote.dates.count > 1 ? $0.link(to: $0.placeNote.dates.upperBound) : nil
        },
        .markup("legend", "What the marks of its visits mean; empty without any.") {
            Mark.legend(for: $0.stays.map(DayLine.entry))
        },
        .list("years", "Its visits by year, the latest first.") { place in
            place.stays.reversed().runs(by: \.start.date.year).map { VisitYearFields(stays: $0, notes: place.notes) }
        },
    ]

    var properties: [Property] {
        [
            Property("location", .text(placeNote.place.position.text())),
            Property("town", .text(placeNote.place.locality.area ?? "")),
            Property("countries", .list(placeNote.place.locality.country.map { [$0.name] } ?? [])),
            Property("visit_count", .bare("\(placeNote.stays.count)")),
            Property("hours", .bare((time.seconds / 3600).fixed(1))),
            Property("first_visit", .bare(placeNote.dates.lowerBound.description)),
            Property("last_visit", .bare(placeNote.dates.upperBound.description)),
        ]
    }

    private var stays: [Entry] { placeNote.stays }
    private var time: TimeSpan { stays.timeSpent }
    private func link(to date: CalendarDate) -> String? { notes.day(date)?.link.mention(date.withYear) }
}

struct VisitYearFields: Scope {
    let stays: [Entry]
    let notes: NoteSet

    static let fields: [Field<Self>] = [
        .text("year", "Such as `2024`.") { "\($0.stays[0].start.date.year)" },
        .text("visit_count", "Such as `12 visits`.") { $0.stays.count.counted("visit") },
        .list("visits", "The visits, the latest first.") { year in
            year.stays.map { EntryFields(line: .entry($0), date: $0.start.date, notes: year.notes) }
        },
    ]
}
