import WendCleaning
import WendGeometry
import WendModel
import WendTimeline

/// A repair depends on the records around it, so two runs may tell one stated record differently. A file that they both
/// append to must hold it once, as the run that knew more told it.
package struct EarlierTellings {
    private let visits: (stated: SpanIndex<Visit>, told: SpanIndex<Visit>)
    private let moves: (stated: SpanIndex<Move>, told: SpanIndex<Move>)
    /// The time of which this run's input knows.
    private let known: ClosedRange<Instant>
    /// The time of the visits and moves that this run writes.
    private let written: Coverage

    /// Nil unless the records were repaired.
    package init?(beside retelling: Retelling) {
        guard let (stated, extent) = retelling.beforeRepair else { return nil }
        visits = (SpanIndex(stated.visits), SpanIndex(retelling.history.visits))
        moves = (SpanIndex(stated.moves), SpanIndex(retelling.history.moves))
        known = extent
        written = retelling.history.statedTimes
    }

    /// Takes out of `file` what this run tells better, and changes in `new` what the file knew better, so that it
    /// passes for a duplicate. Records that the file has from elsewhere are left alone.
    package func settle(_ file: inout History, with new: inout History) {
        file.visits.removeAll { old in isOverruled(old, in: visits) { $0.position == old.position } }
        file.moves.removeAll { old in isOverruled(old, in: moves) { $0.mode == old.mode } }
        let unchanged = SpanIndex(new.visits)
        file.visits.removeAll { old in
            let successors = successors(of: old, in: visits) { $0.position.isWithin(StayLimits.spot, of: old.position) }
            guard let first = successors.first, let last = successors.last, old.fitsInto(first) else { return false }
            // The stay was under way before the input begins, or goes on after it ends.
            if old.start < known.lowerBound {
                guard let index = new.visits.firstIndex(of: first) else { return false }
                new.visits[index].start = old.start
                new.visits[index].offset = old.offset
                new.visits[index].localOffsets.value = LocalOffsets(
                    start: old.localStart.offset, end: first.localOffsets.value.end)
            }
            if old.instants.upperBound > known.upperBound {
                guard let index = new.visits.lastIndex(where: { $0.end == last.end }) else { return false }
                new.visits[index].end = old.end
            }
            let candidates =
                known.contains(old.start) && known.contains(old.instants.upperBound)
                ? unchanged.touching(old.instants) : new.visits
            return !candidates.contains { $0.instants == old.instants && $0.position == old.position }
        }
        file.moves.removeAll { old in
            let successors = successors(of: old, in: moves) { _ in true }
            guard let first = successors.first, first.holdsWords(of: old), first.steps != nil || old.steps == nil else {
                return false
            }
            // An earlier release, or a run without the points, wrote the distance as it was stated.
            let isUnrepaired =
                first.distance != old.distance
                && moves.stated.touching(old.instants).contains { $0.distance == old.distance }
            let isWithinInput = known.contains(old.start) && known.contains(old.end)
            if isWithinInput, first.instants != old.instants || isUnrepaired { return true }
            if first.instants != old.instants || first.from != old.from || first.to != old.to {
                new.moves = new.moves.filter { $0 == first || !successors.contains($0) }.map { $0 == first ? old : $0 }
            }
            return false
        }
    }

    /// Whether the input states this very record, and this run writes others for its time.
    private func isOverruled<Record: Retold>(
        _ old: Record, in records: (stated: SpanIndex<Record>, told: SpanIndex<Record>), isAlike: (Record) -> Bool
    ) -> Bool {
        !old.hasWords && records.stated.touching(old.instants).contains { $0.instants == old.instants && isAlike($0) }
            && written.coversMost(of: old.instants)
            && successors(of: old, in: records, isAlike: isAlike).isEmpty
    }

    /// What this run writes in the place of `old`. None unless `old` begins or ends exactly as a record of this run
    /// does, which shows that it came from the same source.
    private func successors<Record: Retold>(
        of old: Record, in records: (stated: SpanIndex<Record>, told: SpanIndex<Record>), isAlike: (Record) -> Bool
    ) -> [Record] {
        func overlapping(_ index: SpanIndex<Record>) -> [Record] {
            index.touching(old.instants).filter {
                isAlike($0) && ($0.instants.overlaps(old.instants) || $0.start == old.start)
            }
        }
        let told = overlapping(records.told).filter { !$0.isInferred }
        let isFromSameSource = (told + overlapping(records.stated)).contains {
            $0.start == old.start || $0.instants.upperBound == old.instants.upperBound
        }
        guard isFromSameSource, !old.isInferred else { return [] }
        let same = told.filter { $0.instants == old.instants }
        return same.isEmpty ? told : same
    }
}

extension Visit {
    /// Whether nothing that a person may have added is lost if `other` takes its place.
    fileprivate func fitsInto(_ other: Visit) -> Bool {
        other.holdsWords(of: self) && isNested == other.isNested && (address ?? other.address) == other.address
            && (label ?? other.label) == other.label
    }
}
