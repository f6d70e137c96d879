import WendFormatCore
import WendFormatSupport
import WendIO
import WendSyntax

/// A list of Google Maps from a Takeout: a title, a note and a link in each row. Only the link of a dropped pin holds
/// a position.
struct SavedList {
    private let separator: UInt8
    private let linkColumn: Int
    private let titleColumn: Int
    private let bodyStart: Int

    /// The other headers are translated, so it is known by its column of links.
    init?(among heads: [CSVHead]) {
        for head in heads {
            for (index, header) in head.rows.enumerated() {
                guard let column = header.cells.firstIndex(where: { $0.folded == "url" }),
                    head.rows[index...].contains(where: {
                        $0.cells.dropFirst(column).prefix(1).contains(where: SavedPlaces.isMapsLink)
                    })
                else { continue }
                separator = head.separator
                linkColumn = column
                titleColumn = header.cells.firstIndex { TableField(key: $0) == .name } ?? 0
                bodyStart = header.bytes.upperBound
                return
            }
        }
        return nil
    }

    func read(_ input: Input) throws {
        input.consume(bodyStart)
        input.batch.leaveUnread("links")
        input.batch.note(SavedPlaces.lackOfPositions)
        try input.forEachRow(separatedBy: separator) { add($0, to: &input.batch) }
    }

    private func add(_ row: [String], to batch: inout RecordBatch) {
        // Without quotes, the comma of a position cuts its link in two.
        let parts = row.dropFirst(linkColumn).prefix(2)
        let links = [parts.first ?? "", parts.joined(separator: ",")]
        let position = links.lazy.compactMap(SavedPlaces.position).first
        let title = row.dropFirst(titleColumn).first.flatMap { $0.isEmpty || titleColumn == linkColumn ? nil : $0 }
        batch.add(Shape(positions: position.map { [$0] } ?? [], name: title))
    }
}
