import WendModel
import WendPlaces

extension Stop {
    /// A shorter stop is clearly a break, and a longer one more than a night on the way.
    private static let doubtfulDurations = TimeSpan.hours(2)..<TimeSpan.hours(16)

    /// Whether its length leaves open if it was a destination, and the user has not said.
    package var isDoubtful: Bool { !hasGivenRole && airport == nil && Self.doubtfulDurations.contains(duration) }

    /// The names by which a title may refer to it.
    package var ownPlaces: [String] { (townNames + [region, country?.name].compactMap(\.self)).distinct }

    fileprivate var townNames: [String] { [name, partOf, island].compactMap(\.self) }
}

/// What a model may change about a trip. It is checked each time the timeline is made, so a suggestion lapses when
/// the trip no longer fits it, as when one of its towns has become private.
extension Trip {
    /// Characters. A title becomes part of a note's file name, and must fit into a list of trips.
    package static let longestSuggestedTitle = 60
    /// The only words of a suggested title that need not be part of a place's name.
    private static let connectives: Set<Substring> = ["a", "and", "in", "of", "the", "to", "tour", "trip", "via"]
    /// Those of them that can end a title. After any other it was cut short.
    private static let endings: Set<Substring> = ["tour", "trip"]

    /// Of the time at destinations, the share that a suggested title must cover, so that no side trip names it.
    private static let leastCoveredShare = 0.25

    /// Whether the title names destinations of this trip, each once, and nothing else. A name counts only whole, so
    /// New York does not allow York.
    package func admits(title: String) -> Bool {
        let names = stops.filter(\.isDestination).flatMap(\.ownPlaces).map { $0.searchKey.split(separator: " ") }
        var words = title.searchKey.split(separator: " ")[...]
        var named: [[Substring]] = []
        while let word = words.first {
            if let name = names.filter({ words.starts(with: $0) && !$0.isEmpty }).max(by: { $0.count < $1.count }) {
                named.append(name)
                words.removeFirst(name.count)
            } else {
                guard (words.count == 1 ? Self.endings : Self.connectives).contains(word) else { return false }
                words.removeFirst()
            }
        }
        return !named.isEmpty && named == named.distinct && title.count <= Self.longestSuggestedTitle
            && isCovered(by: named)
    }

    /// Whether the names cover enough of the trip's time. If they include a town, regions and countries do not count,
    /// since they then read as that town's address.
    private func isCovered(by named: [[Substring]]) -> Bool {
        let destinations = stops.filter(\.isDestination)
        func seconds(namedBy names: (Stop) -> [String]) -> Double {
            destinations.filter { names($0).contains { named.contains($0.searchKey.split(separator: " ")) } }
                .reduce(0) { $0 + $1.duration.seconds }
        }
        let inTowns = seconds(namedBy: \.townNames)
        let total = destinations.reduce(0) { $0 + $1.duration.seconds }
        return (inTowns > 0 ? inTowns : seconds(namedBy: \.ownPlaces)) >= Self.leastCoveredShare * total
    }

    /// Whether that stop's role may be turned round. A trip keeps at least one destination.
    package func mayChangeRole(ofStop index: Int) -> Bool {
        stops[index].isDoubtful && stops.indices.contains { $0 != index && stops[$0].isDestination }
    }

    /// The roles come first, since they say which places a title may name.
    package mutating func take(_ suggestions: [Suggestion], from homes: [Home]) {
        for case .role(let time, let isDestination) in suggestions {
            let index = stops.firstIndex { $0.start.instant <= time && time < $0.end.instant }
            guard let index, mayChangeRole(ofStop: index) else { continue }
            stops[index].isDestination = isDestination
            guard !hasGivenTitle else { continue }
            title = TripTitle(stops, home: homeLocality, homeCountry: home.flatMap { homes[$0].country }).text
        }
        for case .title(let time, let suggested) in suggestions where contains(time) && admits(title: suggested) {
            title = suggested
            hasGivenTitle = true
        }
    }
}
