import WendIO
import WendSyntax

/// Values as GPX, KML and TCX spell them.
extension XMLCursor {
    package func requiredTime() throws -> Required<Timestamp> {
        let text = try text().trimmed
        return text.isEmpty ? .absent : Required(Timestamp(isoOrEpoch: text))
    }

    /// A measure. One that is there and is no number is noted as unread.
    package func number(noting batch: inout RecordBatch) throws -> Double? {
        let number = Required(decimal: try text())
        if case .unreadable = number { batch.leaveUnread("a value that is no number") }
        return number.value
    }
}

extension Required<Double> {
    /// A decimal comma comes from a bug in the producer, and in a single number can mean nothing else.
    @inline(__always) package init(decimal text: ByteView) {
        let text = text.trimmed
        self =
            text.isEmpty ? .absent : Required(NumberText.parse(text) ?? NumberText.parse(text, decimalMark: ascii(",")))
    }
}

extension ByteView {
    package var isTrue: Bool { trimmed == "true" || trimmed == "1" }

    package var wholeNumber: Int? { NumberText.parse(trimmed).flatMap { Int(exactly: $0) } }

    /// Minutes east of UTC.
    package var offsetMinutes: UTCOffset? { wholeNumber.flatMap { UTCOffset(minutes: $0) } }

    package var fixSource: FixSource? {
        switch trimmed {
        case "": nil
        case "gps": .gps
        case "wifi": .wifi
        case "cell": .cell
        default: FixSource(trimmed.part(upTo: 15).string)
        }
    }

    /// Calls `body` for each `longitude,latitude[,altitude]`. Spaces part them, but may also stand beside a comma.
    package func forEachCoordinate(_ body: (Required<Position>, _ altitude: Double?) -> Void) {
        var index = 0
        func skipSpace() { while index < count, self[index] <= 0x20 { index += 1 } }
        skipSpace()
        while index < count {
            var numbers = SIMD3<Double>(repeating: .nan)
            var (found, isSound) = (0, true)
            while true {
                let start = index
                while index < count, self[index] > 0x20, self[index] != ascii(",") { index += 1 }
                let number = NumberText.parse(part(start..<index))
                if found < 3 { numbers[found] = number ?? .nan } else if index > start { isSound = false }
                found += 1
                skipSpace()
                guard byte(at: index) == ascii(",") else { break }
                index += 1
                if found < 3 { skipSpace() }
            }
            let position = isSound ? Position(latitude: numbers.y, longitude: numbers.x) : nil
            body(Required(position), numbers.z.isNaN ? nil : numbers.z)
        }
    }

    /// Those of a list of coordinates that can be read.
    package var positions: [Position] {
        var positions: [Position] = []
        forEachCoordinate { position, _ in if let position = position.value { positions.append(position) } }
        return positions
    }
}

extension ByteBuffer {
    /// `longitude,latitude` pairs with spaces between them.
    package func append(coordinates positions: [Position]) {
        for (index, position) in positions.enumerated() {
            if index > 0 { append(" ") }
            append(longitudeFirst: position)
        }
    }
}

extension RecordBatch {
    /// Adds the position to a line, or skips it with the reason.
    package mutating func extend(_ line: inout [Position], by position: Required<Position>) {
        if let position = position.value { line.append(position) } else { skip(lacking: position, or: .absent) }
    }
}

/// The first and the last fix of a recording, which are the ends of the move that it shows.
package struct TrackEnds {
    private typealias Fix = (stamp: Timestamp, position: Position)
    private var ends: (first: Fix, last: Fix)?

    package init() {}

    package mutating func include(_ draft: PointDraft) {
        guard let stamp = draft.time.value, let position = draft.position.value else { return }
        var (first, last) = ends ?? ((stamp, position), (stamp, position))
        if stamp.instant < first.stamp.instant { first = (stamp, position) }
        if stamp.instant >= last.stamp.instant { last = (stamp, position) }
        ends = (first, last)
    }

    /// Nil unless time passed.
    package var move: SpanDraft? {
        guard let (first, last) = ends, first.stamp.instant < last.stamp.instant else { return nil }
        var draft = SpanDraft()
        (draft.start, draft.end) = (.found(first.stamp), .found(last.stamp))
        (draft.move.from, draft.move.to) = (first.position, last.position)
        return draft
    }
}
