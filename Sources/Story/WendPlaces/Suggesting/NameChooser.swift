import WendIO
import WendModel
import WendPlatform

/// A named thing on the map, as it lies to one place.
package struct NameCandidate: Sendable {
    package enum Fit: Sendable {
        /// The place lies within its outline. Its size is that of the box around it, in square metres.
        case inside(size: Double)
        case near(metres: Double)
    }

    /// Metres beyond which only a street is a candidate.
    package static let reach = 60.0
    /// Metres beyond which no street is.
    package static let streetReach = 100.0

    package let name: String
    /// Where a pin would show it, if the source tells.
    package var position: Position?
    fileprivate(set) var kind: FeatureKind
    let fit: Fit

    /// Nil for a blank name, or beyond its reach.
    package init?(name: String, kind: FeatureKind, fit: Fit) {
        if case .near(let metres) = fit, metres > (kind == .street ? Self.streetReach : Self.reach) { return nil }
        self.name = name.onOneLine
        self.kind = kind
        self.fit = fit
        if self.name.isEmpty { return nil }
    }

    /// Nil unless the place lies within it.
    fileprivate var size: Double? { if case .inside(let size) = fit { size } else { nil } }
    fileprivate var metres: Double { if case .near(let metres) = fit { metres } else { 0 } }
}

