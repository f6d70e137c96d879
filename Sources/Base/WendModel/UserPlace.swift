/// A row of the places file: a circle that the user named.
package struct UserPlace: Hashable, Sendable {
    package enum Role: String, CaseIterable, Sendable {
        case home, routine, destination, transit, `private`
    }

    package var name: String
    package var position: Position
    /// Metres.
    package var radius: Double
    package var roles: Set<Role>
    /// The first and last local date on which the row holds.
    package var from: CalendarDate?
    package var until: CalendarDate?
    /// Whether it is no circle, but the cell of the grid that holds its position and the eight cells around that.
    package private(set) var isGridBlock = false

    /// Metres. The radius of a place that is given none.
    package static let usualRadius = 100.0
    /// Metres: about half way round the Earth.
    package static let largestRadius = 2e7

    package init(
        name: String, position: Position, radius: Double = usualRadius, roles: Set<Role> = [],
        from: CalendarDate? = nil, until: CalendarDate? = nil
    ) {
        self.name = name
        self.position = position
        self.radius = radius
        self.roles = roles
        self.from = from
        self.until = until
    }

    package var isPrivate: Bool { roles.contains(.private) }

    package func holds(on date: CalendarDate) -> Bool { date >= from ?? date && date <= until ?? date }

    package func holds(onAnyOf dates: ClosedRange<CalendarDate>) -> Bool {
        dates.upperBound >= from ?? dates.upperBound && dates.lowerBound <= until ?? dates.lowerBound
    }

    /// Without a date, as for a shape, the row's dates do not limit it.
    package func contains(_ other: Position, on date: CalendarDate?) -> Bool {
        (isGridBlock ? blockContains(other) : other.isWithin(radius, of: position)) && date.map(holds) ?? true
    }
}

/// The fixed grid by which homes are left out of what is shared. A circle's edge would point at its centre, and two
/// circles at their overlap. A block is the same for every door in its middle cell.
extension UserPlace {
    /// The side of a cell, in ten-millionths of a degree.
    private static let cellSide = 50_000
    private static let columnCount = 72_000

    /// A private block around a position, of which it keeps only the cell.
    package init(gridBlockAround position: Position) {
        let cell = Self.cell(of: position)
        func middle(_ index: Int) -> Double { (Double(index) + 0.5) * Double(Self.cellSide) / 1e7 }
        let centre = Position(latitude: min(middle(cell.row), 90), longitude: min(middle(cell.column), 180)) ?? position
        // The radius is that of the largest circle inside a block on the equator.
        self.init(name: "", position: centre, radius: 830, roles: [.private])
        isGridBlock = true
    }

    private static func cell(of position: Position) -> (row: Int, column: Int) {
        func index(_ degrees: Double) -> Int { Int(((degrees * 1e7).rounded() / Double(cellSide)).rounded(.down)) }
        return (index(position.latitude), index(position.longitude))
    }

    private func blockContains(_ other: Position) -> Bool {
        let (own, cell) = (Self.cell(of: position), Self.cell(of: other))
        let across = abs(own.column - cell.column)
        return abs(own.row - cell.row) <= 1 && min(across, Self.columnCount - across) <= 1
    }
}

extension [UserPlace] {
    /// The smallest of the rows with a name that hold the position on that date.
    package func namingRow(at position: Position, on date: CalendarDate) -> UserPlace? {
        lazy.filter { !$0.name.isEmpty && $0.contains(position, on: date) }.min { $0.radius < $1.radius }
    }
}
