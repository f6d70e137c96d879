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
            let offsetStart = zone(line.ends.to)?.period(at: last.instant).instants.lowerBound
            let moment = offsetStart.flatMap { line.instants.contains($0) ? $0 : nil } ?? last.instant
            changes.append(
                ClockChange(
                    time: LocalTime(moment, offset: last.offset), offsetBefore: start.offset, position: line.ends.to))
        }
        return changes.map(DayLine.clockChange)
    }
}
