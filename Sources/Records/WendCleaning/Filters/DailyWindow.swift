import WendModel

/// A time of day from one whole minute to another, both included. It may wrap midnight.
package struct DailyWindow: Equatable, Sendable {
    private let first: Int
    private let last: Int

    /// Minutes after midnight.
    package init(first: Int, last: Int) {
        self.first = first
        self.last = last
    }

    func contains(_ time: LocalTime) -> Bool {
        let minute = time.minuteOfDay
        return first <= last ? minute >= first && minute <= last : minute >= first || minute <= last
    }

    /// Whether any of the time from `start` until `end` lies in it.
    package func overlaps(from start: LocalTime, to end: LocalTime) -> Bool {
        let last = start.lastMoment(before: end)
        let minutesToOpening = (first - start.minuteOfDay + 1440) % 1440
        return contains(start) || contains(last) || .minutes(minutesToOpening) < last.instant - start.instant
    }
}
