import WendFormatCore
import WendIO
import WendSyntax

extension TravelMode {
    /// The mode that a recording's type names. Nil for other text, which is often a colour, a number or a folder.
    package static func activity(_ word: String) -> TravelMode? {
        TravelMode(word).flatMap { activities[$0.name.folded] }.flatMap(TravelMode.init)
    }

    /// The mode in another program's field for it. A word that is not known is kept.
    package static func stated(_ word: String) -> TravelMode? { activity(word) ?? TravelMode(word) }

    /// The mode that an identifier such as `cableCar` or `DownhillSkiing` names.
    package static func named(inCamelCase identifier: String) -> TravelMode? {
        TravelMode(identifier.reduce(into: "") { $0 += $1.isUppercase ? " \($1)" : String($1) })
    }

    /// Each mode with its other names, folded. Garmin and Strava have many kinds of running and cycling.
    private static let activities: [String: String] = [
        "walking": "casualwalking speedwalking",
        "running": "trailrunning trailrun streetrunning trackrunning ultrarun obstaclerun",
        "cycling": """
        ride roadbiking mountainbiking mountainbikeride downhillbiking enduromtb gravelcycling gravelride cyclocross \
        trackcycling recumbentcycling bmx ebiking ebikeride ebikefitness ebikemountain emountainbikeride eenduromtb \
        handcycling handcycle velomobile
        """,
        "flying": "transportairplane", "hiking": "hike", "swimming": "swim", "sailing": "sail", "rowing": "rowingv2",
        "alpine skiing": "alpineski", "backcountry skiing": "backcountryski", "cross country skiing": "nordicski",
        "roller skiing": "rollerski", "snowboarding": "snowboard", "snowshoeing": "snowshoe", "ice skating": "iceskate",
        "inline skating": "inlineskate", "kitesurfing": "kitesurf", "windsurfing": "windsurf", "paddling": "canoeing",
        "stand up paddleboarding": "standuppaddling",
    ].merging(withOneName.map { ($0, "") }) { names, _ in names }.reduce(into: [:]) { table, entry in
        table[entry.key.folded] = entry.key
        for name in entry.value.split(separator: " ") { table[String(name)] = entry.key }
    }

    private static let withOneName = [
        "driving", "bus", "train", "boat", "motorcycling", "motorcycle", "taxi", "tram", "metro", "subway", "kayaking",
        "open water swimming", "skiing", "skating", "paragliding", "surfing", "wheelchair",
    ]
}

/// Rides and runs on a trainer, whose positions are those of a game or a film. Their fixes are kept as outliers, and
/// they make no move.
package enum VirtualWorkout {
    /// Whether a type such as `VirtualRide` or `virtual_run` says so.
    @inline(__always) package static func isType(_ word: ByteView) -> Bool {
        word.hasPrefix("Virtual") || word.hasPrefix("virtual") || word.hasPrefix("VIRTUAL")
    }

    /// Whether the program of that name records nothing else.
    package static func isCreator(_ name: String) -> Bool {
        let name = name.lowercased()
        return ["zwift", "rouvy", "bkool", "mywhoosh", "fulgaz"].contains(where: name.hasPrefix)
    }
}

extension RecordBatch {
    package mutating func countVirtualFixes(_ count: Int) {
        tally("fixes of virtual rides and runs were marked as outliers", count: count)
    }
}
