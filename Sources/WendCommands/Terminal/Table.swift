import WendSyntax

/// Rows of text in columns.
struct Table {
    private var rows: [[String]]
    private let rightAligned: Set<Int>

    init(_ heading: [String]? = nil, rightAligned: Set<Int> = []) {
        rows = heading.map { [$0] } ?? []
        self.rightAligned = rightAligned
    }

    mutating func add(_ row: [String]) { rows.append(row.map(\.printable)) }

    func lines(indent: String = "") -> [String] {
        var widths = [Int](repeating: 0, count: rows.map(\.count).max() ?? 0)
        for row in rows {
            for (column, cell) in row.enumerated() { widths[column] = max(widths[column], cell.columns) }
        }
        return rows.map { row in
            var line = row.enumerated().map { column, cell in
                let padding = String(repeating: " ", count: widths[column] - cell.columns)
                return rightAligned.contains(column) ? padding + cell : cell + padding
            }.joined(separator: "  ")
            while line.last == " " { line.removeLast() }
            return indent + line
        }
    }
}

extension String {
    /// How wide a terminal shows it: East Asian characters and emoji take two columns.
    var columns: Int {
        reduce(0) { width, character in
            guard let scalar = character.unicodeScalars.first, scalar.value >= 0x1100 else { return width + 1 }
            let isWide = scalar.properties.isEmojiPresentation || Self.wideBlocks.contains { $0.contains(scalar.value) }
            return width + (isWide ? 2 : 1)
        }
    }

    private static let wideBlocks: [ClosedRange<UInt32>] = [
        0x1100...0x115F, 0x2E80...0xA4CF, 0xAC00...0xD7A3, 0xF900...0xFAFF, 0xFF00...0xFF60, 0x20000...0x3FFFD,
    ]

    /// The words in lines of at most `width` columns.
    func wrapped(to width: Int) -> [String] {
        split(separator: " ").reduce(into: []) { lines, word in
            guard let last = lines.last, last.count + 1 + word.count <= width else { return lines.append(String(word)) }
            lines[lines.count - 1] = "\(last) \(word)"
        }
    }
}
