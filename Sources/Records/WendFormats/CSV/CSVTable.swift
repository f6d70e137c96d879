import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// A header that was found in a CSV, and where its rows start.
struct CSVTable {
    /// How many bytes of a file are searched for a header. Every text file in a folder is, so it must stay cheap.
    static let headSize = 1 << 16

    private(set) var layout: TableLayout
    let separator: UInt8
    /// The header as it is written, which appending may have repeated further down.
    let header: [String]
    /// The offset of the first row.
    let bodyStart: Int
    /// The titles and remarks above the header.
    let preamble: ArraySlice<CSVHead.Row>

    /// The first header in the text, whichever separator it has.
    init(among heads: [CSVHead], settings: InputSettings) throws {
        var found: [CSVTable] = []
        for head in heads {
            let rows = head.rows.indices.lazy.filter { index in
                let row = head.rows[index]
                let isNamed = settings.columns.contains { choice in
                    row.cells.contains { $0.folded == choice.header.folded }
                }
                return row.bytes.lowerBound < found.last?.bodyStart ?? .max
                    && (isNamed || !row.hasNumber || row.cells.contains { $0.folded.hasPrefix("lat") })
                    && (isNamed || CSVHead.mayBeHeader(row.cells))
            }
            for index in rows {
                guard let table = try Self(head, headerAt: index, settings: settings) else { continue }
                found.append(table)
                break
            }
        }
        let widest = heads.max { $0.likelyHeader?.cells.count ?? 0 < $1.likelyHeader?.cells.count ?? 0 }
        let first = found.min { ($0.bodyStart, $1.header.count) < ($1.bodyStart, $0.header.count) }
        guard let table = first ?? widest.flatMap({ Self(numbering: $0, settings: settings) }) else {
            throw Self.unrecognised(widest?.likelyHeader, settings: settings)
        }
        self = table
    }

    /// Nil if that row is no header.
    init?(_ head: CSVHead, headerAt index: Int, settings: InputSettings) throws {
        let (names, end) = head.header(at: index)
        header = head.rows[index].cells
        do {
            layout = try TableLayout(header: names, rows: head.sample(under: index), settings: settings)
        } catch {
            guard case .unclearTime(let headers) = error else { return nil }
            throw Self.unclearTime(among: headers)
        }
        separator = head.separator
        bodyStart = head.rows[end - 1].bytes.upperBound
        preamble = head.rows[..<index]
    }

    /// A table whose columns the user gave by number.
    private init?(numbering head: CSVHead, settings: InputSettings) {
        guard let first = head.rows.firstIndex(where: \.hasNumber) else { return nil }
        let rows = head.rows[first...].prefix(CSVHead.rowsSampled).map(\.cells)
        header = (0..<rows[0].count).map { "column \($0 + 1)" }
        guard let layout = try? TableLayout(header: header, rows: rows, settings: settings) else { return nil }
        self.layout = layout
        separator = head.separator
        bodyStart = head.rows[first].bytes.lowerBound
        preamble = head.rows[..<first]
    }

    /// How many bytes are searched for the first values of a column that starts empty.
    private static let searchSize = 8 << 20

    /// Lays the table out anew by the first rows that have values in the columns that start empty.
    mutating func sampleFurther(in reader: ByteReader, settings: InputSettings) throws {
        let awaited = layout.awaitedColumns
        guard !awaited.isEmpty else { return }
        let bytes = reader.peek(Self.searchSize)
        let cells = Cells()
        var best = (start: 0, filled: 0)
        var start = bodyStart
        while start < bytes.count, best.filled < awaited.count {
            var next = bytes.count
            if case .line(let end) = cells.scan(csv: bytes, from: start, separator: separator) { next = end }
            // A header that appending has repeated fills every column too.
            let filled = awaited.count { !cells[$0].saysNothing }
            if filled > best.filled, cells.count == header.count, cells.hasNumber { best = (start, filled) }
            start = next
        }
        guard best.filled > 0 else { return }
        let later = CSVHead(
            bytes.part(from: best.start), isAll: bytes.count < Self.searchSize, separator: separator,
            rowLimit: CSVHead.rowsSampled)
        do {
            layout = try TableLayout(
                header: layout.header, rows: later.rows.prefix(while: \.hasNumber).map(\.cells),
                startsUntimed: layout.allowsUntimed,
                settings: settings)
        } catch {
            if case .unclearTime(let headers) = error { throw Self.unclearTime(among: headers) }
        }
    }

    private static func unclearTime(among headers: [String]) -> Diagnostic {
        Diagnostic(
            "no header is known to mean the time, but \(headers.map { "'\($0)'" }.listed(with: "or")) may hold it",
            remedy: "\(.columns) 'time=\(headers[0])', or \(.columns) time=none for places without times")
    }

    private static func unrecognised(_ row: CSVHead.Row?, settings: InputSettings) -> Diagnostic {
        let example: Message = "\(.columns) time=When,lat=Y,lon=X"
        guard let row else {
            return Diagnostic("no table was found", remedy: "a header such as time,lat,lon, and one record a line")
        }
        guard !row.hasNumber else {
            return Diagnostic(
                "the table has no header", remedy: "add one, or count its columns: \(.columns) time=1,lat=2,lon=3")
        }
        let headers = row.cells.filter { !$0.isEmpty }
        let listed =
            headers.prefix(30).map { $0.prefix(40) }.joined(separator: ", ") + (headers.count > 30 ? ", …" : "")
        let missing = settings.columns.map(\.header).first { choice in
            Int(choice) == nil && choice != "none" && !headers.contains { $0.folded == choice.folded }
        }
        let problem: Message =
            missing.map { "\(.columns) names '\($0)', which is not" } ?? "no latitude and longitude are"
        return Diagnostic("\(problem) among the headers: \(listed)", remedy: "name the columns, as in \(example)")
    }
}
