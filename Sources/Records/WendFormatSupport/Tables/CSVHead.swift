import WendFormatCore
import WendIO
import WendSyntax

/// The first rows of a CSV, cut at one separator.
package struct CSVHead {
    package struct Row {
        package let cells: [String]
        /// Where it starts and where the next one does.
        package let bytes: Range<Int>

        /// Headers and titles have no cell that starts as a number does.
        package var hasNumber: Bool { cells.contains { $0.withByteView(\.startsAsNumber) } }
    }

    package let separator: UInt8
    /// Without the blank ones.
    package private(set) var rows: [Row] = []

    /// How many rows are searched for a header, since titles and comments may stand above it.
    package static let rowsSearched = 100
    /// How many rows under a header are looked at to tell what its columns hold.
    package static let rowsSampled = 40
    /// How many of the first rows show whether a file without a known header is a table at all.
    package static let rowsCompared = 20

    /// One for each separator that the text may have. `bytes` are padded.
    package static func candidates(in bytes: ByteView, isAll: Bool, rowLimit: Int = rowsSearched) -> [CSVHead] {
        let start = bytes.first == ascii("\"") ? 1 : 0
        let isDeclared = bytes.part(from: start).part(upTo: 4).string.lowercased() == "sep="
        let isMarkdown =
            bytes.first == ascii("|")
            || zip(bytes, bytes.dropFirst()).contains { $0 == ascii("\n") && $1 == ascii("|") }
        let separators = isDeclared ? [bytes.byte(at: start + 4)] : Array((isMarkdown ? ",;\t" : ",;\t|").utf8)
        return separators.filter { !"\"\r\n".utf8.contains($0) && bytes.find($0) != nil }.map {
            CSVHead(bytes, isAll: isAll, separator: $0, rowLimit: rowLimit)
        }
    }

    package init(_ bytes: ByteView, isAll: Bool, separator: UInt8, rowLimit: Int) {
        self.separator = separator
        let cells = Cells()
        var start = 0
        while start < bytes.count, rows.count < rowLimit {
            let end: Int
            switch cells.scan(csv: bytes, from: start, separator: separator) {
            case .line(let next): end = next
            case .bytes where isAll: end = bytes.count
            default: return
            }
            if !cells.isBlank() { rows.append(Row(cells: cells.texts, bytes: start..<end)) }
            start = end
        }
    }

    /// How many bytes the rows take.
    package var length: Int { rows.last?.bytes.upperBound ?? 0 }

    /// The row that most looks like a header, for saying what was found.
    package var likelyHeader: Row? {
        let widths = rows.prefix(Self.rowsCompared).map { $0.cells.count { !$0.isEmpty } }
        return zip(rows, widths).first { $1 * 2 > widths.max() ?? 0 && $1 > 1 }?.0
    }

    /// The headers of that row, with the units from the row below if it holds them, and the index of the next row.
    package func header(at index: Int) -> (names: [String], end: Int) {
        var names = rows[index].cells
        guard let units = rows.dropFirst(index + 1).first, !units.hasNumber, Self.areUnits(units.cells) else {
            return (names, index + 1)
        }
        for (column, unit) in zip(names.indices, units.cells) where !unit.folded.isEmpty {
            names[column] += " (\(unit))"
        }
        return (names, index + 2)
    }

    /// The cells of the rows under that one, up to the next table.
    package func sample(under index: Int) -> [[String]] {
        let header = rows[index].cells
        let body = rows[self.header(at: index).end...]
        return body.prefix { $0.hasNumber || $0.cells == header || !Self.mayBeHeader($0.cells) }
            .filter(\.hasNumber).prefix(Self.rowsSampled).map(\.cells)
    }

    /// Whether a cell names a position or a start. Only such rows are worth making a `TableLayout` of, which is slow.
    package static func mayBeHeader(_ cells: [String]) -> Bool {
        cells.contains { [.lat, .position, .route, .start, .startDate, .end].contains(Heading($0).field) }
    }

    /// Whether the row is a second line of the header, such as `UTC,deg,deg,ft`.
    private static func areUnits(_ cells: [String]) -> Bool {
        let known = [TableField.lat, .altitude, .speed, .time].map(\.units)
        let units = cells.count { cell in cell == "°" || cell == "-" || known.contains { $0[cell.folded] != nil } }
        return units > 0 && units * 2 >= cells.count { !$0.isEmpty }
    }
}

extension ByteView {
    /// Whether a digit comes first, or after no more than a sign or the name of a hemisphere or geometry.
    package var startsAsNumber: Bool {
        guard let digit = part(upTo: 24).firstIndex(where: \.isDigit) else {
            return inASCIIDigits { $0.part(upTo: 24).contains(where: \.isDigit) && $0.startsAsNumber } ?? false
        }
        let lead = part(upTo: digit)
        return lead.count(where: \.isLetter) <= 1 && lead.last != ascii("_")
            && count > lead.count(where: \.isLetter) * 3
            || lead.hasPrefix("geo:") || lead.hasPrefix("POINT") || lead.hasPrefix("LINE") || lead.hasPrefix("MULTI")
    }
}
