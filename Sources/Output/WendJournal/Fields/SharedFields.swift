import WendModel
import WendTimeline

/// Something that spans days: a day, a month, a year or a trip.
protocol Summary: Scope, SendableMetatype {
    var notes: NoteSet { get }
    var totals: TravelTotals { get }
    var places: [PlaceNote] { get }
    var countries: [Country] { get }

    /// What a map calls one of its places, if its title will not do.
    func marker(of place: PlaceNote) -> String?
}

extension Summary {
    func marker(of place: PlaceNote) -> String? { nil }

    var distance: String? { totals.distance > 0 ? notes.units.distance(of: totals) : nil }

    /// Without it, a gap's straight line would seem to have been covered in the time of the moves.
    var timedDistance: String? {
        guard totals.untimedDistance > ModeFields.shortestUnknown else { return nil }
        let timed = notes.units.distance(totals.distance - totals.untimedDistance, isPartial: totals.isPartial)
        return timed == distance ? nil : timed
    }

    static var summaryFields: [Field<Self>] {
        [
            .text("distance", "The distance travelled, such as `12.4 km`; empty without any.") { $0.distance },
            .markup("distance_km", "The same as a bare number of kilometres.") { $0.totals.kilometres },
            .text("travel_time", "The time spent in moves.") { $0.totals.time > .zero ? $0.totals.time.wording : nil },
            .text("timed_distance", "The part of the distance that took that time; empty unless gaps cover ground.") {
                $0.timedDistance
            },
            .text("steps", "The steps that the source counted.") {
                $0.totals.steps > 0 ? $0.totals.steps.grouped : nil
            },
            .list("modes", "The ways of travelling, the farthest first.") { summary in
                let shares = summary.totals.modes.filter {
                    $0.distance > ($0.mode == nil ? ModeFields.shortestUnknown : 0)
                }
                guard shares.contains(where: { $0.mode != nil }) else { return [ModeFields]() }
                return shares.map { ModeFields(share: $0, isOnly: shares.count == 1, units: summary.notes.units) }
            },
            .text("place_count", "Such as `3 places`; empty without any.") {
                $0.places.isEmpty ? nil : $0.places.count.counted("place")
            },
            .list("places", "The places, in the order of their first visits.") { summary in
                summary.places.map { PlaceFields(placeNote: $0, notes: summary.notes, marker: summary.marker(of: $0)) }
            },
            .text("countries", "Such as `Germany and Czechia`.") { $0.countries.map(\.name).listed() },
        ]
    }

    var distanceProperty: Property { Property("distance_km", .bare(totals.kilometres)) }
    var countriesProperty: Property { Property("countries", .list(countries.map(\.name))) }
}

extension TravelTotals {
    var kilometres: String { (distance / 1000).fixed(1) }
}

struct ModeFields: Scope {
    /// Metres that the unknown mode needs to be listed. A few metres between the ends of a gap are no travel.
    static let shortestUnknown = 200.0

    let share: TravelTotals.Share
    let isOnly: Bool
    let units: Units

    static let fields: [Field<Self>] = [
        .text("name", "Such as `cycling`; `unknown` for gaps and moves without a mode.") {
            $0.share.mode?.noun ?? "unknown"
        },
        .flag("is_only", "Whether there is no other.") { $0.isOnly },
        .text("distance", "How far.") { $0.units.distance(of: $0.share) },
        .text("duration", "For how long.") { $0.share.time > .zero ? $0.share.time.wording : nil },
        .text("count", "How many moves.") { $0.share.count > 0 ? $0.share.count.grouped : nil },
    ]
}

/// A town or a place, with how much of a month, year or trip it took.
struct TallyFields: Scope {
    let name: String
    let link: String
    let count: String
    var first: String?
    var time: TimeSpan?

    static let fields: [Field<Self>] = [
        .text("name", "The town, country or place.") { $0.name },
        .markup("link", "The name, linked to its note if there is one.") { $0.link },
        .text("count", "Such as `12 days` for a town and `3 visits` for a place.") { $0.count },
        .markup("first", "For a town or country, a link to the first of those days.") { $0.first },
        .text("duration", "The time spent at a place.") { $0.time?.wording },
    ]
}
