import WendIO
import WendModel

/// wend's part of a note: some front matter keys and one block.
struct Note {
    var properties: [Property]
    /// Markdown, with LF line ends.
    var body: [UInt8]
    var metadata = NoteMetadata()

    private typealias Edit = (range: Range<Int>, bytes: [UInt8])

    /// The note with this part in it, and every other byte as it was.
    func merged(into old: NoteText) throws -> (bytes: [UInt8], hasProperties: Bool) {
        var metadata = metadata
        metadata.keys = NoteMetadata(in: old).keys
        let keyEdits = propertyEdits(in: old, owned: &metadata.keys)
        var bytes: [UInt8] = []
        var done = 0
        for edit in (keyEdits ?? []) + [blockEdit(in: old, metadata: metadata)] {
            bytes += old.bytes[done..<edit.range.lowerBound]
            bytes += edit.bytes
            done = edit.range.upperBound
        }
        bytes += old.bytes[done...]
        // Otherwise the next run could not tell where the block ends.
        guard bytes == old.bytes || (try? NoteText(bytes))?.block != nil else {
            throw Diagnostic("the template gives it a marker or an unclosed code fence", remedy: "mend the template")
        }
        return (bytes, keyEdits != nil)
    }

    /// In the order of the text. Nil when the front matter is of a kind to which nothing can be added.
    private func propertyEdits(in old: NoteText, owned: inout [String]) -> [Edit]? {
        let ending = old.ending(ofLine: 0)
        func text(_ lines: [String]) -> [UInt8] { lines.reduce(into: []) { $0 += Array($1.utf8) + ending } }
        guard let lines = old.frontMatter else {
            owned = properties.map(\.key)
            return [(old.start..<old.start, text(["---"] + properties.flatMap(\.lines) + ["---"]))]
        }
        guard let entries = FrontMatter(old.lines[lines])?.entries else { return nil }

        var edits: [Edit] = []
        var added: [String] = []
        owned = properties.compactMap { [owned] property in
            let matches = entries.filter { $0.key == property.key }
            guard let entry = matches.first else {
                added += property.lines
                return property.key
            }
            // Of two, either may be the user's. Other keys may refer to an anchor.
            guard owned.contains(property.key), matches.count == 1, entry.values.first?.first != "&" else { return nil }
            if !property.isHeld(by: entry) {
                var lines = property.lines.map { Array($0.utf8) }
                lines[0] += entry.comments[0]
                lines += entry.comments.dropFirst().map(Array.init)
                edits.append((old.range(of: entry.lines), lines.flatMap { $0 + ending }))
            }
            return property.key
        }
        let end = old.range(of: lines).upperBound
        return edits.sorted { $0.range.lowerBound < $1.range.lowerBound } + [(end..<end, text(added))]
    }

    private func blockEdit(in old: NoteText, metadata: NoteMetadata) -> Edit {
        let newline = ascii("\n")
        let trimmed = body.dropLast(body.reversed().prefix { $0 == newline }.count).drop { $0 == newline }
        var text = [newline] + trimmed + "\n\n\(metadata.line)\n".utf8
        if old.block == nil {
            let isUnfinished = old.lines.last.map { $0.next == $0.text.endIndex } ?? false
            let gap = isUnfinished ? "\n\n" : old.lines.last?.text.isEmpty == false ? "\n" : ""
            text = Array("\(gap)\(NoteText.begin)\n".utf8) + text + "\(NoteText.end)\n".utf8
        }
        let ending = old.ending(ofLine: old.block.map { $0.lowerBound - 1 } ?? 0)
        if ending != [newline] { text = text.flatMap { $0 == newline ? ending : [$0] } }
        return (old.block.map(old.range) ?? old.bytes.count..<old.bytes.count, text)
    }
}
