import WendGeometry
import WendModel

/// Keeps a mode only as far as there is evidence for it. It judges the ways that wend worked out, and the stated ones
/// that are too fast for their mode.
struct ModeJudge {
    /// Metres of a step with no fix on the way, from which it counts as unseen.
    private static let shortestUnseenStep = 5000.0
    /// A way is unseen if such steps make up this share of it.
    private static let unseenShare = 2.0 / 3
    /// Nobody knows how a way was covered if most of it, and `inAll` metres, lie in steps of over `step` metres.
    private static let unknownWay = (step: 100_000.0, inAll: 200_000.0)
    /// A way crosses the sea if this share of it does, and so many metres.
    private static let crossing = (share: 1.0 / 3, metres: 12_000.0)
    /// Metres above which a walk, run or ride that is too fast even for a car loses its mode. A shorter one keeps it,
    /// and borrows time.
    private static let longestKeptSport = 15_000.0

    let fixes: FixReader
    let geography: any Geography

    /// The mode of a move or a gap. `spareTime` is what its neighbours could give to it.
    func mode(of piece: Piece, spareTime: () throws -> TimeSpan) throws -> TravelMode? {
        guard piece.mode != .flying,
            piece.isTooFast || (!piece.hasStatedMode && piece.metres >= Self.shortestUnseenStep)
        else { return piece.mode }
        let steps = try unseenSteps(of: piece)
        let isUnseen =
            steps.isEmpty ? piece.straightLine == nil : Self.length(of: steps) >= Self.unseenShare * piece.metres
        if isUnseen, piece.metres >= TravelLimits.shortestFlight,
            try isFlight(piece, steps: steps, spareTime: spareTime())
        {
            return .flying
        }
        var mode = piece.mode
        if piece.isTooFast {
            // A source's vehicle stays, since a late phone explains its speed, unless the fixes show that speed.
            if mode.isOnRoads, !isUnseen, !TravelLimits.isTooFast(piece.metres, in: piece.duration, by: .train),
                try fixes.hasAny(within: piece.start..<piece.end)
            {
                return .train
            }
            if mode.isHumanPowered, !TravelLimits.isTooFast(piece.metres, in: piece.duration, by: .driving) {
                mode = .driving
            } else if mode.isHumanPowered, piece.metres > Self.longestKeptSport {
                mode = nil
            }
        }
        if mode == nil || (mode == piece.mode && piece.hasStatedMode) { return mode }
        // A source that names a train or a boat for a part of the way knows more than the fixes.
        guard piece.isInferred || mode.isOnRoads || mode.isHumanPowered else { return mode }
        return isUnknown(piece, by: mode, steps: steps) ? nil : mode
    }

    private typealias UnseenStep = (from: Position, to: Position, time: TimeSpan)

    private static func length(of steps: [UnseenStep]) -> Double {
        steps.reduce(0) { $0 + $1.from.distance(to: $1.to) }
    }

    private static func isFasterThanTrains(_ step: UnseenStep) -> Bool {
        step.from.distance(to: step.to) > step.time.seconds * TravelLimits.fastestTrain
    }

    private func unseenSteps(of piece: Piece) throws -> [UnseenStep] {
        var steps: [UnseenStep] = []
        var last = (position: piece.from, time: piece.start)
        func pass(_ position: Position, at time: Instant) {
            if let start = last.position, !start.isWithin(Self.shortestUnseenStep, of: position) {
                steps.append((start, position, time - last.time))
            }
            last = (position, time)
        }
        try fixes.forEach(from: piece.start, to: piece.end) { pass($0.position, at: $0.time) }
        if let end = piece.to { pass(end, at: piece.end) }
        return steps
    }

    /// The airports may lie at the ends of the whole way, or of the part without fixes.
    private func isFlight(_ piece: Piece, steps: [UnseenStep], spareTime: TimeSpan) -> Bool {
        let long = steps.filter { !$0.from.isWithin(TravelLimits.shortestFlight, of: $0.to) }
        // Several steps at a speed that a train has show the ground, even between two airports.
        let isOnTheGround = steps.count > 2 && !steps.contains(where: Self.isFasterThanTrains)
        guard let first = long.first, let last = long.last, !isOnTheGround else { return false }
        return [(first.from, last.to), (piece.from ?? first.from, piece.to ?? last.to)].contains {
            Hop(from: $0, to: $1, geography: geography).isFlight(in: piece.duration, spareTime: spareTime)
        }
    }

    /// Whether the way is too fast for a car, runs for hundreds of kilometres without a fix, or crosses the sea.
    private func isUnknown(_ piece: Piece, by mode: TravelMode?, steps: [UnseenStep]) -> Bool {
        // A step that no train could take comes from a late fix, so the rest must show the vehicle.
        var seen = piece
        seen.distance =
            piece.metres
            - Self.length(
                of: steps.filter(Self.isFasterThanTrains))
        if mode.isOnRoads, piece.isInferred || !piece.isTooFast,
            seen.metres < StayLimits.reach || !seen.fitsUsualSpeed(of: mode)
        {
            return true
        }
        let far = Self.length(of: steps.filter { !$0.from.isWithin(Self.unknownWay.step, of: $0.to) })
        let isMostlyFar = far >= Self.unseenShare * piece.metres
        if isMostlyFar,
            far >= Self.unknownWay.inAll
                || (piece.isInferred && piece.metres > piece.duration.seconds * TravelLimits.fastestCar
                    && mode.isOnRoads)
        {
            return true
        }
        // A fix at sea shows a boat. One step from shore to shore may as well have been flown.
        if mode == .boat { return steps.count == 1 && Self.length(of: steps) >= Self.unseenShare * piece.metres }
        let least = max(Self.crossing.metres, Self.crossing.share * piece.metres)
        let crossings = steps.filter { !$0.from.isWithin(Self.crossing.metres, of: $0.to) }
        return Self.length(of: crossings) >= least
            && crossings.reduce(0) { $0 + Hop(from: $1.from, to: $1.to, geography: geography).metresAtSea } >= least
    }
}
