import WendIO

extension NoteText {
    /// The indices of the lines that wend wrote: those of its keys, and those inside its block.
    var ownLines: [Int] { ownEntries.flatMap(\.lines) + (block ?? 0..<0) }

    /// The first value of a key in the front matter.
    func value(ofKey key: String) -> String? { entries.first { $0.key == key }?.values.first }

    /// The note without wend's keys, block and markers. Empty if nothing else was in it.
    var withoutOwnParts: [UInt8] {
        guard let block else { return bytes }
        let keyLines = Set(ownEntries.flatMap(\.lines))
        var dropped = keyLines.union(block.lowerBound - 1...block.upperBound)
        // The user's comments on wend's keys stay.
        var comments: [Int: [UInt8]] = [:]
        for entry in ownEntries {
            let texts = entry.comments.filter { !$0.isEmpty }.map { $0.drop(while: \.isBlank) }
            comments[entry.lines.lowerBound] = texts.flatMap { $0 + ending(ofLine: entry.lines.lowerBound) }
        }
        if let frontMatter, keyLines.isSuperset(of: frontMatter), comments.values.allSatisfy(\.isEmpty) {
            dropped.formUnion([frontMatter.lowerBound - 1, frontMatter.upperBound])
        }
        let rest = lines.indices.flatMap { dropped.contains($0) ? comments[$0] ?? [] : wholeLine($0) }
        return rest.allSatisfy { $0 <= ascii(" ") } ? [] : bytes[..<start] + rest
    }

    /// The note without those of wend's lines that are unwanted, and without the list items below them.
    func removingOwnLines(where isUnwanted: (String) -> Bool) -> [UInt8] {
        var dropped: Set<Int> = []
        for entry in ownEntries {
            let unwanted = entry.lines.filter { isUnwanted(lines[$0].string) }
            dropped.formUnion(unwanted.contains(entry.lines.lowerBound) ? Array(entry.lines) : unwanted)
        }
        let block = block ?? 0..<0
        for index in block where !NoteMetadata.isMetadata(lines[index]) && isUnwanted(lines[index].string) {
            dropped.insert(index)
            dropped.formUnion((index + 1..<block.upperBound).prefix { lines[$0].indent > lines[index].indent })
        }
        return bytes[..<start] + lines.indices.filter { !dropped.contains($0) }.flatMap(wholeLine)
    }

    private var entries: [FrontMatter.Entry] { frontMatter.flatMap { FrontMatter(lines[$0]) }?.entries ?? [] }

    /// Of two keys of one name, either may be the user's.
    private var ownEntries: [FrontMatter.Entry] {
        let entries = entries
        let keys = NoteMetadata(in: self).keys
        return entries.filter { entry in keys.contains(entry.key) && entries.count { $0.key == entry.key } == 1 }
    }

    private func wholeLine(_ index: Int) -> [UInt8] { Array(bytes[lines[index].start..<lines[index].next]) }
}
