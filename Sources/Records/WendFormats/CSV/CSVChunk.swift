import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// Reads some consecutive lines of a table, and tells its rows from whatever else people put there.
struct CSVChunk {
    private(set) var rows: RowReader
    private let table: CSVTable
    private let gathersDates: Bool
    /// The offsets of lines with a single cell of text. At the foot of a table they are notes, and inside it bad rows.
    private var remarks: [Int] = []
    /// The fewest cells that a row has had.
    private var fewestCells = Int.max

    init(_ table: CSVTable, settings: InputSettings, dateOrder: DateOrder?, gathersDates: Bool) {
        self.table = table
        self.gathersDates = gathersDates
        rows = RowReader(table.layout, settings: settings)
        rows.dateOrder = rows.dateOrder ?? dateOrder
    }

    /// Closes early at the header of another table, and at a date that takes an order which is not yet known.
    mutating func read(_ bytes: ByteView, isLast: Bool, into batch: inout RecordBatch) throws -> ChunkProgress {
        let cells = rows.cells
        let separator = table.separator
        var start = 0
        while start < bytes.count {
            var next = bytes.count
            var isCut = false
            switch cells.scan(csv: bytes, from: start, separator: separator) {
            case .line(let end): next = end
            case _ where !isLast: return end(.open(consumed: start), &batch)
            case .bytes:
                isCut =
                    fewestCells != .max && cells.count < fewestCells && table.layout.lacksValue(inRowOf: cells.count)
                    && cells.hasNumber
            case .openQuote(let quote):
                guard !bytes.part(from: quote).trimmed.contains(where: { $0 == ascii("\n") || $0 == ascii("\r") })
                else {
                    throw SyntaxFault(offset: quote, problem: "this quote is never closed")
                }
                isCut = true
            }
            batch.sourceLocation = start
            if isCut {
                skip(.malformed, &batch)
            } else if !take(into: &batch) {
                return end(.closed(consumed: start), &batch)
            }
            start = next
        }
        return end(isLast ? .closed(consumed: start) : .open(consumed: start), &batch)
    }

    /// False if the reading must stop before this row.
    @inline(__always) private mutating func take(into batch: inout RecordBatch) -> Bool {
        if !remarks.isEmpty, rows.cells.hasNumber, !rows.cells.isTotal { settleRemarks(areNotes: false, &batch) }
        switch rows.read(into: &batch) {
        case nil:
            fewestCells = min(fewestCells, rows.cells.count)
            return true
        case .needsDateOrder: return gathersDates
        case .bad(let reason): return takeOther(reason, into: &batch)
        }
    }

    private mutating func takeOther(_ reason: SkipReason, into batch: inout RecordBatch) -> Bool {
        let cells = rows.cells
        if cells.isBlank() { return true }
        let texts = cells.hasNumber ? nil : cells.texts
        if let texts, texts.map(\.folded) == table.header.map(\.folded) {
            settleRemarks(areNotes: true, &batch)
        } else if isComment(cells) {
            batch.leaveUnread("comments")
        } else if let texts, texts.count(where: { !$0.isEmpty }) > 1, CSVHead.mayBeHeader(texts),
            texts.joined().utf8.count < CSVTable.headSize / 2
        {
            return false
        } else if cells.isTotal {
            batch.ignore("total")
        } else if let texts, texts.count(where: { !$0.isEmpty }) == 1 {
            remarks.append(batch.sourceLocation)
        } else {
            skip(reason, &batch)
        }
        return true
    }

    /// A row may start with `#` too: with a spreadsheet's error such as `#VALUE!`, or with a name or a number of its
    /// own, such as `#1 Café`. Before a time or a coordinate, the hash comments the row out.
    private func isComment(_ cells: Cells) -> Bool {
        let first = cells[0]
        guard first.first == ascii("#"), !first.hasPrefix("#N/") else { return false }
        guard cells.count == table.header.count, cells.hasNumber else { return true }
        // Errors are capitals in every language. A column that is too narrow shows only hashes.
        let isError =
            first.last == ascii("!") || first.last == ascii("?")
            || first.count > 1 && first.allSatisfy { $0 == ascii("#") || (ascii("A")...ascii("Z")).contains($0) }
        return !isError && !table.layout.takesAnyText(inColumn: 0)
    }

    private mutating func skip(_ reason: SkipReason, _ batch: inout RecordBatch) {
        settleRemarks(areNotes: false, &batch)
        batch.skip(reason)
    }

    private mutating func settleRemarks(areNotes: Bool, _ batch: inout RecordBatch) {
        batch.notes += remarks.map { ($0, areNotes ? .ignored("note") : .skipped(.malformed)) }
        remarks = []
    }

    private mutating func end(_ progress: ChunkProgress, _ batch: inout RecordBatch) -> ChunkProgress {
        if case .closed = progress { settleRemarks(areNotes: true, &batch) }
        settleRemarks(areNotes: false, &batch)
        return progress
    }
}

extension Cells {
    var hasNumber: Bool { (0..<count).contains { self[$0].startsAsNumber } }

    /// Whether the row sums up the table.
    fileprivate var isTotal: Bool {
        guard let first = (0..<count).lazy.map({ self[$0] }).first(where: { !$0.isEmpty }), first[0].isLetter else {
            return false
        }
        let text = first.part(upTo: 20).string
        let isCalledSo =
            Self.wordsForTotal.contains(String(text.prefix(while: \.isLetter)).folded)
            || text.folded.hasPrefix("grandtotal") || text.folded.hasPrefix("subtotal")
        return isCalledSo && !hasMoment
    }

    /// Whether a cell has a date with a clock time, or an epoch time, as a bad row about a "Total station" has.
    private var hasMoment: Bool {
        (0..<count).lazy.map { self[$0] }.contains { cell in
            cell.contains(ascii(":")) ? LooseTime(cell)?.date != nil : cell.count >= 10 && cell.allSatisfy(\.isDigit)
        }
    }

    /// Only a whole first word counts, so that a bad row about a Summit or a County is reported as one.
    private static let wordsForTotal: Set = [
        "total", "totals", "totale", "totaal", "totalt", "sum", "summe", "summa", "suma", "somme",
        "summary", "gesamt", "gesamtsumme", "gesamtstrecke", "average", "averages", "mean", "count", "anzahl",
    ]
}
