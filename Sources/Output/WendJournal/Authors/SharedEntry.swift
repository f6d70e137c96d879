import WendIO

/// One of wend's keys in the front matter, with wend's values told from those that the user added.
struct SharedEntry {
    let entry: FrontMatter.Entry
    /// Like `added`, they are spelled as between double quotes.
    private(set) var own: [String] = []
    private(set) var added: [String] = []
    /// Whether the user made it something that is neither a value nor a list. Then it is theirs.
    private(set) var isForeign = false
    /// The user's values as list items.
    private var addedLines: [ArraySlice<UInt8>] = []
    private var indent = 2
    /// The comments below the key's line that are not part of `addedLines`.
    private var comments: [ArraySlice<UInt8>]

    /// `ownValues` is given the entry's values, and says which of them are wend's.
    init(_ entry: FrontMatter.Entry, in text: NoteText, ownValues: ([String]) -> Set<String>) {
        self.entry = entry
        comments = Array(entry.comments.dropFirst())
        let lines = text.lines[entry.lines]
        let isOwn = ownValues(entry.values).contains
        let first = lines.dropFirst().first { !$0.text.isBlank && $0.text.trimmed.first != ascii("#") }
        guard let first, first.isListItem, Self.scalars(in: lines.prefix(1)).count == 1 else {
            let bytes = lines.flatMap(\.text)
            let isText = entry.values.first.map { $0.hasPrefix("|") || $0.hasPrefix(">") } ?? false
            let isFlat = entry.values.isEmpty || lines.count == 1 || bytes.contains(ascii("["))
            isForeign = !entry.values.allSatisfy(isOwn) && (isText || !isFlat || bytes.contains(ascii("{")))
            own = isForeign ? [] : entry.values.filter(isOwn)
            added = isForeign ? entry.values : entry.values.filter { !isOwn($0) }
            addedLines = added.map(item)
            return
        }
        indent = first.indent
        let starts = lines.indices.filter { lines[$0].isListItem && lines[$0].indent == first.indent }
        for (start, end) in zip(starts, starts.dropFirst() + [lines.endIndex]) {
            let values = Self.scalars(in: lines[start..<end])
            if values.count <= 1, values.allSatisfy(isOwn) {
                own += values
            } else {
                added += values
                addedLines += lines[start..<end].map(\.text)
                comments.removeAll { (lines[start].start..<lines[end - 1].next).contains($0.startIndex) }
            }
        }
    }

    /// Those of the property's values that wend writes here. A single value that the user replaced stays replaced.
    func values(of property: Property) -> [String] {
        let isReplaced = isForeign || (!property.isList && own.isEmpty && !added.isEmpty)
        return isReplaced ? [] : property.values.filter { !added.contains($0) }
    }

    /// The lines that give it the property's values and keep the user's. Nil if it holds those already: Obsidian
    /// rewrites quotes, numbers and lists in its own style, which is no reason to write the note again.
    func lines(for property: Property) -> [ArraySlice<UInt8>]? {
        let values = values(of: property)
        guard !own.elementsEqual(values, by: { $0 == $1 || (Double($0) != nil && Double($0) == Double($1)) })
        else { return nil }
        var lines =
            added.isEmpty
            ? property.lines.map { ArraySlice($0.utf8) }
            : [ArraySlice("\(entry.key):".utf8)] + values.map(item) + addedLines
        lines[0] += entry.comments[0]
        return lines + comments
    }

    /// What is left of it without wend's values: the user's values and comments. Nil if that is all of it.
    var linesWithoutOwn: [ArraySlice<UInt8>]? {
        guard added.isEmpty else { return lines(for: Property(entry.key, .spelled([]))) }
        return entry.comments.filter { !$0.isEmpty }.map { $0.drop(while: \.isBlank) }
    }

    private func item(_ value: String) -> ArraySlice<UInt8> {
        ArraySlice("\(String(repeating: " ", count: indent))- \"\(value)\"".utf8)
    }

    private static func scalars(in lines: ArraySlice<Line>) -> [String] {
        var scanner = YAMLScanner()
        for line in lines where line.text.trimmed.first != ascii("#") || scanner.isInText(line) {
            _ = scanner.scan(line)
        }
        return scanner.scalars
    }
}
