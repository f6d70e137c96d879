import WendModel

extension Timeline {
    /// Metres within which two positions are of one home. Two blocks for it would tell that it lies near their border.
    private static let sameHome = 300.0

    /// Whether a home was learned or given. A source's label is not enough, since it may be that of a former home.
    package var knowsAHome: Bool { !travels.homes.isEmpty }

    /// A place's position comes first, since later stays do not shift it into another cell.
    private var knownHomes: [Position] {
        places.filter(\.isHome).map(\.position) + travels.homes.map(\.centre)
            + settings.rows.filter { $0.roles.contains(.home) }.map(\.position)
    }

    /// The private blocks of the grid that hide every home, at any date, and every private place.
    package var homeBlocks: [UserPlace] {
        let likely = knownHomes + LikelyHomes(in: self).positions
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
