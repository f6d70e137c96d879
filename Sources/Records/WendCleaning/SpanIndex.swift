import WendModel

/// Finds the visits, moves or logs around a time.
package struct SpanIndex<Record: Lasting> {
    private let records: [Record]
    /// For each record, the latest end up to it.
    private var latestEnds: [Instant] = []

    package init(_ records: [Record]) {
        self.records = records.sortedByStart()
        for record in self.records { latestEnds.append(max(latestEnds.last ?? .earliest, record.instants.upperBound)) }
    }

    /// Those that share any instant with that time, the ends included.
    package func touching(_ time: Range<Instant>) -> [Record] {
        records[latestEnds.partitionPoint { $0 >= time.lowerBound }...].prefix { $0.start <= time.upperBound }
            .filter { $0.instants.upperBound >= time.lowerBound }
    }

    package func firstStart(from instant: Instant) -> Instant? {
        records.element(records.partitionPoint { $0.start >= instant })?.start
    }
}
