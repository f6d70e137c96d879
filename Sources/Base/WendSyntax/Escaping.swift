import WendIO
import WendModel

extension ByteBuffer {
    /// A JSON string, with its quotes.
    package func append(json text: String) {
        append(ascii("\""))
        text.withByteView { bytes in
            let isPlain = bytes.allSatisfy { $0 >= 0x20 && $0 != ascii("\"") && $0 != ascii("\\") }
            if isPlain { append(bytes) } else { append(escapingForJSON: bytes) }
        }
        append(ascii("\""))
    }

    /// JSON for a script element of a page. It has no `<`, so that no name can end the element.
    package func append(scriptJSON json: JSONValue) {
        let plain = ByteBuffer()
        json.write(to: plain)
        var rest = plain.view
        while let index = rest.find(ascii("<")) {
            append(rest.part(upTo: index))
            append("\\u003c")
            rest = rest.part(from: index + 1)
        }
        append(rest)
    }

    private func append(escapingForJSON bytes: ByteView) {
        for byte in bytes {
            switch byte {
            case ascii("\""): append("\\\"")
            case ascii("\\"): append("\\\\")
            case ascii("\n"): append("\\n")
            case ..<0x20: append(verbatim: "\\u00\(byte >> 4)\(String(byte & 15, radix: 16))")
            default: append(byte)
            }
        }
    }

    /// Text for an XML element or a double-quoted attribute, without the characters that XML forbids.
    package func append(xml text: String) {
        for scalar in text.unicodeScalars {
            switch scalar {
            case "&": append("&amp;")
            case "<": append("&lt;")
            case ">": append("&gt;")
            case "\"": append("&quot;")
            // Written raw, these would be changed by the parser.
            case "\t", "\n", "\r": append(verbatim: "&#\(scalar.value);")
            case ..<" ", "\u{FFFE}", "\u{FFFF}": break
            default: UTF8.encode(scalar) { append($0) }
            }
        }
    }

    /// `<tag>text</tag>`, or nothing without text.
    package func append(element tag: StaticString, _ text: String?) {
        guard let text else { return }
        append(element: tag) { append(xml: text) }
    }

    @inlinable @inline(__always) package func append(element tag: StaticString, content: () -> Void) {
        append(upTo: tag.utf8CodeUnitCount &+ 2) { $0.writeTag(tag, opening: "<") }
        content()
        append(upTo: tag.utf8CodeUnitCount &+ 3) { $0.writeTag(tag, opening: "</") }
    }
}

extension UnsafeMutablePointer<UInt8> {
    @inlinable @inline(__always) func writeTag(_ tag: StaticString, opening: StaticString) -> Int {
        let length = opening.utf8CodeUnitCount &+ tag.utf8CodeUnitCount
        update(from: opening.utf8Start, count: opening.utf8CodeUnitCount)
        (self + opening.utf8CodeUnitCount).update(from: tag.utf8Start, count: tag.utf8CodeUnitCount)
        self[length] = ascii(">")
        return length &+ 1
    }
}

extension String {
    /// For a terminal, where a control character in a name or path could move the cursor or hide text.
    package var printable: String {
        String(UnicodeScalarView(unicodeScalars.map { $0.properties.generalCategory == .control ? " " : $0 }))
    }
}
