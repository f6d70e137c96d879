import WendModel

/// The places that may be a home, although the history holds too few nights there to learn it. Hiding a hotel by mistake
/// costs less than showing a home.
struct LikelyHomes {
    /// A home is looked for within so many metres of the first and of the last stay, and within `edge` of their times.
    private static let homeTown = 40_000.0
    private static let edge = TimeSpan.days(21)
    /// The nights that a new home takes at least, near an earlier one and far from all.
    private static let newHome = (nearby: 3, farAway: 7)
    private static let nightsAtSureHome = 60

    private let timeline: Timeline
    private let stays: [(entry: Entry, place: Int)]

    init(in timeline: Timeline) {
        self.timeline = timeline
        stays = timeline.entries.compactMap { entry in entry.stay.map { (entry, $0.place) } }
    }

    var positions: [Position] {
        let (first, last) = (longestPlace(around: stays.first?.entry), longestPlace(around: stays.last?.entry))
        // A history mostly begins at home, unless the user says where that is.
        var places = [timeline.travels.homes.contains(where: \.isStated) ? nil : first]
        if timeline.knowsAHome {
            places += [first, last].filter { $0.map(mayBeOtherHome) == true }
        } else {
            // A history that begins and ends at one place shows that its longest stay elsewhere is a holiday.
            places += [last, first == last ? nil : longestPlace(among: stays)]
            places += placesSleptAtAgain
        }
        let likely = places.compactMap { $0.map { timeline.places[$0].position } }
        let isSure = timeline.travels.homes.contains { $0.isStated || $0.nights >= Self.nightsAtSureHome }
        return likely + (isSure ? [] : nights(near: likely + timeline.travels.homes.map(\.centre)))
            + (timeline.knowsAHome ? [] : looseEnds)
    }

    /// Where the nights in those towns were spent. In a few weeks, more of them may be at a friend's than at home.
    private func nights(near towns: [Position]) -> [Position] {
        stays.filter(\.entry.isNight).map { timeline.places[$0.place].position }.distinct
            .filter { position in towns.contains { $0.isWithin(Self.homeTown, of: position) } }
    }

    private func longestPlace(around outer: Entry?) -> Int? {
        guard let outer else { return nil }
        return longestPlace(
            among: stays.filter { entry, _ in
                (entry.start.instant - outer.start.instant).magnitude <= Self.edge
                    && entry.ends.to?.isNear(outer.ends.to, within: Self.homeTown) == true
            })
    }

    private func longestPlace(among stays: [(entry: Entry, place: Int)]) -> Int? {
        Dictionary(stays.map { ($0.place, $0.entry.duration) }, uniquingKeysWith: +)
            .max { ($0.value, $1.key) < ($1.value, $0.key) }?.key
    }

    private func mayBeOtherHome(_ place: Int) -> Bool {
        let nights = stays.filter { $0.place == place }.reduce(0) {
            $0 + $1.entry.start.nights(until: $1.entry.end).count
        }
        let isNearby = timeline.travels.homes.contains {
            $0.centre.isWithin(Self.homeTown, of: timeline.places[place].position)
        }
        return nights >= (isNearby ? Self.newHome.nearby : Self.newHome.farAway)
    }

    /// Those to which the person came back for the night, after a night elsewhere.
    private var placesSleptAtAgain: [Int] {
        let nights = stays.filter(\.entry.isNight).map(\.place)
        let arrivals = nights.indices.filter { nights[$0] != nights.element($0 - 1) }.map { nights[$0] }
        return Dictionary(grouping: arrivals) { $0 }.filter { $0.value.count > 1 }.keys.sorted()
    }

    /// Where a history begins or ends on the way, as a recorded run does: that is often the door.
    private var looseEnds: [Position] {
        let (first, last) = (timeline.entries.first, timeline.entries.last)
        return [first?.isStay == true ? nil : first?.ends.from, last?.isStay == true ? nil : last?.ends.to]
            .compactMap(\.self)
    }
}

extension Entry {
    /// Whether it lasts for hours, across midnight or from the small hours.
    fileprivate var isNight: Bool { duration >= .hours(3) && (dates.count > 1 || start.hour < 4) }
}
