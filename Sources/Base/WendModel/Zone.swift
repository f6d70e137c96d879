/// A time zone: the offsets that its clocks have had.
package final class Zone: Sendable {
    /// A stretch of time in which the offset stays the same.
    package struct Period: Sendable {
        package let instants: Range<Instant>
        package let offset: UTCOffset
    }

    package let name: String
    private let changes: [Instant]
    private let offsets: [UTCOffset]

    /// `offsets` has one more element than `changes`: the first holds before any change.
    package init(name: String, changes: [Instant], offsets: [UTCOffset]) {
        precondition(offsets.count == changes.count + 1)
        self.name = name
        self.changes = changes
        self.offsets = offsets
    }

    package convenience init(fixed offset: UTCOffset) {
        self.init(name: offset == .utc ? "UTC" : "UTC" + offset.text, changes: [], offsets: [offset])
    }

    package static let utc = Zone(fixed: .utc)

    package func period(at instant: Instant) -> Period {
        let next = changes.partitionPoint { $0 > instant }
        let start = next > 0 ? changes[next - 1] : Instant(milliseconds: .min)
        let end = next < changes.count ? changes[next] : Instant(milliseconds: .max)
        return Period(instants: start..<end, offset: offsets[next])
    }

    package func offset(at instant: Instant) -> UTCOffset { period(at: instant).offset }

    /// When this zone's clocks show what a UTC clock shows at `reading`. A reading that comes twice is taken as the
    /// first; one that the clocks jumped over is read with the offset from before the jump.
    package func localTime(showing reading: Instant) -> LocalTime {
        let instant = instants(showing: reading).first
        return LocalTime(instant, offset: offset(at: instant))
    }

    /// The same instant, and how much later the clocks show that reading again. It is zero unless they went back.
    package func instants(showing reading: Instant) -> (first: Instant, untilRepeat: TimeSpan) {
        let before = offset(at: reading - .days(1))
        let after = offset(at: reading + .days(1))
        guard before != after, offset(at: reading - after.span) == after else { return (reading - before.span, .zero) }
        guard offset(at: reading - before.span) == before else { return (reading - after.span, .zero) }
        return (reading - before.span, before.span - after.span)
    }
}

/// Which clocks count.
package enum ZoneChoice: Sendable {
    /// Those where the person was.
    case local
    case fixed(Zone)
}

extension ZoneChoice {
    /// In the chosen zone, else on the clock that shows `time`.
    package func date(at time: LocalTime) -> CalendarDate {
        guard case .fixed(let zone) = self else { return time.date }
        return LocalTime(time.instant, offset: zone.offset(at: time.instant)).date
    }
}
