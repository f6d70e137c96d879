import WendModel

/// A flight log has a flight's number and its times. So it replaces what a phone made of that time, and of the same way
/// some hours earlier or later.
enum LoggedFlights {
    /// How long a logged flight lasts at most, and by how much time and how many metres a phone may miss it.
    private static let longestFlight = TimeSpan.hours(24)
    private static let timeError = TimeSpan.hours(3)
    private static let reach = 20_000.0
    /// Metres from which a ride is a way to or from the airport, and not the plane's own on the ground.
    private static let shortestRide = 5000.0

    /// `moves` and `stays` are in time order, and so is the result.
    static func preferred(among moves: [Move], beside stays: [Piece]) -> [Piece] {
        let others = moves.filter { !$0.isLoggedFlight }.map(Piece.init)
        guard others.count < moves.count else { return others }
        let flights = moves.filter(\.isLoggedFlight).map { asFlown(Piece($0), moves: others, stays: stays) }.inTimeOrder
        let kept = others.filter { move in
            !flights.near(move).contains { 2 * move.overlap(with: $0) > move.duration || isTwin(move, of: $0) }
        }
        return (flights + kept).sorted { $0.start < $1.start }
    }

    /// Many logs hold the timetable. Where the phone shows the person on the ground during it, the flight takes the times of
    /// the phone's own, or else moves by as much as that needs.
    private static func asFlown(_ flight: Piece, moves: [Piece], stays: [Piece]) -> Piece {
        let rides = moves.near(flight).filter {
            $0.mode != .flying && $0.overlap(with: flight) > .zero && $0.straightLine ?? 0 >= shortestRide
                && !isTwin($0, of: flight)
        }
        let onGround =
            rides + stays.near(flight).filter { $0.start > flight.start && $0.end < flight.end && !$0.isOpen }
        let stillThere = onGround.filter { $0.to?.isNear(flight.from, within: reach) == true }.map(\.end).max()
        let alreadyThere = onGround.filter { $0.from?.isNear(flight.to, within: reach) == true }.map(\.start).min()
        guard let delay = stillThere.map({ $0 - flight.start }) ?? alreadyThere.map({ $0 - flight.end }) else {
            return flight
        }
        var flown = flight
        if let twin = moves.near(flight).first(where: { isTwin($0, of: flight) }) {
            (flown.start, flown.end) = (twin.start, twin.end)
        } else {
            (flown.start, flown.end) = (flight.start + delay, flight.end + delay)
            // If the phone contradicts those times too, it is the one that is wrong.
            let isContradicted = (stays.near(flown) + moves.near(flown)).contains {
                $0.start > flown.start && $0.start < flown.end
            }
            guard delay.magnitude <= timeError, !isContradicted else { return flight }
        }
        flown.note(.flownAtOtherTimes)
        return flown
    }

    private static func isTwin(_ move: Piece, of flight: Piece) -> Bool {
        move.overlap(with: flight) + timeError > .zero
            && [(move.from, flight.from), (move.to, flight.to)].allSatisfy { $0?.isNear($1, within: reach) == true }
    }

    /// The time within which the records begin that can have to do with a piece.
    fileprivate static func surroundings(of piece: Piece) -> ClosedRange<Instant> {
        piece.start - longestFlight...max(piece.start, piece.end) + timeError
    }
}

extension [Piece] {
    fileprivate func near(_ piece: Piece) -> ArraySlice<Piece> {
        let time = LoggedFlights.surroundings(of: piece)
        return self[partitionPoint { $0.start >= time.lowerBound }...].prefix { $0.start <= time.upperBound }
    }
}

extension Move {
    /// A flight log names both airports, and measures nothing.
    var isLoggedFlight: Bool {
        mode == .flying && !isInferred && fromName != nil && toName != nil && distance == nil && route.isEmpty
    }
}
