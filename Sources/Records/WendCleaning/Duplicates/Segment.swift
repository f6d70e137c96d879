import WendModel

/// A visit or move as one of Google's exports tells it.
struct Segment {
    enum Content: Hashable {
        case visit(Visit)
        case move(Move)
    }

    /// Where a history holds it.
    struct Slot: Hashable {
        let kind: RecordKind
        let index: Int
    }

    let content: Content
    let slot: Slot
    let instants: Range<Instant>
    let export: Origin
    let exportEnd: Instant

    private init?(_ span: some Span, _ content: Content, at index: Int) {
        guard let export = span.export, let exportEnd = span.exportEnd.value else { return nil }
        self.content = content
        self.exportEnd = exportEnd
        slot = Slot(kind: type(of: span).kind, index: index)
        instants = span.instants
        self.export = export
    }

    /// By their starts.
    static func all(in history: History) -> [Segment] {
        let visits = history.visits.enumerated().compactMap { Segment($1, .visit($1), at: $0) }
        let moves = history.moves.enumerated().compactMap { Segment($1, .move($1), at: $0) }
        return (visits + moves).sorted { $0.start < $1.start }
    }

    var start: Instant { instants.lowerBound }
    var isFromTakeout: Bool { exportEnd == .endOfTakeouts }
    private var duration: TimeSpan { instants.upperBound - start }
    private var isNested: Bool { if case .visit(let visit) = content { visit.isNested } else { false } }

    var side: DuplicatePair.Side {
        switch content {
        case .visit(let visit): visit.side
        case .move(let move): move.side
        }
    }

    /// How far apart their times are, or nil unless they tell one segment. That takes the same time, or much of it at
    /// the same spot. What differs in both may be from a second phone, and stays.
    func distance(to other: Segment, under rules: DuplicateRules) -> TimeSpan? {
        guard isNested == other.isNested else { return nil }
        let starts = (start - other.start).magnitude
        let ends = (instants.upperBound - other.instants.upperBound).magnitude
        let shared = min(instants.upperBound, other.instants.upperBound) - max(start, other.start)
        let sharesMost = shared + shared > max(duration, other.duration)
        let startTogether = starts <= rules.visitArrival
        let isSameKind = slot.kind == other.slot.kind
        let hasSameTime = startTogether && ends <= rules.visitDeparture
        if isFromTakeout || other.isFromTakeout {
            let isMended = isFromTakeout ? isMended(by: other, under: rules) : other.isMended(by: self, under: rules)
            return hasSameTime && sharesMost && isMended ? starts + ends : nil
        }
        let isAtSameSpot = rules.agree(side.position, other.side.position)
        // Another place or kind that the person chose keeps the segment's very times.
        let keepsTimes = max(starts, ends) < .seconds(1)
        if keepsTimes || hasSameTime && isAtSameSpot, isSameKind || sharesMost { return starts + ends }
        guard isSameKind, isAtSameSpot else { return nil }
        // What was still going on when the earlier export was made may have become any length.
        return sharesMost || startTogether && shared > .zero ? starts + ends : nil
    }

    /// A phone repeats the years of a Takeout with rounded times and without names. So the Takeout's segment gives way
    /// only to another mode or another place, and a visit that the person confirmed or wrote about never does.
    private func isMended(by later: Segment, under rules: DuplicateRules) -> Bool {
        guard !later.isFromTakeout else { return false }
        switch (content, later.content) {
        case (.move(let old), .move(let new)):
            return (old.mode?.name).contradicts(new.mode?.name) && rules.agree(old.from, new.from)
                && rules.agree(old.to, new.to)
        case (.visit(let old), .visit(let new)):
            return !old.isConfirmed && old.notes == nil && old.placeID.contradicts(new.placeID)
                && !rules.agree(old.position, new.position)
        default: return false
        }
    }

    /// With what other sources have added to the earlier telling, as far as that is still true.
    func content(completedFrom earlier: Segment, under rules: DuplicateRules) -> Content {
        switch (content, earlier.content) {
        case (.visit(var visit), .visit(let old)):
            let isSamePlace =
                visit.placeID.confirms(old.placeID)
                || !visit.placeID.contradicts(old.placeID) && rules.agree(visit.position, old.position)
            if isSamePlace { visit.gain(from: old) }
            visit.notes = visit.notes ?? old.notes
            return .visit(visit)
        case (.move(var move), .move(var old)):
            // A Takeout's title is the line that was ridden, and its route was made up for that mode.
            if earlier.isFromTakeout { (old.name, old.route) = (nil, []) }
            if rules.agree(move.from, old.from), rules.agree(move.to, old.to) {
                move.gain(from: old)
            }
            return .move(move)
        default: return content
        }
    }
}

extension Span {
    /// Which of Google's exports told it, if any did. The months of all Takeouts count as one, since none of them mends
    /// another.
    var export: Origin? { exportEnd.value.map { $0 == .endOfTakeouts ? .unknown : origin.value } }
}
