import WendFormatCore
import WendIO
import WendSyntax

/// Values as GPX, KML and TCX spell them.
extension XMLCursor {
    package func requiredTime() throws -> Required<Timestamp> { try text().requiredTime }

    /// A measure. One that is there and is no number is noted as unread.
    package func number(noting batch: inout RecordBatch) throws -> Double? {
        let number = try text().decimal
        if case .unreadable = number { batch.leaveUnread("a value that is no number") }
        return number.value
    }
}

extension ByteView {
    package var requiredTime: Required<Timestamp> {
        let text = trimmed
        guard text.count >= Self.shortestTime else { return text.isEmpty ? .absent : .unreadable }
        return Required(Timestamp(isoOrEpoch: text) ?? Timestamp(loose: text))
    }

    /// In characters. A shorter number is a year or a count of seconds into the recording, and no epoch time.
    private static var shortestTime: Int { 9 }

    /// Absent for what programs write when they have no time: `null`, 0, the year 1 or the start of 1970.
    package var timeUnlessPlaceholder: Required<Timestamp> {
        let time = requiredTime
        guard let stamp = time.value else { return trimmed.isPlaceholderTime ? .absent : time }
        return stamp.instant.milliseconds == 0 ? .absent : time
    }

    /// Whether text that is no time stands for none, as opposed to being a spoiled one.
    var isPlaceholderTime: Bool {
        saysNothing || self == "0" || self == "Invalid Date" || hasPrefix("0001-01-01") || hasPrefix("0000-00-00")
    }

    /// A decimal comma comes from a bug in the producer, and in a single number can mean nothing else.
    package var decimal: Required<Double> {
        let text = trimmed
        guard !text.isEmpty else { return .absent }
        return Required(
            NumberText.parse(text) ?? NumberText.parse(text, decimalMark: ascii(","))
                ?? text.inASCIIDigits { NumberText.parse($0) })
    }

    package var isTrue: Bool { trimmed == "true" || trimmed == "1" }

    package var wholeNumber: Int? { NumberText.parse(trimmed).flatMap { Int(exactly: $0) } }

    /// Minutes east of UTC.
    package var offsetMinutes: UTCOffset? { wholeNumber.flatMap { UTCOffset(minutes: $0) } }

    package var fixSource: FixSource? { FixSource(word: trimmed) }

}

extension String {
    /// Whether it starts like the names that wend generates for tracks and moves.
    package var startsWithDate: Bool { withByteView { CalendarDate(iso: $0.part(upTo: 10)) } != nil }
}
