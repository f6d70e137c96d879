import CWendSystem
import WendModel

extension ByteReader {
    /// The same content without a byte order mark, and as UTF-8 if it is in UTF-16 or in `encoding`. Anything else
    /// passes unexamined, which keeps UTF-8 fast and binary files whole.
    package func asText(encoding: TextEncoding? = nil) -> ByteReader {
        let head = peek(ByteView.textHeadSize)
        if head.hasPrefix("\u{FEFF}") {
            consume(3)
            return self
        }
        // Every table and document has some ASCII, which the wide encodings pad with zeros.
        let named = encoding.flatMap { ($0.unitSize > 1 ? head.contains(0) : head.startsAsText) ? $0 : nil }
        // The little-endian mark of UTF-32 starts with that of UTF-16.
        guard let chosen = named?.unitSize == 4 ? named : Self.utf16(in: head) ?? named else { return self }
        let text = ByteReader(DecodingSource(self, from: chosen))
        if text.peek(3).hasPrefix("\u{FEFF}") { text.consume(3) }
        return text
    }

    /// A warning, if some of the bytes so far stood for no character.
    package var decodingLoss: Diagnostic? { (source as? DecodingSource)?.loss }

    /// By its mark, or by four ASCII characters in a row.
    private static func utf16(in head: ByteView) -> TextEncoding? {
        func isPadded(at zero: Int) -> Bool {
            (0..<8).allSatisfy { $0 % 2 == zero ? head.byte(at: $0) == 0 : (9..<127).contains(head.byte(at: $0)) }
        }
        if head.starts(with: [0xFF, 0xFE]) || isPadded(at: 1) { return .utf16LittleEndian }
        return head.starts(with: [0xFE, 0xFF]) || isPadded(at: 0) ? .utf16BigEndian : nil
    }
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

    /// The text as UTF-8. Each byte that is no part of that is read as Windows-1252, since a log that two programs
    /// wrote to holds both.
    package var string: String {
        String(validating: UnsafeBufferPointer(start: base, count: count), as: UTF8.self) ?? mixedString
    }

    private var mixedString: String {
        var text = ""
        var index = 0
        while index < count {
            let sequence = part(from: index).part(upTo: Swift.max(1, (~self[index]).leadingZeroBitCount))
            let valid = String(validating: sequence, as: UTF8.self)
            text += valid ?? TextEncoding.windows1252.decode(sequence.part(upTo: 1)) ?? "\u{FFFD}"
            index += valid == nil ? 1 : sequence.count
        }
        return text
    }
}

extension Diagnostic {
    /// The warning for text that `ByteView.string` had to guess at.
    package static let assumedWindows1252 = Diagnostic(
        "some text is not UTF-8, and was read as Windows-1252",
        remedy: "if names look wrong, give the right encoding, such as \(.encoding) windows-1251")
}
