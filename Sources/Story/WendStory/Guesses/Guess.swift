import WendModel

/// What inference found out about one visit or move. Names and offsets are left out, since they depend on the options
/// of a run and on the format that stored it.
struct Guess: Hashable {
    let start: Instant
    let end: Instant
    private let kind: RecordKind
    private let from: Position?
    private var to: Position?
    private var mode: TravelMode?
    private var distance: Double?

    /// Nil if it is stated, or holds something that inference could not give back.
    init?(_ visit: Visit) {
        guard visit.isInferred, let end = visit.end, !visit.isConfirmed, !visit.isNested, visit.notes == nil,
            visit.address == nil, visit.placeID == nil
        else { return nil }
        (kind, start, self.end, from) = (.visit, visit.start, end, visit.position)
    }

    /// Nil if it is stated, or holds something that inference could not give back.
    init?(_ move: Move) {
        guard move.isInferred, move.name == nil, move.steps == nil, move.route.isEmpty else { return nil }
        (kind, start, end, from) = (.move, move.start, move.end, move.from)
        (to, mode, distance) = (move.to, move.mode, move.distance)
    }

    var instants: Range<Instant> { start..<max(start, end) }
    var isMove: Bool { kind == .move }
}

extension History {
    var guesses: Set<Guess> { Set(visits.compactMap(Guess.init) + moves.compactMap(Guess.init)) }

    /// The visits and moves that are these guesses.
    func records(of guesses: Set<Guess>) -> History {
        History(
            visits: visits.filter { Guess($0).map(guesses.contains) == true },
            moves: moves.filter { Guess($0).map(guesses.contains) == true })
    }

    func without(_ guesses: Set<Guess>) -> History {
        var rest = self
        rest.visits.removeAll { Guess($0).map(guesses.contains) == true }
        rest.moves.removeAll { Guess($0).map(guesses.contains) == true }
        return rest
    }

    /// A better guess at the same stay keeps the name and label that the earlier one was given.
    mutating func inheritNames(from replaced: History) {
        for old in replaced.visits where old.name != nil || old.label != nil {
            let first = visits.partitionPoint { $0.start > old.start } - 1
            for index in visits.indices.dropFirst(max(0, first)) {
                let visit = visits[index]
                guard visit.start < old.instants.upperBound else { break }
                guard visit.isInferred, visit.instants.overlaps(old.instants),
                    visit.position.isWithin(Self.sameStayDistance, of: old.position)
                else { continue }
                visits[index].name = visit.name ?? old.name
                visits[index].label = visit.label ?? old.label
            }
        }
    }

    /// Metres by which further fixes can shift a stay.
    private static let sameStayDistance = 150.0
}

extension Set<Guess> {
    /// Those that share time with one of `others`.
    func overlapping(_ others: Set<Guess>) -> Set<Guess> {
        let stretches = Coverage(others.map(\.instants)).stretches
        return filter { guess in
            let next = stretches.partitionPoint { $0.upperBound > guess.start }
            return next < stretches.count && stretches[next].lowerBound < guess.end
        }
    }

    /// Those that were made from these points, so that inferring from them again cannot know less. A guess begins at a
    /// fix, or where the record before it ends; a move that does neither still ends at a fix.
    func backed(by points: PointSeries) throws -> Set<Guess> {
        guard !isEmpty, let first = points.blocks.first?.first, let last = points.blocks.last?.last else { return [] }
        let within = filter { $0.start >= first && $0.end <= last }.sorted { $0.start < $1.start }
        let fixTimes = try points.times(among: within.flatMap { [$0.start, $0.end] })
        var backed = Set<Guess>()
        var latestEnd: Instant?
        for guess in within {
            let isBackedMove = guess.isMove && (guess.start == latestEnd || fixTimes.contains(guess.end))
            guard isBackedMove || fixTimes.contains(guess.start) else { continue }
            backed.insert(guess)
            latestEnd = guess.end
        }
        return backed
    }
}

extension PointSeries {
    /// Those of the instants at which there is a point.
    fileprivate func times(among instants: [Instant]) throws -> Set<Instant> {
        var wanted = instants.sorted()[...]
        guard let first = wanted.first, let last = wanted.last else { return [] }
        var found = Set<Instant>()
        try during(first..<last + TimeSpan(milliseconds: 1)).forEachBatch { batch in
            while let time = wanted.first, time <= batch[batch.endIndex - 1].time {
                if batch[batch.partitionPoint { $0.time >= time }].time == time { found.insert(time) }
                wanted.removeFirst()
            }
        }
        return found
    }
}
