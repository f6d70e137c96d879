import WendGeometry
import WendStreets

/// Which lines of a tile belong to a network, and how one travels on it.
extension Network {
    /// Merging the lines of a tile reverses a few, so driving against a one-way street is only made this much dearer.
    private static let wrongWayFactor = 6.0

    /// What a metre of that line costs in its own direction and against it, which is at least 1. Nil for a line that is
    /// not part of the network.
    func costs(of line: TileFeature) -> (forward: Double, backward: Double)? {
        guard let cost = cost(kind: line.kind, detail: line.detail, isService: line.isService) else { return nil }
        guard self == .roads else { return (cost, cost) }
        return (
            line.oneWay == "-1" ? cost * Self.wrongWayFactor : cost,
            line.oneWay == "yes" ? cost * Self.wrongWayFactor : cost
        )
    }

    /// Of two ways that are about as long, drivers take the larger road, and trains the main line.
    private func cost(kind: String, detail: String, isService: Bool) -> Double? {
        switch (self, kind, detail) {
        case (.roads, "highway", _), (.roads, "major_road", _): 1
        case (.roads, "minor_road", "unclassified"): 1.1
        case (.roads, "minor_road", "service"), (.roads, "other", "living_street"), (.roads, "other", "busway"): 1.6
        case (.roads, "minor_road", _): 1.25
        case (.cycleways, "path", "steps"): 4
        case (.footways, "path", _), (.cycleways, "path", _): 1
        case (.footways, "major_road", _), (.footways, "minor_road", _), (.footways, "other", "living_street"): 1
        case (.cycleways, "major_road", _), (.cycleways, "minor_road", _), (.cycleways, "other", "living_street"): 1
        case (.railways, "rail", "rail"), (.railways, "rail", "subway"), (.railways, "rail", "light_rail"),
            (.railways, "rail", "narrow_gauge"), (.railways, "rail", "monorail"):
            isService ? 1.5 : 1
        case (.tramways, "rail", "tram"), (.tramways, "rail", "light_rail"): isService ? 1.5 : 1
        case (.ferries, "ferry", _): 1
        default: nil
        }
    }

    /// Metres by which a fix usually misses its line. A carriage shields the phone, and a ferry's line is only a sketch.
    var scatter: Double { self == .ferries ? 75 : self == .railways ? 30 : 15 }
    /// Metres from a fix within which its line must lie.
    var reach: Double { 4 * scatter }

    /// Metres that a right angle is worth. Drivers go a good deal further to keep to one road.
    var cornerCost: Double {
        switch self {
        case .roads: 100
        case .tramways: 20
        case .footways, .ferries: 5
        case .cycleways: 10
        case .railways: 300
        }
    }

    /// Metres that turning back is worth. Without it, noise would lead into every side street.
    var turningBackCost: Double { max(40, 3 * cornerCost) }

    /// Metres a second above which a way that is no straight line is not believed.
    var briskSpeed: Double {
        switch self {
        case .footways: 2.5
        case .cycleways: 8
        case .tramways, .ferries: 15
        case .roads: 30
        case .railways: 50
        }
    }
}
