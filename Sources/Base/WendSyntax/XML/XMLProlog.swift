import WendIO

/// What comes before a document's outermost element.
package enum XMLProlog {
    /// The local name of the outermost element, if `head` starts as XML does and reaches that far.
    package static func rootName(in head: ByteView) -> String? {
        guard head.byte(at: fillerLength(in: head)) == ascii("<") else { return nil }
        var index = 0
        while let open = head.find(ascii("<"), from: index) {
            let rest = head.part(from: open + 1)
            index = open + 1
            if rest.hasPrefix("!--") {
                index += rest.indices.first { rest.part(from: $0).hasPrefix("-->") } ?? rest.count
            } else if rest.first != ascii("?"), rest.first != ascii("!") {
                let name = rest.part(upTo: rest.firstIndex { $0 <= 0x20 || $0 == ascii(">") || $0 == ascii("/") } ?? 0)
                return name.part(from: name.find(ascii(":")).map { $0 + 1 } ?? 0).string
            }
        }
        return nil
    }

    /// How many bytes at the start are white space, padding or the byte order mark of a joined file.
    package static func fillerLength(in bytes: ByteView) -> Int {
        var length = 0
        while length < bytes.count {
            let isMark = bytes.part(from: length).hasPrefix("\u{FEFF}")
            guard isMark || bytes[length] <= 0x20 else { break }
            length += isMark ? 3 : 1
        }
        return length
    }

    /// The length of the `<?xml … ?>` at the start of `bytes`.
    package static func declarationLength(in bytes: ByteView) -> Int? {
        bytes.hasPrefix("<?xml") && bytes.byte(at: 5) <= 0x20 ? bytes.find(ascii(">")).map { $0 + 1 } : nil
    }

    /// The encoding that a document declares, unless that is UTF-8 or a part of it. A declaration that can be read as
    /// ASCII is not in UTF-16, although many programs write that.
    package static func encoding(declaredIn head: ByteView) -> TextEncoding? {
        let bytes = head.part(from: fillerLength(in: head))
        guard let length = declarationLength(in: bytes) else { return nil }
        let words = bytes.part(upTo: length).string.lowercased().split { $0.isWhitespace || "=\"'?".contains($0) }
        guard let name = words.drop(while: { $0 != "encoding" }).dropFirst().first,
            !["utf", "unicode", "ucs", "ascii", "us-ascii"].contains(where: name.hasPrefix)
        else { return nil }
        return TextEncoding(String(name))
    }
}
