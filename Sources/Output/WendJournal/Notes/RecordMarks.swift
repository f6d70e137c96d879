import WendIO
import WendModel

/// By these a note that was not made from an archive knows its history again. It has several, since two people may share the
/// log of a hike.
struct RecordMark: Equatable {
    /// Digits and letters keep the note's comment short.
    private static let radix = 36

    /// When a record of the note begins.
    let time: Instant
    /// One byte tells most positions apart, and is too little to find one that becomes private later.
    let positionByte: UInt8

    var text: String { "\(String(time.milliseconds, radix: Self.radix)).\(String(positionByte, radix: Self.radix))" }
}

extension RecordMark {
    init(time: Instant, position: Position) {
        self.init(time: time, positionByte: UInt8(truncatingIfNeeded: Array(position.text().utf8).crc))
    }

    init?(text: String) {
        let parts = text.split(separator: ".")
        guard parts.count == 2, let time = Int64(parts[0], radix: Self.radix).map(Instant.init(milliseconds:)),
            time.isSupported, let byte = UInt8(parts[1], radix: Self.radix)
        else { return nil }
        self.init(time: time, positionByte: byte)
    }
}

/// Gives and checks the marks of one history.
struct RecordMarks {
    private static let mostInNote = 4

    /// As the sources state it.
    let history: History

    /// For the note of that day, or of a trip, month or year that begins with it. Visits and moves come before points, which a
    /// phone's later export may have lost.
    func marks(for dayNote: DayNote) throws -> [RecordMark] {
        let times = dayNote.day.lines.filter { !$0.isGap }.map(\.start.instant).distinct
        let stated = times.compactMap { spanMarks(at: $0).first }.prefix(Self.mostInNote)
        return stated.isEmpty
            ? try times.prefix(Self.mostInNote).compactMap { try pointMarks(at: $0).first } : Array(stated)
    }

    /// A record that was changed since leaves the note where it is, and the day gets a new one. That is the lesser harm.
    func holds(_ marks: [RecordMark]) -> Bool {
        !marks.isEmpty
            && marks.allSatisfy {
                spanMarks(at: $0.time).contains($0) || (try? pointMarks(at: $0.time).contains($0)) == true
            }
    }

    /// Of the visits and moves that begin at that very instant.
    private func spanMarks(at time: Instant) -> [RecordMark] {
        func beginning<Record: Span>(in records: [Record]) -> ArraySlice<Record> {
            records[records.partitionPoint { $0.start >= time }...].prefix { $0.start == time }
        }
        let positions = beginning(in: history.visits).map(\.position) + beginning(in: history.moves).compactMap(\.from)
        return positions.map { RecordMark(time: time, position: $0) }
    }

    private func pointMarks(at time: Instant) throws -> [RecordMark] {
        try history.points.during(time..<time + TimeSpan(milliseconds: 1)).loaded().map {
            RecordMark(time: time, position: $0.position)
        }
    }
}
