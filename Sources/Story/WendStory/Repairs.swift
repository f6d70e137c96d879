import WendCleaning
import WendModel
import WendTimeline

extension Timeline {
    /// The visits and moves of `stated` as this timeline tells them. `stated` has been corrected and veiled.
    ///
    /// Nothing is inferred here, and what an earlier run inferred is copied where it still fits. A record that the
    /// evidence overrules is copied too if a name or notes would be lost with it, since no fix can give those back.
    /// So is a visit without an end, which may be a waypoint that the user set on a map, and a workout at a wrong hour.
    func repairs(of stated: History) -> History {
        var told = History()
        let unmeasured = Set(stated.moves.filter { $0.distance == nil && !veil.hidesEnd(of: $0) }.map(\.instants))
        for entry in entries.lazy.flatMap(\.withNested) {
            let isCorrected = entry.basis == .corrected
            if let visit = entry.stay?.visit, isCorrected || !visit.isInferred { told.visits.append(visit) }
            guard var move = entry.move, isCorrected || !move.isInferred else { continue }
            // The timeline measures every move, but one that needed no repair is written as it was stated.
            if entry.basis == .stated, unmeasured.contains(move.instants) { move.distance = nil }
            told.moves.append(move)
        }
        let visits = SpanIndex(told.visits)
        let moves = SpanIndex(told.moves)
        let covered = Coverage(told.visits.map(\.instants) + told.moves.map(\.instants))
        func isCopied<Record: Retold>(_ record: Record, beside told: SpanIndex<Record>) -> Bool {
            guard record.hasWords || record.isInferred else { return false }
            let twins = told.touching(record.instants)
            if record.hasWords, !twins.contains(where: { $0.holdsWords(of: record) }) { return true }
            return record.isInferred && !covered.coversMost(of: record.instants)
                && !twins.contains { $0.start == record.start }
        }
        // An open visit may be told by a closed twin, which begins a little earlier or later.
        let twinTime = DuplicateRules().visitArrival
        func isUntoldMoment(_ visit: Visit) -> Bool {
            visit.end == nil
                && !visits.touching(visit.start - twinTime..<visit.start + twinTime).contains {
                    $0.position.isNear(visit.position)
                }
        }
        // A name that the user gave has taken the place of the source's, and so is the one to look for.
        let copiedVisits = stated.visits.filter { visit in
            isCopied(visit.name == nil ? visit : named(visit, orTitle: false), beside: visits) || isUntoldMoment(visit)
        }
        let mistimedMoves = Set(mistimed.moves)
        let copiedMoves = stated.moves.filter { isCopied($0, beside: moves) || mistimedMoves.contains($0.instants) }
        return History(
            visits: (told.visits + copiedVisits).sortedByStart(), moves: (told.moves + copiedMoves).sortedByStart())
    }
}

/// A visit or move, of which there may be several tellings.
protocol Retold: Span {
    /// Whether it has a name or notes.
    var hasWords: Bool { get }

    func holdsWords(of other: Self) -> Bool
}

extension Visit: Retold {
    var hasWords: Bool { name != nil || notes != nil }

    func holdsWords(of other: Visit) -> Bool { (other.name ?? name) == name && notes.holds(other.notes) }
}

extension Move: Retold {
    var hasWords: Bool { name != nil }

    func holdsWords(of other: Move) -> Bool { name.holds(other.name) }
}

extension String? {
    /// Notes are joined when records are.
    func holds(_ part: String?) -> Bool {
        guard let part, !part.isEmpty else { return true }
        return self?.contains(part) == true
    }
}
