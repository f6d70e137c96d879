import WendIO
import WendModel
import WendSyntax
import WendTimeline

/// A mileage log as tables of text, for the terminal, a spreadsheet and paper. Each drive is rounded first, so that a
/// reader's sums come out as the totals do.
package struct MileageSheet {
    package enum Format: String, CaseIterable {
        case csv, html
    }

    package struct Table {
        package let heading: [String]
        package let rows: [[String]]
        /// The columns that hold numbers.
        package let figures: Set<Int>
    }

    private static let rates = 0.0...10_000

    private let log: MileageLog
    private let units: Units
    /// Money for a kilometre or a mile.
    private let rate: Double?

    package init(of log: MileageLog, units: Units, rate: Double?) {
        self.log = log
        self.units = units
        self.rate = rate
    }

    package static func rate(_ text: String) throws -> Double {
        guard let rate = text.withByteView({ NumberText.parse($0) }), rates.contains(rate) else {
            throw Diagnostic.usage(
                "'\(text)' is not a rate", remedy: "the amount for a kilometre or mile, such as 0.30")
        }
        return rate
    }

    private func length(of drive: MileageLog.Drive) -> Double {
        (drive.metres / units.long.metres * 100).rounded() / 100
    }
    private func amount(for drive: MileageLog.Drive) -> Double {
        (length(of: drive) * (rate ?? 0) * 100).rounded() / 100
    }
    private var figureNames: [String] { [units.long.symbol] + (rate == nil ? [] : ["Amount"]) }

    private func figures(of drives: [MileageLog.Drive]) -> [String] {
        ([drives.map(length)] + (rate == nil ? [] : [drives.map(amount(for:))])).map { $0.reduce(0, +).fixed(2) }
    }

    /// The money for all drives. Nil without a rate.
    package var amount: Double? { rate.map { _ in log.drives.map(amount(for:)).reduce(0, +) } }

    package var drives: Table {
        let rows = log.drives.map { drive in
            let isGiven = drive.legs.contains(where: \.hasGivenDistance)
            let isKnown = drive.legs.contains { $0.distance != nil }
            let whole = drive.isEstimated ? "estimated" : isGiven ? "corrected" : "recorded"
            let basis = !isKnown ? "unknown" : drive.isPartial ? "partial" : whole
            let words = ["\(drive.start.date)", drive.start.clock, drive.end.clock, drive.from.text, drive.to.text]
            return words + [drive.purpose ?? ""] + figures(of: [drive]).map { isKnown ? $0 : "" } + [
                basis, drive.notes ?? "",
            ]
        }
        return Table(
            heading: ["Date", "Start", "End", "From", "To", "Purpose"] + figureNames + ["Distance is", "Note"],
            rows: rows, figures: rate == nil ? [6] : [6, 7])
    }

    /// By month and purpose, then by purpose, and last of all drives.
    package var totals: Table {
        func row(_ month: String, _ purpose: String, _ drives: [MileageLog.Drive]) -> [String] {
            let sign = drives.contains(where: \.isPartial) ? "+" : ""
            return [month, purpose, String(drives.count)] + figures(of: drives).map { $0 + sign }
        }
        let (months, purposes) = (log.months, log.purposes)
        var rows = months.flatMap { month in
            purposes.compactMap { purpose -> [String]? in
                let drives = month.drives.filter { $0.purpose == purpose.name }
                return drives.isEmpty ? nil : row(month.name, purpose.name ?? "(none)", drives)
            }
        }
        if months.count > 1, purposes.count > 1 {
            rows += purposes.map { row("Total", $0.name ?? "(none)", $0.drives) }
        }
        return Table(
            heading: ["Month", "Purpose", "Drives"] + figureNames, rows: rows + [row("Total", "", log.drives)],
            figures: [2, 3, 4])
    }

    /// Sentences on what the tables do not show.
    package var remarks: [String] {
        let hidden = log.drives.count(where: \.isPartial)
        let unknownLength = log.unknownMetres > 0 ? ", \(units.distance(of: TravelTotals(log.unknown)))" : ""
        return [
            rate.map {
                "The rate is \(Double($0.fixed(2)) == $0 ? $0.fixed(2) : $0.description) for each \(units.long.symbol)."
            },
            hidden == 0
                ? nil
                : "Of \(hidden.counted("drive")) to or from a private place, only the part that is recorded outside it counts.",
            log.unknown.isEmpty
                ? nil
                : "Not counted: \(log.unknown.count.counted("journey")) of unknown mode\(unknownLength).",
            log.credit.map { $0 + "." },
        ].compactMap(\.self)
    }

    package func write(as format: Format, to sink: any ByteSink) throws {
        let text = ByteBuffer()
        if format == .csv { writeCSV(to: text) } else { writePage(to: text) }
        try sink.write(text.view)
    }

    /// It has only the drives, so that a spreadsheet can sort and add up every row. The byte order mark tells Excel
    /// that it is UTF-8.
    private func writeCSV(to text: ByteBuffer) {
        text.append(verbatim: "\u{FEFF}")
        let table = drives
        for row in [table.heading] + table.rows {
            for (column, cell) in row.enumerated() {
                if column > 0 { text.append(",") }
                text.append(csv: cell)
            }
            text.append("\r\n")
        }
    }

    private func writePage(to text: ByteBuffer) {
        let dates = [log.drives.first, log.drives.last].compactMap { $0?.start.date.description }.distinct
        let title = "Mileage log, " + dates.joined(separator: " to ")
        text.append(verbatim: Self.pageStart)
        text.append(element: "title", title)
        text.append(element: "h1", title)
        for (name, table) in [("Totals", totals), ("Drives", drives)] {
            text.append(element: "h2", name)
            text.append(verbatim: "<table class=\"\(name.lowercased())\">")
            text.append(element: "thead") { write(table.heading, of: table, tag: "th", to: text) }
            for row in table.rows { write(row, of: table, tag: "td", to: text) }
            text.append("</table>\n")
        }
        let key =
            "A distance is recorded by the phone, corrected by the driver, or estimated from the positions on the way."
        for remark in [key] + remarks { text.append(element: "p", remark) }
        text.append("\n")
    }

    private func write(_ row: [String], of table: Table, tag: String, to text: ByteBuffer) {
        text.append(row[0] == "Total" ? "<tr class=\"total\">" : "<tr>")
        for (column, cell) in row.enumerated() {
            text.append(verbatim: "<\(tag)\(table.figures.contains(column) ? " class=\"figure\"" : "")>")
            text.append(xml: cell)
            text.append(verbatim: "</\(tag)>")
        }
        text.append("</tr>\n")
    }

    private static let pageStart = """
        <!doctype html>
        <html lang="en">
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta name="color-scheme" content="light dark">
        <style>
        @page { size: landscape; margin: 15mm; }
        body { margin: 24px; font: 13px/1.35 system-ui, sans-serif; }
        h1 { font-size: 20px; }
        h2 { margin: 24px 0 4px; font-size: 15px; break-after: avoid; }
        table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
        .drives { width: 100%; min-width: 800px; }
        .drives td:first-child, th { white-space: nowrap; }
        tr { break-inside: avoid; }
        th, td { padding: 4px 16px 4px 0; border-bottom: 1px solid #8885; text-align: start; vertical-align: top; }
        th { border-color: currentColor; }
        .figure { text-align: end; }
        .total { font-weight: 600; }
        @media print { body { margin: 0; font-size: 9pt; } }
        </style>

        """
}
