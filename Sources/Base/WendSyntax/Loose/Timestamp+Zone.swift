import WendModel

/// Clock readings that are placed in a zone.
extension Timestamp {
    /// The first instant at which that zone's clocks show `reading`.
    package init(showing reading: Instant, in zone: Zone) {
        let (first, untilRepeat) = zone.instants(showing: reading)
        self.init(first)
        minutesUntilRepeat = Int16(clamping: untilRepeat.milliseconds / 60_000)
    }

    /// Whether the clocks went back, so that it may mean either of two instants.
    @inlinable package var comesTwice: Bool { minutesUntilRepeat != 0 }

    /// The earlier of the instants that it may mean.
    package var firstTime: Timestamp { Timestamp(instant, offset: offset) }

    /// The later of them, with the offset that the zone had by then.
    package var secondTime: Timestamp {
        let minutes = Int(minutesUntilRepeat)
        return Timestamp(
            instant + .minutes(minutes), offset: offset.flatMap { UTCOffset(minutes: $0.minutes - minutes) })
    }
}
