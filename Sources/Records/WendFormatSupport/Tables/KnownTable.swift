import WendFormatCore
import WendIO
import WendSyntax

/// The CSV of one producer, whose columns are known by their headers. No other column is ever looked at.
package struct KnownTable {
    /// One row under the header.
    package struct Row {
        fileprivate let cells: [String]
        fileprivate let columns: [String: Int]
        fileprivate let line: Int
        fileprivate var dateOrder: DateOrder?

        /// The cell under the first of these folded headers that has a value.
        package subscript(keys: [String]) -> String? {
            keys.lazy.compactMap { columns[$0] }.filter(cells.indices.contains).map { cells[$0] }.first { !$0.isEmpty }
        }

        package subscript(key: String) -> String? { self[[key]] }

        package func time(_ keys: [String]) -> LooseTime? { self[keys]?.withByteView { LooseTime($0) } }

        /// The date and the clock time under these headers, joined with the clock time under `clockKey`.
        package func timestamp(_ keys: [String], clock clockKey: String? = nil) -> Timestamp? {
            guard var time = time(keys), let date = time.date?.date(in: dateOrder) else { return nil }
            time.date = .known(date)
            if let clockKey { time.clock = self.time([clockKey])?.clock }
            return Timestamp(complete: time)
        }

        package func number(_ keys: [String]) -> Double? { self[keys]?.withByteView(\.decimal.value) }
    }

    private let separator: UInt8
    private let header: CSVHead.Row
    private let columns: [String: Int]

    /// How many bytes are searched for the header, which producers put first.
    private static let headSize = 4096

    /// Nil unless a row near the start has one header of each of these groups.
    package init?(head: ByteView, having groups: [[String]]) {
        let bytes = head.part(upTo: Self.headSize)
        for head in CSVHead.candidates(in: bytes, isAll: bytes.count < Self.headSize, rowLimit: 10) {
            for row in head.rows where row.cells.count >= groups.count {
                let columns = Dictionary(zip(row.cells.map(\.folded), 0...)) { first, _ in first }
                guard groups.allSatisfy({ $0.contains { columns[$0] != nil } }) else { continue }
                separator = head.separator
                header = row
                self.columns = columns
                return
            }
        }
        return nil
    }

    package init?(_ probe: Probe, having groups: [[String]]) {
        guard probe.isText, probe.json == nil, probe.xmlRoot == nil else { return nil }
        self.init(head: probe.head(Self.headSize), having: groups)
    }

    package init?(_ input: Input, having groups: [[String]]) {
        self.init(head: input.reader.peek(Self.headSize), having: groups)
    }

    package func has(_ key: String) -> Bool { columns[key] != nil }

    /// Calls `body` for each row. A spreadsheet may have respelled the dates under `dateKeys`, so they are all seen
    /// first, to tell day from month.
    package func read(_ input: Input, datesUnder dateKeys: [String], _ body: (Row, inout RecordBatch) -> Void) throws {
        input.consume(header.bytes.upperBound)
        var rows: [Row] = []
        // What came before a break is handed over too, so that it can be salvaged.
        let outcome = Result {
            try input.forEachRow(separatedBy: separator) { cells in
                if cells != header.cells {
                    rows.append(Row(cells: cells, columns: columns, line: input.batch.sourceLocation))
                }
            }
        }
        var evidence = DateEvidence()
        for row in rows {
            for date in dateKeys.compactMap({ row.time([$0])?.date }) { evidence.add(date) }
        }
        let dateOrder = try input.settings.dateOrder ?? evidence.onlyFittingOrder(line: rows.first?.line)
        for var row in rows {
            row.dateOrder = dateOrder
            input.batch.sourceLocation = row.line
            if row.cells.dropFirst(header.cells.count).allSatisfy(\.isEmpty) {
                body(row, &input.batch)
            } else {
                input.batch.skip(.malformed)
            }
            try input.flushIfFull()
        }
        try outcome.get()
    }
}

extension Input {
    /// Calls `body`, on one core, with the cells of each row that is not blank.
    package func forEachRow(separatedBy separator: UInt8, _ body: ([String]) -> Void) throws {
        let cells = Cells()
        while !reader.peek(1).isEmpty {
            batch.sourceLocation = position.line
            let row = try withWindow { bytes, isAll in
                switch cells.scan(csv: bytes, from: 0, separator: separator) {
                case .line(let next): return (cells.texts, next)
                case _ where !isAll: throw SyntaxFault(offset: bytes.count, problem: nil)
                case .bytes: return (cells.texts, bytes.count)
                case .openQuote(let quote): throw SyntaxFault(offset: quote, problem: "this quote is never closed")
                }
            }
            if !row.allSatisfy(\.isEmpty) { body(row) }
            try flushIfFull()
        }
        if let failure = reader.failure { throw failure }
    }
}
