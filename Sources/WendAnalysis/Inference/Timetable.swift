import WendModel

/// The times that visits and moves account for. Inference fills the gaps between them.
struct Timetable {
    /// Overlapping visits and moves as one.
    struct Entry {
        var start: Instant
        var end: Instant
        var from: Position?
        var to: Position?
        var fromName: String?
        var toName: String?
        var isInferred = false
    }

    enum Step {
        case fix(Fix)
        case entry(Entry)
    }

    /// Fixes that follow each other more closely add nothing, and would make the work quadratic.
    private static let finestStep = TimeSpan.seconds(10)

    private var entries: [Entry] = []

    init(visits: [Visit], moves: [Move]) {
        let all =
            visits.map {
                Entry(
                    start: $0.start, end: $0.end ?? $0.start, from: $0.position, to: $0.position, fromName: $0.name,
                    toName: $0.name, isInferred: $0.isInferred)
            } + moves.map { Entry(start: $0.start, end: $0.end, from: $0.line.first, to: $0.line.last) }
        for entry in all.sorted(by: { $0.start < $1.start }) {
            guard var last = entries.last, entry.start <= last.end else {
                entries.append(entry)
                continue
            }
            if entry.end >= last.end { (last.end, last.to, last.toName) = (entry.end, entry.to, entry.toName) }
            entries[entries.count - 1] = last
        }
    }

    /// The entries and the fixes between them, in time order.
    func walk(along track: PointStream, _ body: (Step) -> Void) throws {
        var ahead = entries[...]
        var nextStart = ahead.first?.start ?? .never
        var free = Instant.earliest
        while let batch = try track.next() {
            for point in batch {
                while point.time >= nextStart, let entry = ahead.popFirst() {
                    body(.entry(entry))
                    (free, nextStart) = (max(free, entry.end), ahead.first?.start ?? .never)
                }
                guard point.time >= free else { continue }
                free = point.time + (point.isPath ? .zero : Self.finestStep)
                body(.fix(Fix(point)))
            }
        }
        for entry in ahead { body(.entry(entry)) }
    }
}
