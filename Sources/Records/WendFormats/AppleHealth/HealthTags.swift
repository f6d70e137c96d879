import WendFormatCore
import WendIO

/// Finds the tags about workouts among the gigabytes of an Apple Health export.
///
/// An XML parser would refuse many real exports: iOS 16 wrote a broken DTD, repeated attributes, and control
/// characters. This relies only on `<` being escaped in values. It looks into no tag outside a workout, so that
/// no other health value can reach a record or a message.
enum HealthTags {
    /// It is valid during the call that it is given to.
    struct Tag {
        /// With a `/` in front for an end tag.
        let name: ByteView
        /// What stands between the name and the `>`.
        fileprivate let attributes: ByteView
        let line: Int

        var isEmptyElement: Bool { attributes.last == ascii("/") }

        /// The first attribute of that name. wend reads none that can hold an escape.
        subscript(wanted: StaticString) -> ByteView? { attribute { $0 == wanted } }

        /// The value of the first attribute whose name passes the test.
        func attribute(where test: (ByteView) -> Bool) -> ByteView? {
            var rest = attributes
            while let equals = rest.find(ascii("=")) {
                let value = rest.part(from: equals + 1).trimmed
                guard let quote = value.first, let end = value.find(quote, from: 1) else { return nil }
                if test(rest.part(upTo: equals).trimmed) { return value.part(1..<end) }
                rest = value.part(from: end + 1)
            }
            return nil
        }
    }

    /// In bytes, and far above any real tag or comment.
    private static let tagLimit = 1 << 16
    /// How many bytes are searched at a time.
    private static let windowSize = 1 << 20

    static func forEach(in input: Input, _ body: (Tag) throws -> Void) throws {
        let lineEnd = input.position.lineEnd
        var line = 1
        var isClosed = false
        var depth = 0
        var isInWorkout = false
        var hasRecords = false
        while true {
            let bytes = input.reader.peek(windowSize)
            let isLast = bytes.count < windowSize
            // A tag that starts before this has all its bytes at hand.
            let limit = isLast ? bytes.count : bytes.count - tagLimit
            var counted = 0
            var index = 0
            var next = bytes.find(ascii("<"))
            while let start = next, start < limit {
                let text = bytes.part(from: start + 1).part(upTo: tagLimit - 1)
                let comment = commentLength(text)
                let isOpenComment = comment == nil
                index = start + 1 + (comment ?? 0)

                next = bytes.find(ascii("<"), from: index)
                depth = max(0, depth + levels(openedBy: bytes.part(start + 1..<(next ?? bytes.count))))
                guard isWanted(text) || isOpenComment || depth > Limits.nesting else {
                    if isInWorkout, text.hasPrefix("MetadataEntry"), let tag = tag(at: text, line: line) {
                        try body(tag)
                    }
                    if !hasRecords, text.hasPrefix("Record ") {
                        hasRecords = true
                        input.batch.leaveUnread("health records")
                    }
                    continue
                }
                line += bytes.part(counted..<start).occurrences(of: lineEnd)
                counted = start
                guard depth <= Limits.nesting else {
                    throw Diagnostic.broken("elements are nested more than \(Limits.nesting) deep", line: line)
                }
                guard !isOpenComment, let tag = tag(at: text, line: line) else {
                    if isLast, index + text.count == bytes.count, text.find(ascii("<")) == nil { break }
                    throw Diagnostic.broken("the XML is broken: a tag, quote or comment is never closed", line: line)
                }
                // Files that were joined end to end open again.
                isClosed = tag.name == "/HealthData" || (tag.name == "HealthData" && tag.isEmptyElement)
                if tag.name == "Workout" || tag.name == "/Workout" {
                    isInWorkout = tag.name == "Workout" && !tag.isEmptyElement
                }
                try body(tag)
            }
            let end = max(index, limit)
            line += bytes.part(counted..<end).occurrences(of: lineEnd)
            input.reader.consume(end)
            if isLast { break }
        }
        if let failure = input.reader.failure { throw failure }
        guard isClosed else { throw Diagnostic.broken("the file is cut short: </HealthData> is missing", line: line) }
    }

    /// 1 for a start tag, -1 for an end tag, and else 0. `text` runs from behind its `<` to the next one.
    @inline(__always) private static func levels(openedBy text: ByteView) -> Int {
        guard text.byte(at: 0).isLetter else { return text.byte(at: 0) == ascii("/") ? -1 : 0 }
        guard let end = text.lastIndex(of: ascii(">")) else { return 0 }
        return text[end - 1] == ascii("/") ? 0 : 1
    }

    @inline(__always) private static func isWanted(_ text: ByteView) -> Bool {
        let name = text.byte(at: 0) == ascii("/") ? text.part(from: 1) : text
        return name.hasPrefix("Workout") || name.hasPrefix("Location") || name.hasPrefix("HealthData")
    }

    /// 0 unless `text` starts a comment. Nil if that does not end within it.
    @inline(__always) private static func commentLength(_ text: ByteView) -> Int? {
        text.hasPrefix("!--") ? text.indices.first { text.part(from: $0).hasPrefix("-->") } : 0
    }

    /// Nil unless the tag ends within `text`, which starts behind its `<`.
    private static func tag(at text: ByteView, line: Int) -> Tag? {
        var quote: UInt8?
        for (index, byte) in text.enumerated() {
            if byte == ascii("<") { return nil }
            if let open = quote {
                if byte == open { quote = nil }
            } else if byte == ascii("\"") || byte == ascii("'") {
                quote = byte
            } else if byte == ascii(">") {
                let nameEnd = (1..<index).first { text[$0] <= 0x20 || text[$0] == ascii("/") } ?? index
                return Tag(name: text.part(upTo: nameEnd), attributes: text.part(nameEnd..<index), line: line)
            }
        }
        return nil
    }
}
