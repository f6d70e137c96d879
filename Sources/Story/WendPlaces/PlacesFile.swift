import WendFormatCore
import WendFormatSupport
import WendIO
import WendPlatform
import WendSyntax

/// The user's own places. Whatever is not understood is an error, because it might have been the private one.
package struct PlacesFile {
    private let choice: ColumnChoice
    private let decimalMark: UInt8
    private let separator: UInt8
    private var dateOrder: DateOrder?

    private static let layout = "name,lat,lon,radius,role,from,until"
    private static let sizeLimit = 16 << 20

    package static func read(_ path: String, settings: InputSettings, warn: (Diagnostic) -> Void = { _ in }) throws
        -> [UserPlace]
    {
        try read(File(reading: path), named: path, settings: settings, warn: warn)
    }

    package static func read(
        _ source: any ByteSource, named path: String, settings: InputSettings, warn: (Diagnostic) -> Void
    )
        throws -> [UserPlace]
    {
        let bytes = ByteReader(source)
        // The encoding may have been named for the inputs alone. Only the wide encodings have zeros.
        let raw = bytes.peek(sizeLimit + 1)
        let reader = bytes.asText(encoding: raw.isUTF8 && !raw.contains(0) ? nil : settings.encoding)
        do {
            let text = reader.peek(sizeLimit + 1)
            if let failure = reader.failure { throw failure }
            guard text.count <= sizeLimit else { throw Diagnostic("this is too large to be a places file") }
            if let index = text.firstLineNotInUTF8(lineEnd: TextPosition(for: text).lineEnd) {
                throw Diagnostic.notUTF8(line: index + 1)
            }
            if let loss = reader.decodingLoss { warn(loss.at(path)) }
            return try read(padded: text, settings: settings)
        } catch var problem as Diagnostic {
            problem.path = path
            throw problem
        }
    }

    private static func read(padded text: ByteView, settings: InputSettings) throws -> [UserPlace] {
        let (head, index, choice) = try findHeader(in: text, geography: settings.geography)
        func at<Value>(_ offset: Int, _ body: () throws -> Value) throws -> Value {
            do { return try body() } catch var problem as Diagnostic {
                var position = TextPosition(for: text)
                position.advance(over: text.part(upTo: offset))
                problem.line = position.line
                throw problem
            }
        }
        try at(head.length) {
            guard text.part(from: head.length).allSatisfy({ $0 <= 0x20 || $0 == head.separator || $0 == ascii("\"") })
            else { throw Diagnostic("a quote is never closed") }
        }
        if let stray = head.rows[..<index].first(where: { $0.mayBePlace }) {
            try at(stray.bytes.lowerBound) { throw Diagnostic("this row is above the header", remedy: "move it down") }
        }
        let header = head.rows[index]
        let rows = head.rows[head.header(at: index).end...].filter { row in
            row.cells != header.cells && (row.mayBePlace || !["#", "```"].contains(where: row.cells[0].hasPrefix))
        }
        var file = PlacesFile(choice: choice, decimalMark: choice.decimalMark, separator: head.separator)
        try at(header.bytes.lowerBound) { try file.checkColumns(against: rows.map(\.cells)) }
        // A file that was emptied by mistake would otherwise lay every private place open.
        guard !rows.isEmpty else {
            throw Diagnostic("the places file has a header and no places", remedy: "add a row for each place")
        }
        let firstDated = rows.first { row in [.from, .to].contains { !file.cell($0, in: row.cells).isEmpty } }
        file.dateOrder = try at(firstDated?.bytes.lowerBound ?? 0) {
            try settings.dateOrder ?? file.order(ofDatesIn: rows.map(\.cells))
        }
        return try rows.map { row in try at(row.bytes.lowerBound) { try file.place(row.cells) } }
    }

    private static func findHeader(in text: ByteView, geography: any Geography) throws -> (CSVHead, Int, ColumnChoice) {
        let heads = CSVHead.candidates(in: text, isAll: true, rowLimit: .max)
        for head in heads {
            for index in head.rows.indices.prefix(100) where CSVHead.mayBeHeader(head.rows[index].cells) {
                let choice = ColumnChoice(
                    header: head.header(at: index).names, rows: head.sample(under: index),
                    settings: InputSettings(geography: geography))
                if choice.has(.lat, .lon) || choice.has(.position) { return (head, index, choice) }
            }
        }
        let found = heads.compactMap(\.likelyHeader).first { !$0.hasNumber }?.cells.prefix(12).joined(separator: ", ")
        throw Diagnostic(
            found.map { "no latitude and longitude are among the headers: \($0)" } ?? "the places file has no header",
            line: 1, remedy: "begin it with the line \(layout); the last four are optional")
    }

    private static let synonyms: [TableField: [TableField]] = [
        .from: [.from, .start, .startDate], .to: [.to, .end, .endDate],
    ]

    private func column(_ field: TableField) -> Int? {
        Self.synonyms[field, default: [field]].lazy.compactMap { choice.columns[$0] }.first
    }

    private func cell(_ field: TableField, in row: [String]) -> String {
        column(field).flatMap { $0 < row.count ? row[$0].trimmed() : nil } ?? ""
    }

    /// A column that is passed over must not be one that was meant to count.
    private func checkColumns(against rows: [[String]]) throws {
        let used = [TableField.name, .lat, .lon, .position, .radius, .role, .from, .to].compactMap(column)
        for (index, heading) in choice.headings.enumerated() where !used.contains(index) {
            let cells = rows.compactMap { index < $0.count && !$0[index].isEmpty ? $0[index] : nil }
            let holdsRoles = cells.contains { (try? Self.roles($0))?.isEmpty == false } && column(.role) == nil
            let holdsPrivate = cells.contains { (try? Self.roles($0))?.contains(.private) == true }
            let meant: String? =
                if heading.field == .radius {
                    "radius"
                } else if heading.field == .role || holdsRoles || holdsPrivate || heading.key.hasPrefix("priva") {
                    "role"
                } else if heading.field == .accuracy || heading.field == .distance || Self.sizes.contains(heading.key) {
                    column(.radius) == nil ? "radius" : nil
                } else {
                    heading.field == nil ? ["role", "radius", "from", "until"].closest(to: heading.stem) : nil
                }
            guard let meant else { continue }
            throw Diagnostic(
                "the column '\(heading.text)' is not read, but may be meant as \(meant)",
                remedy: "have one column called \(meant), as in \(Self.layout)")
        }
        guard column(.name) != nil else { throw Diagnostic("there is no column name", remedy: Self.layout) }
    }

    private static let sizes: Set = ["r", "range", "size", "diameter", "m", "meters", "metres"]

    private func order(ofDatesIn rows: [[String]]) throws -> DateOrder {
        var evidence = DateEvidence()
        for text in rows.flatMap({ [cell(.from, in: $0), cell(.to, in: $0)] }) {
            if let date = text.withByteView({ LooseTime($0) })?.date { evidence.add(date) }
        }
        return try evidence.onlyFittingOrder(line: nil)
    }

    private func place(_ row: [String]) throws -> UserPlace {
        let width = (choice.headings.lastIndex { !$0.text.isEmpty } ?? 0) + 1
        guard row.dropFirst(width).allSatisfy(\.isEmpty) else {
            throw Diagnostic(
                "this row has more cells than the header",
                remedy: "put quotes around a name or number with a comma, and join roles with +")
        }
        guard !row.contains(where: { $0.contains(where: \.isNewline) && $0.utf8.count { $0 == separator } > 1 }) else {
            throw Diagnostic("a quote in this row is closed only in a later one")
        }
        let place = UserPlace(
            name: cell(.name, in: row), position: try position(in: row), radius: try radius(cell(.radius, in: row)),
            roles: try Self.roles(cell(.role, in: row)), from: try date(cell(.from, in: row), isEnd: false),
            until: try date(cell(.to, in: row), isEnd: true))
        if let from = place.from, let until = place.until, from > until {
            throw Diagnostic("from is after until", remedy: "swap them")
        }
        return place
    }

    private func position(in row: [String]) throws -> Position {
        if let pair = try? LooseDegrees.typedPosition(cell(.position, in: row)) { return pair }
        func degrees(_ field: TableField, _ axis: LooseDegrees.Axis, _ hemisphere: TableField) throws -> Double {
            let letter = cell(hemisphere, in: row).utf8.first
            let degrees = cell(field, in: row).withByteView {
                LooseDegrees.parse($0, as: axis, hemisphere: letter, isGerman: choice.isGerman)
            }
            let scale = choice.heading(field)?.scale ?? 1
            guard let degrees else {
                throw Diagnostic("the \(axis) is missing or is no number", remedy: "degrees such as 52.52 or 33°52'S")
            }
            return scale == -1 ? -abs(degrees) : degrees * scale
        }
        let latitude = try degrees(.lat, .latitude, .northSouth)
        let longitude = try degrees(.lon, .longitude, .eastWest)
        guard let position = Position(latitude: latitude, longitude: longitude) else {
            throw Diagnostic("the position is not on Earth", remedy: "lat is -90 to 90, and lon is -180 to 180")
        }
        return position
    }

    private func radius(_ text: String) throws -> Double {
        guard !text.isEmpty, text != "-" else { return UserPlace.usualRadius }
        let remedy = "metres, or a number with a unit: 150, 1.5km, 500ft"
        guard let number = text.withByteView({ LooseNumber($0, decimalMark: decimalMark) }),
            let scale = number.unit.isEmpty ? choice.heading(.radius)?.scale : TableField.radius.units[number.unit],
            number.value > 0, number.value * scale <= UserPlace.largestRadius
        else { throw Diagnostic("the radius '\(text.prefix(20))' is not a distance", remedy: remedy) }
        // No fix is that good, so 0.5 was meant as kilometres, or 1.500 as fifteen hundred.
        guard number.value * scale >= 5 || !number.unit.isEmpty else {
            throw Diagnostic("the radius '\(text)' would be less than 5 m", remedy: remedy)
        }
        return number.value * scale
    }

    package static func roles(_ text: String) throws -> Set<UserPlace.Role> {
        let words = text.split { !$0.isLetter && !$0.isNumber }.map { $0.lowercased() }.filter { $0 != "and" }
        let names = UserPlace.Role.allCases.map(\.rawValue)
        return Set(
            try (words.isEmpty && !["", "-"].contains(text) ? [text] : words).map { word in
                guard let role = UserPlace.Role(rawValue: word) else {
                    throw Diagnostic.unknown("role", String(word.prefix(20)), among: names).ofKind(.failure)
                }
                return role
            })
    }

    /// A year or a month stands for its first day, or at the end for its last.
    private func date(_ text: String, isEnd: Bool) throws -> CalendarDate? {
        guard !text.isEmpty, text != "-" else { return nil }
        let parts = text.split(separator: "-", omittingEmptySubsequences: false)
        if parts.count <= 2, parts[0].count == 4, let year = Int(parts[0]),
            let month = parts.count == 2 ? Int(parts[1]) : isEnd ? 12 : 1,
            let date = CalendarDate(
                year: year, month: month, day: isEnd ? CalendarDate.length(ofMonth: month, in: year) : 1)
        {
            return date
        }
        guard let date = text.withByteView({ LooseTime($0) })?.date?.date(in: dateOrder) else {
            throw Diagnostic("'\(text.prefix(30))' is not a date", remedy: "2024, 2024-03 or 2024-03-01")
        }
        return date
    }
}

extension CSVHead.Row {
    /// Whether the row describes a place, as opposed to a title or a comment.
    fileprivate var mayBePlace: Bool {
        cells.count { $0.withByteView(\.startsAsNumber) } >= 2 || hasPair
            || cells.dropFirst().contains { $0.folded == "private" }
    }

    private var hasPair: Bool {
        cells.contains { $0.contains(".") && $0.withByteView { LooseDegrees.parsePair($0) } != nil }
    }
}

extension Heading {
    /// The first word, which leaves out a unit.
    fileprivate var stem: String { String(text.prefix(while: \.isLetter)).folded }
}
