import WendIO
import WendModel

/// By this a note that was not made from an archive knows its history again. Two people may share the log of a hike, but
/// hardly all records of a day.
struct RecordMark: Equatable {
    /// Digits and letters keep the note's comment short.
    private static let radix = 36

    /// The part of the note's first day that its history had reached.
    let instants: Range<Instant>
    /// Of the records that begin then.
    let digest: Digest

    var text: String {
        let times = [instants.lowerBound, instants.upperBound].map { String($0.milliseconds, radix: Self.radix) }
        return (times + [[digest].text]).joined(separator: ",")
    }
}

extension RecordMark {
    /// From the parts of `text`.
    init?(words: ArraySlice<String>) {
        let times = words.dropLast().compactMap { Int64($0, radix: Self.radix).map(Instant.init(milliseconds:)) }
        guard times.count == 2, times.allSatisfy(\.isSupported), times[0] < times[1],
            let digest = words.last.flatMap({ Digest.list($0).first })
        else { return nil }
        self.init(instants: times[0]..<times[1], digest: digest)
    }
}

/// Gives and checks the marks of one history.
struct RecordMarks {
    /// As the sources state it.
    let history: History

    /// For the note of that day, or of a trip, month or year that begins with it.
    func mark(for dayNote: DayNote) throws -> RecordMark? {
        let day = dayNote.day
        let start = day.date.start(offset: day.opening.time.offset)
        // A later export goes on where this one ends.
        let latest = [history.visits.last?.start, history.moves.last?.start, history.points.blocks.last?.last]
        let end = min(start + .days(1), (latest.compactMap(\.self).max() ?? start) + TimeSpan(milliseconds: 1))
        return start < end ? try mark(of: start..<end) : nil
    }

    func holds(_ mark: RecordMark?) -> Bool {
        guard let mark else { return false }
        return (try? self.mark(of: mark.instants)) == mark
    }

    /// Nil where no record begins.
    private func mark(of instants: Range<Instant>) throws -> RecordMark? {
        func beginning<Record: Span>(in records: [Record]) -> ArraySlice<Record> {
            records[records.partitionPoint { $0.start >= instants.lowerBound }...].prefix {
                instants.contains($0.start)
            }
        }
        let visits = beginning(in: history.visits)
        var parts =
            visits.map { Self.part($0.start, $0.position) }
            + beginning(in: history.moves).map { Self.part($0.start, $0.from) }
        // A phone's later export has lost the raw points of this time, and kept its visits.
        if visits.isEmpty, case let points = try history.points.during(instants), points.count > 0 {
            parts.append(String(points.count))
            try points.selecting([0..<1]).forEach { parts.append(Self.part($0.time, $0.position)) }
        }
        guard !parts.isEmpty else { return nil }
        return RecordMark(instants: instants, digest: Digest(value: parts.joined(separator: " "), key: "records"))
    }

    /// One byte tells most positions apart, and is too little to find one that is private, or becomes so later.
    private static func part(_ time: Instant, _ position: Position?) -> String {
        "\(time.milliseconds):\(UInt8(truncatingIfNeeded: Array((position?.text() ?? "").utf8).crc))"
    }
}
