import WendModel

/// From `--since` to `--until`, both included.
package struct Period: Equatable, Sendable {
    package enum Limit: Equatable, Sendable {
        /// Compared with a record's local date.
        case date(CalendarDate)
        case instant(Instant)
        /// A clock time that is local to where the person was, as the instant at which a UTC clock shows it.
        case clock(Instant)
    }

    package var since: Limit?
    package var until: Limit?

    package init(since: Limit? = nil, until: Limit? = nil) {
        self.since = since
        self.until = until
    }

    package var isEverything: Bool { since == nil && until == nil }
    /// Whether neither limit is a time of day.
    package var isOfWholeDays: Bool { [since, until].allSatisfy { if case .date = $0 { true } else { $0 == nil } } }

    package func contains(_ time: LocalTime) -> Bool {
        switch since {
        case .date(let date) where time.date < date: return false
        case .instant(let instant) where time.instant < instant: return false
        case .clock(let reading) where time.instant + time.offset.span < reading: return false
        default: break
        }
        switch until {
        case .date(let date): return time.date <= date
        case .instant(let instant): return time.instant <= instant
        case .clock(let reading): return time.instant + time.offset.span <= reading
        case nil: return true
        }
    }

    /// Whether any of the time from `start` to `end` lies in it.
    package func overlaps(from start: LocalTime, to end: LocalTime) -> Bool {
        Period(since: since).contains(end) && Period(until: until).contains(start)
    }

    /// Whether any of that date lies in it, on a clock with that offset.
    package func contains(_ date: CalendarDate, offset: UTCOffset) -> Bool {
        let end = date.advanced(by: 1).start(offset: offset) - TimeSpan(milliseconds: 1)
        return overlaps(from: LocalTime(date.start(offset: offset), offset: offset), to: LocalTime(end, offset: offset))
    }

    /// The dates to report on. An open end is that of the `recorded` dates, and days to come are left out.
    package func dates(
        around recorded: ClosedRange<CalendarDate>?, today: CalendarDate, localDate: (Instant) throws -> CalendarDate
    ) throws -> ClosedRange<CalendarDate>? {
        func date(_ limit: Limit) throws -> CalendarDate {
            switch limit {
            case .date(let date): date
            case .instant(let instant): try localDate(instant)
            case .clock(let reading): LocalTime(reading, offset: .utc).date
            }
        }
        guard let first = try since.map(date) ?? recorded?.lowerBound,
            let asked = try until.map(date) ?? recorded?.upperBound
        else { return nil }
        let last = min(asked, max(today, recorded?.upperBound ?? today))
        return first <= last ? first...last : nil
    }

    /// The instants that it can hold in some zone. Nil when that is all or none of them.
    package var widestInstants: ClosedRange<Instant>? {
        func instant(_ limit: Limit?, days: Int) -> Instant? {
            switch limit {
            case .date(let date): date.advanced(by: days).start(offset: .utc)
            case .instant(let instant): instant
            case .clock(let reading): reading + .days(days)
            case nil: nil
            }
        }
        let first = instant(since, days: -1) ?? .earliest
        let last = instant(until, days: 2) ?? .latest
        return isEverything || first > last ? nil : first...last
    }
}

/// A time as the user gave it.
package enum TypedTime: Equatable, Sendable {
    case instant(Instant)
    /// Local to where the person was, as the instant at which a UTC clock shows it.
    case clock(Instant)
}
