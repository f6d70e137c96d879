import WendCleaning
import WendIO
import WendModel
import WendReading
import WendStore
import WendStory

/// What an import would change in an archive, as that was at one moment.
package struct ImportPlan {
    package let preview: Preview
    /// How many of the archive's records gain values.
    package let enrichedCount: Int
    /// The rows of the places files, unless the archive remembers them all already.
    package let newPlaces: [UserPlace]

    /// `archive` is called once the inputs have been read, and gives nil while there is none.
    init(of inputs: [String], options: StoryOptions, pipeline: Pipeline, archive: @escaping () throws -> Archive?)
        throws
    {
        var before = History()
        var remembered: [UserPlace] = []
        preview = try Preview(
            of: inputs, options: options, pipeline: pipeline,
            existing: { instants in
                let archive = try archive()
                before = try archive?.history(pointsWithin: instants, spool: pipeline.spool) ?? History()
                remembered = try archive?.corrections().places ?? []
                return (before, remembered)
            })
        newPlaces = options.places.allSatisfy(remembered.contains) ? [] : options.places
        let loaded = preview.loaded
        let replaced = (visits: Set(preview.replaced.visits), moves: Set(preview.replaced.moves))
        before.visits.removeAll(where: replaced.visits.contains)
        before.moves.removeAll(where: replaced.moves.contains)
        enrichedCount = try loaded.existing.countDifferences(from: before)
    }

    package var added: RecordCounts { preview.loaded.history.counts }
    package var replaced: RecordCounts { preview.replaced.counts }
    /// Whether there is anything to add or replace, or any value to fill in.
    package var changesRecords: Bool { added.total + replaced.total + enrichedCount > 0 }
    package var changesAnything: Bool { changesRecords || !newPlaces.isEmpty }

    /// Whether both add and replace the same records, and fill in as many.
    func hasSameResult(as other: ImportPlan) throws -> Bool {
        guard added == other.added, replaced == other.replaced, enrichedCount == other.enrichedCount else {
            return false
        }
        let (mine, theirs) = (preview.loaded, other.preview.loaded)
        return try mine.history.countDifferences(from: theirs.history) == 0
            && preview.replaced.countDifferences(from: other.preview.replaced) == 0
    }
}

extension History {
    /// `other` has as many records of each kind.
    fileprivate func countDifferences(from other: History) throws -> Int {
        var count = zip(visits, other.visits).count(where: !=)
        count += zip(moves, other.moves).count(where: !=)
        count += zip(shapes, other.shapes).count(where: !=)
        let stream = PointStream(other.points)
        var waiting = ArraySlice<Point>()
        try points.forEach { point in
            if waiting.isEmpty { waiting = try (stream.next() ?? [])[...] }
            if waiting.popFirst() != point { count += 1 }
        }
        return count
    }
}
