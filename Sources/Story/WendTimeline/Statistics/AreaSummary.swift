import WendModel

/// A town or a region, with the stays at its places.
package struct AreaSummary {
    /// Metres within which towns of one name in different regions are taken for one.
    private static let townReach = 40_000.0

    package enum Kind: String, CaseIterable, Sendable {
        case town, region
    }

    package let title: String
    /// Nil unless it is a town.
    package let region: String?
    package let country: Country?
    /// The one with the most time first; never none.
    package let places: [PlaceSummary]
    /// How many local dates its stays touch.
    package let dayCount: Int
    /// Where stays overlap, the time counts once.
    package let time: TimeSpan

    package var visitCount: Int { places.reduce(0) { $0 + $1.stays.count } }
    package var first: LocalTime { places.map(\.first).min { $0.instant < $1.instant } ?? places[0].first }
    package var last: LocalTime { places.map(\.last).max { $0.instant < $1.instant } ?? places[0].last }

    /// The most days first. Towns of one name in different regions stay apart, unless one town straddles their border.
    package static func all(_ kind: Kind, of places: [PlaceSummary]) -> [AreaSummary] {
        var groups: [[PlaceSummary]] = []
        var groupsByName: [[String?]: [Int]] = [:]
        for summary in places {
            let place = summary.place
            let town = kind == .town ? place.locality.town : nil
            let name = [town, town == nil ? place.locality.region : nil, place.locality.country?.code]
            let known = groupsByName[name]?.first { index in
                let other = groups[index][0].place
                return other.locality.region == place.locality.region
                    || other.position.isWithin(townReach, of: place.position)
            }
            if known == nil {
                groupsByName[name, default: []].append(groups.count)
                groups.append([])
            }
            groups[known ?? groups.count - 1].append(summary)
        }
        return groups.map { AreaSummary(kind, of: $0) }.sorted { ($0.dayCount, $0.time) > ($1.dayCount, $1.time) }
    }

    private init(_ kind: Kind, of places: [PlaceSummary]) {
        let locality = places[0].place.locality
        let around = (locality.region ?? locality.country?.name).map { "Elsewhere in \($0)" }
        title = (kind == .town ? locality.town : locality.region) ?? around ?? "At sea"
        region = kind == .town ? locality.region : nil
        country = locality.country
        self.places = places
        dayCount = Set(places.flatMap(\.dates)).count
        time = places.flatMap(\.stays).timeSpent
    }
}
