import WendFormatCore
import WendIO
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
    /// The captions that the archive lacks, of tracks whose points it has or gets.
    package let newTracks: [Captions.Track]

    /// `archive` is called once the inputs have been read, and gives nil while there is none.
    init(of inputs: [String], options: StoryOptions, pipeline: Pipeline, archive: @escaping () throws -> Archive?)
        throws
    {
        var before = History()
        var known: [Correction] = []
        var knownTracks: [Captions.Track] = []
        preview = try Preview(
            of: inputs, options: options, pipeline: pipeline,
            existing: { instants in
                let archive = try archive()
                before = try archive?.history(pointsWithin: instants, spool: pipeline.spool) ?? History()
                known = try archive?.corrections() ?? []
                knownTracks = try archive?.tracks() ?? []
                return (before, known)
            })
        let remembered = (known + preview.corrections.new).places
        newPlaces = options.places.allSatisfy(remembered.contains) ? [] : options.places
        let loaded = preview.loaded
        let stored = Set(knownTracks.consolidated)
        newTracks = try (knownTracks + loaded.captions.tracks).consolidated.filter { track in
            try !stored.contains(track)
                && [loaded.history, loaded.existing].contains { try track.points(in: $0.points).count > 0 }
        }
        let outdated = preview.changed.before
        let replaced = (
            visits: Set(preview.replaced.visits + outdated.visits), moves: Set(preview.replaced.moves + outdated.moves)
        )
        before.visits.removeAll(where: replaced.visits.contains)
        before.moves.removeAll(where: replaced.moves.contains)
        enrichedCount = try loaded.existing.countDifferences(from: before)
    }

    package var added: RecordCounts { preview.loaded.history.counts }
    package var replaced: RecordCounts { preview.replaced.counts }
    package var changed: RecordCounts { preview.changed.after.counts }
    package var correctionCount: Int { preview.corrections.new.count }
    package var changesAnything: Bool {
        added.total + replaced.total + changed.total + enrichedCount + correctionCount + newPlaces.count > 0
            || !newTracks.isEmpty
    }

    /// Whether both add, change and replace the same, and fill in as many records.
    func hasSameResult(as other: ImportPlan) throws -> Bool {
        guard added == other.added, replaced == other.replaced, enrichedCount == other.enrichedCount,
            changed == other.changed, preview.corrections.new == other.preview.corrections.new
        else {
            return false
        }
        let (mine, theirs) = (preview.loaded, other.preview.loaded)
        return try mine.history.countDifferences(from: theirs.history) == 0
            && preview.replaced.countDifferences(from: other.preview.replaced) == 0
            && preview.changed.after.countDifferences(from: other.preview.changed.after) == 0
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
