import WendFormatCore
import WendSyntax

/// What a column of a table can hold.
package enum TableField: Int, CaseIterable, Sendable {
    case kind
    case time, date, start, startDate, end, endDate, duration, offset, endOffset
    /// How far a move that is still going on has got.
    case lastSeen
    /// When an OwnTracks message was built.
    case built
    case year, month, day, hour, minute, second
    case lat, lon, northSouth, eastWest, position, route, fix
    case accuracy, altitude, verticalAccuracy, speed, course, device, source, layer, outlier, inferred
    case name, address, notes, placeID, label, nested, confirmed, distinct
    case mode, distance, steps, from, to, fromLat, fromLon, toLat, toLon, fromPosition, toPosition
    /// On the first point of a track.
    case trackName, trackNotes, trackEnd
    /// Of the places file.
    case radius, role
    /// wend writes it from other columns, so it is not read, and no warning says so.
    case derived

    /// The field that `--columns` calls so.
    package init(option word: String) throws {
        guard let field = Self.allCases.first(where: { "\($0)".folded == word.folded }) ?? Heading(word).field else {
            let names = [
                "time", "date", "start", "end", "lat", "lon", "altitude", "accuracy", "speed", "course", "name",
            ]
            throw Diagnostic.unknown("field", word, among: names)
        }
        self = field
    }

    /// The field that a key or an element of that name would hold in a table.
    package init?(key: String) {
        guard key.utf8.count <= 40, let field = Spellings.meanings[key.folded]?.field else { return nil }
        self = field
    }

    var isTime: Bool { [.time, .date, .start, .startDate, .end, .endDate].contains(self) }
    var isMeasure: Bool { [.accuracy, .altitude, .verticalAccuracy, .speed, .course, .distance].contains(self) }
    var isCoordinate: Bool { [.lat, .lon, .fromLat, .fromLon, .toLat, .toLon].contains(self) }

    /// The units that may follow its name or its values, folded, each with its size in the unit of the record model.
    package var units: [String: Double] {
        switch self {
        case .accuracy, .altitude, .verticalAccuracy, .distance, .radius: Self.lengths
        case .speed: Self.speeds
        case .course: Self.angles
        case .duration, .offset, .endOffset: TimeSpan.secondsIn
        case _ where isCoordinate: Self.coordinates
        case _ where isTime: Self.timeNotes
        default: [:]
        }
    }

    private static let lengths = table([
        1: "m meter meters metre metres metern metros metri msl masl mmsl mamsl mum mfrommsl metersmsl mwgs84 wgs84",
        0.01: "cm", 0.001: "mm",
        1000: "km kilometer kilometers kilometre kilometres", 0.3048: "ft feet foot ftmsl ftfrommsl feetmsl",
        0.9144: "yd yards",
        1609.344: "mi mile miles", 1852: "nm nmi",
    ])
    /// Every length over every time, as in `km/h`, `Meters/second` and `miles per hour`, and the short forms.
    private static let speeds: [String: Double] = {
        var speeds = table([
            1: "mps ms1", .kilometresAnHour(1): "kph kmph kmu kmt", .milesAnHour(1): "mph",
            .knots(1): "kn kt kts knot knots", 0.3048: "fps",
        ])
        let times = table([1: "s sec second", 3600: "h hr hour"])
        for (length, metres) in lengths {
            for (time, seconds) in times {
                for word in [length + time, length + "per" + time] { speeds[word] = metres / seconds }
            }
        }
        return speeds
    }()

    private static let angles = table([
        1: "deg degree degrees grad true degtrue degreestrue degt", 180 / .pi: "rad radians",
    ])
    private static let coordinates = angles.merging(
        table([
            1: "dd decimal decimaldegrees dms wgs84 ns ew n e degn dege degreesnorth degreeseast", -1: "s w degs degw",
            1e-7: "e7", 1e-6: "e6", 180 / 2_147_483_648: "semicircles",
        ])
    ) { first, _ in first }
    private static let timeNotes = table([
        1: "utc gmt z zulu local iso iso8601 unix epoch s sec seconds ms millis milliseconds us ns"
    ])

    private static func table(_ words: [Double: String]) -> [String: Double] {
        words.reduce(into: [:]) { table, entry in
            for word in entry.value.split(separator: " ") { table[String(word)] = entry.key }
        }
    }
}
