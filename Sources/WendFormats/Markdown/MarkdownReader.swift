import WendFormatCore
import WendIO
import WendSyntax

/// Reads every table that has positions or moves. Its clock times are on the date of the heading above it.
struct MarkdownReader {
    private let input: Input
    private let cells = Cells()
    private var isWhereday = false
    private var day: LooseDate?
    /// The line that may turn out to be a header, if a rule follows.
    private var candidate: (line: Int, cells: [String])?
    private var isInTable = false
    /// Nil in a table of something else.
    private var rows: RowReader?
    /// Every day repeats the same few headers.
    private var layouts: [[String]: TableLayout?] = [:]

    init(_ input: Input) { self.input = input }

    /// Whether the line is the title of a Whereday export, or says in front matter that it is one.
    static func isWheredayMark(_ line: String) -> Bool {
        let isTitle = ["# iso.me ", "# Whereday "].contains(where: line.hasPrefix) && line.hasSuffix("Export")
        return isTitle || (line.hasPrefix("app:") && ["appisome", "appwhereday"].contains(line.folded))
    }

    mutating func read() throws {
        if input.reader.peek(3).hasPrefix("---") { try readFrontMatter() }
        while let line = try input.readLine()?.withoutPadding {
            if line.hasPrefix("|") { try line.withByteView { try take(row: $0) } } else { take(prose: line) }
            try input.flushIfFull()
        }
    }

    private mutating func take(prose line: String) {
        endTable()
        isWhereday = isWhereday || Self.isWheredayMark(line)
        let heading = line.hasPrefix("#") ? String(line.drop { $0 == "#" }) : nil
        if let date = heading?.withByteView({ LooseTime($0.trimmed) })?.date {
            day = date
        } else if let heading, line.hasPrefix("## "), heading.contains(where: \.isNumber) {
            // A date in a language that is not known must not leave its rows on the day before.
            day = nil
            input.batch.leaveUnread("headings")
        } else if !line.isEmpty, line != Markdown.title, !MarkdownWriter.sections.contains(line) {
            input.batch.leaveUnread("text between the tables")
        }
    }

    private mutating func take(row line: ByteView) throws {
        guard isInTable else { return take(header: line) }
        rows?.cells.scan(markdown: line)
        guard rows?.cells.isBlank() == false else { return }
        let input = input
        switch rows?.read(into: &input.batch) {
        case nil: break
        case .bad(let reason): input.batch.skip(reason)
        case .needsDateOrder:
            throw Diagnostic(
                "this date does not show which number is the day", line: input.batch.place,
                remedy: "--date-order dmy or --date-order mdy")
        }
    }

    private mutating func take(header line: ByteView) {
        guard let header = candidate?.cells, line.allSatisfy("|-: ".utf8.contains) else {
            endTable()
            cells.scan(markdown: line)
            candidate = (input.batch.place, cells.texts)
            return
        }
        (candidate, isInTable) = (nil, true)
        let layout = layouts[header] ?? layout(header)
        layouts[header] = layout
        guard let layout else { return input.batch.ignore("other-table") }
        rows = RowReader(layout, settings: input.settings)
        rows?.day = day
        rows?.keepsOffsets = false
    }

    /// A row that belongs to no table has lost its header.
    private mutating func endTable() {
        if let candidate { input.batch.notes.append((candidate.line, .skipped(.malformed))) }
        (candidate, isInTable, rows) = (nil, false, nil)
    }

    private func layout(_ header: [String], rows: [[String]] = []) -> TableLayout? {
        try? TableLayout(header: header, rows: rows, settings: input.settings, isWhereday: isWhereday)
    }

    /// The note of one outing has the move in its front matter, under the headers of the outings' CSV.
    private mutating func readFrontMatter() throws {
        _ = try input.readLine()
        var (keys, values) = ([String](), [String]())
        while let line = try input.readLine(), line.withoutPadding != "---" {
            isWhereday = isWhereday || Self.isWheredayMark(line)
            let parts = line.split(separator: ":", maxSplits: 1).map { String($0).withoutPadding }
            guard parts.count == 2, keys.count < 100 else { continue }
            keys.append(parts[0])
            values.append(Self.unquoted(parts[1]))
        }
        input.batch.leaveUnread("front matter")
        guard isWhereday, let layout = layout(keys, rows: [values]) else { return }
        var outing = RowReader(layout, settings: input.settings)
        let row = ByteBuffer()
        for value in values {
            row.append("|")
            row.append(markdownCell: value)
        }
        outing.cells.scan(markdown: row.view)
        if case .bad(let reason) = outing.read(into: &input.batch) { input.batch.skip(reason) }
    }

    private static func unquoted(_ value: String) -> String {
        guard value.count > 1, value.hasPrefix("\""), value.hasSuffix("\"") else { return value == "null" ? "" : value }
        return value.dropFirst().dropLast().replacing("\\\"", with: "\"").replacing("\\\\", with: "\\").description
    }
}
