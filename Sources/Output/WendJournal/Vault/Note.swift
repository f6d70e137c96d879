import WendIO
import WendModel

/// wend's part of a note: some front matter keys and one block.
struct Note {
    var properties: [Property]
    /// Markdown, with LF line ends.
    var body: [UInt8]
    var metadata = NoteMetadata()

    private typealias Edit = (lines: Range<Int>, new: [ArraySlice<UInt8>])

    var bodyLines: [ArraySlice<UInt8>] {
        body.split(separator: ascii("\n"), omittingEmptySubsequences: false).withoutOuterBlanks
    }

    /// The note with this part in place of wend's old one. What the user typed into that is kept, and every byte
    /// outside it stays as it was.
    func merged(into text: NoteText, wording: KnownWording = KnownWording()) throws -> Merged {
        try merged(into: SharedNote(text, wording: wording, next: self))
    }

    struct Merged {
        let bytes: [UInt8]
        let hasProperties: Bool
        /// What the user had typed into wend's block and keys.
        let usersText: String
    }

    func merged(into old: SharedNote) throws -> Merged {
        let lines = bodyLines
        var metadata = metadata
        metadata.keys = old.metadata.keys
        metadata.digests = NoteMetadata.Digests(
            lines: lines.filter { !$0.isBlank }.map { Digest($0) },
            linkingLines: lines.compactMap(Digest.init(withoutNoteNames:)))
        let keyEdits = propertyEdits(in: old, metadata: &metadata)
        let block = [[]] + old.lines.usersLines(wovenInto: lines).withoutOuterBlanks + Self.slices("", metadata.line)
        let bytes = old.text.replacing((keyEdits ?? []) + [blockEdit(in: old.text, block: block)])
        // Otherwise the next run could not tell where the block ends.
        guard bytes == old.text.bytes || (try? NoteText(bytes))?.block != nil else {
            throw Diagnostic("the template gives it a marker or an unclosed code fence", remedy: "mend the template")
        }
        return Merged(bytes: bytes, hasProperties: keyEdits != nil, usersText: old.usersText)
    }

    /// In the order of the text. Nil when the front matter is of a kind to which nothing can be added.
    private func propertyEdits(in old: SharedNote, metadata: inout NoteMetadata) -> [Edit]? {
        guard let entries = old.frontMatter else {
            // The values stay where they are, and must still be known as wend's once the user has mended the rest.
            metadata.digests?.values = old.metadata.digests?.values ?? []
            return nil
        }
        var edits: [Edit] = []
        var added: [ArraySlice<UInt8>] = []
        metadata.keys = []
        for property in properties {
            var values = property.values
            if entries.contains(where: { $0.key == property.key }) {
                // Other keys may refer to an anchor.
                guard let shared = old.entries.first(where: { $0.entry.key == property.key }),
                    shared.entry.values.first?.first != "&" || shared.own.first?.first == "&"
                else { continue }
                values = shared.values(of: property)
                if let lines = shared.lines(for: property) { edits.append((shared.entry.lines, lines)) }
            } else {
                added += property.lines.map { ArraySlice($0.utf8) }
            }
            metadata.keys.append(property.key)
            metadata.digests?.values += values.map { Digest(value: $0, key: property.key) }
        }
        guard let end = old.text.frontMatter?.upperBound else {
            return [(0..<0, Self.slices("---") + added + Self.slices("---"))]
        }
        return edits.sorted { $0.lines.lowerBound < $1.lines.lowerBound } + [(end..<end, added)]
    }

    private func blockEdit(in old: NoteText, block: [ArraySlice<UInt8>]) -> Edit {
        if let lines = old.block { return (lines, block) }
        let isUnfinished = old.lines.last.map { $0.next == $0.text.endIndex } ?? false
        let gap: [ArraySlice<UInt8>] = isUnfinished ? [[], []] : old.lines.last?.text.isEmpty == false ? [[]] : []
        return (
            old.lines.count..<old.lines.count, gap + Self.slices(NoteText.begin) + block + Self.slices(NoteText.end)
        )
    }

    private static func slices(_ lines: String...) -> [ArraySlice<UInt8>] { lines.map { ArraySlice($0.utf8) } }
}
