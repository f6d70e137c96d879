import WendIO

/// The top-level keys of some YAML, and the lines that belong to each.
struct FrontMatter {
    struct Entry {
        /// In lower case, as Obsidian compares keys.
        let key: String
        var lines: Range<Int>
        /// Its scalars, spelled as between double quotes.
        var values: [String] = []
        /// The comment on the key's line, then those on further lines, each with the blanks before it.
        var comments: [ArraySlice<UInt8>] = []
    }

    private(set) var entries: [Entry] = []

    /// Nil unless the lines are plainly `key: value` pairs, to which more can be added.
    init?(_ lines: ArraySlice<Line>) {
        var scanner = YAMLScanner()
        var pendingComments: [ArraySlice<UInt8>] = []
        for (index, line) in zip(lines.indices, lines) {
            let lead = line.text.first { !$0.isBlank }
            guard let lead else { continue }
            if lead == ascii("#"), !scanner.isInText(line) {
                pendingComments.append(line.text)
            } else if Self.continuesEntry(line) {
                guard !entries.isEmpty else { return nil }
                let comment = scanner.scan(line)
                entries[entries.count - 1].comments += pendingComments + (comment.isEmpty ? [] : [comment])
                entries[entries.count - 1].lines = entries[entries.count - 1].lines.lowerBound..<index + 1
                pendingComments = []
            } else {
                guard finishEntry(scanner), !"?&*!%{[|>".utf8.contains(lead) else { return nil }
                scanner = YAMLScanner()
                pendingComments = []
                let comment = scanner.scan(line)
                guard let key = scanner.key, !key.utf8.contains(ascii("\\")) else { return nil }
                entries.append(Entry(key: key.lowercased(), lines: index..<index + 1, comments: [comment]))
            }
        }
        guard finishEntry(scanner) else { return nil }
    }

    private static func continuesEntry(_ line: Line) -> Bool {
        let first = line.text[line.start]
        return first.isBlank || line.isListItem || first == ascii("]") || first == ascii("}")
    }

    private mutating func finishEntry(_ scanner: YAMLScanner) -> Bool {
        if !entries.isEmpty { entries[entries.count - 1].values = Array(scanner.scalars.dropFirst()) }
        return !scanner.isOpen
    }
}
