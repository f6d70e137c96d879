import Synchronization

/// Stands for some records of one time. It changes whenever one of them does.
package struct RecordDigest: Hashable, Sendable, Packable {
    package var time: ClosedRange<Instant>
    package var count: Int
    package var checksum: Int

    package init(time: ClosedRange<Instant>, count: Int, checksum: Int) {
        self.time = time
        self.count = count
        self.checksum = checksum
    }

    package static var blank: RecordDigest { RecordDigest(time: .blank, count: 0, checksum: 0) }

    package mutating func pass(through packing: inout Packing) {
        packing.pass(&time)
        packing.pass(&count)
        packing.pass(&checksum)
    }
}

/// The finished chapters of one history's timelines, packed. A chapter's key holds all that it was made from, so one
/// that is out of date is never found, and nothing has to be told of a change.
package final class ChapterCache: Sendable {
    package typealias Chapters = [[UInt8]: [UInt8]]

    /// Of all the records. Without them, the cache serves only the very records that it was made for.
    package let digests: [RecordDigest]
    private let chapters: Mutex<(known: Chapters, used: Chapters)>

    package init(digests: [RecordDigest] = [], chapters: Chapters = [:]) {
        self.digests = digests
        self.chapters = Mutex((chapters, [:]))
    }

    /// Those that a timeline has asked for or added.
    package var used: Chapters { chapters.withLock { $0.used } }

    package subscript(key: [UInt8]) -> [UInt8]? {
        get {
            chapters.withLock { chapters in
                chapters.used[key] = chapters.known[key]
                return chapters.known[key]
            }
        }
        set { chapters.withLock { ($0.known[key], $0.used[key]) = (newValue, newValue) } }
    }

    /// Takes in what was used of a cache for an earlier state of the same archive.
    package func takeOver(from earlier: ChapterCache?) {
        guard let earlier, !digests.isEmpty, !earlier.digests.isEmpty else { return }
        let used = earlier.used
        chapters.withLock { $0.known.merge(used) { known, _ in known } }
    }
}
