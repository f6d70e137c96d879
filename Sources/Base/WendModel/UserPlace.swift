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
        other.isWithin(radius, of: position) && date.map(holds) ?? true
    }
}

extension [UserPlace] {
    /// The smallest of the rows with a name that hold the position on that date.
    package func namingRow(at position: Position, on date: CalendarDate) -> UserPlace? {
        lazy.filter { !$0.name.isEmpty && $0.contains(position, on: date) }.min { $0.radius < $1.radius }
    }
}
