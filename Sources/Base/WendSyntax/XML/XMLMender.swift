import CLibXML
import WendIO

/// Mends the references that careless programs write, where they can mean only one thing: a bare `&`, one of HTML's
/// entities, and an emoji as its two UTF-16 halves. It is shown a document piece by piece.
package struct XMLMender {
    /// A piece must not end within so many bytes of an `&`, unless it ends with a tag.
    package static let referenceLimit = 24

    /// What closes the CDATA section or comment that is open. An `&` in there is only itself.
    private var closing: Mark?
    private var lastBytes: UInt64 = 0

    package init() {}

    /// Nil when the piece needs no mending.
    package mutating func mended(_ piece: ByteView) -> ByteBuffer? {
        var mended: ByteBuffer?
        var copied = 0
        for index in piece.indices {
            lastBytes = lastBytes &<< 8 | UInt64(piece[index])
            if let mark = closing {
                if mark.ends(lastBytes) { closing = nil }
            } else if Mark.sectionStart.ends(lastBytes) {
                closing = .sectionEnd
            } else if Mark.commentStart.ends(lastBytes) {
                closing = .commentEnd
            } else if piece[index] == ascii("&"), index >= copied,
                let (length, reference) = Self.repair(piece.part(from: index))
            {
                mended = mended ?? ByteBuffer()
                mended?.append(piece.part(copied..<index))
                mended?.append(verbatim: reference)
                copied = index + length
            }
        }
        mended?.append(piece.part(from: copied))
        return mended
    }

    /// How many bytes at the start of `text` to replace, and with what. Nil for a sound reference.
    private static func repair(_ text: ByteView) -> (length: Int, reference: String)? {
        guard let name = name(ofReference: text) else { return (1, "&amp;") }
        if ["amp", "lt", "gt", "quot", "apos"].contains(name) { return nil }
        let length = name.utf8.count + 2
        if let high = code(name) {
            guard (0xD800..<0xDC00).contains(high), let next = self.name(ofReference: text.part(from: length)),
                let low = code(next), (0xDC00..<0xE000).contains(low)
            else { return nil }
            return (length + next.utf8.count + 2, "&#\(0x10000 + (high - 0xD800) << 10 + (low - 0xDC00));")
        }
        guard let entity = wend_html_entity(name) else { return (1, "&amp;") }
        return (length, "&#\(entity.pointee.value);")
    }

    private static func name(ofReference text: ByteView) -> String? {
        guard text.first == ascii("&"), let end = text.part(upTo: referenceLimit).find(ascii(";")) else { return nil }
        let name = text.part(1..<end)
        return name.allSatisfy { $0 < 0x80 } ? name.string : nil
    }

    private static func code(_ name: String) -> Int? {
        name.hasPrefix("#x") ? Int(name.dropFirst(2), radix: 16) : name.hasPrefix("#") ? Int(name.dropFirst()) : nil
    }
}

/// Up to eight bytes, packed so that the end of a text can be compared with them at once.
private struct Mark {
    let bytes: UInt64
    let mask: UInt64

    static let sectionStart = Mark(bytes: 0x215B_4344_4154_415B, mask: .max)  // ![CDATA[
    static let sectionEnd = Mark(bytes: 0x5D_5D3E, mask: 0xFF_FFFF)  // ]]>
    static let commentStart = Mark(bytes: 0x3C21_2D2D, mask: 0xFFFF_FFFF)  // <!--
    static let commentEnd = Mark(bytes: 0x2D_2D3E, mask: 0xFF_FFFF)  // -->

    func ends(_ lastBytes: UInt64) -> Bool { lastBytes & mask == bytes }
}
