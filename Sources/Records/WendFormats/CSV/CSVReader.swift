import Synchronization
import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// Reads the tables of a CSV one after another, each on every core.
struct CSVReader {
    /// A fault of this file's own text, as opposed to one of the disk or the archive.
    struct TextFault: Error {
        let diagnostic: Diagnostic
    }

    /// How many rows are looked at where a second table may start: its header, its units and a sample.
    private static let rowsSampledLater = 12

    private let input: Input
    private var dateOrder: DateOrder?
    /// Set while looking ahead, which only gathers dates.
    private var lookAheadDates: LookAheadDates?

    init(_ input: Input) { self.input = input }

    mutating func read() throws {
        let bytes = input.reader.peek(CSVTable.headSize).part(upTo: CSVTable.headSize)
        if bytes.count < CSVTable.headSize, bytes.find(input.position.lineEnd) == nil,
            let failure = input.reader.failure
        {
            throw failure
        }
        let heads = CSVHead.candidates(in: bytes, isAll: bytes.count < CSVTable.headSize)
        var table: CSVTable
        do {
            table = try CSVTable(among: heads, settings: input.settings)
        } catch {
            if let list = SavedList(among: heads) { return try list.read(input) }
            // Headers in another encoding are not recognised, and the error should give that cause.
            input.checkEncoding(of: bytes.part(upTo: bytes.lastIndex(of: input.position.lineEnd) ?? bytes.count))
            throw error
        }
        try table.sampleFurther(in: input.reader, settings: input.settings)
        for row in table.preamble where row.hasNumber && row.cells.count(where: { !$0.isEmpty }) > 2 {
            input.batch.ignore("row-above-header")
        }
        if !table.preamble.isEmpty { input.batch.leaveUnread("the lines above the header") }
        enter(table)
        try read(from: table)
    }

    private func enter(_ table: CSVTable) {
        input.consume(table.bodyStart)
        for warning in table.layout.warnings { input.batch.warn(warning.problemMessage, remedy: warning.remedyMessage) }
    }

    /// Chunks are read in any order, so each pass ends at a row that changes how to read those after it.
    private mutating func read(from first: CSVTable) throws {
        var table = first
        while true {
            try readRows(of: table)
            let bytes = input.reader.peek(CSVTable.headSize).part(upTo: CSVTable.headSize)
            guard !bytes.isEmpty else {
                if let failure = input.reader.failure { throw failure }
                return
            }
            let head = CSVHead(
                bytes, isAll: bytes.count < CSVTable.headSize, separator: table.separator,
                rowLimit: Self.rowsSampledLater)
            if head.rows.first?.hasNumber == false {
                guard let next = try CSVTable(head, headerAt: 0, settings: input.settings) else {
                    input.batch.sourceLocation = input.position.line
                    input.batch.skip(.malformed)
                    input.consume(head.rows[0].bytes.upperBound)
                    continue
                }
                table = next
                enter(table)
            } else if dateOrder == nil, lookAheadDates == nil {
                try settleDateOrder(from: table)
            } else {
                throw TextFault(diagnostic: .broken("this row cannot be understood", line: input.position.line))
            }
        }
    }

    private func readRows(of table: CSVTable) throws {
        let settings = input.settings
        let dateOrder = dateOrder
        let lookAheadDates = lookAheadDates
        do {
            try input.readChunks(boundary: { $0.lastIndex { $0 == ascii("\n") || $0 == ascii("\r") }.map { $0 + 1 } }) {
                bytes, isLast, batch in
                var chunk = CSVChunk(
                    table, settings: settings, dateOrder: dateOrder, gathersDates: lookAheadDates != nil)
                defer { lookAheadDates?.evidence.withLock { $0.merge(chunk.rows.evidence) } }
                return try chunk.read(bytes, isLast: isLast, into: &batch)
            }
        } catch let problem as Diagnostic where problem.kind == .broken && input.reader.failure == nil {
            throw TextFault(diagnostic: problem)
        }
    }

    private mutating func settleDateOrder(from table: CSVTable) throws {
        let lookAheadDates = LookAheadDates()
        try input.lookAhead { rest in
            var lookAhead = CSVReader(rest)
            lookAhead.lookAheadDates = lookAheadDates
            // The fault is not reported here, because the reading pass meets it again.
            do { try lookAhead.read(from: table) } catch is TextFault {}
        }
        do {
            dateOrder = try lookAheadDates.evidence.withLock { $0 }.onlyFittingOrder(line: input.position.line)
        } catch let problem as Diagnostic {
            throw TextFault(diagnostic: problem)
        }
    }
}

private final class LookAheadDates: Sendable {
    let evidence = Mutex(DateEvidence())
}
