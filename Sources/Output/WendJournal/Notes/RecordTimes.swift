import WendCleaning
import WendModel

/// Tells whether a note was made from this history, where no archive says so. Such a note keeps the instants at which its
/// first records begin, and no other person's history has records at those very instants.
struct RecordTimes {
    private static let countInNote = 2

    /// As the sources state it.
    let history: History

    /// What the note of that day keeps, or of a trip, month or year that begins with it. The note shows these times anyway.
    func kept(for dayNote: DayNote) throws -> [Instant] {
        var kept: [Instant] = []
        for line in dayNote.day.lines where kept.count < Self.countInNote && !line.isGap {
            if try hasRecord(at: line.start.instant) { kept.append(line.start.instant) }
        }
        return kept
    }

    func areHeld(by note: NoteMetadata?) -> Bool {
        guard let times = note?.recordTimes, !times.isEmpty else { return false }
        return times.allSatisfy { (try? hasRecord(at: $0)) == true }
    }

    private func hasRecord(at instant: Instant) throws -> Bool {
        func begins(in records: [some Span]) -> Bool {
            records.element(records.partitionPoint { $0.start >= instant })?.start == instant
        }
        return try begins(in: history.visits) || begins(in: history.moves)
            || history.points.index(at: instant) < history.points.index(at: instant + TimeSpan(milliseconds: 1))
    }
}
