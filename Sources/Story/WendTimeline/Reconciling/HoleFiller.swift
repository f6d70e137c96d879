import WendCleaning
import WendGeometry
import WendModel

/// Puts what the points show into the holes between stated records, and into moves that hide a stay.
struct HoleFiller {
    /// The shortest stay that is put into a hole, into a move that is too slow for its mode, and into any other move.
    /// Overruling a stated move takes more evidence than filling a hole, but less if that move is suspect already.
    private static let shortestStay = (
        inHole: TimeSpan.minutes(10), inSlowMove: TimeSpan.minutes(15), inMove: TimeSpan.minutes(40)
    )
    /// A shorter move is believed if its distance fits its points and it is faster than `leastProgress` metres a
    /// second.
    private static let shortMove = TimeSpan.hours(1)
    private static let leastProgress = 0.5
    /// A longer hole without any fix stays a gap. The source would have stated a visit, had the phone been on.
    private static let longestSilentHole = TimeSpan.hours(24)
    /// Metres from a stay within which the records must go on, to show that the silence before was spent there.
    private static let resumingDistance = 5000.0

    private let pieces: [Piece]
    private let track: PointSeries
    private let fixes: FixReader
    private let geography: any Geography
    /// The stays that the points alone show, in time order.
    private let candidates: [Piece]

    /// `pieces` are in time order and do not overlap.
    init(_ pieces: [Piece], track: PointSeries, fixes: FixReader, geography: any Geography) throws {
        self.track = track
        self.fixes = fixes
        self.geography = geography
        self.pieces = pieces
        let arrivals = try Self.unseenArrivals(among: pieces, fixes: fixes)
        candidates = try CoveredIntervals().stays(along: track, arrivals: arrivals, geography: geography).map(
            Piece.init)
    }

    /// The stated arrivals after which the track has no fix for a long time. Each stands in for the missing fix, so
    /// that the silence before it has an end.
    private static func unseenArrivals(among pieces: [Piece], fixes: FixReader) throws -> [Fix] {
        let stays = pieces.filter { $0.kind == .stay }
        return try stays.indices.compactMap { index in
            let stay = stays[index]
            guard let position = stay.from,
                let last = try fixes.last(from: stays.element(index - 1)?.end ?? .earliest, to: stay.start),
                stay.start - last.time >= shortestStay.inHole,
                try fixes.first(from: stay.start, to: stay.start + longestSilentHole) == nil
            else { return nil }
            return Fix(time: stay.start, position: position, isPath: last.isPath)
        }
    }

    func filled() throws -> [Piece] {
        var kept: [Piece] = []
        var replaced: [Piece] = []
        for index in 0...pieces.count {
            let previous = pieces.element(index - 1)
            let piece = pieces.element(index)
            let hole = Window(
                start: previous?.end ?? .earliest, from: previous?.to, end: piece?.start ?? .latest, to: piece?.from,
                previous: previous)
            kept += try stays(in: hole, atLeast: Self.shortestStay.inHole, trustsSilence: true)
            guard var piece else { break }
            let hidden = piece.kind == .move ? try stays(hiddenIn: piece, after: previous) : []
            if !hidden.isEmpty {
                piece.note(.hidesStays(piece.duration))
            } else if hasModeOfLastLeg(piece), let mode = piece.mode {
                piece.note(.tooFastForMode(mode))
            } else {
                kept.append(piece)
                continue
            }
            kept += hidden
            replaced.append(piece)
        }
        let legs = try CoveredIntervals(kept).moves(along: track, geography: geography).map(Piece.init)
        return (kept + Self.adding(valuesOf: replaced, to: legs)).inTimeOrder
    }

    /// Whether the points made a move so much longer that its stated mode cannot hold for all of it.
    private func hasModeOfLastLeg(_ move: Piece) -> Bool {
        guard move.repairs.contains(where: { if case .longerByPoints = $0 { true } else { false } }) else {
            return false
        }
        return !Self.fitsUsualSpeed(move, by: move.mode)
            && !TravelLimits.isTooFast(move.metres, in: move.duration, by: nil)
    }

    private static func fitsUsualSpeed(_ move: Piece, by mode: TravelMode?) -> Bool {
        move.metres <= (move.duration.seconds + Point.timeRounding)
            * TravelLimits.usualTopSpeed(of: mode, over: move.metres)
    }

    // MARK: Stays

    /// A time to put stays into, with where the person was at its ends.
    private struct Window {
        let start: Instant
        let from: Position?
        let end: Instant
        let to: Position?
        let previous: Piece?
    }

