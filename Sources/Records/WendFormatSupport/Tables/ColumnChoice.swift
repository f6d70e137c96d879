import WendFormatCore
import WendIO
import WendSyntax

/// Decides which column holds which field, from the headers, the first rows and `--columns`.
package struct ColumnChoice {
    package private(set) var headings: [Heading]
    package internal(set) var columns: [TableField: Int] = [:]
    private(set) var warnings: [Diagnostic] = []
    var isListOfSavedPlaces = false
    let rows: [[String]]
    private let geography: any Geography
    /// Whether the file's name says that it lists saved places.
    let isCalledFavourites: Bool
    /// The fields that `--columns` gives a column, or `none`.
    private(set) var namedByUser: Set<TableField> = []

    /// How many values a column of fix types can have. GPX has five: none, 2d, 3d, dgps and pps.
    private static let kindsOfFix = 5

    package init(header: [String], rows: [[String]], settings: InputSettings) {
        headings = header.map(Heading.init)
        self.rows = rows
        geography = settings.geography
        isCalledFavourites = settings.holdsFavourites
        for index in headings.indices { headings[index].field = likelyField(of: index) }
        applyUserColumns(settings.columns)
        for field in TableField.allCases where !namedByUser.contains(field) { choose(field) }
        // GPSLogger repeats each time with its offset.
        if let index = headings.firstIndex(where: { $0.name == "timeoffset" }), !columns.values.contains(index) {
            columns[.offset] = columns[.offset] ?? index
        }
        // Elsewhere `created_at` is when a row was stored, which for imported history is years after the fix.
        if heading(.time)?.key == "tst", !namedByUser.contains(.built) {
            columns[.built] = headings.firstIndex { $0.key == "createdat" }
        }
        if !has(.name), !has(.kind) { columns[.name] = columns.removeValue(forKey: .label) }
    }

    package func has(_ fields: TableField...) -> Bool { fields.allSatisfy { columns[$0] != nil } }
    func hasHeader(_ key: String) -> Bool { headings.contains { $0.key == key } }
    package func heading(_ field: TableField) -> Heading? { columns[field].map { headings[$0] } }

    var hasPosition: Bool { has(.lat, .lon) || has(.position) || has(.route) }
    var hasTime: Bool { has(.time) || has(.date) || has(.start) || has(.startDate) || has(.year, .month, .day) }

    /// The cells of that column in the first rows, without blanks and placeholders.
    func values(_ index: Int?) -> [String] {
        guard let index else { return [] }
        return rows.compactMap { index < $0.count ? $0[index] : nil }.filter { !$0.withByteView(\.saysNothing) }
    }

    func times(_ index: Int?) -> [LooseTime] { values(index).compactMap { $0.withByteView { LooseTime($0) } } }

    /// Some headers mean one thing or another, and only the values tell.
    private func likelyField(of index: Int) -> TableField? {
        let heading = headings[index]
        let values = values(index)
        func most(_ test: (ByteView) -> Bool) -> Bool { values.count { $0.withByteView(test) } * 2 > values.count }
        let holdsTimes = most { LooseTime($0) != nil }
        switch heading.field {
        case .kind:
            let kinds = values.compactMap { $0.withByteView { RecordKind(cell: $0) } }
            guard heading.name == "type" else { return !kinds.isEmpty || values.isEmpty ? .kind : nil }
            // A fix may be of the type `activity` too, but has no start.
            let isPossible = !kinds.contains(.move) || headings.contains { $0.field == .start }
            return kinds.count == values.count && !kinds.isEmpty && isPossible ? .kind : nil
        case .confirmed where !values.isEmpty && values.allSatisfy { $0 == "A" || $0 == "V" }:
            // A logger's `status` holds NMEA's letters for a valid and a void fix.
            return .fix
        case .fix:
            // A column called fix may number the rows instead. It then counts up, or has too many values.
            let isSerial = values.count > 2 && values.enumerated().allSatisfy { $1 == String($0) }
            return Set(values).count <= Self.kindsOfFix && !isSerial ? .fix : nil
        case .end where ["stop", "exit", "leave"].contains(heading.name):
            // Such a column may also hold the number of a bus stop or a motorway exit.
            return holdsTimes && most { $0.contains(ascii(":")) } ? .end : nil
        case .fromPosition, .toPosition:
            return values.isEmpty || most { LooseDegrees.parsePair($0) != nil } ? heading.field : nil
        case .from where holdsTimes && !hasHeader("start"): return .start
        case .to where holdsTimes && !hasHeader("end"): return .end
        case .start, .end:
            return values.isEmpty || values.contains { $0.contains(where: \.isNumber) } ? heading.field : nil
        case .northSouth, .eastWest: return most(\.startsAsNumber) ? nil : heading.field
        case .day where holdsTimes: return .date
        case .hour where holdsTimes: return .time
        case .time where heading.name == "tid" && !holdsTimes: return .device
        case .date where heading.name == "data" && !holdsTimes: return nil
        case .position where !most({ LooseDegrees.parsePair($0) != nil }):
            return most { WellKnownText.parse($0) != nil } ? .route : heading.name == "location" ? .name : nil
        case .route: return most { WellKnownText.parse($0) != nil } || values.isEmpty ? .route : nil
        case .offset where ["offset", "zone"].contains(heading.key):
            let isZone = most {
                StatedZone($0, unit: nil, geography: geography) != nil || ZoneHint(letters: $0.string) != nil
            }
            let isSigned = most { $0.first?.isDigit == false }
            return isZone && (isSigned || (heading.key == "offset" && Set(values).count <= 2)) ? .offset : nil
        default: return heading.field
        }
    }

    private mutating func applyUserColumns(_ choices: [(field: String, header: String)]) {
        for (word, header) in choices {
            guard let field = try? TableField(option: word) else { continue }
            let index =
                headings.firstIndex { $0.text == header } ?? headings.firstIndex {
                    $0.key == header.folded && $0.key != ""
                }
                ?? Int(header).flatMap { $0 >= 1 && $0 <= headings.count ? $0 - 1 : nil }
            guard index != nil || header.folded == "none" else {
                warn("\(.columns) names '\(header)', but there is no such column", remedy: nil)
                continue
            }
            namedByUser.insert(field)
            columns[field] = index
            if let index { headings[index].field = field }
        }
    }

    private mutating func choose(_ field: TableField) {
        let candidates = headings.indices.filter { headings[$0].field == field }
        let scores = candidates.map { field.isTime ? timeScore(of: $0) : field.isMeasure ? measureScore(of: $0) : 0 }
        // The highest score comes first, and among equal scores the most usual header.
        let ranked = zip(candidates, scores).map { (index: $0, order: (-$1, headings[$0].rank)) }
            .sorted { $0.order < $1.order }
        guard let best = ranked.first else { return }
        let heading = headings[best.index]
        if heading.isGuess, ranked.count > 1 { return }
        guard heading.scale != nil || !field.isMeasure || field == .course else {
            return warn("the unit of the column '\(heading.text)' is not known, so it was left out", remedy: nil)
        }
        columns[field] = best.index
        if let runnerUp = ranked.dropFirst().first, headings[runnerUp.index].key == heading.key,
            values(runnerUp.index) != values(best.index)
        {
            let remedy: Message = "\(.columns) \(field)=\(runnerUp.index + 1) takes the other"
            warn("two columns are called '\(heading.text)', and the first was read", remedy: remedy)
        }
    }

    /// What matters most is that its times can be read, then that it is no last resort, then that it has a zone.
    private func timeScore(of index: Int) -> Int {
        let times = times(index)
        let hasZone = times.contains { $0.offset != nil } || headings[index].zone(in: geography) != nil
        return (times.isEmpty ? 0 : 8) + (Spellings.lastResorts.contains(headings[index].name) ? 0 : 4)
            + (hasZone ? 2 : headings[index].zoneHint == nil ? 0 : 1)
    }

    /// A column with values and a known unit comes before an empty one of a more usual name.
    private func measureScore(of index: Int) -> Int {
        (headings[index].scale == nil ? 0 : 2) + (values(index).isEmpty ? 0 : 1)
    }

    mutating func warn(_ problem: Message, remedy: Message?) {
        warnings.append(Diagnostic(problem, remedy: remedy))
    }
}

extension RecordKind {
    /// What a cell of a `kind` column stands for.
    @inline(__always) init?(cell: ByteView) {
        guard let kind = cell == "point" ? .point : Self.words[cell.part(upTo: 20).string.folded] else { return nil }
        self = kind
    }

    private static let words: [String: RecordKind] = [
        "point": .point, "location": .point, "visit": .visit, "place": .visit, "stay": .visit, "move": .move,
        "shape": .shape, "placevisit": .visit, "activity": .move, "activitysegment": .move,
    ]
}
