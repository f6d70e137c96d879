import WendIO

/// A wikilink or a Markdown link, as it stands in a line.
struct SpelledLink {
    let range: Range<Int>
    let target: ArraySlice<UInt8>
    /// The text that is given in place of the target.
    let alias: ArraySlice<UInt8>?
    let isWikilink: Bool

    var label: ArraySlice<UInt8> { alias ?? noteName }
    var isInVault: Bool { isWikilink || !target.contains(ascii(":")) }
    var isToMap: Bool { (["geo:"] + WebMap.addresses).contains { target.starts(with: $0.utf8) } }
    /// Obsidian may change the label of such a link too, when the user renames the note.
    var showsNoteName: Bool { isWikilink && label == noteName }

    private var noteName: ArraySlice<UInt8> { target.lastIndex(of: ascii("/")).map { target[($0 + 1)...] } ?? target }

    static func all(in line: ArraySlice<UInt8>) -> [SpelledLink] {
        var links: [SpelledLink] = []
        var rest = line
        while let start = rest.firstIndex(of: ascii("[")) {
            let link = SpelledLink(startOf: line[start...])
            if let link { links.append(link) }
            rest = line[(link?.range.upperBound ?? start + 1)...]
        }
        return links
    }

    /// Nil unless the text starts with a link.
    init?(startOf text: ArraySlice<UInt8>) {
        guard text.first == ascii("[") else { return nil }
        isWikilink = text.starts(with: "[[".utf8)
        let start = text.startIndex + (isWikilink ? 2 : 1)
        guard
            let close = (start..<text.endIndex).first(where: {
                (text[$0] == ascii("]") || text[$0] == ascii("[")) && text[$0 - 1] != ascii("\\")
            }), text[close...].starts(with: (isWikilink ? "]]" : "](").utf8)
        else { return nil }
        let inside = text[start..<close]
        if isWikilink {
            let bar = inside.firstIndex(of: ascii("|"))
            let path = inside[..<(bar ?? close)]
            // In a table the bar is escaped.
            target = path.last == ascii("\\") ? path.dropLast() : path
            alias = bar.map { inside[($0 + 1)...] }
            range = text.startIndex..<close + 2
        } else {
            guard let end = text[close...].firstIndex(of: ascii(")")) else { return nil }
            target = text[close + 2..<end]
            alias = inside
            range = text.startIndex..<end + 1
        }
    }
}
