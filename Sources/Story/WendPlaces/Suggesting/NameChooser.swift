import WendIO
import WendModel

/// A named thing on the map, as it lies to one place.
package struct NameCandidate: Sendable {
    package enum Fit: Sendable {
        /// The place lies within its outline. Its size is that of the box around it, in square metres.
        case inside(size: Double)
        case near(metres: Double)
    }

    /// Metres beyond which nothing is a candidate.
    package static let reach = 60.0

    let name: String
    let kind: FeatureKind
    let fit: Fit

    /// Nil for a blank name, or beyond `reach`.
    package init?(name: String, kind: FeatureKind, fit: Fit) {
        if case .near(let metres) = fit, metres > Self.reach { return nil }
        self.name = name.onOneLine
        self.kind = kind
        self.fit = fit
        if self.name.isEmpty { return nil }
    }
}

/// Picks a place's name from what the map has around it. A wrong name is worse than none, so the first of these that
/// fits gives it: a small outline around the place, a point that is clearly the nearest, a larger outline, the nearest
/// street.
package struct NameChooser {
    /// Square metres up to which an outline is one place. A larger one, such as a campus, yields to a clear point.
    private static let largestSite = 50_000.0
    /// Square metres beyond which an outline is a landscape.
    private static let largestGrounds = 100_000_000.0
    /// Metres within which a point can give the name.
    private static let pointReach = 20.0
    /// Metres by which the next point must be farther away. Otherwise either could be meant.
    static let clearLead = 15.0
    /// Metres within which a street can give the name.
    private static let streetReach = 40.0
    /// Only what suits the usual length of a place's stays may name it. These are the longest for a `halt`, such as a
    /// bus stop, and for an `errand`, such as a shop.
    private static let longestHalt = TimeSpan.minutes(30)
    private static let longestErrand = TimeSpan.hours(4)
    /// Whoever spends more nights near a hotel probably lives next to it.
    private static let mostHotelNights = 14
    /// How many other names are kept for the user to choose from, and how many of them may be outlines.
    static let mostRunnersUp = 5
    private static let mostOfferedOutlines = 2

    private let place: NamelessPlace

    package init(for place: NamelessPlace) { self.place = place }

    package func choice(among candidates: [NameCandidate]) -> NameChoice {
        var outlines: [Measured] = []
        var points: [Measured] = []
        var streets: [Measured] = []
        for candidate in candidates where suits(candidate) {
            switch candidate.fit {
            case .near(let metres) where candidate.kind == .street: streets.append((metres, candidate.name))
            case .near(let metres): points.append((metres, candidate.name))
            case .inside where candidate.kind == .street: streets.append((0, candidate.name))
            case .inside(let size): if size <= Self.largestGrounds { outlines.append((size, candidate.name)) }
            }
        }
        outlines.sort(by: <)
        points.sort(by: <)
        let street = streets.min(by: <).flatMap { $0.measure <= Self.streetReach ? $0.name : nil }
        let site = outlines.first.flatMap { $0.measure <= Self.largestSite ? $0.name : nil }
        let name = site ?? Self.clearName(among: points, within: Self.pointReach) ?? outlines.first?.name ?? street
        let offers =
            outlines.prefix(Self.mostOfferedOutlines).map(\.name) + points.map(\.name) + [street].compactMap(\.self)
        return NameChoice(name: name, runnersUpAmong: offers)
    }

    /// A name with its size or its distance.
    typealias Measured = (measure: Double, name: String)

    /// The name of the nearest point, unless another could as well be meant. `points` have the nearest first.
    static func clearName(among points: [Measured], within reach: Double) -> String? {
        guard let nearest = points.first, nearest.measure <= reach else { return nil }
        let rival = points.first { $0.name != nearest.name }
        return rival.map { $0.measure - nearest.measure >= clearLead } ?? true ? nearest.name : nil
    }

    /// Whether people stay at such a thing as they did at the place.
    private func suits(_ candidate: NameCandidate) -> Bool {
        let isInside = if case .inside = candidate.fit { true } else { false }
        return switch candidate.kind {
        case .street: true
        case .fixture: false
        case .halt: place.nights == 0 && place.usualStay <= Self.longestHalt
        // Within a shop's walls a whole day is work there, but beside it, it is more likely the office upstairs.
        case .errand: place.nights == 0 && (isInside || place.usualStay <= Self.longestErrand)
        case .venue: place.nights == 0
        case .lodging: isInside || place.nights <= Self.mostHotelNights
        }
    }
}

extension NameChoice {
    init(name: String?, runnersUpAmong offers: [String]) {
        self.init(name: name, others: Array(offers.distinct.filter { $0 != name }.prefix(NameChooser.mostRunnersUp)))
    }
}
