import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// Writes a heading for each local day, and under it a table for each kind of record.
struct MarkdownWriter {
    let output: Output

    /// The heading above each table of a day.
    enum Section: String {
        case visits = "### Visits"
        case moves = "### Moves"
        case points = "### Points"
    }

    func write(_ history: History) throws {
        try output.write(Markdown.title + "\n")
        if output.captions.creditsOpenStreetMap { try output.write("\n\(Captions.credit)\n") }
        for (number, day) in try history.grouped(by: { $0.date.number }) {
            let date = CalendarDate(number: number)
            try output.write("\n## \(date.weekdayName), \(date.day) \(date.monthName) \(date.year.padded(4))\n")
            try table(
                .visits, "Arrived | Departed | Duration | Name | Address | Notes | Lat | Lon", day.visits, row: Self.row
            )
            try table(
                .moves, "Start | End | Duration | Mode | Distance (m) | From | To | Title", day.moves, row: Self.row)
            guard day.points.count > 0 else { continue }
            try begin(.points, "Time | Lat | Lon | Altitude (m) | Accuracy (m) | Speed (m/s)")
            try output.encode(day.points) { points, buffer in
                for point in points { Self.row(point, buffer) }
            }
        }
    }

    private func table<Record>(
        _ section: Section, _ header: String, _ records: [Record], row: @escaping (Record, ByteBuffer) -> Void
    ) throws {
        guard !records.isEmpty else { return }
        try begin(section, header)
        for record in records { try output.encode { row(record, $0) } }
    }

    private func begin(_ section: Section, _ header: String) throws {
        let rule = String(repeating: "|---", count: header.count { $0 == "|" } + 2)
        try output.write("\n\(section.rawValue)\n\n| \(header) | UTC offset |\n\(rule)|\n")
    }

    private static func row(_ visit: Visit, _ buffer: ByteBuffer) {
        buffer.append(from: visit.localStart, to: visit.localEnd)
        for text in [visit.name, visit.address, visit.notes] { buffer.append(cell: text) }
        buffer.append(cell: visit.position)
        buffer.endRow(in: visit.localStart.offset)
    }

    private static func row(_ move: Move, _ buffer: ByteBuffer) {
        buffer.append(from: move.localStart, to: move.localEnd)
        buffer.append(cell: move.mode?.name)
        buffer.append(" | ")
        if let distance = move.distance { buffer.append(decimal: distance) }
        for text in [move.fromName, move.toName, move.name] { buffer.append(cell: text) }
        buffer.endRow(in: move.localStart.offset)
    }

    private static func row(_ point: Point, _ buffer: ByteBuffer) {
        buffer.append("| ")
        buffer.append(clock: point.localTime)
        buffer.append(cell: point.position)
        buffer.append(cell: point.storedAltitude)
        buffer.append(cell: point.storedAccuracy)
        buffer.append(cell: point.storedSpeed)
        buffer.endRow(in: point.localOffset)
    }
}

extension ByteBuffer {
    /// Begins a row. The end has its date and its offset only where they differ from the start's.
    fileprivate func append(from start: LocalTime, to end: LocalTime?) {
        append("| ")
        append(clock: start)
        append(" | ")
        guard let end else { return append(" | ") }
        if end.date != start.date || end.offset != start.offset { append(verbatim: "\(end.date) ") }
        append(clock: end)
        if end.offset != start.offset { append(verbatim: " " + end.offset.text) }
        append(cell: TimeSpan.seconds(Int(end.instant.seconds - start.instant.seconds)).wording)
    }

    fileprivate func append(clock time: LocalTime) {
        append(hoursAndMinutes: time.minuteOfDay)
        append(":")
        append(twoDigits: time.second)
    }

    fileprivate func append(cell text: String?) {
        append(" | ")
        if let text { append(markdownCell: text) }
    }

    fileprivate func append(cell measure: Measure) {
        append(" | ")
        append(measure)
    }

    fileprivate func append(cell position: Position) {
        append(" | ")
        append(degreesE7: position.latitudeE7)
        append(" | ")
        append(degreesE7: position.longitudeE7)
    }

    fileprivate func endRow(in offset: UTCOffset) {
        append(offset.minutes < 0 ? " | -" : " | +")
        append(hoursAndMinutes: abs(offset.minutes))
        append(" |\n")
    }

    private func append(hoursAndMinutes minutes: Int) {
        append(twoDigits: minutes / 60)
        append(":")
        append(twoDigits: minutes % 60)
    }

    private func append(twoDigits number: Int) {
        append(ascii("0") + UInt8(number / 10))
        append(ascii("0") + UInt8(number % 10))
    }
}
