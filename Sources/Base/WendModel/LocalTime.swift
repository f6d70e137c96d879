/// How far a place's clocks are ahead of UTC.
public struct UTCOffset: Hashable, Sendable, BitwiseCopyable {
    @usableFromInline let storedMinutes: Int16

    /// Minutes east of UTC.
    @inlinable public var minutes: Int { Int(storedMinutes) }

    /// Nil beyond 18 hours, which no clock has been.
    @inlinable public init?(minutes: Int) {
        guard minutes >= -1080, minutes <= 1080 else { return nil }
        storedMinutes = Int16(truncatingIfNeeded: minutes)
    }

    @inlinable init(stored: Int16) { storedMinutes = stored }

    /// No offset at all.
    @inlinable public static var utc: UTCOffset { UTCOffset(stored: 0) }
    /// No clock is further from UTC.
    package static var widestSpan: TimeSpan { .hours(18) }

    @inlinable package var span: TimeSpan { .minutes(minutes) }

    /// Such as `+05:30`.
    package var text: String {
        "\(minutes < 0 ? "-" : "+")\((abs(minutes) / 60).padded(2)):\((abs(minutes) % 60).padded(2))"
    }
}

/// An instant as a calendar and a clock show it somewhere.
public struct LocalTime: Hashable, Sendable, Codable {
    /// The moment, wherever one is.
    public let instant: Instant
    /// That of the clock.
    public let offset: UTCOffset

    /// `instant` on a clock with that offset.
    @inlinable public init(_ instant: Instant, offset: UTCOffset) {
        self.instant = instant
        self.offset = offset
    }

    /// Milliseconds since 1970 on that clock. It wraps round, since a program may give any number as an instant.
    @inlinable var reading: Int64 { instant.milliseconds &+ offset.span.milliseconds }

    /// The date on that clock.
    @inlinable public var date: CalendarDate { CalendarDate(number: Int(reading.flooredQuotient(86_400_000))) }

    @inlinable package var millisecondOfDay: Int { Int(reading &- Int64(date.number) &* 86_400_000) }
    @inlinable package var minuteOfDay: Int { millisecondOfDay / 60_000 }
    /// From 0 to 23.
    public var hour: Int { minuteOfDay / 60 }
    /// From 0 to 59.
    public var minute: Int { minuteOfDay % 60 }
    /// From 0 to 59, with the fraction cut off.
    public var second: Int { millisecondOfDay / 1000 % 60 }

    /// `HH:MM`, with the seconds cut off.
    package var clock: String { "\(hour.padded(2)):\(minute.padded(2))" }
    /// Such as `2024-03-01 08:15`.
    package var dateAndClock: String { "\(date) \(clock)" }

    /// The last moment of the time from now until `end`, which itself is no part of that time.
    package func lastMoment(before end: LocalTime) -> LocalTime {
        end.instant > instant ? LocalTime(end.instant - TimeSpan(milliseconds: 1), offset: end.offset) : end
    }

    /// The local dates that the time from now until `end` touches. An end at midnight does not touch the day that
    /// begins then. Eastwards over the date line, the end has the earlier date.
    package func dates(until end: LocalTime) -> ClosedRange<CalendarDate> {
        let last = lastMoment(before: end).date
        return min(date, last)...max(date, last)
    }
}

extension LocalTime: CustomStringConvertible {
    /// ISO 8601 to the second, such as `2024-03-01T08:00:00+01:00`.
    public var description: String { "\(date)T\(clock):\(second.padded(2))\(offset.text)" }
}

extension LocalTime {
    /// A night belongs to the stay that covers this minute of the day, which is 03:00.
    private static let nightMinute = 180

    /// The numbers of the dates whose three in the morning lies between this time and `end`.
    package func nights(until end: LocalTime) -> Range<Int> {
        let first = date.number + (minuteOfDay > Self.nightMinute ? 1 : 0)
        return first..<max(first, end.date.number + (end.minuteOfDay >= Self.nightMinute ? 1 : 0))
    }
}
