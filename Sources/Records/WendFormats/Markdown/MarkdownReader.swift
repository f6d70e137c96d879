import WendFormatCore
import WendFormatSupport
import WendIO
import WendPlatform
import WendSyntax

/// Reads every table that has positions or moves. Its clock times are on the date of the heading above it.
struct MarkdownReader {
    private let input: Input
    private let cells = Cells()
    /// Whereday writes every time in the zone that the phone had at the export, also those of visits elsewhere.
    private var isWhereday = false {
        didSet { if isWhereday { input.readTimesWithoutZone(as: .unstated) } }
    }
    private var day: LooseDate?
    /// The line that may turn out to be a header, if a rule follows.
    private var candidate: (line: Int, cells: [String])?
    private var isInTable = false
    /// Nil in a table of something else.
    private var rows: RowReader?
    /// A record that is a list of `- **Key:** value` under its name, as older releases of Whereday wrote visits.
    private var listing: (line: Int, keys: [String], values: [String])?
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
        while let line = try input.readLine()?.trimmed() {
            if line.hasPrefix("|") { try line.withByteView { try take(row: $0) } } else { try take(prose: line) }
            try input.flushIfFull()
        }
        endTable()
        try endListing()
    }

    private mutating func take(prose line: String) throws {
        endTable()
        if isWhereday { try take(listed: line) }
        isWhereday = isWhereday || Self.isWheredayMark(line)
        let heading = line.hasPrefix("#") ? String(line.drop { $0 == "#" }) : nil
        if let date = heading?.withByteView({ LooseTime($0.trimmed) })?.date {
            day = date
        } else if let heading, line.hasPrefix("## "), heading.contains(where: \.isNumber) {
            // A date in a language that is not known must not leave its rows on the day before.
            day = nil
            input.batch.leaveUnread("headings")
        } else if line == Captions.credit {
            input.batch.note(.credit)
        } else if !line.isEmpty, line != Markdown.title, MarkdownWriter.Section(rawValue: line) == nil {
            input.batch.leaveUnread("text between the tables")
        }
    }

    private mutating func take(row line: ByteView) throws {
        guard isInTable else { return take(header: line) }
        rows?.cells.scan(markdown: line)
        guard rows?.cells.isBlank() == false else { return }
        let input = input
        let refusal = rows?.read(into: &input.batch)
        try count(refusal)
    }

    private func count(_ refusal: RowReader.Refusal?) throws {
        switch refusal {
        case nil: break
        case .bad(let reason):
            input.batch.skip(reason)
            guard isWhereday, reason == .badTime else { return }
            // The app writes dates in the phone's language.
            let problem: Message = "some dates or times are written in a way that wend does not know"
            let remedy: Message = "export JSON from Whereday instead, which is the same in every language"
            input.batch.warn(problem, remedy: remedy)
            input.batch.note(.hint(problem: problem, remedy: remedy))
        case .needsDateOrder:
            throw Diagnostic(
                "this date does not show which number is the day", line: input.batch.sourceLocation,
                remedy: "\(.dateOrder) dmy or \(.dateOrder) mdy")
        }
    }

    private mutating func take(listed line: String) throws {
        if line.hasPrefix("#") {
            try endListing()
            if line.hasPrefix("### ") {
                listing = (input.batch.sourceLocation, ["name", "notes"], [String(line.dropFirst(4)), ""])
            }
        } else if line.hasPrefix("- **"), let colon = line.firstRange(of: ":**") {
            listing?.keys.append(String(line[..<colon.lowerBound].dropFirst(4)))
            listing?.values.append(String(line[colon.upperBound...]).trimmed())
        } else if line.hasPrefix(">") {
            let isFirst = listing?.values[1].isEmpty == true
            listing?.values[1] += (isFirst ? "" : "\n") + String(line.dropFirst()).trimmed()
        }
    }

    private mutating func endListing() throws {
        guard let (line, keys, values) = listing.take(), keys.count > 2 else { return }
        input.batch.sourceLocation = line
        if try !read(keys: keys, values: values) { input.batch.skip(.noPosition) }
    }

    /// Reads one record as if it were a table of one row. False if it has no position.
    private func read(keys: [String], values: [String]) throws -> Bool {
        guard let layout = layout(keys, rows: [values]) else { return false }
        var record = RowReader(layout, settings: input.settings)
        record.day = day
        let row = ByteBuffer()
        for value in values {
            row.append("| ")
            row.append(markdownCell: value)
        }
        record.cells.scan(markdown: row.view)
        try withExtendedLifetime(row) { try count(record.read(into: &input.batch)) }
        return true
    }

    private mutating func take(header line: ByteView) {
        guard let header = candidate?.cells, line.allSatisfy("|-: ".utf8.contains) else {
            endTable()
            cells.scan(markdown: line)
            candidate = (input.batch.sourceLocation, cells.texts)
            return
        }
        candidate = nil
        isInTable = true
        let layout = layouts[header] ?? layout(header)
        layouts[header] = layout
        guard let layout else { return input.batch.ignore("other-table") }
        rows = RowReader(layout, settings: input.settings)
        rows?.day = day
        // A file that is about to be rewritten must show the same clock times afterwards.
        let isRewritten = input.settings.isForRewriting
        rows?.keepsOffsets = isRewritten
    }

    /// A row outside any table is counted as a bad record, since its header is missing.
    private mutating func endTable() {
        if let candidate { input.batch.notes.append((candidate.line, .skipped(.malformed))) }
        candidate = nil
        isInTable = false
        rows = nil
    }

    private func layout(_ header: [String], rows: [[String]] = []) -> TableLayout? {
        try? TableLayout(header: header, rows: rows, settings: input.settings)
    }

    /// The note of one outing has the move in its front matter, under the headers of the outings' CSV.
    private mutating func readFrontMatter() throws {
        _ = try input.readLine()
        var keys = [String]()
        var values = [String]()
        while let line = try input.readLine(), line.trimmed() != "---" {
            isWhereday = isWhereday || Self.isWheredayMark(line)
            let parts = line.split(separator: ":", maxSplits: 1).map { String($0).trimmed() }
            guard parts.count == 2, keys.count < 100 else { continue }
            keys.append(parts[0])
            values.append(Self.unquoted(parts[1]))
        }
        input.batch.leaveUnread("front matter")
        if isWhereday { _ = try read(keys: keys, values: values) }
    }

    private static func unquoted(_ value: String) -> String {
        guard value.count > 1, value.hasPrefix("\""), value.hasSuffix("\"") else { return value == "null" ? "" : value }
        return value.dropFirst().dropLast().replacing("\\\"", with: "\"").replacing("\\\\", with: "\\").description
    }
}
