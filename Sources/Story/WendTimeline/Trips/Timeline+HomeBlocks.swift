import WendModel

extension Timeline {
    /// Metres within which two positions are of one home. Two blocks for it would tell that it lies near their border.
    private static let sameHome = 300.0

    /// Metres around the first stay within which a history that is too short to show a home is taken to have one.
    private static let homeTown = 40_000.0

    /// Whether a home was learned or given. If not, the likeliest ones are hidden in its stead.
    package var knowsAHome: Bool { !knownHomes.isEmpty }

    /// A place's position comes first, since later stays do not shift it into another cell.
    private var knownHomes: [Position] {
        places.filter(\.isHome).map(\.position) + travels.homes.map(\.centre)
            + settings.rows.filter { $0.roles.contains(.home) }.map(\.position)
    }

    /// The place with the most time in the area where the history begins.
    private var likeliestHome: Position? {
        let stays = entries.compactMap { entry in entry.stay.map { (place: $0.place, time: entry.duration) } }
        guard let origin = stays.first.map({ places[$0.place].position }) else { return nil }
        let nearby = stays.filter { places[$0.place].position.isWithin(Self.homeTown, of: origin) }
        let times = Dictionary(nearby.map { ($0.place, $0.time.milliseconds) }, uniquingKeysWith: +)
        return times.max { ($0.value, $1.key) < ($1.value, $0.key) }.map { places[$0.key].position }
    }

    /// Where a history begins or ends on the way, as a recorded run does: that is often the door.
    private var looseEnds: [Position] {
        let (first, last) = (entries.first, entries.last)
        return [first?.isStay == true ? nil : first?.ends.from, last?.isStay == true ? nil : last?.ends.to]
            .compactMap(\.self)
    }

    /// The private blocks of the grid that hide every home, at any date, and every private place.
    package var homeBlocks: [UserPlace] {
        let likely = knowsAHome ? knownHomes : [likeliestHome].compactMap(\.self) + looseEnds
        let known = likely + settings.privacy.circles.map(\.position)
        var homes: [(position: Position, block: UserPlace)] = []
        for position in known {
            let isHidden = homes.contains {
                $0.position.isWithin(Self.sameHome, of: position) && $0.block.contains(position, on: nil)
            }
            if !isHidden { homes.append((position, UserPlace(gridBlockAround: position))) }
        }
        return homes.map(\.block).distinct
    }
}
