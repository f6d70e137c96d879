import WendModel

/// Lays thin paths onto roads and rails. The timeline is given one, since the tiles need SQLite and it must not.
package protocol RoadMap: Sendable {
    /// It changes whenever a path could get another match.
    var stamp: [Int] { get }

    /// A match for each path.
    func matches(of paths: [ThinPath], keeping: MatchKeeping) throws -> [PathMatch]
}

/// What becomes of the matches that are kept for later runs.
package enum MatchKeeping: Sendable {
    case untouched
    /// The new ones join them.
    case adding
    /// The paths are those of the whole history, so that no other match is needed any more.
    case replacing
}

/// The lines of a map that one way of travelling keeps to.
package enum Network: Int32, CaseIterable, Sendable {
    case roads, footways, cycleways, railways, tramways, ferries
}

/// The fixes of one move, in order.
package struct ThinPath: Sendable {
    package struct Fix: Sendable {
        package let position: Position
        /// Since the fix before. Nil where the way from that one must not be guessed.
        package let seconds: Double?

        package init(_ position: Position, after seconds: Double?) {
            self.position = position
            self.seconds = seconds
        }
    }

    package let fixes: [Fix]
    /// That of the move's mode, if it has one.
    package let network: Network?
    /// Those that take its place if they fit clearly better. Only a guessed mode has any.
    package let rivals: [Network]
    /// Whether only the network is asked for, since the move's own fixes draw its line.
    package let isOfDenseTrack: Bool

    package init(_ fixes: [Fix], on network: Network?, rivals: [Network], isOfDenseTrack: Bool) {
        self.fixes = fixes
        self.network = network
        self.rivals = rivals
        self.isOfDenseTrack = isOfDenseTrack
    }
}

/// The way along a network for each step from one fix of a path to the next.
package struct PathMatch: Sendable {
    /// Nil where nothing was matched.
    package var network: Network?
    /// The ways of all steps, one after the other.
    package var positions: [Position] = []
    /// For each step, where its way ends among the positions.
    package var stepEnds: [Int32] = []

    package init() {}

    /// Empty for a step that was not matched.
    package func way(ofStep step: Int) -> ArraySlice<Position> {
        guard step < stepEnds.count else { return [] }
        return positions[(step == 0 ? 0 : Int(stepEnds[step - 1]))..<Int(stepEnds[step])]
    }
}
