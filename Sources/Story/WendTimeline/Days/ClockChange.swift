import WendModel

/// A change of time zone or of summer time.
package struct ClockChange: Sendable {
    /// With the new offset.
    package let time: LocalTime
    package let offsetBefore: UTCOffset
    package let position: Position?
}

extension [DayLine] {
    /// A change between two lines is shown only if they are this close. Otherwise its date is unknown.
    private static let clockChangeReach = TimeSpan.minutes(-5)...TimeSpan.days(2)

    /// A line for each time that the offset changes within or between these, which are in order.
    func clockChanges(zone: (Position?) -> Zone?) -> [DayLine] {
        var changes: [ClockChange] = []
        var latest: LocalTime?
        for line in self where !line.isNested && line.last.instant >= latest?.instant ?? .earliest {
            let start = line.start
            let last = line.last
            if let latest, latest.offset != start.offset,
                Self.clockChangeReach.contains(start.instant - latest.instant)
            {
                changes.append(ClockChange(time: start, offsetBefore: latest.offset, position: line.ends.from))
            }
            latest = last
            guard start.offset != last.offset else { continue }
            let moment = line.changeOfOffset(zone: zone)
            changes.append(
                ClockChange(
                    time: LocalTime(moment, offset: last.offset), offsetBefore: start.offset, position: line.ends.to))
        }
        return changes.map(DayLine.clockChange)
    }
}

extension Timeline {
    /// How much of the entry falls on that date.
    package func time(of entry: Entry, on date: CalendarDate) -> TimeSpan {
        let (start, end) = (entry.start, entry.end)
        let change = start.offset == end.offset ? end.instant : DayLine.entry(entry).changeOfOffset(zone: zone(at:))
        func beginning(of date: CalendarDate) -> Instant {
            guard date > entry.dates.lowerBound else { return start.instant }
            guard date <= entry.dates.upperBound else { return end.instant }
            let early = date.start(offset: start.offset)
            return early < change ? early : max(start.instant, date.start(offset: end.offset))
        }
        let first = beginning(of: date)
        return (first..<max(first, beginning(of: date.advanced(by: 1)))).clockTime
    }
}

extension DayLine {
    /// When its offset becomes that of its end: as the clocks there change, or else on arrival.
    fileprivate func changeOfOffset(zone: (Position?) -> Zone?) -> Instant {
        let offsetStart = zone(ends.to)?.period(at: last.instant).instants.lowerBound
        return offsetStart.flatMap { instants.contains($0) ? $0 : nil } ?? last.instant
    }
}
