/// The four kinds of record.
public enum RecordKind: String, CaseIterable, Sendable, Codable, BitwiseCopyable {
    case point, visit, move, shape

    package var plural: String { rawValue + "s" }
}

/// A number for each kind of record.
public struct RecordCounts: Hashable, Sendable, Codable {
    /// How many points.
    public package(set) var points = 0
    /// How many visits.
    public package(set) var visits = 0
    /// How many moves.
    public package(set) var moves = 0
    /// How many shapes.
    public package(set) var shapes = 0

    package init(points: Int = 0, visits: Int = 0, moves: Int = 0, shapes: Int = 0) {
        self.points = points
        self.visits = visits
        self.moves = moves
        self.shapes = shapes
    }

    /// All kinds together.
    public var total: Int { points + visits + moves + shapes }

    package subscript(kind: RecordKind) -> Int {
        get { self[keyPath: Self.field(for: kind)] }
        set { self[keyPath: Self.field(for: kind)] = newValue }
    }

    package static func += (sum: inout Self, more: Self) {
        sum = Self(
            points: sum.points + more.points, visits: sum.visits + more.visits,
            moves: sum.moves + more.moves, shapes: sum.shapes + more.shapes)
    }

    private static func field(for kind: RecordKind) -> WritableKeyPath<Self, Int> {
        switch kind {
        case .point: \.points
        case .visit: \.visits
        case .move: \.moves
        case .shape: \.shapes
        }
    }
}
