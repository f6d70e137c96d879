import WendFormatCore
import WendIO
import WendSyntax

/// What the columns say about the table as a whole.
extension ColumnChoice {
    private var hasSpan: Bool { has(.start) || has(.startDate) || has(.time, .end) }

    /// Whether the rows can be moves.
    var canHoldMoves: Bool {
        hasSpan && (has(.fromLat, .fromLon) || has(.fromPosition) || has(.mode) || has(.distance) || has(.from, .to))
    }

    /// Of every row, unless a column says otherwise.
    var kind: RecordKind {
        guard hasTime else { return .shape }
        // A fix may carry the start and end of its trip.
        guard hasSpan, !(has(.time, .start) && hasPosition) else { return has(.name) && lacksClocks ? .visit : .point }
        return canHoldMoves && !has(.lat, .lon) && !has(.position) ? .move : .visit
    }

    /// Warnings that name the likely cause, where the first rows will all be skipped or lack something.
    var advice: [Diagnostic] {
        var advice: [Diagnostic] = []
        if kind == .point, let time = heading(.time), !has(.date), !has(.year), !values(columns[.time]).isEmpty {
            if !times(columns[.time]).contains(where: { $0.date != nil }) {
                let remedy: Message =
                    "\(.columns) date=HEADER names the column with the dates, and time=none reads places without times"
                advice.append(
                    Diagnostic("the column '\(time.text)' has no dates that wend understands", remedy: remedy))
            } else if lacksClocks {
                advice.append(Diagnostic("dates without a clock time were read as midnight"))
            }
        }
        let latitudes = values(columns[.lat]).compactMap { $0.withByteView { LooseDegrees.parse($0, as: .latitude) } }
        if let latitude = heading(.lat), let longitude = heading(.lon), latitude.scale ?? 1 == 1, !has(.northSouth),
            latitudes.count(where: { abs($0) > 90 }) * 2 > latitudes.count
        {
            let swap: Message = "if the columns are swapped, \(.columns) 'lat=\(longitude.text),lon=\(latitude.text)'"
            let remedy = latitudes.allSatisfy { abs($0) <= 180 } ? swap : "save the positions as degrees in WGS 84"
            advice.append(Diagnostic("the column '\(latitude.text)' is beyond 90 degrees", remedy: remedy))
        }
        return advice
    }

    /// Whether the headers are German, so that an `O` after a longitude is east (Ost).
    package var isGerman: Bool { heading(.lat)?.name.contains("breite") == true }

    /// Coordinates never group thousands, so they show which mark is the decimal one.
    package var decimalMark: UInt8 {
        let fields = [TableField.lat, .lon, .fromLat, .fromLon].filter { heading($0)?.scale ?? 1 == 1 }
        var cells = fields.flatMap { values(columns[$0]) }
        if !cells.contains(where: { $0.contains(",") || $0.contains(".") }) {
            // Whole degrees show nothing. Then any other number does, unless three digits follow its mark.
            cells = headings.indices.flatMap(values).filter { cell in
                let parts = cell.split { $0 == "," || $0 == "." }
                return parts.count == 2 && parts[1].count != 3 && parts.allSatisfy { Int($0) != nil }
            }
        }
        return cells.count { $0.contains(",") } > cells.count { $0.contains(".") } ? ascii(",") : ascii(".")
    }

    var isClearlyHistory: Bool {
        if has(.kind), hasHeader("kind") || hasHeader("recordtype") { return true }
        // The columns of a places file show that the table holds no history.
        if kind != .point, has(.radius) || has(.role) { return false }
        if has(.fromLat, .fromLon) || hasHeader("arrivedat") { return true }
        guard let latitude = heading(.lat), has(.lon) else { return hasPosition && hasTime }
        if latitude.isGuess { return false }
        // Sensors have x and y too, and Breite also means width. GDAL puts its X and Y first.
        if ["y", "ypos", "breite", "szerokosc"].contains(latitude.name) {
            return hasTime && (latitude.name == "breite" || headings.prefix(2).map(\.text) == ["X", "Y"])
        }
        return true
    }
}
