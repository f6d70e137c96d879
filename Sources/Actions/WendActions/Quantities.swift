import WendCleaning
import WendIO
import WendModel
import WendSyntax

/// Option values, as people type them.
extension String {
    /// Such as `90s`, `5min` or `2h`.
    package func asDuration() throws -> TimeSpan {
        let units: [String: Double] = ["ms": 0.001, "s": 1, "sec": 1, "min": 60, "h": 3600, "d": 86400]
        guard let seconds = quantity(in: units) else {
            throw Diagnostic.usage("'\(self)' is not a duration", remedy: "a number with a unit: 90s, 5min, 2h or 1d")
        }
        return TimeSpan(milliseconds: (seconds * 1000).nearestInteger)
    }

    /// Metres, from such as `10m`, `1.5km` or `1mi`.
    package func asDistance() throws -> Double {
        guard let metres = quantity(in: ["m": 1, "km": 1000, "mi": 1609.344, "ft": 0.3048]) else {
            throw Diagnostic.usage(
                "'\(self)' is not a distance", remedy: "a number with a unit: 10m, 1.5km, 30ft or 1mi")
        }
        return metres
    }

    package func asCount() throws -> Int {
        guard let count = Int(self), count > 0 else {
            throw Diagnostic.usage("'\(self)' is not a whole number above 0")
        }
        return count
    }

    package func asNumber(in range: ClosedRange<Int>) throws -> Int {
        guard let number = Int(self), range.contains(number) else {
            throw Diagnostic.usage("'\(self)' is not a whole number from \(range.lowerBound) to \(range.upperBound)")
        }
        return number
    }

    /// The error shows `example`.
    package func asDate(like example: String) throws -> CalendarDate {
        guard let date = CalendarDate(written: self) else {
            throw Diagnostic.usage("'\(self)' is not a date", remedy: example)
        }
        return date
    }

    /// The words between commas.
    package func asList() throws -> [String] {
        let words = split(separator: ",").map { String($0).withByteView(\.trimmed.string) }.filter { !$0.isEmpty }
        guard !words.isEmpty else { throw Diagnostic.usage("the list is empty") }
        return words
    }

    /// Such as `22:00-06:00`.
    package func asDailyWindow() throws -> DailyWindow {
        let ends = split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "–" }.map { clock -> Int? in
            let parts = clock.filter { $0 != " " }.split(separator: ":").map { UInt8($0).map(Int.init) }
            guard parts.count == 2, let hour = parts[0], let minute = parts[1], minute < 60, hour * 60 + minute <= 1440
            else { return nil }
            return hour * 60 + minute
        }
        guard ends.count == 2, let first = ends[0], let last = ends[1] else {
            throw Diagnostic.usage("'\(self)' is not a span of the day", remedy: "09:00-17:00, or 22:00-06:00")
        }
        return DailyWindow(first: first, last: last)
    }

    /// `W,S,E,N` in degrees.
    package func asBox() throws -> Box {
        let numbers = try asList().map { $0.withByteView { NumberText.parse($0) } ?? .nan }
        guard numbers.count == 4, let southWest = Position(latitude: numbers[1], longitude: numbers[0]),
            let northEast = Position(latitude: numbers[3], longitude: numbers[2]), numbers[1] <= numbers[3]
        else {
            throw Diagnostic.usage("that is not a box", remedy: "west,south,east,north in degrees: 13.0,52.3,13.8,52.7")
        }
        return Box(southWest: southWest, northEast: northEast)
    }

    /// Only zero needs no unit.
    private func quantity(in units: [String: Double]) -> Double? {
        lowercased().withByteView { text in
            let (number, length) = NumberText.parsePrefix(text)
            let unit = text.part(from: length).trimmed.string
            guard length > 0, let scale = units[unit] ?? (number == 0 && unit.isEmpty ? 1 : nil) else { return nil }
            return (0...1e10).contains(number * scale) ? number * scale : nil
        }
    }
}
