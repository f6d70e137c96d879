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
