import WendCleaning
import WendGeometry
import WendIO
import WendModel
import WendReading
import WendTimeline

// A file that wend wrote has the visits and moves as the timeline repaired them. Those are no duplicates of the stated
// records that they came from, and an import would store both.

extension LoadedRecords {
    /// No record from farther away changes a repair.
    private static let reachOfRepairs = TimeSpan.days(14)

    /// Counts the new visits and moves as already there that are the timeline's telling of existing ones, and takes them out.
    /// `corrections` lie over the existing records.
    package mutating func removeOwnRepairs(corrections: [Correction], options: StoryOptions, spool: Spool) throws {
        guard options.reading.duplicates != nil else { return }
        let suspects = History(
            visits: history.visits.sharingInstant(with: existing.visits),
            moves: history.moves.sharingInstant(with: existing.moves))
        guard let extent = suspects.extent else { return }

        let around = try existing.localised(
            during: extent.lowerBound - Self.reachOfRepairs..<extent.upperBound + Self.reachOfRepairs,
            options: options, spool: spool)
        let settings = options.timelineSettings(corrections: corrections, roads: nil)
        let told = try Timeline(around, until: options.reading.horizon, settings: settings, spool: spool)
            .repairs(of: History())
        let (visits, moves) = (SpanIndex(told.visits), SpanIndex(told.moves))
        let before = history.counts
        history.visits.removeAll { new in visits.holds(new, where: new.addsNothing) }
        history.moves.removeAll { new in moves.holds(new, where: new.addsNothing) }
        for kind in [RecordKind.visit, .move] {
            report.duplicates[kind] += before[kind] - history.counts[kind]
            report.existing[kind] += before[kind] - history.counts[kind]
        }
        report.balance(remaining: history)
    }
}

extension Visit {
    fileprivate func addsNothing(to told: Visit) -> Bool {
        told.position.isWithin(1, of: position) && (told.isConfirmed || !isConfirmed)
            && [(address, told.address), (placeID, told.placeID), (label, told.label)].allSatisfy { $0 ?? $1 == $1 }
    }
}

extension Move {
    /// The names of its ends do not count, since wend makes those up for a file.
    fileprivate func addsNothing(to told: Move) -> Bool {
        let hasSameEnds = [(from, told.from), (to, told.to)].allSatisfy { own, other in
            own.map { other?.isWithin(1, of: $0) == true } ?? true
        }
        return hasSameEnds && mode == told.mode && steps ?? told.steps == told.steps && route.count <= told.route.count
            && abs((distance ?? 0) - (told.distance ?? 0)) < 1
    }
}

extension Instant {
    /// Some formats have whole seconds.
    fileprivate func isSame(as other: Instant) -> Bool { (self - other).magnitude < .seconds(1) }
}

extension Array where Element: Retold {
    /// Those that begin or end just when one of `others` does, which shows that they may come from the same source.
    fileprivate func sharingInstant(with others: [Element]) -> [Element] {
        guard !isEmpty else { return [] }
        let index = SpanIndex(others)
        return filter { record in
            index.touching(record.instants).contains {
                $0.start.isSame(as: record.start) || $0.instants.upperBound.isSame(as: record.instants.upperBound)
            }
        }
    }
}

extension SpanIndex where Record: Retold {
    fileprivate func holds(_ record: Record, where isAlike: (Record) -> Bool) -> Bool {
        !record.isInferred
            && touching(record.instants).contains {
                $0.start.isSame(as: record.start) && $0.instants.upperBound.isSame(as: record.instants.upperBound)
                    && $0.holdsWords(of: record) && isAlike($0)
            }
    }
}

extension History {
    /// Stored records have only the offsets that their sources stated.
    fileprivate func localised(during instants: Range<Instant>, options: StoryOptions, spool: Spool) throws -> History {
        var clock = LocalClock(
            options.reading.zone, geography: options.reading.input.geography,
            visits: visits.filter { instants.contains($0.start) }, moves: moves.filter { instants.contains($0.start) })
        let points = try spool.collect(PointStream(points.during(instants)).changing { clock.localise(&$0) })
        clock.finish()
        return History(points: points, visits: clock.visits, moves: clock.moves)
    }
}
