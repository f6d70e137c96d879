import WendIO
import WendModel
import WendReading
import WendStore

/// An archive's records as they are now: those that it has kept, and read anew where they have changed since.
struct KeptRecords {
    /// A point may be the duplicate of one that lies just outside what is read.
    private static let margin = TimeSpan.minutes(1)
    /// So many points take about 25 MB.
    private static let mostFetched = 2_000_000

    private(set) var index = RecordIndex()
    /// The visits, moves and shapes.
    private var others = History()
    private(set) var fresh: [FreshBlock] = []

    /// Of no records at all.
    init() {}

    /// Nil if the bytes are of other rules.
    init?(unpacking bytes: [UInt8]) throws {
        guard let index = RecordIndex(unpacking: bytes), let others = try index.others() else { return nil }
        self.index = index
        self.others = others
    }

    /// For records that are about to be an archive's only ones, and have been read as it would read them.
    init(of history: History, marks: RecordFields) throws {
        fresh = try FreshBlock.all(of: history.points, areToBeStored: true)
        index.blocks = fresh.map(\.digest)
        index.read = history.counts
        index.marks = marks
        others = History(visits: history.visits, moves: history.moves, shapes: history.shapes)
        try index.setOthers(others)
    }

    /// The points that are not fresh stay in the archive until they are asked for. With `fetchesLatest`, the latest of
    /// them are read at once, and wait in their packed form.
    func history(in archive: Archive, fetchesLatest: Bool = false) throws -> History {
        var room = fetchesLatest ? Self.mostFetched : 0
        let unstored = Set(fresh.map(\.digest))
        let latest = index.blocks.reversed().prefix {
            room -= $0.count
            return room >= 0
        }
        let kept = try KeptBlocks(of: archive, fetching: latest.filter { !unstored.contains($0) })
        var history = others
        var fresh = fresh[...]
        for digest in index.blocks {
            if fresh.first?.digest == digest {
                fresh.removeFirst().append(to: &history.points)
            } else {
                history.points.append(kept.block(digest))
            }
        }
        return history
    }

    /// Reads the points around a changed time again, and all other records. Nil if the change turns out to reach
    /// further, or the archive has nothing worth keeping. Call it within `Archive.reading`.
    func readingAgain(
        _ changed: ClosedRange<Instant>?, addedPointCount: Int, of archive: Archive, toStore: Bool, pipeline: Pipeline
    ) throws -> KeptRecords? {
        // The unchanged slice on either side must come out as it was. At sea, say, an offset comes from far back.
        let before = changed.flatMap { time in
            index.blocks.last { $0.time.upperBound < time.lowerBound.slice.lowerBound }
        }
        let after = changed.flatMap { time in
            index.blocks.first { $0.time.lowerBound >= time.upperBound.slice.upperBound }
        }
        let checked = [before, after].compactMap { $0?.time.lowerBound.slice }
        let start = before?.time.lowerBound.slice.lowerBound ?? .earliest
        let time = start..<(changed == nil ? start : after?.time.lowerBound.slice.upperBound ?? .latest + .days(1))
        func isChecked(_ block: RecordDigest) -> Bool { checked.contains { $0.contains(block.time.lowerBound) } }

        var settings = ReadSettings(geography: pipeline.geography)
        settings.input.wanted = time.lowerBound - Self.margin...time.upperBound + Self.margin
        let loaded = try pipeline.load(ArchiveFormat(reading: archive), named: archive.path, settings: settings)
        let report = loaded.report
        let blocks = try FreshBlock.all(of: loaded.history.points.during(time), areToBeStored: toStore)
        var new = self
        new.others = History(visits: loaded.history.visits, moves: loaded.history.moves, shapes: loaded.history.shapes)
        guard report.skippedCount == 0, blocks.map(\.digest).filter(isChecked) == index.blocks.filter(isChecked),
            new.others.visits.takeOffsets(\.localOffsets, from: others.visits, outside: time),
            new.others.moves.takeOffsets(\.localOffsets, from: others.moves, outside: time)
        else { return nil }

        let isWhole = changed != nil && checked.isEmpty
        try new.index.setOthers(new.others)
        new.index.blocks =
            index.blocks.filter { $0.time.upperBound < time.lowerBound } + blocks.map(\.digest)
            + index.blocks.filter { $0.time.lowerBound >= time.upperBound }
        new.fresh = changed == nil ? fresh : blocks
        new.index.read = report.read
        if !isWhole { new.index.read.points = index.read.points + addedPointCount }
        // Only the first records of a history can lack a zone.
        if changed != nil, before == nil { new.index.unplacedCount = report.unplacedCount }
        new.index.marks.formUnion(loaded.marks)
        return new.index.read.total > 0 ? new : nil
    }
}

extension Array where Element: Span {
    /// A record's offset may come from the point before it, and those points were not read. False if the records
    /// outside that time are no longer the `known` ones.
    fileprivate mutating func takeOffsets(
        _ offsets: WritableKeyPath<Element, Derived<LocalOffsets>>, from known: [Element], outside time: Range<Instant>
    ) -> Bool {
        let old = known.indices.filter { !time.contains(known[$0].start) }
        let new = indices.filter { !time.contains(self[$0].start) }
        guard old.count == new.count, zip(old, new).allSatisfy({ known[$0] == self[$1] }) else { return false }
        for (old, new) in zip(old, new) { self[new][keyPath: offsets] = known[old][keyPath: offsets] }
        return true
    }
}
