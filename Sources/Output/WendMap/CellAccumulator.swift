import WendModel
import WendPlatform

/// Marks the cells at positions and along lines.
struct CellAccumulator {
    /// Unless the user chose the resolution, it gets coarser while there are more cells than `mostCells`, or more pairs
    /// of a cell and a day than three quarters of `mostMarks`. That keeps the memory and the page within bounds.
    private static let mostMarks = 1_500_000
    private static let mostCells = 300_000

    private var cells: CellDays
    private let mayCoarsen: Bool
    private var nextCleanUp = mostMarks

    init(resolution: Int, mayCoarsen: Bool) {
        cells = CellDays(resolution: resolution)
        cells.reserve(Self.mostMarks)
        self.mayCoarsen = mayCoarsen
    }

    mutating func mark(_ position: Position, on date: CalendarDate) {
        cells.add(position, on: date)
        guard cells.markCount >= nextCleanUp else { return }
        cells.removeRepeats()
        while mayCoarsen, cells.resolution > 0, cells.markCount > Self.mostMarks * 3 / 4 { cells.coarsen() }
        nextCleanUp = max(Self.mostMarks, cells.markCount * 4 / 3)
    }

    /// Marks what lies between the ends, on the shorter way around the world.
    mutating func markLine(from start: Position, to end: Position, metres: Double, on date: CalendarDate) {
        let steps = Int(metres / Self.stepLengths[cells.resolution]) + 1
        let north = end.latitude - start.latitude
        let east = remainder(end.longitude - start.longitude, 360)
        for step in 1..<steps {
            let share = Double(step) / Double(steps)
            let longitude = start.longitude + east * share
            let wrapped = abs(longitude) <= 180 ? longitude : remainder(longitude, 360)
            if let position = Position(latitude: start.latitude + north * share, longitude: wrapped) {
                mark(position, on: date)
            }
        }
    }

    /// Hands the cells over, so that they need no copy.
    mutating func finish() -> CellDays {
        defer { cells = CellDays(resolution: cells.resolution) }
        cells.removeRepeats()
        while mayCoarsen, cells.cellCount > Self.mostCells { cells.coarsen() }
        return cells
    }

    /// Metres, a little less than the shortest side of a cell, so that a line leaves no gap.
    private static let stepLengths = (0...CellDays.finestResolution).map { 900_000 / pow(7, Double($0) / 2) }
}
