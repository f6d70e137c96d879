import WendIO

/// A note in the vault, with what wend wrote in its block and keys told from what the user typed there. Whatever
/// changes or removes a note goes through this, so that none of the user's words is lost.
struct SharedNote {
    let text: NoteText
    let metadata: NoteMetadata
    /// Those of the block, without the metadata.
    private(set) var lines: [BlockLine] = []
    /// Of two keys of one name either may be the user's, so neither is here.
    private(set) var entries: [SharedEntry] = []
    /// All keys of the front matter. Nil for front matter to which nothing can be added.
    let frontMatter: [FrontMatter.Entry]?

    /// `next` is what wend is about to write there, which helps with a note that has no digests.
    init(_ text: NoteText, wording: KnownWording, next: Note? = nil) {
        self.text = text
        metadata = NoteMetadata(in: text)
        frontMatter = text.frontMatter.map { FrontMatter(text.lines[$0])?.entries } ?? []
        let comment = NoteMetadata.find(in: text)
        for index in text.block ?? 0..<0 {
            var line = text.lines[index].text
            if let comment, comment.line == index {
                line = (line[..<comment.bytes.lowerBound] + line[comment.bytes.upperBound...]).trimmed
                if line.isEmpty { continue }
            }
            lines.append(BlockLine(text: line))
        }
        if let digests = metadata.digests {
            lines.attribute(by: digests.lines)
            for index in lines.indices where lines[index].isUsers && wording.linksToRenamedNote(lines[index].text) {
                let isOwn = Digest(withoutNoteNames: lines[index].text).map(digests.linkingLines.contains) == true
                if isOwn { lines[index].own = lines[index].text }
            }
        } else if !lines.isEmpty {
            wording.attribute(&lines, of: metadata, next: next?.bodyLines ?? [])
        }
        entries = sharedEntries(wording: wording, next: next)
    }

    private func sharedEntries(wording: KnownWording, next: Note?) -> [SharedEntry] {
        let all = frontMatter ?? []
        let owned = all.filter { entry in metadata.keys.contains(entry.key) && all.count { $0.key == entry.key } == 1 }
        guard let written = metadata.digests?.values else {
            let ownText = ownLines.joined(separator: "\n")
            return owned.map { entry in
                let current = next?.properties.first { $0.key == entry.key }?.values ?? []
                return SharedEntry(entry, in: text) {
                    wording.ownValues(among: $0, of: entry.key, ownText: ownText).union(current)
                }
            }
        }
        let present = Set(owned.flatMap { entry in entry.values.map { Digest(value: $0, key: entry.key) } })
        var missingCount = written.count { !present.contains($0) }
        return owned.map { entry in
            SharedEntry(entry, in: text) { values in
                var unmatched = written
                // Of two links with one label, the one that spells its label out is wend's.
                let ranked = values.filter { $0.holds("|") } + values.filter { !$0.holds("|") }
                return Set(
                    ranked.filter { value in
                        if let index = unmatched.firstIndex(of: Digest(value: value, key: entry.key)) {
                            unmatched.remove(at: index)
                            return true
                        }
                        guard missingCount > 0, wording.linksToRenamedNote(ArraySlice(value.utf8)) else { return false }
                        missingCount -= 1
                        return true
                    })
            }
        }
    }

    private var ownLines: [String] { lines.compactMap(\.own?.string) }

    /// All that wend wrote, a line for each value and line.
    var ownText: String { (entries.flatMap(\.own) + ownLines + [metadata.line]).joined(separator: "\n") }

    /// What the user typed into wend's block and keys.
    var usersText: String {
        let typed = lines.map { $0.isUsers ? $0.text : $0.addition }.filter { !$0.isEmpty }
        return (entries.flatMap(\.added) + typed.map(\.string)).joined(separator: "\n")
    }

    /// Whether it has digests of lines or values that the user has since deleted or rewritten.
    var hasOrphanedDigests: Bool {
        metadata.digests.map { $0.lines.count > ownLines.count || $0.values.count > entries.flatMap(\.own).count }
            ?? false
    }

    /// The first value that wend gave a key.
    func ownValue(ofKey key: String) -> String? { entries.first { $0.entry.key == key }?.own.first }

    /// The note without wend's values, lines and markers. Empty if nothing else was in it.
    var withoutOwnParts: [UInt8] {
        guard let block = text.block else { return text.bytes }
        var edits = entries.compactMap { shared in shared.linesWithoutOwn.map { (shared.entry.lines, $0) } }
        if let front = text.frontMatter, edits.allSatisfy(\.1.isEmpty), edits.map(\.0.count).reduce(0, +) == front.count
        {
            edits = [(front.lowerBound - 1..<front.upperBound + 1, [])]
        }
        edits.append((block.lowerBound - 1..<block.upperBound + 1, lines.usersLines(wovenInto: []).withoutOuterBlanks))
        let rest = text.replacing(edits)
        return rest[text.start...].allSatisfy { $0 <= ascii(" ") } ? [] : rest
    }

    /// wend's part with each line and value as `edited` gives it. Where that is nil it goes, with wend's list items below it.
    func ownPart(edited: (String) -> String?) -> (note: Note, isCut: Bool) {
        var body: [ArraySlice<UInt8>] = []
        var droppedIndent: Int?
        var isCut = entries.contains { $0.own.contains { edited($0) != $0 } }
        for line in lines where !line.isUsers {
            let own = line.own ?? []
            let indent = own.prefix(while: \.isBlank).count
            if let dropped = droppedIndent, indent > dropped { continue }
            let kept = own.isEmpty ? "" : edited(own.string)
            droppedIndent = kept == nil ? indent : nil
            isCut = isCut || kept != own.string
            guard let kept, !kept.isEmpty || body.last?.isEmpty == false else { continue }
            body.append(kept == own.string ? own : ArraySlice(kept.utf8))
        }
        let note = Note(
            properties: entries.map { Property($0.entry.key, .spelled($0.own.compactMap(edited))) },
            body: Array(body.joined(separator: [ascii("\n")])), metadata: metadata)
        return (note, isCut)
    }
}

extension [ArraySlice<UInt8>] {
    var withoutOuterBlanks: Self { Array(drop(while: \.isBlank).reversed().drop(while: \.isBlank).reversed()) }
}
