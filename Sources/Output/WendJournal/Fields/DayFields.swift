import WendModel
import WendTimeline

struct DayFields: Summary {
    let dayNote: DayNote
    let notes: NoteSet
    let places: [PlaceNote]
    /// These are known only to the day's own note.
    var sketch: VaultLink?
    var track: VaultLink?
    var previous: LinkedDay?
    var next: LinkedDay?

    init(_ dayNote: DayNote, notes: NoteSet) {
        self.dayNote = dayNote
        self.notes = notes
        places = notes.places(in: dayNote.day.lines)
    }

    var totals: TravelTotals { dayNote.day.totals }
    var countries: [Country] { dayNote.day.countries }

    /// Several places may be called "A place in Kyoto", and the time of the first arrival tells them apart.
    func marker(of place: PlaceNote) -> String? {
        guard places.count(where: { $0.title == place.title }) > 1 else { return nil }
        let first = dayNote.day.lines.first { line in
            line.entry?.stay.map { notes.places[$0.place].place.key } == place.place.key
        }
        return first.map { "\(place.title) (\($0.start.date == dayNote.date ? $0.start.clock : "00:00"))" }
    }

    static let fields: [Field<Self>] =
        [
            .text("date", "Such as `2024-03-01`.") { $0.dayNote.date.description },
            .text("title", "Such as `Friday, 1 March 2024`.") { $0.dayNote.date.inFull },
            .text("weekday", "Such as `Friday`.") { $0.dayNote.date.weekdayName },
            .text("where", "Such as `Berlin, Germany` or `Berlin and Prague`.") { $0.dayNote.day.whereabouts },
            .text("towns", "The same without the country.") { $0.dayNote.day.towns.listed() },
            .text("timezone", "The zone in which the day ended.") { $0.zoneName },
            .list("timeline", "The visits, moves, gaps, tracks and changes of the clocks, in order.") {
                $0.entries { _ in true }
            },
            .list("visits", "Only the visits.") { $0.entries { $0.entry?.stay != nil } },
            .list("moves", "Only the moves.") { $0.entries { $0.entry?.move != nil } },
            .markup("legend", "What the marks of the day's entries mean; empty without any.") {
                Mark.legend(for: $0.dayNote.day.lines)
            },
            .markup("brief_legend", "The same for only the visits, and the entries that have a `where`.") { fields in
                Mark.legend(
                    for: fields.dayNote.day.lines.filter {
                        $0.entry?.isStay == true || fields.notes.timeline.whereabouts(of: $0) != nil
                    })
            },
            .text("point_count", "Such as `312 points`; empty without any.") {
                // Few notes show it, so the points are loaded only now. If another program took them, the next run mends it.
                (try? $0.notes.points(on: $0.dayNote.date).count).flatMap { $0 > 0 ? $0.counted("point") : nil }
            },
            .markup("sketch", "The embedded sketch. A template without it gets no sketch files.") {
                $0.sketch?.embed(width: 480)
            },
            .markup("gpx", "With `--gpx`, a link to the day's GPX file.") { $0.track?.link("GPX") },
            .text("gpx_path", "That file's path in the vault.") { $0.track?.path },
            .markup("link", "A link to this day's note, shown as `Fri 1 Mar`.") {
                $0.dayNote.link.mention($0.dayNote.date.inBrief)
            },
            .markup("previous", "A link to the day before that has a note.") { $0.previous?.markdown },
            .markup("next", "A link to the day after that has a note.") { $0.next?.markdown },
            .markup("month", "A link to the month's note.") { $0.notes.months.link(toPeriodWith: $0.dayNote.date) },
            .markup("trip", "A link to the note of the trip that the day is part of.") { fields in
                let trips = fields.dayNote.trips.map { fields.notes.trips[$0] }
                return trips.map { $0.link.mention($0.trip.title) }.listed()
            },
        ] + summaryFields

    var properties: [Property] {
        let places = places.compactMap {
            $0.link?.property($0.title) ?? ($0.place.ownName == nil ? nil : $0.title.asNoteName)
        }
        return [
            Property("date", .bare(dayNote.date.description)), Property("timezone", .text(zoneName)),
            distanceProperty, Property("places", .list(places.distinct)), countriesProperty,
            Property("locations", .any),
        ]
    }

    private var zoneName: String { notes.timeline.zoneName(at: dayNote.day.closing.time, dayNote.day.closing.position) }

    private func entries(where isWanted: (DayLine) -> Bool) -> [EntryFields] {
        dayNote.day.lines.filter(isWanted).map { EntryFields(line: $0, date: dayNote.date, notes: notes) }
    }
}

extension [PeriodNote] {
    func link(toPeriodWith date: CalendarDate) -> String? {
        element(partitionPoint { $0.dates.upperBound >= date }).flatMap {
            $0.link.isPresent ? $0.link.link($0.title) : nil
        }
    }
}
