import WendIO
import WendSyntax

/// How to read the rows under one header.
package final class TableLayout: Sendable {
    struct Column {
        /// -1 where the table has none.
        var index = -1
        /// What its numbers are multiplied by.
        var scale = 1.0
        var hasUnit = false

        var exists: Bool { index >= 0 }
    }

    /// Why a header cannot be read.
    package enum Obstacle: Error {
        case noPosition
        /// The columns that may hold the time.
        case unclearTime([String])
    }

    package let header: [String]
    package let warnings: [Diagnostic]
    package let dateOrder: DateOrder?
    /// Whether it is beyond doubt that the table is about where someone was.
    package let isClearlyHistory: Bool
    let decimalMark: UInt8
    /// The zone that the header names for its times.
    let zone: Zone?
    /// Of every row, unless a column says otherwise.
    let kind: RecordKind
    /// Whether a row without a time is a shape, and not a bad record.
    let allowsUntimed: Bool
    /// Whether visits have dates and no clock times, and so take up whole days.
    let hasWholeDays: Bool
    /// Columbus loggers write `yymmdd`, `hhmmss` and km/h, and say so nowhere.
    let isColumbus: Bool
    let isWhereday: Bool
    /// Whether the header says that its times are seconds.
    let countsSeconds: Bool
    let isGerman: Bool
    private let columns: [Column]

    /// `rows` are the first few under the header.
    package init(header: [String], rows: [[String]], settings: InputSettings, isWhereday: Bool = false)
        throws(Obstacle)
    {
        var choice = ColumnChoice(header: header, rows: rows, settings: settings)
        let hasSpan = (choice.has(.start) || choice.has(.startDate) || choice.has(.time, .end))
        let isLog =
            hasSpan
            && (choice.has(.fromLat, .fromLon) || choice.has(.mode) || choice.has(.distance) || choice.has(.from, .to))
        // Whereday can export visits without positions, which must be counted and not taken for a title.
        guard choice.hasPosition || isLog || choice.hasHeader("arrivedat") else { throw .noPosition }
        let rivals = choice.adoptUnnamedTime()
        guard rivals.isEmpty else { throw .unclearTime(rivals) }

        let hasPlace = choice.has(.lat, .lon) || choice.has(.position)
        let isSpan = hasSpan && (!choice.has(.time) || choice.has(.end) && !choice.has(.start) || !choice.hasPosition)
        kind = !choice.hasTime ? .shape : !isSpan ? .point : isLog && !hasPlace ? .move : .visit
        let timeFields = [TableField.time, .start, .date, .startDate]
        allowsUntimed =
            !rows.isEmpty && timeFields.allSatisfy { choice.values(choice.columns[$0]).isEmpty } && !choice.has(.year)
        let spanTimes = [TableField.start, .end, .startDate, .endDate, .time].flatMap {
            choice.times(choice.columns[$0])
        }
        hasWholeDays = !spanTimes.isEmpty && spanTimes.allSatisfy { $0.clock == nil }

        let timeHeadings = timeFields.compactMap(choice.heading)
        zone = timeHeadings.first?.zone(in: settings.geography)
        dateOrder = timeHeadings.lazy.compactMap(\.dateOrder).first
        countsSeconds = ["s", "sec", "seconds", "ms"].contains(timeHeadings.first?.unit)
        decimalMark = choice.decimalMark
        isColumbus = choice.hasHeader("latitudens") && choice.hasHeader("tag")
        self.isWhereday = isWhereday || choice.hasHeader("timestampunix")
        isGerman = choice.isGerman
        isClearlyHistory = choice.isClearlyHistory
        (self.header, warnings) = (header, choice.warnings)
        // OwnTracks' `vel` is km/h too.
        let isKilometresAnHour = isColumbus || (choice.heading(.speed)?.key == "vel" && choice.hasHeader("tst"))
        columns = TableField.allCases.map { field in
            guard let index = choice.columns[field] else { return Column() }
            let heading = choice.headings[index]
            let scale = field == .speed && isKilometresAnHour && heading.unit.isEmpty ? 1 / 3.6 : heading.scale
            return Column(index: index, scale: scale ?? 1, hasUnit: !heading.unit.isEmpty && scale != nil)
        }
    }

    @inline(__always) subscript(field: TableField) -> Column { columns[field.rawValue] }

    /// Whether a row with so few cells lacks a number or a time, and not just some remark.
    package func lacksValue(inRowOf count: Int) -> Bool {
        [TableField.time, .lat, .lon, .accuracy, .altitude, .speed, .course].contains { self[$0].index >= count }
    }
}

extension ColumnChoice {
    var isGerman: Bool { heading(.lat)?.name.contains("breite") == true }

    /// Coordinates never group thousands, so they show which mark is the decimal one.
    var decimalMark: UInt8 {
        let fields = [TableField.lat, .lon, .fromLat, .fromLon].filter { heading($0)?.scale ?? 1 == 1 }
        var cells = fields.flatMap { values(columns[$0]) }
        if !cells.contains(where: { $0.contains(",") || $0.contains(".") }) {
            // So does any other number that has not three decimals.
            cells = headings.indices.flatMap(values).filter { cell in
                let parts = cell.split { $0 == "," || $0 == "." }
                return parts.count == 2 && parts[1].count != 3 && parts.allSatisfy { Int($0) != nil }
            }
        }
        return cells.count { $0.contains(",") } > cells.count { $0.contains(".") } ? ascii(",") : ascii(".")
    }

    fileprivate var isClearlyHistory: Bool {
        if has(.kind), hasHeader("kind") || hasHeader("recordtype") { return true }
        // A places file is no history.
        guard hasTime || !(has(.radius) || has(.role)), !has(.radius, .role) else { return false }
        if has(.fromLat, .fromLon) || hasHeader("arrivedat") { return true }
        guard let latitude = heading(.lat), has(.lon) else { return hasPosition && hasTime }
        // Sensors have x and y too, and a German box has a Breite and a Länge. GDAL puts X and Y first.
        if latitude.field == .lat, ["y", "ypos", "breite", "szerokosc"].contains(latitude.name) {
            return hasTime && (latitude.name == "breite" || headings.prefix(2).map(\.text) == ["X", "Y"])
        }
        return true
    }
}
