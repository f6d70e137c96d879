import WendModel

/// Existing segments that a later export tells differently.
package struct ChangedSegments {
    /// As they were. They have been taken out of the existing records.
    package var before = History()
    /// What takes their place. They count as duplicates that were there already, and not as new.
    package var after = History()

    package init() {}
}

/// Of two tellings of one segment, keeps the one from the export that ends later, since that has what the person mended
/// in Google Maps. It runs before the sweep, and leaves it the tellings of exports that end together.
struct LaterExportWins {
    let rules: DuplicateRules
    let onPair: ((DuplicatePair) throws -> Void)?

    /// How many segments on each side one is compared with, which keeps the work linear.
    private static let mostCompared = 8
    /// Two exports are of two phones if, among at least so many segments of the same time, fewer than one in `oneIn` pair.
    private static let twoPhones = (fewestSegments: 10, oneIn: 4)

    /// Leaves the later tellings of existing segments in `result.changed.after`.
    func settle(_ result: inout Comparison) throws {
        let exports = Set(result.new.visits.compactMap(\.export) + result.new.moves.compactMap(\.export))
        if exports.count > 1 { try settleAmongInputs(in: &result) }
        if !exports.isEmpty, result.existing.counts.total > 0 { try settleWithExisting(in: &result) }
    }

    private func settleAmongInputs(in result: inout Comparison) throws {
        let files = Dictionary(grouping: Segment.all(in: result.new), by: \.export).values.sorted {
            ($1[0].exportEnd, $0[0].export.number) < ($0[0].exportEnd, $1[0].export.number)
        }
        var kept = files[0]
        var dropped = Set<Segment.Slot>()
        for file in files.dropFirst() {
            var mended = Set<Segment.Content>()
            for (a, b) in pairs(kept, file) where a.exportEnd != b.exportEnd || a.content == b.content {
                let (later, earlier) = a.exportEnd < b.exportEnd ? (b, a) : (a, b)
                result.new.complete(later, from: earlier, under: rules)
                dropped.insert(earlier.slot)
                if earlier.isFromTakeout { mended.insert(earlier.content) }
                try report(kept: later, dropped: earlier, isSame: a.content == b.content, isExisting: false)
            }
            dropped.formUnion(file.copies(of: mended))
            kept = (kept + file).filter { !dropped.contains($0.slot) }.sorted { $0.start < $1.start }
        }
        for slot in dropped { result.duplicates[slot.kind] += 1 }
        result.new.remove(dropped)
    }

    private func settleWithExisting(in result: inout Comparison) throws {
        let existing = Segment.all(in: result.existing)
        var dropped = Set<Segment.Slot>()
        var outdated = Set<Segment.Content>()
        var mended = Set<Segment.Content>()
        let arriving = Segment.all(in: result.new)
        for (old, new) in pairs(existing, arriving) where old.exportEnd != new.exportEnd {
            dropped.insert(new.slot)
            if new.isFromTakeout { mended.insert(new.content) }
            let retold = new.content(completedFrom: old, under: rules)
            let isSame = retold == old.content
            guard new.exportEnd > old.exportEnd else {
                result.existing.complete(old, from: new, under: rules)
                try report(kept: old, dropped: new, isSame: isSame, isExisting: true)
                continue
            }
            try report(kept: new, dropped: old, isSame: isSame, isExisting: true)
            if isSame {
                // The record stays as it is, but an export that ends in between must no longer change it.
                result.existing.setExportEnd(new.exportEnd, at: old.slot)
            } else {
                outdated.insert(old.content)
                result.changed.after.append(retold)
            }
        }
        dropped.formUnion(arriving.copies(of: mended))
        for slot in dropped {
            result.duplicates[slot.kind] += 1
            result.alreadyThere[slot.kind] += 1
        }
        result.new.remove(dropped)
        // An import that kept duplicates may have stored a telling twice, and both copies go.
        let replaced = existing.filter { outdated.contains($0.content) }
        for segment in replaced { result.changed.before.append(segment.content) }
        result.existing.remove(Set(replaced.map(\.slot)))
    }

