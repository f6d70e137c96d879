import WendModel

extension Timeline {
    /// Metres within which two positions are of one home. Two blocks for it would tell that it lies near their border.
    private static let sameHome = 300.0

    /// Metres around the first and the last stay within which a home is looked for that has too few nights to be learned.
    private static let homeTown = 40_000.0
    /// Beside a known home, such a one takes this much time within the first or the last `edge` of the history: that before
    /// or after a move of house or a long holiday.
    private static let leastTimeAtOtherHome = TimeSpan.days(3)
    private static let edge = TimeSpan.days(21)

    /// Whether a home was learned or given. If not, the likeliest ones are hidden in its stead.
    package var knowsAHome: Bool { !knownHomes.isEmpty }

    /// A place's position comes first, since later stays do not shift it into another cell.
    private var knownHomes: [Position] {
        places.filter(\.isHome).map(\.position) + travels.homes.map(\.centre)
            + settings.rows.filter { $0.roles.contains(.home) }.map(\.position)
    }

    /// The places with the most time where the history begins and where it ends, and if neither is surely home, that of all.
    private var likelyHomes: [Position] {
        let stays = entries.filter(\.isStay)
        func longest(among stays: [Entry], atLeast least: TimeSpan = .zero) -> Position? {
            let times = Dictionary(
                stays.compactMap { entry in entry.stay.map { ($0.place, entry.duration) } }, uniquingKeysWith: +)
            return times.filter { $0.value >= least }.max { ($0.value, $1.key) < ($1.value, $0.key) }.map {
                places[$0.key].position
            }
        }
        let isKnown = knowsAHome
        let atEnds = [stays.first, stays.last].compactMap(\.self).map { outer in
            let nearby = stays.filter {
                (!isKnown || ($0.start.instant - outer.start.instant).magnitude <= Self.edge)
                    && $0.ends.to?.isNear(outer.ends.to, within: Self.homeTown) == true
            }
            return longest(among: nearby, atLeast: isKnown ? Self.leastTimeAtOtherHome : .zero)
        }
        return (atEnds + [isKnown || atEnds.first == atEnds.last ? nil : longest(among: stays)]).compactMap(\.self)
    }

    /// Where a history begins or ends on the way, as a recorded run does: that is often the door.
    private var looseEnds: [Position] {
        let (first, last) = (entries.first, entries.last)
        return [first?.isStay == true ? nil : first?.ends.from, last?.isStay == true ? nil : last?.ends.to]
            .compactMap(\.self)
    }

    /// The private blocks of the grid that hide every home, at any date, and every private place.
    package var homeBlocks: [UserPlace] {
        let likely = knownHomes + likelyHomes + (knowsAHome ? [] : looseEnds)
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
