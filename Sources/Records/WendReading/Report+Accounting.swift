import WendCleaning
import WendModel

extension Report {
    /// As reading one input gave it, of which nothing but duplicates was left out.
    package init(ofReading history: History, from path: String, format: String, read: RecordCounts, unplacedCount: Int)
    {
        self.init()
        inputs = [Source(path: path, format: format, counts: read)]
        self.read = read
        for kind in RecordKind.allCases { duplicates[kind] = read[kind] - history.counts[kind] }
        warnOfUnplaced(unplacedCount)
        balance(remaining: history)
    }

    mutating func count(_ comparison: Comparison) {
        duplicates += comparison.duplicates
        existing += comparison.alreadyThere
    }

    /// For a history that may hold additions. They were never read, so one that is dropped is no duplicate.
    package mutating func count(_ comparison: Comparison, of history: History) throws {
        count(comparison)
        guard inferred.total > 0 else { return }
        let before = try history.inferredCounts()
        let after = try comparison.new.inferredCounts()
        for kind in RecordKind.allCases {
            let dropped = min(inferred[kind], before[kind] - after[kind])
            inferred[kind] -= dropped
            duplicates[kind] -= dropped
            existing[kind] = max(0, existing[kind] - dropped)
        }
    }

    /// For a history to which inference, repairs or corrections may have added visits and moves. A record that was
    /// cut in two counts once as kept, and once as added. `storedGuesses` were inferred before they were read.
    package mutating func countAdditions(in history: History, storedGuesses: RecordCounts, areRepaired: Bool) {
        for kind in [RecordKind.visit, .move] {
            inferred[kind] = max(0, history.guessCounts[kind] - storedGuesses[kind])
            let more = max(0, history.counts[kind] - inferred[kind] - (read[kind] - duplicates[kind]))
            if areRepaired { inferred[kind] += more } else { fromCorrections[kind] = more }
        }
    }

    /// Whatever neither remains nor was a duplicate has been left out by some filter.
    package mutating func balance(remaining history: History) {
        extent = history.extent
        for kind in RecordKind.allCases {
            kept[kind] = history.counts[kind] - inferred[kind] - fromCorrections[kind]
            filtered[kind] = read[kind] - duplicates[kind] - kept[kind]
        }
    }
}

extension History {
    /// Of the inferred visits and moves.
    package var guessCounts: RecordCounts {
        RecordCounts(visits: visits.count(where: \.isInferred), moves: moves.count(where: \.isInferred))
    }

    fileprivate func inferredCounts() throws -> RecordCounts {
        var counts = guessCounts
        try points.forEachBatch { counts.points += $0.count(where: \.isInferred) }
        return counts
    }
}
