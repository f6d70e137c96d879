import WendGeometry
import WendModel

/// Makes sure that the distances between two stays add up to the straight line.
enum JumpCloser {
    /// The share of the straight line that may be missing, up to a stay's reach. Stays lie at the middle of their
    /// places, and moves begin at the edge.
    private static let tolerance = 0.08
    /// Metres by which a flight may be stretched within the grounds of an airport.
    private static let airportGrounds = 5000.0

    /// `pieces` have no holes. A journey that has no record becomes a gap of no length, for `SpeedFitter` to widen.
    static func closed(_ pieces: [Piece]) -> [Piece] {
        var result: [Piece] = []
        var way: [Piece] = []
        for piece in pieces {
            guard piece.kind == .stay else {
                way.append(piece)
                continue
            }
            result += result.last.map { covering(way, from: $0, to: piece) } ?? way
            result.append(piece)
            way = []
        }
        return result + way
    }

    private static func covering(_ way: [Piece], from origin: Piece, to goal: Piece) -> [Piece] {
        let straight = Position.distance(origin.to, goal.from) ?? 0
        func missing(in way: [Piece]) -> Double? {
            let metres = straight - way.reduce(0) { $0 + $1.metres }
            return straight > StayLimits.reach && metres > min(StayLimits.reach, tolerance * straight) ? metres : nil
        }
        guard missing(in: way) != nil else { return way }
        var way = Array(linked([origin] + way + [goal]).dropFirst().dropLast())
        guard let metres = missing(in: way) else { return way }
        // No position shows where the rest was travelled. It goes to a piece that has the time for it, and among those
        // first to one that states no distance.
        func suitability(_ piece: Piece) -> (Int, Int, TimeSpan) {
            let hasTime = !TravelLimits.isTooFast(piece.metres + metres, in: piece.duration, by: piece.mode)
            // If none has the time, it belongs to the move from which a correction has cut it.
            let isCut = piece.kind == .move && !piece.shapedBy.isEmpty && (piece.from == nil || piece.to == nil)
            return (hasTime ? 2 : isCut ? 1 : 0, piece.distance == nil ? 2 : piece.kind == .gap ? 1 : 0, piece.duration)
        }
        if let best = way.indices.max(by: { suitability(way[$0]) < suitability(way[$1]) }) {
            lengthen(&way[best], by: metres)
        }
        return way
    }

    /// Where a piece begins far from where the one before ended, a move is stretched over the jump if it has the time
    /// for that. Otherwise a gap is put in.
    private static func linked(_ pieces: [Piece]) -> [Piece] {
        var result: [Piece] = []
        for var piece in pieces {
            if let last = result.last, let jump = Position.distance(last.to, piece.from), jump > StayLimits.reach {
                if canStretch(piece, by: jump) {
                    piece.from = last.to
                    lengthen(&piece, by: jump)
                } else if canStretch(last, by: jump) {
                    result[result.count - 1].to = piece.from
                    lengthen(&result[result.count - 1], by: jump)
                } else {
                    result.append(Piece(gapFrom: piece.start, at: last.to, to: piece.start, at: piece.from))
                }
            }
            result.append(piece)
        }
        return result
    }

    /// A flight takes in only a jump within an airport, or one that is a flight itself: the way to the airport is not
    /// flown.
    private static func canStretch(_ move: Piece, by jump: Double) -> Bool {
        let metres = move.metres + jump
        guard move.kind == .move, !move.isLoggedWorkout else { return false }
        if move.mode == .flying { return jump < airportGrounds || jump > TravelLimits.shortestFlight }
        return TravelLimits.fitsUsualSpeed(metres, in: move.duration, by: move.mode)
            || move.duration > TravelLimits.usualTime(for: metres, byAir: false)
    }

    private static func lengthen(_ piece: inout Piece, by metres: Double) {
        guard piece.givenDistance == nil else { return }
        if let stated = piece.move?.distance { piece.note(.shorterThanStraightLine(stated: stated)) }
        piece.distance = (piece.metres + metres).rounded(.up)
        // The stated mode was that of a part of the way.
        if let mode = piece.mode, !piece.isCorrected, piece.metres > StayLimits.reach, piece.mode.isHumanPowered,
            !TravelLimits.fitsUsualSpeed(piece.metres, in: piece.duration, by: mode)
        {
            piece.mode = nil
            piece.note(.tooFastForMode(mode))
        }
    }
}
