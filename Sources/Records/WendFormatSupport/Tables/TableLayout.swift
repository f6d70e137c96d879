import WendFormatCore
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
    package enum HeaderProblem: Error {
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
    /// What the header or the producer says about them otherwise.
    let zoneHint: ZoneHint?
    /// The columns that say nothing in the sampled rows, and that could change the layout.
    package let awaitedColumns: [Int]
    /// Of every row, unless a column says otherwise.
    let kind: RecordKind
    /// Whether a row without a time is a shape, and not a bad record.
    package let allowsUntimed: Bool
    /// Whether visits have dates and no clock times, and so take up whole days.
    let hasWholeDays: Bool
    /// Columbus and MTK loggers write km/h, some also `yymmdd` and `hhmmss`, and they say so nowhere.
    let isColumbusOrMTK: Bool
    /// Traccar quotes nothing, so that each comma in an address makes one more cell.
    let isTraccar: Bool
    /// The Recorder's `ocat` writes no cell for a value that a message lacks.
    let leavesOutCells: Bool
    /// Whether the header says that its times are seconds.
    let countsSeconds: Bool
    let isGerman: Bool
    private let columns: [Column]

    /// `rows` are a few under the header. Where they are not the first, `startsUntimed` says that those had no times.
    package init(header: [String], rows: [[String]], startsUntimed: Bool = false, settings: InputSettings)
        throws(HeaderProblem)
    {
        var choice = ColumnChoice(header: header, rows: rows, settings: settings)
        // Whereday can export visits without positions, which must be counted and not taken for a title.
        guard choice.hasPosition || choice.canHoldMoves || choice.hasHeader("arrivedat") else { throw .noPosition }
        let timeCandidates = choice.settleTime()
        guard timeCandidates.isEmpty else { throw .unclearTime(timeCandidates) }

        let timeFields = [TableField.time, .start, .date, .startDate]
        kind = choice.kind
        hasWholeDays = choice.lacksClocks
        allowsUntimed =
            startsUntimed
            || !rows.isEmpty && timeFields.allSatisfy { choice.values(choice.columns[$0]).isEmpty }
                && !choice.has(.year)
        let timeHeadings = timeFields.compactMap(choice.heading)
        // The zone may stand in the header of the date or in that of the clock.
        let zoned = timeHeadings.first { $0.zone(in: settings.geography) != nil || $0.zoneHint != nil }
        zone = zoned?.zone(in: settings.geography)
        // Of these loggers, only the later ones from Columbus can be set to another zone. They have no VOX.
        let logsUTC = choice.hasHeader("index") && (choice.hasHeader("vox") || choice.hasHeader("rcr"))
        zoneHint = zoned?.zoneHint ?? (logsUTC ? .utc : nil)
        awaitedColumns = choice.isListOfSavedPlaces ? [] : choice.awaitedColumns
        isColumbusOrMTK = choice.hasHeader("index") && (choice.hasHeader("tag") || choice.hasHeader("rcr"))
        dateOrder = timeHeadings.lazy.compactMap(\.dateOrder).first
        countsSeconds = ["s", "sec", "seconds", "ms"].contains(timeHeadings.first?.unit)
        decimalMark = choice.decimalMark
        isTraccar = choice.isTraccar
        leavesOutCells = choice.hasHeader("tst") && ["type", "tid", "isotst"].contains(where: choice.hasHeader)
        isGerman = choice.isGerman
        isClearlyHistory = choice.isClearlyHistory
        self.header = header
        warnings = choice.warnings + choice.advice + (choice.unusedColumns.map { [$0] } ?? [])
        let implied = choice.impliedUnits(isColumbusOrMTK: isColumbusOrMTK)
        columns = TableField.allCases.map { field in
            guard let index = choice.columns[field] else { return Column() }
            let heading = choice.headings[index]
            let scale = implied[field].flatMap { heading.unit.isEmpty ? field.units[$0] : nil } ?? heading.scale
            return Column(index: index, scale: scale ?? 1, hasUnit: !heading.unit.isEmpty && scale != nil)
        }
    }

    @inline(__always) subscript(field: TableField) -> Column { columns[field.rawValue] }

    /// Whether that column holds names, or is not read at all.
    package func takesAnyText(inColumn index: Int) -> Bool {
        self[.name].index == index || !columns.contains { $0.index == index }
    }

    /// Whether a row with so few cells lacks a number or a time, and not just some remark.
    package func lacksValue(inRowOf count: Int) -> Bool {
        Self.values.contains { self[$0].index >= count }
    }

    private static let values: [TableField] = [.time, .lat, .lon, .accuracy, .altitude, .speed, .course]
}

extension ColumnChoice {
    fileprivate var isTraccar: Bool { hasHeader("fixtime") && hasHeader("protocol") }

    /// The units of those producers that use other ones than metres and m/s, and do not say so.
    fileprivate func impliedUnits(isColumbusOrMTK: Bool) -> [TableField: String] {
        let isOwnTracks = heading(.speed)?.key == "vel" && hasHeader("tst")
        let isFlightradar = ["utc", "callsign", "position", "direction"].allSatisfy(hasHeader)
        if isFlightradar { return [.speed: "kn", .altitude: "ft"] }
        return isTraccar ? [.speed: "kn"] : isColumbusOrMTK || isOwnTracks ? [.speed: "kmh"] : [:]
    }
}