    /// Each segment is in one pair at most, and those nearest in time pair first. Both lists are in order of start.
    private func pairs(_ left: [Segment], _ right: [Segment]) -> [(Segment, Segment)] {
        var candidates: [(apart: TimeSpan, unlike: Int, left: Int, right: Int)] = []
        for (index, segment) in left.enumerated() {
            let middle = right.partitionPoint { $0.start >= segment.start }
            for other in max(0, middle - Self.mostCompared)..<min(right.count, middle + Self.mostCompared) {
                guard let apart = segment.distance(to: right[other], under: rules) else { continue }
                let isAtSameSpot = segment.side.position == right[other].side.position
                let unlike = (segment.slot.kind == right[other].slot.kind ? 0 : 2) + (isAtSameSpot ? 0 : 1)
                candidates.append((apart, unlike, index, other))
            }
        }
        var taken = (left: Set<Int>(), right: Set<Int>())
        let pairs = candidates.sorted(by: <).compactMap { _, _, a, b -> (Segment, Segment)? in
            guard !taken.left.contains(a), taken.right.insert(b).inserted else { return nil }
            taken.left.insert(a)
            return (left[a], right[b])
        }
        // Neither of two phones mends the other, and what they have alike is chance.
        func isOfPhones(_ pair: (Segment, Segment)) -> Bool { !pair.0.isFromTakeout && !pair.1.isFromTakeout }
        let covered = Coverage(left.filter { !$0.isFromTakeout }.map(\.instants))
        let shared = right.count { !$0.isFromTakeout && covered.contains($0.instants.middle) }
        let areTwoPhones =
            shared >= Self.twoPhones.fewestSegments && pairs.count(where: isOfPhones) * Self.twoPhones.oneIn < shared
        return areTwoPhones ? pairs.filter { !isOfPhones($0) } : pairs
    }

    private func report(kept: Segment, dropped: Segment, isSame: Bool, isExisting: Bool) throws {
        let kind = dropped.slot.kind
        let rule: DuplicateRule = !isSame ? .laterExport : kind == .visit ? .sameStay : .sameMove
        try onPair?(
            DuplicatePair(kind: kind, rule: rule, kept: kept.side, dropped: dropped.side, isExisting: isExisting))
    }
}

extension [Segment] {
    /// Two Takeouts hold the same months, and only one copy of a segment is in a pair.
    fileprivate func copies(of contents: Set<Segment.Content>) -> [Segment.Slot] {
        contents.isEmpty ? [] : filter { contents.contains($0.content) }.map(\.slot)
    }
}

extension History {
    fileprivate mutating func complete(_ later: Segment, from earlier: Segment, under rules: DuplicateRules) {
        switch later.content(completedFrom: earlier, under: rules) {
        case .visit(let visit): visits[later.slot.index].gain(from: visit)
        case .move(let move): moves[later.slot.index].gain(from: move)
        }
    }

    fileprivate mutating func setExportEnd(_ end: Instant, at slot: Segment.Slot) {
        if slot.kind == .visit {
            visits[slot.index].exportEnd.value = end
        } else {
            moves[slot.index].exportEnd.value = end
        }
    }

    fileprivate mutating func append(_ content: Segment.Content) {
        switch content {
        case .visit(let visit): visits.append(visit)
        case .move(let move): moves.append(move)
        }
    }

    fileprivate mutating func remove(_ slots: Set<Segment.Slot>) {
        guard !slots.isEmpty else { return }
        visits = visits.indices.filter { !slots.contains(.init(kind: .visit, index: $0)) }.map { visits[$0] }
        moves = moves.indices.filter { !slots.contains(.init(kind: .move, index: $0)) }.map { moves[$0] }
    }
}