    private func stays(hiddenIn move: Piece, after previous: Piece?) throws -> [Piece] {
        let seconds = move.duration.seconds
        let isSlow =
            move.distance != nil
            && move.metres < seconds * max(Self.leastProgress, TravelLimits.slowestSpeed(of: move.mode))
        let isBelieved =
            move.duration < Self.shortMove && move.repairs.isEmpty && move.metres > seconds * Self.leastProgress
        guard !isBelieved, !move.isInferred, isSlow || move.mode != .flying,
            try isSlow || fixes.first(from: move.start, to: move.end) != nil
        else { return [] }
        let adjoining = previous?.end == move.start ? previous : nil
        let window = Window(
            start: move.start, from: adjoining?.to ?? move.from, end: move.end, to: move.to, previous: adjoining)
        return try stays(
            in: window, atLeast: isSlow ? Self.shortestStay.inSlowMove : Self.shortestStay.inMove,
            trustsSilence: isSlow, isHole: false)
    }

    /// The candidates, cut to the window and to what is known at its ends. With `trustsSilence`, a stay goes on after
    /// its last fix even if the records resume far away.
    private func stays(in window: Window, atLeast shortest: TimeSpan, trustsSilence: Bool, isHole: Bool = true) throws
        -> [Piece]
    {
        guard window.end - window.start >= shortest else { return [] }
        var stays: [Piece] = []
        for candidate in candidates[candidates.partitionPoint { $0.end > window.start }...] {
            guard candidate.start < window.end, let position = candidate.from else { break }
            var stay = candidate
            stay.start = max(stay.start, window.start)
            stay.end = min(stay.end, window.end)
            let firstFix = try fixes.first(from: stay.start, to: stay.end)
            if stay.start > candidate.start, !position.isNear(window.from) {
                // The silence before its first fix in the window was spent elsewhere, as the records say.
                guard let firstFix else { continue }
                stay.start = firstFix.time
            }
            if firstFix == nil, isHole, stay.duration > Self.longestSilentHole { continue }
            let lastSeen = try fixes.last(from: stay.start, to: stay.end)?.time ?? stay.start
            let nextFix = try fixes.first(from: lastSeen + TimeSpan(milliseconds: 1), to: window.end)
            if nextFix == nil, let goal = window.to {
                let way = Hop(from: position, to: goal, geography: geography)
                if way.metres > StayLimits.spot { stay.end = max(lastSeen, min(stay.end, window.end - way.travelTime)) }
            }
            if let onward = nextFix?.position ?? window.to, !position.isNear(onward, within: Self.resumingDistance) {
                // Nothing shows how long the stay went on, so a stated departure or move is believed.
                let hasLeft = window.previous?.kind == .stay && position.isNear(window.previous?.to)
                if hasLeft || !trustsSilence { stay.end = lastSeen }
            }
            if stay.duration >= shortest { stays.append(stay) }
        }
        return stays
    }

    // MARK: Moves

    /// Gives the legs that lie within a replaced move what the source said of it, as far as that fits them.
    private static func adding(valuesOf replaced: [Piece], to legs: [Piece]) -> [Piece] {
        var legs = legs
        for move in replaced {
            let first = legs.partitionPoint { $0.end > move.start }
            let inside = legs[first...].prefix { $0.start < move.end }.indices.filter { legs[$0].isInferred }
            let longest = inside.max { legs[$0].metres < legs[$1].metres }
            let isOneWorkout = move.isWorkout(covering: inside.reduce(0) { $0 + legs[$1].metres })
            for index in inside {
                var leg = legs[index]
                leg.isInferred = false
                // A source names the mode of the last leg. It is also better than wend at telling vehicles apart.
                let isStatedLeg =
                    index == inside.last || leg.mode == nil
                    || (leg.mode.isMotorisedOnTheGround && move.mode.isMotorisedOnTheGround)
                if isStatedLeg, let mode = move.mode, mode != .flying, fitsUsualSpeed(leg, by: mode) { leg.mode = mode }
                if isOneWorkout, !TravelLimits.isTooFast(leg.metres, in: leg.duration, by: move.mode) {
                    leg.mode = move.mode
                }
                if inside.count == 1, move.move?.distance == move.distance, move.metres > leg.metres,
                    !TravelLimits.isTooFast(move.metres, in: leg.duration, by: leg.mode)
                {
                    leg.distance = move.distance
                }
                if index == longest, var source = leg.move {
                    source.name = move.move?.name
                    source.steps = move.move?.steps
                    leg.source = .move(source)
                }
                // The last repair is the one for which the move was replaced.
                if let repair = move.repairs.last { leg.note(repair) }
                legs[index] = leg
            }
        }
        return legs
    }
}
