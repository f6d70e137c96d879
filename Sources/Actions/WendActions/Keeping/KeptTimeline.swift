import WendCleaning
import WendIO
import WendModel
import WendPlatform
import WendReading
import WendStore
import WendStory
import WendTimeline

/// What an archive keeps so that a question costs little: its records as reading gives them, and the chapters of its
/// timeline. A reader works out in memory what has changed since, and only a writer stores it.
package enum KeptTimeline {
    /// Nil unless the file is an archive, and what it has kept saves work.
    static func records(ofArchiveAt path: String, pipeline: Pipeline) throws -> LoadedRecords? {
        guard (try? Archive.isArchive(at: path)) == true else { return nil }
        return try records(of: Archive(path: path), pipeline: pipeline)
    }

    static func records(of archive: Archive, pipeline: Pipeline) throws -> LoadedRecords? {
        try archive.reading {
            guard let kept = try archive.keptIndex().flatMap(KeptRecords.init(unpacking:)),
                let records = try kept.current(
                    after: archive.changesSinceKept(), in: archive, toStore: false, pipeline: pipeline)
            else { return nil }
            let history = try records.history(in: archive, fetchesLatest: pipeline.holdsRecordsOpen)
            let index = records.index
            let report = Report(
                ofReading: history, from: archive.path, format: ArchiveFormat().name, read: index.read,
                unplacedCount: index.unplacedCount)
            var loaded = LoadedRecords(
                keeping: history, report: report, corrections: try archive.corrections(), marks: index.marks)
            loaded.captions.tracks = try archive.tracks()
            loaded.chapters = ChapterCache(digests: index.digests, chapters: try archive.keptChapters())
            return loaded
        }
    }

    /// Call it after a change has been stored. It changes nothing if all is up to date. A failure only costs readers
    /// time, and so is not reported. `used` has chapters that the caller has worked out already.
    package static func update(
        in archive: Archive, pipeline: Pipeline = .withAllFormats(), reusing used: ChapterCache? = nil
    ) {
        try? update(in: archive, at: archive.path, from: nil, reusing: used, pipeline: pipeline.quiet)
    }

    /// The same, after a look at every kept point. It makes all of them again if one is damaged.
    package static func mend(in archive: Archive, pipeline: Pipeline) {
        let isWhole = try? archive.reading {
            let blocks = try archive.keptIndex().flatMap(RecordIndex.init(unpacking:))?.blocks ?? []
            return blocks.allSatisfy { (try? archive.keptPoints($0))?.crc == $0.checksum }
        }
        if isWhole == false {
            try? archive.keep(Archive.KeptUpdate(), after: archive.keptIndex(), and: nil, chapters: [:])
        }
        update(in: archive, pipeline: pipeline)
    }

    /// Runs `store`, which makes `history` the only records of a new archive, and works out their timeline meanwhile.
    /// The archive is to have that `path`, and to remember those `places`.
    static func update(
        inNew archive: Archive, at path: String, of records: LoadedRecords, places: [UserPlace], pipeline: Pipeline,
        while store: () throws -> Void
    ) throws {
        let pipeline = pipeline.quiet
        var early: (records: KeptRecords, chapters: ChapterCache)?
        let worker = SystemThread {
            guard (try? records.history.hasUsualOffsets(in: pipeline.geography)) == true,
                let kept = try? KeptRecords(of: records.history, marks: records.marks)
            else { return }
            let chapters = ChapterCache(digests: kept.index.digests)
            var options = StoryOptions(geography: pipeline.geography)
            options.places = places
            let settings = options.timelineSettings(corrections: [], roads: pipeline.findRoads([path]))
            try? ChapterWriter.fill(chapters, from: records.history, settings: settings, spool: pipeline.spool)
            early = (kept, chapters)
        }
        let stored = OrderedWork.reservingCore { Result(catching: store) }
        worker?.join()
        try stored.get()
        try? update(in: archive, at: path, from: early?.records, reusing: early?.chapters, pipeline: pipeline)
    }

    /// `early` has the right points. Its other records are still compared with what the archive gives back.
    private static func update(
        in archive: Archive, at path: String, from early: KeptRecords?, reusing used: ChapterCache?, pipeline: Pipeline
    ) throws {
        let (index, changes, old, records, corrections, chapters) = try archive.reading {
            let (index, changes) = (try archive.keptIndex(), try archive.changesSinceKept())
            let old = try index.flatMap(KeptRecords.init(unpacking:))
            let records =
                try early?.readingAgain(nil, addedPointCount: 0, of: archive, toStore: true, pipeline: pipeline)
                ?? old?.current(after: changes, in: archive, toStore: true, pipeline: pipeline)
                ?? KeptRecords().readingAgain(
                    .earliest ... .latest, addedPointCount: 0, of: archive, toStore: true, pipeline: pipeline)
            return (index, changes, old, records, try archive.corrections(), try archive.keptChapters())
        }
        let cache = ChapterCache(digests: records?.index.digests ?? [], chapters: chapters)
        if let records {
            cache.takeOver(from: used)
            let settings = StoryOptions(geography: pipeline.geography).timelineSettings(
                corrections: corrections, roads: pipeline.findRoads([path]))
            try ChapterWriter.fill(cache, from: records.history(in: archive), settings: settings, spool: pipeline.spool)
        }
        var update: Archive.KeptUpdate?
        if changes != nil || (old == nil) != (records == nil) {
            let known = Set(old?.index.blocks ?? [])
            update = Archive.KeptUpdate()
            update?.index = records?.index.packed
            update?.blocks = records.map { $0.index.blocks + known } ?? []
            update?.newBlocks = (records?.fresh ?? []).filter { !known.contains($0.digest) }.map {
                ($0.digest, $0.packed)
            }
        }
        guard update != nil || Set(cache.used.keys) != Set(chapters.keys) else { return }
        try archive.keep(update, after: index, and: changes, chapters: cache.used)
    }
}

extension KeptRecords {
    /// Nil if all must be read again.
    fileprivate func current(after changes: Archive.Changes?, in archive: Archive, toStore: Bool, pipeline: Pipeline)
        throws -> KeptRecords?
    {
        guard let changes else { return self }
        return try changes.addedPointCount.flatMap {
            try readingAgain(changes.time, addedPointCount: $0, of: archive, toStore: toStore, pipeline: pipeline)
        }
    }
}

extension History {
    /// Whether reading these very records gives each the offset that it has. Options, and records that were left out,
    /// can have given it another.
    fileprivate func hasUsualOffsets(in geography: any Geography) throws -> Bool {
        var clock = LocalClock(.local, geography: geography, visits: visits, moves: moves)
        var isSame = true
        try points.forEachBatch { batch in
            var localised = Array(batch)
            clock.localise(&localised)
            isSame = isSame && localised.elementsEqual(batch) { $0.localOffset == $1.localOffset }
        }
        clock.finish()
        return isSame && clock.unplacedCount == 0
            && clock.visits.elementsEqual(visits) { ($0.localStart, $0.localEnd) == ($1.localStart, $1.localEnd) }
            && clock.moves.elementsEqual(moves) { ($0.localStart, $0.localEnd) == ($1.localStart, $1.localEnd) }
    }
}
