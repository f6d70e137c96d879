/// A moment in time, to the millisecond.
public struct Instant: Hashable, Comparable, Sendable, BitwiseCopyable {
    /// Milliseconds since 1970-01-01T00:00:00Z.
    public var milliseconds: Int64

    /// The instant that many milliseconds after the start of 1970, UTC.
    @inlinable public init(milliseconds: Int64) { self.milliseconds = milliseconds }

    /// Whether `a` is the earlier one.
    @inlinable public static func < (a: Self, b: Self) -> Bool { a.milliseconds < b.milliseconds }

    /// Whether both are the same millisecond.
    @inlinable public static func == (a: Self, b: Self) -> Bool { a.milliseconds == b.milliseconds }
}

extension Instant {
    /// With a day to spare at each end, every local date has a four-digit year.
    @inlinable package static var earliest: Instant { Instant(milliseconds: -62_135_510_400_000) }
    @inlinable package static var latest: Instant { Instant(milliseconds: 253_402_214_399_999) }

    /// Later than any record.
    @inlinable package static var never: Instant { Instant(milliseconds: .max) }

    @inlinable package var isSupported: Bool { self >= .earliest && self <= .latest }

    /// For a time that was read as text. Databases write the last day of 9999 for "no end", which lies just beyond what a
    /// local time can show, so that day counts as the latest instant.
    @inlinable package var ifSupported: Instant? { self < .earliest ? nil : min(self, .latest) }

    /// Whole seconds since 1970, with the fraction cut off.
    @inlinable package var seconds: Int64 { milliseconds.flooredQuotient(1000) }

    /// An epoch number as apps write it: milliseconds above 1e11, else seconds. As seconds, more would lie after the year
    /// 5000, and as milliseconds, less would lie before 1974.
    package init?(epoch number: Double) {
        let milliseconds = (number.magnitude > 1e11 ? number : number * 1000).rounded()
        guard let whole = Int64(exactly: milliseconds), Instant(milliseconds: whole).isSupported else { return nil }
        self.init(milliseconds: whole)
    }

    @inlinable package static func + (instant: Self, span: TimeSpan) -> Self {
        Instant(milliseconds: instant.milliseconds + span.milliseconds)
    }

    @inlinable package static func - (instant: Self, span: TimeSpan) -> Self {
        Instant(milliseconds: instant.milliseconds - span.milliseconds)
    }

    @inlinable package static func - (a: Self, b: Self) -> TimeSpan {
        TimeSpan(milliseconds: a.milliseconds - b.milliseconds)
    }
}

extension Instant: CustomStringConvertible {
    /// ISO 8601 in UTC, such as `2024-03-01T07:00:00.000Z`.
    public var description: String {
        let utc = LocalTime(self, offset: .utc)
        return "\(utc.date)T\(utc.clock):\(utc.second.padded(2)).\((utc.millisecondOfDay % 1000).padded(3))Z"
    }
}

extension Int64 {
    /// Division that rounds down, so that times before 1970 fall into the right second and day.
    @inlinable package func flooredQuotient(_ divisor: Int64) -> Int64 {
        self >= 0 ? self / divisor : (self + 1) / divisor - 1
    }
}
