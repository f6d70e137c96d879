import WendModel
import WendTimeline

struct TripFields: Summary {
    let tripNote: TripNote
    let notes: NoteSet
    /// Known only to the trip's own note.
    var sketch: VaultLink?

    init(_ tripNote: TripNote, notes: NoteSet) {
        self.tripNote = tripNote
        self.notes = notes
    }

    private var trip: Trip { tripNote.trip }
    var totals: TravelTotals { trip.totals }
    var lines: [DayLine] { tripNote.days.flatMap(\.day.ownLines).filter { trip.contains($0.start.instant) } }
    var places: [PlaceNote] { notes.places(in: lines) }
    var countries: [Country] { trip.countries }

    static let fields: [Field<Self>] =
        [
            .text("title", "Its destinations, such as `Prague`.") { $0.trip.title },
            .markup("link", "The title, linked to the trip's note.") { $0.tripNote.link.mention($0.trip.title) },
            .text("dates", "Such as `1–3 March 2024`.") { $0.trip.dates.inWords },
            .text("day_count", "Such as `3 days`.") { $0.trip.dates.count.counted("day") },
            .flag("under_way", "Whether the history ends during it.") { $0.trip.isUnderWay },
            .markup("sketch", "The embedded sketch of its route.") { $0.sketch?.embed(width: 480) },
            .list("stops", "Its destinations, and the towns and airports passed through.") { fields in
                fields.trip.stopsAsTold.map { StopFields(stop: $0, notes: fields.notes) }
            },
            .list("days", "Its days.") { fields in fields.tripNote.days.map { DayFields($0, notes: fields.notes) } },
        ] + summaryFields

    var properties: [Property] {
        [
            Property("first_day", .bare(trip.dates.lowerBound.description)),
            Property("last_day", .bare(trip.dates.upperBound.description)),
            Property("destinations", .list(trip.destinations)), distanceProperty, countriesProperty,
        ]
    }
}

struct StopFields: Scope {
    let stop: Stop
    let notes: NoteSet

    static let fields: [Field<Self>] = [
        .text("name", "The town, or for a layover the airport.") {
            $0.stop.isDestination ? $0.stop.name : $0.stop.airport?.name ?? $0.stop.name
        },
        .text("country", "Its country.") { $0.stop.country?.name },
        .flag("is_destination", "Whether it was more than passed through.") { $0.stop.isDestination },
        .markup("day_link", "A link to the day of the arrival.") { $0.notes.link(toDay: $0.stop.start.date) },
        .text("start", "The arrival, such as `09:10`.") { $0.stop.start.clock },
        .text("duration", "The time there.") {
            $0.stop.duration > .zero ? $0.stop.start.clockTime(until: $0.stop.end).wording : nil
        },
    ]
}
