import WendPlatform

extension Instant {
    /// The nearest millisecond. A date that is not within the years 1 to 9999 becomes a time that reading skips as bad.
    public init(_ date: Date) {
        let milliseconds = Int64(exactly: (date.timeIntervalSince1970 * 1000).rounded())
        let beyond = (Instant.earliest.milliseconds - 1)...(Instant.latest.milliseconds + 1)
        let unclamped = milliseconds ?? (date.timeIntervalSince1970 < 0 ? .min : .max)
        self.init(milliseconds: min(max(unclamped, beyond.lowerBound), beyond.upperBound))
    }
}

extension Date {
    /// The same moment.
    public init(_ instant: Instant) { self.init(timeIntervalSince1970: Double(instant.milliseconds) / 1000) }
}

extension LocalTime {
    /// On this machine's clock. Foundation knows the machine's zone only with ICU, so the C library is asked.
    package static var now: LocalTime {
        let instant = Instant(Date())
        var seconds = time_t(instant.seconds)
        var parts = tm()
        localtime_r(&seconds, &parts)
        return LocalTime(instant, offset: UTCOffset(minutes: Int(parts.tm_gmtoff) / 60) ?? .utc)
    }
}