/// Picks a place's name from what the map has around it. A wrong name is worse than none, so the first of these that
/// fits gives it: a site around the place, such as a library; a point that is far likelier than all others together; a
/// building or grounds with no such point near; the nearest street.
package struct NameChooser {
    /// Square metres up to which an outline is one place. A larger one, such as a campus, yields to a clear point.
    private static let largestSite = 50_000.0
    /// Square metres beyond which an outline is a landscape.
    private static let largestGrounds = 100_000_000.0
    /// Metres by which a stay typically misses its place, along one axis.
    private static let scatter = 10.0
    /// A point can give the name only if it is as likely as a fitting one at this many metres.
    private static let pointReach = 20.0
    /// How many times as likely as all others together it must be.
    private static let clearOdds = 3.3
    /// Metres within which a point may be meant, and not the building or the grounds around it.
    private static let rivalReach = 25.0
    /// Metres within which two points make a site a mere roof over its shops.
    private static let crowdReach = 18.0
    /// How likely a visit is at an unusual hour or of an unusual length, against a usual one.
    private static let unusual = 0.3
    /// Only what suits the usual length of a place's stays may name it. These are the longest for a `halt`, such as a
    /// bus stop, and for an errand, and the shortest for an attraction.
    private static let longestHalt = TimeSpan.minutes(30)
    private static let longestErrand = TimeSpan.hours(4)
    private static let shortestOuting = TimeSpan.minutes(90)
    private static let shopHours = 6..<21
    private static let hoursWithoutBars = 5..<15
    /// Whoever spends more nights near a hotel probably lives next to it.
    private static let mostHotelNights = 14
    /// How many other names are kept for the user to choose from, and how many of them may be outlines.
    static let mostRunnersUp = 5
    private static let mostOfferedOutlines = 2

    /// Set where the place gets no name but its street's.
    private(set) var street: StreetName?
    package private(set) var choice = NameChoice()
    private let place: NamelessPlace

    package init(for place: NamelessPlace, among candidates: [NameCandidate]) {
        self.place = place
        let suitable = candidates.filter(suits).sorted {
            ($0.size ?? $0.metres, $0.name) < ($1.size ?? $1.metres, $1.name)
        }
        let things = roles(of: suitable.filter { $0.kind != .street })
        let outlines = things.filter { $0.size.map { $0 <= Self.largestGrounds } == true }
        let points = things.filter { $0.size == nil }
        let nearest = StreetName(among: suitable.filter { $0.kind == .street }.map { ($0.metres, $0.name) })
        let name = name(among: outlines, or: points)
        let offers = (outlines.prefix(Self.mostOfferedOutlines) + points).map(\.name)
        street = name == nil ? nearest : nil
        choice = NameChoice(name: name ?? nearest?.text, runnersUpAmong: offers + [nearest?.text].compactMap(\.self))
    }

    /// An attraction and a facility each count as a venue or as less, by the stays and by what lies around them.
    private func roles(of things: [NameCandidate]) -> [NameCandidate] {
        let isOnCampus = things.contains { $0.kind == .venue && $0.size != nil }
        return things.compactMap { thing in
            var thing = thing
            if thing.kind == .attraction { thing.kind = place.usualStay < Self.shortestOuting ? .grounds : .venue }
            guard thing.kind == .facility else { return thing }
            thing.kind = .venue
            return isOnCampus ? nil : thing
        }
    }

    /// The smallest outline and the nearest point come first.
    private func name(among outlines: [NameCandidate], or points: [NameCandidate]) -> String? {
        let small = outlines.filter { $0.size ?? 0 <= Self.largestSite }
        let rivals = points.filter { likelihood(of: $0) >= Self.likelihood(at: Self.rivalReach) }
        if let site = small.first(where: isSite) {
            let crowd = rivals.filter { $0.metres <= Self.crowdReach && $0.name != site.name }.map(\.name).distinct
            if site.kind != .venue || crowd.count < 2 { return site.name }
        }
        // By day a hotel competes with its own restaurants, and a crowded site with its shops.
        let contenders = points + small.filter { $0.kind == .lodging || $0.kind == .venue }
        let odds = Dictionary(contenders.map { ($0.name, likelihood(of: $0)) }, uniquingKeysWith: max)
        if let best = odds.max(by: { $0.value < $1.value }), best.value >= Self.likelihood(at: Self.pointReach),
            best.value >= Self.clearOdds * (odds.values.sorted().dropLast().reduce(0, +))
        {
            return best.key
        }
        // Whichever of its cafés is meant, the place is on the campus.
        let campus = outlines.first { $0.size ?? 0 > Self.largestSite && ![.grounds, .building].contains($0.kind) }
        return outlines.first { outline in rivals.allSatisfy { $0.name == outline.name } }?.name ?? campus?.name
    }

    /// Whether one goes to such an outline itself, and not to something in it.
    private func isSite(_ outline: NameCandidate) -> Bool {
        switch outline.kind {
        case .grounds, .building: false
        case .residence, .lodging: place.nights > 0
        default: true
        }
    }

    private static func likelihood(at metres: Double) -> Double { exp(-metres * metres / (2 * scatter * scatter)) }

    /// From how near it is, and how usual such stays are there.
    private func likelihood(of candidate: NameCandidate) -> Double {
        let isLong = place.usualStay > Self.longestErrand
        let usualness =
            switch candidate.kind {
            case .shop: place.hours.contains(where: Self.shopHours.contains) ? 1 : Self.unusual
            case .bar: place.hours.allSatisfy(Self.hoursWithoutBars.contains) ? Self.unusual : 1
            case .office: isLong ? 1 : Self.unusual
            case .grounds: Self.unusual
            case .building, .residence: isLong ? Self.unusual : 0
            default: 1.0
            }
        return usualness * Self.likelihood(at: candidate.metres)
    }

    /// Whether people ever stay at such a thing as they did at the place.
    private func suits(_ candidate: NameCandidate) -> Bool {
        let isInside = candidate.size != nil
        return switch candidate.kind {
        case .street: true
        case .fixture: false
        case .halt: place.nights == 0 && place.usualStay <= Self.longestHalt
        // Within a shop's walls a whole day is work there, but beside it, it is more likely the office upstairs.
        case .errand, .shop: place.nights == 0 && (isInside || place.usualStay <= Self.longestErrand)
        case .bar, .venue, .attraction, .facility, .office, .grounds, .building: place.nights == 0
        case .residence, .lodging: isInside || place.nights <= Self.mostHotelNights
        }
    }
}

extension NameChoice {
    init(name: String?, runnersUpAmong offers: [String]) {
        self.init(name: name, others: Array(offers.distinct.filter { $0 != name }.prefix(NameChooser.mostRunnersUp)))
    }
}

extension [NameCandidate] {
    /// The name of the nearest street among them.
    package var nearestStreet: String? {
        filter { $0.kind == .street }.min { ($0.metres, $0.name) < ($1.metres, $1.name) }?.name
    }
}
