import CWendSystem
import WendModel

extension ByteReader {
    /// The same content as UTF-8, decoded as its byte order mark says, or else from `encoding`. Anything else passes
    /// unexamined, which keeps UTF-8 fast and binary files whole.
    package func asText(encoding: TextEncoding? = nil) -> ByteReader {
        let head = peek(ByteView.textHeadSize)
        if head.hasPrefix("\u{FEFF}") {
            consume(3)
            return self
        }
        // Every table and document has some ASCII, which the wide encodings pad with zeros.
        let named = encoding.flatMap { ($0.unitSize > 1 ? head.contains(0) : head.startsAsText) ? $0 : nil }
        guard let chosen = TextEncoding(markedAtStartOf: head) ?? named else { return self }
        let text = ByteReader(DecodingSource(self, from: chosen))
        if text.peek(3).hasPrefix("\u{FEFF}") { text.consume(3) }
        return text
    }

    /// A warning, if some of the bytes so far stood for no character.
    package var decodingLoss: Diagnostic? { (source as? DecodingSource)?.loss }

}

extension ByteView {
    /// The bytes by which text is told from binary data.
    package static let textHeadSize = 512

    /// Some loggers pad their lines with NUL, so that byte alone does not make a file binary.
    package var startsAsText: Bool {
        first != 0 && part(upTo: Self.textHeadSize).count { (1...8).contains($0) || (14...25).contains($0) } < 3
    }

    /// Whether the bytes are whole UTF-8 sequences.
    package var isUTF8: Bool { wend_is_utf8(base, count) }

    /// The text as UTF-8, with U+FFFD for what is not. A reader refuses such a file, so that no name is spoiled.
    package var string: String { String(decoding: UnsafeBufferPointer(start: base, count: count), as: UTF8.self) }

    /// The index of the first line that is not UTF-8, if there is one.
    package func firstLineNotInUTF8(lineEnd: UInt8) -> Int? {
        guard !isUTF8 else { return nil }
        var start = 0
        var index = 0
        while let end = find(lineEnd, from: start), part(start..<end).isUTF8 {
            start = end + 1
            index += 1
        }
        return index
    }

    /// Whether it is UTF-8 but for the first bytes of one last character, as a file is that was cut there.
    package var isUTF8UpToCut: Bool {
        guard let lead = lastIndex(where: { $0 & 0xC0 != 0x80 }) else { return false }
        return count - lead < (~self[lead]).leadingZeroBitCount && part(upTo: lead).isUTF8
    }
}

extension Diagnostic {
    /// The error for text whose encoding nothing states.
    package static func notUTF8(line: Int?) -> Diagnostic {
        Diagnostic(
            "the text is not UTF-8", line: line,
            remedy: "save it as UTF-8, or name its encoding, such as \(.encoding) windows-1252 or windows-1251")
    }
}
