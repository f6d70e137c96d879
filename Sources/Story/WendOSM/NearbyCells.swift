import WendModel
import WendPlatform

/// The cells of a grid that lie around some places.
struct NearbyCells {
    /// Metres. An outline or street is found if one of its nodes is this near, so one may be twice as wide.
    private static let reach = 750.0
    private static let cellsPerDegree = 200.0
    private static let columnCount = 360 * Int(cellsPerDegree)

    private var cells: Set<Int> = []
    /// Most nodes are in a row without any place, which an array tells faster than the set.
    private var hasRow = [Bool](repeating: false, count: 180 * Int(cellsPerDegree) + 1)

    init(of positions: [Position]) {
        let degrees = Self.reach / Position.metresPerDegree
        for position in positions {
            let width = min(1, degrees / max(1e-6, cos(position.latitude * .pi / 180)))
            let rows = Self.row(max(-90, position.latitude - degrees))...Self.row(min(90, position.latitude + degrees))
            for row in rows {
                hasRow[row] = true
                for column in Self.column(position.longitude - width)...Self.column(position.longitude + width) {
                    cells.insert(Self.cell(row: row, column: column))
                }
            }
        }
    }

    func contains(_ position: Position) -> Bool {
        let row = Self.row(position.latitude)
        return hasRow[row] && cells.contains(Self.cell(row: row, column: Self.column(position.longitude)))
    }

    private static func row(_ latitude: Double) -> Int { Int((latitude + 90) * cellsPerDegree) }
    private static func column(_ longitude: Double) -> Int { Int((longitude + 360) * cellsPerDegree) }
    private static func cell(row: Int, column: Int) -> Int { row * columnCount + column % columnCount }
}
