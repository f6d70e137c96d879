import WendIO
import WendModel

// Cleaning records without interpreting them. `LocalClock` gives them local times, `Selection` and `PointQuality`
// filter them, and `Deduplicator` drops the duplicates that `Sweep` finds.

/// What remains of new records once duplicates are gone, and what existing ones gained from them.
package struct Comparison {
    package var new = History()
    /// The same records in the same order as before, some with more values, and without those that were `changed`.
    package var existing = History()
    package var changed = ChangedSegments()
    package var duplicates = RecordCounts()
    /// The part of `duplicates` that matched an existing record.
    package var alreadyThere = RecordCounts()
}

/// Drops the duplicates among new records, and those that existing records already hold. `Sweep` decides what matches.
package struct Deduplicator {
    /// Nil keeps everything.
    private let rules: DuplicateRules?
    private let spool: Spool
    private let onPair: ((DuplicatePair) throws -> Void)?

    package init(rules: DuplicateRules?, spool: Spool, onPair: ((DuplicatePair) throws -> Void)? = nil) {
        self.rules = rules
        self.spool = spool
        self.onPair = onPair
    }

    /// `new` has been read, and so its own duplicates are gone. What is left of it counts as one file.
    package func compare(_ new: History, with existing: History) throws -> Comparison {
        let origin = Origin(0)
        var new = new
        for index in new.visits.indices { new.visits[index].origin.value = origin }
        for index in new.moves.indices { new.moves[index].origin.value = origin }
        let points = PointStream(new.points).changing { batch in
            for index in batch.indices { batch[index].origin.value = origin }
        }
        return try compare(points: points, others: { new }, with: existing)
    }

    /// `others` gives the visits, moves and shapes. It is called once the points have been read.
    package func compare(points: PointStream, others: () -> History, with existing: History) throws -> Comparison {
        var result = Comparison(existing: existing)
        guard let rules else {
            let kept = try spool.collect(points)
            result.new = others()
            result.new.points = kept
            result.new.visits.markDistinctWaypoints(under: DuplicateRules())
            return result
        }

        var sweep = Sweep<Point>(rules: rules, onPair: onPair)
        var kept = PointSeries()
        var updated = PointSeries()
        try sweep.run(
            new: points.next, existing: PointStream(existing.points).next,
            keep: { try spool.append($0, to: &kept) }, keepExisting: { try spool.append($0, to: &updated) })
        result.new = others()
        result.new.points = kept
        result.existing.points = updated
        result.duplicates.points = sweep.duplicateCount
        result.alreadyThere.points = sweep.existingCount

        result.new.visits.markDistinctWaypoints(under: rules)
        try LaterExportWins(rules: rules, onPair: onPair).settle(&result)
        try sweepSpans(\.visits, in: &result, rules: rules)
        try sweepSpans(\.moves, in: &result, rules: rules)
        try removeEqualShapes(in: &result)
        return result
    }

    private func sweepSpans<Record: Matchable & Span>(
        _ kind: WritableKeyPath<History, [Record]>, in result: inout Comparison, rules: DuplicateRules
    ) throws {
        var sweep = Sweep<Record>(rules: rules, onPair: onPair)
        var new = Optional(result.new[keyPath: kind])
        // The later tellings take part as existing records, so that other inputs can still repeat them.
        let known =
            (result.existing[keyPath: kind].map { (record: $0, isChanged: false) }
            + result.changed.after[keyPath: kind].map { (record: $0, isChanged: true) })
            .sorted { $0.record.start < $1.record.start }
        var existing = Optional(known.map(\.record))
        result.new[keyPath: kind] = []
        var kept: [Record] = []
        var updated: [Record] = []
        try sweep.run(
            new: { new.take() }, existing: { existing.take() },
            keep: { if kept.isEmpty { kept = $0 } else { kept += $0 } }, keepExisting: { updated += $0 })
        result.new[keyPath: kind] = kept
        result.existing[keyPath: kind] = zip(updated, known).filter { !$1.isChanged }.map(\.0)
        result.changed.after[keyPath: kind] = zip(updated, known).filter { $1.isChanged }.map(\.0)
        result.duplicates[Record.kind] += sweep.duplicateCount
        result.alreadyThere[Record.kind] += sweep.existingCount
    }

    /// A shape without notes is equal to one that has some. A new one gains them, and an existing one stays as it is.
    private func removeEqualShapes(in result: inout Comparison) throws {
        let existingCount = result.existing.shapes.count
        var kept = result.existing.shapes
        func key(_ shape: Shape) -> Shape { Shape(positions: shape.positions, name: shape.name) }
        var alike = Dictionary(grouping: kept.indices) { key(kept[$0]) }
        defer { result.new.shapes = Array(kept[existingCount...]) }
        for shape in result.new.shapes {
            let twin = alike[key(shape)]?.first { shape.notes == nil || kept[$0].notes ?? shape.notes == shape.notes }
            guard let twin else {
                alike[key(shape), default: []].append(kept.count)
                kept.append(shape)
                continue
            }
            kept[twin].notes = kept[twin].notes ?? shape.notes
            let isExisting = twin < existingCount
            result.duplicates.shapes += 1
            if isExisting { result.alreadyThere.shapes += 1 }
            let side = DuplicatePair.Side(time: nil, position: shape.positions.first, name: shape.name)
            try onPair?(
                DuplicatePair(kind: .shape, rule: .sameShape, kept: side, dropped: side, isExisting: isExisting))
        }
    }
}
