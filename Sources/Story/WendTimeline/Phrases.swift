import WendModel
import WendPlatform

extension CalendarDate {
    /// Such as `Friday, 1 March 2024`.
    package var inFull: String { "\(weekdayName), \(withYear)" }
    /// Such as `1 March 2024`.
    package var withYear: String { "\(day) \(monthName) \(year)" }
    /// Such as `Fri 1 Mar`.
    package var inBrief: String { "\(weekdayName.prefix(3)) \(day) \(monthName.prefix(3))" }

    /// As briefly as a note about `today` can name it.
    package func seen(from today: CalendarDate) -> String {
        abs(today.distance(to: self)) < 7 ? weekdayName : year == today.year ? "\(day) \(monthName)" : withYear
    }
}

extension Position {
    /// The direction to a position nearby, such as `north-east`.
    package func compassPoint(to other: Position) -> String {
        let east = (other.longitude - longitude).remainder(dividingBy: 360) * cos(latitude * .pi / 180)
        let eighths = Int((atan2(east, other.latitude - latitude) * 4 / .pi).rounded())
        return ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"][eighths & 7]
    }
}

extension TravelMode {
    /// Such as `subway` for a source's `in subway`.
    package var noun: String { name.hasPrefix("in ") ? String(name.dropFirst(3)) : name }

    /// The verb that a note uses for a move, such as `Cycled`.
    package var verb: String {
        Self.verbs[name] ?? (name.hasSuffix("ing") ? "Went \(name)" : "Took the \(noun)")
    }

    private static let verbs = [
        "walking": "Walked", "running": "Ran", "cycling": "Cycled", "driving": "Drove", "flying": "Flew",
        "hiking": "Hiked", "skiing": "Skied", "sailing": "Sailed", "swimming": "Swam", "in taxi": "Took a taxi",
        "motorcycling": "Rode a motorcycle", "still": "Moved", "stationary": "Moved",
    ]
}

extension ClosedRange<CalendarDate> {
    /// Such as `1–3 March 2024`.
    package var inWords: String {
        let first = lowerBound
        let last = upperBound
        if first == last { return last.withYear }
        if first.firstOfMonth == last.firstOfMonth { return "\(first.day)–\(last.withYear)" }
        return "\(first.year == last.year ? "\(first.day) \(first.monthName)" : first.withYear) – \(last.withYear)"
    }
}
