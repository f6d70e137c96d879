import WendModel

/// Makes moves of the fixes between the stays and moves that are already known.
struct MoveFinder {
    /// Metres that a way needs to be a move. A shorter one is the scatter of fixes.
    private static let shortestMove = 100.0
    /// A longer silence cuts the way, however far it leads. So does an idle one.
    private static let longestSilence = TimeSpan.days(2)
    /// Metres above which the first step out of an inferred stay has no measured speed, since the stay's end is a
    /// guess.
    private static let longestTimedDeparture = 200.0
    /// Speeds mean little over less time, the more so on a path, whose times are rounded to the minute.
    private static let shortestSegment = TimeSpan.seconds(30)
    private static let shortestPathSegment = TimeSpan.minutes(3)

    private var moves: [Move] = []
    private let geography: any Geography
    private var origin: Piece?
    private var segments: [SpeedSegment] = []
    /// The segment under way, which has no length at first.
    private var current: SpeedSegment?
    /// The last good fix of the move under way.
    private var latestFix: Fix?

    /// The moves during that time that lead from each piece to the next. The pieces are in order, and do not overlap.
    static func moves(between pieces: [Piece], during time: Range<Instant>, fixes: FixReader, geography: any Geography)
        throws -> [Move]
    {
        var finder = MoveFinder(geography: geography)
        var free = time.lowerBound
        for piece in pieces + [nil] as [Piece?] {
            try fixes.forEachThinned(from: free, before: piece?.start ?? time.upperBound) { finder.add($0) }
            finder.arrive(at: piece)
            free = max(free, piece?.end ?? free)
        }
        return finder.moves
    }

    private mutating func add(_ fix: Fix) {
        guard !fix.isVague else {
            current?.hasVagueFixes = true
            return
        }
        advance(to: fix)
        latestFix = fix
    }

    /// Ends the move under way at the piece, and starts the next after it. Nil is the end of the time.
    private mutating func arrive(at piece: Piece?) {
        if let piece, let position = piece.from {
            advance(to: Fix(time: piece.start, position: position, isPath: latestFix?.isPath == true))
        }
        finishMove(at: piece)
        origin = piece
        if let piece, let position = piece.to { current = SpeedSegment(at: position, time: piece.end) }
    }

    private mutating func advance(to fix: Fix) {
        guard var segment = current else { return current = SpeedSegment(at: fix.position, time: fix.time) }
        let metres = segment.to.distance(to: fix.position)
        let silence = fix.time - segment.end
        if silence > Self.longestSilence
            || TravelLimits.isIdle(
                silence, usualTime: Hop(from: segment.to, to: fix.position, geography: geography).travelTime)
        {
            finishMove(at: nil)
            return current = SpeedSegment(at: fix.position, time: fix.time)
        }
        segment.isAirborne = segment.isAirborne || fix.isAirborne
        segment.isGuessed =
            origin?.isInferredStay == true && segment.end == origin?.end && metres > Self.longestTimedDeparture
        segment.isPath = fix.isPath
        segment.end = fix.time
        if !PathMeter.isJitter(metres, accuracy: fix.accuracy) {
            segment.to = fix.position
            segment.metres += metres
        }
        if segment.isGuessed || segment.duration >= (fix.isPath ? Self.shortestPathSegment : Self.shortestSegment) {
            segments.append(segment)
            segment = SpeedSegment(at: segment.to, time: segment.end)
        }
        current = segment
    }

    private mutating func finishMove(at destination: Piece?) {
        defer {
            segments.removeAll(keepingCapacity: true)
            current = nil
            origin = nil
            latestFix = nil
        }
        if let rest = current {
            if segments.last?.isGuessed != false {
                segments.append(rest)
            } else {
                segments[segments.count - 1].extend(through: rest)
            }
        }
        // Between two stated records and without a fix, there is only a gap.
        let hasFixes = latestFix != nil || origin?.isInferredStay == true || destination?.isInferredStay == true
        guard hasFixes, segments[...].metres >= Self.shortestMove, segments[...].duration > .zero else { return }
        segments.measureProgress()
        for leg in LegFinder(geography: geography).legs(of: segments) {
            var move = move(along: leg)
            if let destination, move.end == destination.start { move.to = destination.from }
            moves.append(move)
        }
    }

    private func move(along leg: Leg) -> Move {
        let first = segments[leg.range.lowerBound]
        let last = segments[leg.range.upperBound - 1]
        var move = Move(start: first.start, end: last.end)
        move.from = first.from
        move.to = last.to
        move.distance = segments[leg.range].metres.rounded()
        move.mode = leg.mode
        move.isInferred = true
        return move
    }
}

extension Piece {
    fileprivate var isInferredStay: Bool { kind == .stay && isInferred }
}
