import WendModel
import WendTimeline

/// An entry, as the note of one date shows it.
struct EntryFields: Scope {
    /// How many photos an entry shows. The rest are counted.
    private static let mostPhotos = 24

    let line: DayLine
    let date: CalendarDate
    let notes: NoteSet

    static let fields: [Field<Self>] = [
        .flag("is_visit", "Whether it is a visit.") { $0.place != nil },
        .flag("is_move", "Whether it is a move.") { $0.move != nil },
        .flag("is_gap", "Whether it is a time of which nothing is known, or which is hidden.") { $0.line.isGap },
        .flag("is_track", "Whether it is a stretch of points outside every visit and move.") { $0.line.stretch != nil },
        .flag("is_clock_change", "Whether it is a change of zone or of summer time.") { $0.line.isClockChange },
        .flag("nested", "Whether it is a visit inside another.") { $0.line.isNested },
        .flag("inferred", "Whether wend worked it out, since no source states it.") { $0.line.mark == .inferred },
        .markup("mark", "`~` if it was inferred, and `∗` if it was repaired. The day's `legend` explains them.") {
            $0.line.mark?.rawValue
        },
        .text("why", "If it was repaired to fit the evidence, how.") { $0.line.entry?.why(in: $0.notes.units) },
        .text("name", "The place, or what happened: `Cycled`, `Clocks go back 9 h`.") { $0.name },
        .markup("link", "The name, linked to the place's note if there is one.") {
            $0.place?.mention(as: $0.name) ?? $0.name.asMarkdown
        },
        .flag("has_note", "Whether it is a visit to a place that has a note.") { $0.place?.link?.isPresent == true },
        .markup("web_map", "A link to a visit's place on Google Maps or OpenStreetMap.") { $0.place?.webMapLink },
        .text("time", "On this day: `09:10–10:25`, `until 08:13`, `from 19:20` or `all day`.") {
            $0.line.isClockChange ? nil : $0.line.timeWording(on: $0.date)
        },
        .text("start", "When it began, such as `09:10`.") { $0.line.start.clock },
        .text("end", "When it ended; empty for an open visit.") { $0.line.end?.clock },
        .text("since", "If it began on another day, when: `Friday 19:20`.") { $0.onAnotherDay($0.line.start) },
        .text("until", "If it ends on another day, when.") { $0.line.end.flatMap($0.onAnotherDay) },
        .text("duration", "Of the whole of it, such as `1 h 15 min`.") {
            $0.line.clockDuration.flatMap { $0 > .zero ? $0.wording : nil }
        },
        .text("date", "The date on which it began, such as `2024-03-01`.") { $0.line.start.date.description },
        .markup("day_link", "A link to the note of that date, shown as `Fri 1 Mar`.") {
            $0.notes.link(toDay: $0.line.start.date)
        },
        .text("distance", "Such as `4.2 km`. For a gap, the straight line.") {
            $0.notes.units.distance(of: $0.line)
        },
        .text("mode", "A move's way of travelling, such as `cycling`.") { $0.move?.mode?.noun },
        .text("steps", "A move's steps.") { $0.move?.steps?.grouped },
        .text("line", "A move's title, or the line that was ridden.") { $0.move?.name },
        .text("from", "The name that the source gives to a move's origin.") { $0.move?.fromName },
        .text("to", "The same for its destination.") { $0.move?.toName },
        .text("where", "For a long move or gap, or a track: `from Berlin to Prague` or `in Berlin`.") {
            $0.notes.timeline.whereabouts(of: $0.line)
        },
        .text("bearing", "For a nameless place near home: `1.2 km north-east of home`.") {
            $0.notes.timeline.bearingFromHome(of: $0.line, in: $0.notes.units)
        },
        .text("address", "A visit's address.") { $0.visit?.address },
        .text("notes", "What the source holds as the visit's notes.") { $0.visit?.notes },
        .markup("photos", "Thumbnails of the day's photos that were taken during it, or links to them.") { $0.photos },
        .text("district", "A visit's part of the town.") { $0.place?.place.locality.district },
        .text("town", "A visit's town.") { $0.place?.place.locality.town },
        .text("country", "A visit's country.") { $0.place?.place.locality.country?.name },
        .markup("position", "Where it ended, as `latitude,longitude`.") { $0.line.ends.to?.text() },
        .text("zone", "The time zone at its end, such as `Europe/Berlin`.") {
            $0.notes.timeline.zoneName(at: $0.line.last, $0.line.ends.to)
        },
    ]

    private var visit: Visit? { line.entry?.stay?.visit }
    private var move: Move? { line.entry?.move }
    private var place: PlaceNote? { notes.place(of: line) }

    private var name: String { line.entry?.stay?.ownName ?? place?.title ?? notes.timeline.action(of: line) }

    private var photos: String {
        let all = notes.photos.photos(of: line, on: date)
        let limit = Self.mostPhotos
        let more = all.count > limit ? " and \((all.count - limit).grouped) more" : ""
        return all.prefix(limit).map(notes.photos.markup).joined(separator: " ") + more
    }

    private func onAnotherDay(_ time: LocalTime) -> String? {
        time.date == date ? nil : "\(time.date.seen(from: date)) \(time.clock)"
    }
}
