import WendAtlas
import WendIO
import WendModel
import WendTimeline

/// An archive's records as reading gives them: in local time, and without duplicates. It holds the visits, moves and
/// shapes, and says which blocks of points there are.
struct RecordIndex: Packable {
    /// The visits and moves that begin in one slice of time.
    struct SpanGroup: Packable {
        var digest = RecordDigest.blank
        var bytes: [UInt8] = []

        static var blank: SpanGroup { SpanGroup() }

        mutating func pass(through packing: inout Packing) {
            packing.pass(&digest)
            packing.pass(bytes: &bytes)
        }
    }

    /// What made it. The chapters depend on these too.
    private static let currentRules = [ChapterWriter.rules, Atlas.stamp] + wendVersion.utf8.map(Int.init)

    private var rules = Self.currentRules
    /// In time order. None reaches across the end of a slice.
    var blocks: [RecordDigest] = []
    private var spanGroups: [SpanGroup] = []
    private var shapes: [Shape] = []
    /// These three are as in a report.
    var read = RecordCounts()
    var unplacedCount = 0
    var marks = RecordFields()

    static var blank: RecordIndex { RecordIndex() }

    mutating func pass(through packing: inout Packing) {
        packing.pass(&rules)
        guard rules == Self.currentRules else { return packing.hasFailed = true }
        packing.pass(&blocks)
        packing.pass(&spanGroups)
        packing.pass(&shapes)
        packing.pass(&read)
        packing.pass(&unplacedCount)
        marks = RecordFields(rawValue: UInt64(bitPattern: packing.passed(Int64(bitPattern: marks.rawValue))))
        if blocks.contains(where: { !(1...Spool.blockSize).contains($0.count) }) { packing.hasFailed = true }
    }

    /// One for the rules, and those of all points, visits and moves.
    var digests: [RecordDigest] {
        [RecordDigest(time: .earliest ... .latest, count: 0, checksum: rules.packed?.crc ?? 0)] + blocks
            + spanGroups.map(\.digest)
    }

    /// All records but the points. Nil if they cannot be unpacked.
    func others() throws -> History? {
        let groups = try OrderedWork.map(spanGroups) { group -> History? in
            var packing = Packing(unpacking: group.bytes)
            let history = History(visits: packing.passed([]), moves: packing.passed([]))
            return packing.hasFailed ? nil : history
        }.compactMap(\.self)
        guard groups.count == spanGroups.count else { return nil }
        return History(visits: groups.flatMap(\.visits), moves: groups.flatMap(\.moves), shapes: shapes)
    }

    mutating func setOthers(_ history: History) throws {
        var groups: [Instant: History] = [:]
        for visit in history.visits { groups[visit.start.slice.lowerBound, default: History()].visits.append(visit) }
        for move in history.moves { groups[move.start.slice.lowerBound, default: History()].moves.append(move) }
        spanGroups = try OrderedWork.map(groups.sorted { $0.key < $1.key }.map(\.value)) { group in
            var packing = Packing()
            packing.put(group.visits)
            packing.put(group.moves)
            let digest = RecordDigest(
                time: group.extent ?? .blank, count: group.counts.total, checksum: packing.bytes.crc)
            return SpanGroup(digest: digest, bytes: packing.bytes)
        }
        shapes = history.shapes
    }
}

extension Instant {
    /// The slice of time that holds it.
    var slice: Range<Instant> {
        let length = ChapterWriter.slice
        let start = Instant(milliseconds: milliseconds.flooredQuotient(length.milliseconds) * length.milliseconds)
        return start..<start + length
    }
}
