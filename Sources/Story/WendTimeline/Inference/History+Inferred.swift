import WendModel

/// An earlier run may have inferred records for a time that a source now states. These remove such guesses.
extension History {
    /// Removes the visits and moves that an earlier run inferred, where stated ones cover most of their time.
    package mutating func removeOverruledGuesses() {
        guard hasGuesses else { return }
        let stated = statedTimes
        visits.removeAll { $0.isInferred && stated.coversMost(of: $0.instants) }
        moves.removeAll { $0.isInferred && stated.coversMost(of: $0.instants) }
    }

    /// Removes those that share any time with a stated record, if they can be inferred again from points. They would
    /// otherwise cut that record, or end a few seconds off its start.
    mutating func removeGuessesThatOverlapStatements() throws {
        guard hasGuesses else { return }
        let stated = statedTimes
        let fixes = FixReader(points)
        func isInTheWay(_ time: Range<Instant>) throws -> Bool {
            try stated.time(within: time) > .zero && fixes.hasAny(within: time)
        }
        try visits.removeAll { try $0.isInferred && $0.name == nil && $0.notes == nil && isInTheWay($0.instants) }
        try moves.removeAll { try $0.isInferred && $0.name == nil && isInTheWay($0.instants) }
    }

    package var statedTimes: Coverage {
        Coverage(visits.filter { !$0.isInferred }.map(\.instants) + moves.filter { !$0.isInferred }.map(\.instants))
    }

    private var hasGuesses: Bool { visits.contains(where: \.isInferred) || moves.contains(where: \.isInferred) }
}

extension Coverage {
    package func coversMost(of span: Range<Instant>) -> Bool { time(within: span) > span.middle - span.lowerBound }

    fileprivate func time(within span: Range<Instant>) -> TimeSpan {
        stretches[stretches.partitionPoint { $0.upperBound > span.lowerBound }...]
            .prefix { $0.lowerBound < span.upperBound }.map { $0.clamped(to: span) }
            .reduce(TimeSpan.zero) { $0 + ($1.upperBound - $1.lowerBound) }
    }
}
