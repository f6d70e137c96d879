import WendCleaning
import WendIO
import WendModel

extension StoryOptions {
    /// Points through the history's stays, for programs that know only points. None repeats one of its fixes.
    package func visitPoints(for history: History, spool: Spool) throws -> PointSeries {
        guard let visitPointStep else { return PointSeries() }
        var clock = LocalClock(reading.zone, geography: reading.input.geography, visits: [], moves: [])
        let points = try Self.points(through: history.visits, every: visitPointStep, spool: spool)
        return try Deduplicator(rules: reading.duplicates, spool: spool)
            .compare(
                points: points.changing { clock.localise(&$0) }, others: { History() },
                with: History(points: history.points)
            ).new.points
    }

    /// A point at each closed visit's arrival, every `step` after it, and at its departure. A nested visit gets none,
    /// since the one around it does.
    private static func points(through visits: [Visit], every step: TimeSpan, spool: Spool) throws -> PointStream {
        var sorter = PointSorter(spool: spool)
        var batch: [Point] = []
        for visit in visits where !visit.isNested {
            guard let end = visit.end else { continue }
            var point = Point(time: visit.start, position: visit.position)
            point.isInferred = true
            point.offset = visit.endOffset == nil ? visit.offset : nil
            batch.append(point)
            while point.time < end {
                point.time = min(point.time + step, end)
                batch.append(point)
                if batch.count >= Spool.blockSize {
                    try sorter.add(batch)
                    batch.removeAll()
                }
            }
        }
        try sorter.add(batch)
        return try sorter.drain()
    }
}
