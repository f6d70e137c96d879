import WendAtlas
import WendModel
import WendPlaces

/// A circle that the person named, as in a row of a places file.
public struct NamedPlace: Hashable, Sendable, Codable {
    /// What a place is to the person. Later releases may add roles.
    public struct Role: RawRepresentable, Hashable, Sendable, Codable {
        package let role: UserPlace.Role

        fileprivate init(_ role: UserPlace.Role) { self.role = role }

        /// Nil for a word that is no role, since a misspelt `private` would hide nothing.
        public init?(rawValue: String) {
            guard let role = UserPlace.Role(rawValue: rawValue) else { return nil }
            self.init(role)
        }

        /// The word for it in a places file.
        public var rawValue: String { role.rawValue }

        /// Trips start and end there.
        public static let home = Role(.home)
        /// Going there is no trip, however far it is.
        public static let routine = Role(.routine)
        /// A stop there is where a trip went.
        public static let destination = Role(.destination)
        /// A stop there is only on the way.
        public static let transit = Role(.transit)
        /// Whatever lies there is left out of every result.
        public static let `private` = Role(.private)
    }

    /// Visits there that have no name take it, unless it is empty.
    public var name: String
    /// The centre.
    public var position: Position
    /// Metres.
    public var radius: Double
    /// What it is to the person.
    public var roles: Set<Role>
    /// The first local date on which it holds.
    public var from: CalendarDate?
    /// The last local date on which it holds.
    public var until: CalendarDate?

    /// A place that holds on every date.
    public init(name: String, position: Position, radius: Double = 100, roles: Set<Role> = []) {
        self.name = name
        self.position = position
        self.radius = radius
        self.roles = roles
    }

    /// Reads a places file: a CSV with the columns `name,lat,lon,radius,role,from,until`, the last four optional.
    ///
    /// Any row that is not understood is an error, since it may be the private one. Of `options`, only `encoding` and
    /// `dateOrder` count.
    public static func read(_ source: HistorySource, options: ReadOptions = ReadOptions()) throws -> (
        places: [NamedPlace], warnings: [Diagnostic]
    ) {
        try HistoryConverter().call(using: source.url.map { [$0] } ?? []) {
            var warnings: [Diagnostic] = []
            let rows = try PlacesFile.read(
                source.open(), named: source.name, settings: options.inputSettings(with: Atlas.builtIn)
            ) { warnings.append($0.forLibrary) }
            return (rows.map(NamedPlace.init), warnings)
        }
    }

    private init(_ row: UserPlace) {
        self.init(name: row.name, position: row.position, radius: row.radius, roles: Set(row.roles.map { Role($0) }))
        from = row.from
        until = row.until
    }

    private static let possibleDates =
        LocalTime(.earliest, offset: .utc).date.advanced(by: -1)...LocalTime(.latest, offset: .utc).date.advanced(by: 1)

    /// Refuses a place that could hold nothing, since it may be meant to hide something.
    package func checkedRow() throws -> UserPlace {
        try Self.check(radius: radius)
        guard [from, until].allSatisfy({ $0.map(Self.possibleDates.contains) ?? true }) else {
            throw Diagnostic.usage("a place's date is not in the years 1 to 9999", remedy: "nil means no limit")
        }
        if let from, let until, from > until {
            throw Diagnostic.usage("a place's `from` is after its `until`", remedy: "swap them")
        }
        return UserPlace(
            name: name, position: position, radius: radius, roles: Set(roles.map(\.role)), from: from, until: until)
    }

    package static func check(radius: Double) throws {
        guard radius > 0, radius <= UserPlace.largestRadius else {
            throw Diagnostic.usage("the radius of a place is not a distance", remedy: "metres, such as 150")
        }
    }
}
