import WendModel

/// One line in the account of a day. Its values are boxed, since lines are sorted and copied from list to list.
package indirect enum DayLine: Sendable {
    case entry(Entry)
    case points(PointStretch)
    case clockChange(ClockChange)

    package var entry: Entry? { if case .entry(let entry) = self { entry } else { nil } }
    package var stretch: PointStretch? { if case .points(let stretch) = self { stretch } else { nil } }
    package var isClockChange: Bool { if case .clockChange = self { true } else { false } }
    package var isGap: Bool { entry?.isGap == true }
    package var isNested: Bool { entry?.stay?.visit.isNested == true }

    package var start: LocalTime {
        switch self {
        case .entry(let entry): entry.start
        case .points(let stretch): stretch.first.localTime
        case .clockChange(let change): change.time
        }
    }

    /// Nil for an open stay and a change of the clocks.
    package var end: LocalTime? {
        switch self {
        case .entry(let entry): entry.stay?.isOpen == true ? nil : entry.end
        case .points(let stretch): stretch.last.localTime
        case .clockChange: nil
        }
    }

    /// Its end, or for an open stay its last evidence.
    package var last: LocalTime { entry?.end ?? end ?? start }
    package var clockDuration: TimeSpan? { end.map(start.clockTime) }
    package var distance: Double? { entry?.distance ?? stretch?.distance }

    /// With its last instant, so that a line without length holds one.
    package var instants: Range<Instant> {
        start.instant..<max(start.instant, last.instant) + TimeSpan(milliseconds: 1)
    }

    /// Its time as seen from that date: `09:10–10:25`, `until 08:13`, `from 19:20` or `all day`.
    package func timeWording(on date: CalendarDate) -> String {
        // An open stay is known only up to its last evidence.
        guard let end = end ?? (start.date == date ? nil : last), start.lastMoment(before: end).date == date else {
            return start.date == date ? "from \(start.clock)" : "all day"
        }
        let endClock = end.date == date ? end.clock : "24:00"
        guard start.date == date else { return "until \(endClock)" }
        return start.clock == endClock ? start.clock : "\(start.clock)–\(endClock)"
    }

    package var ends: (from: Position?, to: Position?) {
        switch self {
        case .entry(let entry): entry.ends
        case .points(let stretch): (stretch.first.position, stretch.last.position)
        case .clockChange(let change): (change.position, change.position)
        }
    }
}

extension [DayLine] {
    /// By start. At one instant: a change of the clocks, then a stay, then what lies inside it, and then the gap after it.
    package var inOrder: [DayLine] {
        func rank(_ line: DayLine) -> Int {
            line.isClockChange ? 0 : line.isNested ? 2 : line.isGap && line.entry?.duration != .zero ? 3 : 1
        }
        let keys = map { ($0.start.instant, rank($0), $0.last.instant) }
        return indices.sorted { keys[$0] < keys[$1] }.map { self[$0] }
    }
}

extension LocalTime {
    package func clockTime(until end: LocalTime) -> TimeSpan { (instant..<max(instant, end.instant)).clockTime }
}

extension Range<Instant> {
    /// Its length as the minutes on the clock give it, so that a reader's sum comes out right.
    var clockTime: TimeSpan {
        let minutes = upperBound.seconds.flooredQuotient(60) - lowerBound.seconds.flooredQuotient(60)
        return upperBound - lowerBound < .minutes(1) ? upperBound - lowerBound : .minutes(Int(minutes))
    }
}
