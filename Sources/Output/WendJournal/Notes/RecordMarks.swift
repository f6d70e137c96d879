import WendCleaning
import WendModel
import WendPlaces

/// By this a note that was not made from an archive knows its history again: no other person's has the same record.
struct RecordMark: Equatable {
    /// Digits and letters keep the note's comment short.
    private static let radix = 36

    /// When a record of the note begins.
    let time: Instant
    /// Of its position.
    let digest: Digest

    var text: String { "\(String(time.milliseconds, radix: Self.radix)),\([digest].text)" }
}

extension RecordMark {
    init?(time: String, digest: String) {
        guard let milliseconds = Int64(time, radix: Self.radix), Instant(milliseconds: milliseconds).isSupported,
            let digest = Digest.list(digest).first
        else { return nil }
        self.init(time: Instant(milliseconds: milliseconds), digest: digest)
    }
}

/// Gives and checks the marks of one history.
struct RecordMarks {
    /// As the sources state it.
    let history: History
    let privacy: Privacy

    /// For the note of that day, or of a trip, month or year that begins with it. It is never of a hidden position, at which
    /// a guess could be tested.
    func mark(for dayNote: DayNote) throws -> RecordMark? {
        for line in dayNote.day.lines where !line.isGap {
            let time = line.start.instant
            if let position = try positions(at: time).first(where: { !privacy.everHides($0) }) {
                return Self.mark(time, position)
            }
        }
        return nil
    }

    func holds(_ mark: RecordMark?) -> Bool {
        guard let mark, let positions = try? positions(at: mark.time) else { return false }
        return positions.contains { Self.mark(mark.time, $0) == mark }
    }

    private static func mark(_ time: Instant, _ position: Position) -> RecordMark {
        RecordMark(time: time, digest: Digest(value: position.text(), key: "position"))
    }

    /// Of the visits, moves and points that begin at that very instant.
    private func positions(at time: Instant) throws -> [Position] {
        func beginning<Record: Span>(in records: [Record]) -> ArraySlice<Record> {
            records[records.partitionPoint { $0.start >= time }...].prefix { $0.start == time }
        }
        var positions = beginning(in: history.visits).map(\.position) + beginning(in: history.moves).compactMap(\.from)
        try history.points.during(time..<time + TimeSpan(milliseconds: 1)).forEach { positions.append($0.position) }
        return positions
    }
}
