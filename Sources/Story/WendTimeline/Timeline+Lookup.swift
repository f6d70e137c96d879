import WendCleaning
import WendModel

/// Finding what happened at a time.
extension Timeline {
    /// The entry that holds an instant. Where two meet, it is the later one.
    package func entry(at instant: Instant) -> Entry? {
        entries.element(entries.partitionPoint { $0.start.instant > instant } - 1).flatMap {
            $0.end.instant >= instant ? $0 : nil
        }
    }

    /// What the person's clock showed. On the way between two zones, that is the time of the departure.
    package func localTime(of instant: Instant) -> LocalTime {
        if case .fixed(let zone) = settings.zone { return LocalTime(instant, offset: zone.offset(at: instant)) }
        let index = max(0, entries.partitionPoint { $0.start.instant > instant } - 1)
        guard let entry = entries.element(index) else {
            let fix = try? FixReader(track).last(to: instant) ?? FixReader(track).first(from: instant)
            return LocalTime(instant, offset: fix?.localOffset ?? .utc)
        }
        if instant >= entry.end.instant { return LocalTime(instant, offset: entry.end.offset) }
        // Summer time may begin or end during the entry.
        let zone = zone(at: entry.ends.from)
        let isExplained = zone?.offset(at: entry.start.instant) == entry.start.offset
        return LocalTime(instant, offset: (isExplained ? zone?.offset(at: instant) : nil) ?? entry.start.offset)
    }

    /// The instant that the user means. Throws for a clock time that the person lived through twice.
    package func instant(of time: TypedTime) throws -> Instant {
        switch time {
        case .instant(let instant): instant
        case .clock(let reading): try instant(showing: reading)
        }
    }

    /// The same for an edit. Times are shown without their seconds, so a minute in which an entry begins or ends
    /// means that moment.
    package func instant(aimedAt time: TypedTime) throws -> Instant {
        let instant = try instant(of: time)
        guard case .clock(let reading) = time, reading.milliseconds.isMultiple(of: 60_000) else { return instant }
        let minute = instant..<instant + .minutes(1)
        let last = entries.element(entries.partitionPoint { $0.start.instant >= minute.upperBound } - 1)
        return [last?.start.instant, last?.end.instant].compactMap(\.self).first(where: minute.contains) ?? instant
    }

    /// The time of a period that has both its limits. A last date counts whole. For a stay at `position`, dates are
    /// those of its zone, and so are the clock times of which the timeline knows nothing.
    package func instants(of period: Period, at position: Position? = nil) throws -> Range<Instant> {
        func moved(_ found: Instant, showing reading: Instant) -> Instant {
            guard let zone = position.flatMap(zone(at:)), zone.offset(at: found) != localTime(of: found).offset else {
                return found
            }
            return zone.localTime(showing: reading).instant
        }
        func instant(of limit: Period.Limit?, isEnd: Bool) throws -> Instant {
            switch limit {
            case .instant(let instant): return instant
            case .clock(let reading):
                let found = try self.instant(aimedAt: .clock(reading))
                return entry(at: found)?.isGap == false ? found : moved(found, showing: reading)
            case .date(let date):
                // Where midnight comes twice, the span takes the whole day.
                let day = date.advanced(by: isEnd ? 1 : 0)
                let midnights = times(showing: day.start(offset: .utc))
                let found = firstInstant(on: day, from: midnights[isEnd ? midnights.count - 1 : 0].instant)
                return moved(found, showing: day.start(offset: .utc))
            case nil: return isEnd ? .latest : .earliest
            }
        }
        let start = try instant(of: period.since, isEnd: false)
        let end = try instant(of: period.until, isEnd: true)
        guard start < end else { throw Diagnostic("the span does not end after its start", remedy: "give START..END") }
        guard start.isSupported, end.isSupported else {
            throw Diagnostic("the span reaches the edge of the calendar", remedy: "give dates in the years 2 to 9998")
        }
        return start..<end
    }

    /// Where the clocks jump over midnight, a date begins with that jump. `midnight` then lies before it.
    private func firstInstant(on date: CalendarDate, from midnight: Instant) -> Instant {
        func hasBegun(after milliseconds: Int64) -> Bool {
            localTime(of: midnight + TimeSpan(milliseconds: milliseconds)).date >= date
        }
        guard !hasBegun(after: 0) else { return midnight }
        let widestJump = 2 * UTCOffset.widestSpan.milliseconds
        return midnight + TimeSpan(milliseconds: (0..<widestJump).partitionPoint(where: hasBegun))
    }

    private func instant(showing reading: Instant) throws -> Instant {
        let fitting = times(showing: reading)
        guard fitting.count < 2 else {
            let choices = fitting.map { "\($0.date)T\($0.clock)\($0.offset.text)" }
            throw Diagnostic(
                "the clocks showed that time more than once, at \(choices.listed())",
                remedy: "give one of these, with its offset")
        }
        return fitting[0].instant
    }

    /// The times at which the person's clock showed that reading, in order. There is at least one.
    private func times(showing reading: Instant) -> [LocalTime] {
        let near = entries[entries.partitionPoint { $0.end.instant >= reading - UTCOffset.widestSpan }...]
            .prefix { $0.start.instant <= reading + UTCOffset.widestSpan }
        let around = [reading - UTCOffset.widestSpan, reading + UTCOffset.widestSpan].map { localTime(of: $0).offset }
        let offsets = (around + near.flatMap { [$0.start.offset, $0.end.offset] }).distinct
        let fitting = offsets.map { LocalTime(reading - $0.span, offset: $0) }.filter {
            localTime(of: $0.instant) == $0
        }
        guard fitting.isEmpty else { return fitting.sorted { $0.instant < $1.instant } }
        // A time that the clocks jumped over is read as the clocks after the jump would show it.
        let offset = offsets.max { $0.span < $1.span } ?? .utc
        return [LocalTime(reading - offset.span, offset: offset)]
    }
}
