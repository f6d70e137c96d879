import WendModel

/// Makes moves of the fixes between the intervals that visits and moves already cover.
struct MoveFinder {
    /// Metres that a way needs to be a move. A shorter one is the scatter of fixes.
    private static let shortestMove = 100.0
    /// A silence cuts the way if it is far longer than the way across it needs: longer than `silenceAllowance` plus
    /// `silenceFactor` times the usual time, or than `longestSilence`.
    private static let silenceAllowance = TimeSpan.hours(1)
    private static let silenceFactor = (beforeFix: 6.0, beforePhoto: 2.0)
    private static let longestSilence = TimeSpan.days(2)
    /// Metres above which the first step out of an inferred stay has no measured speed, since the stay's end is a
    /// guess.
    private static let longestTimedDeparture = 200.0
    /// Speeds mean little over less time, the more so on a path, whose times are rounded to the minute.
    private static let shortestSegment = TimeSpan.seconds(30)
    private static let shortestPathSegment = TimeSpan.minutes(3)

    private(set) var moves: [Move] = []
    private let geography: any Geography
    private var origin: CoveredIntervals.Interval?
    private var segments: [SpeedSegment] = []
    /// The segment under way, which has no length at first.
    private var current: SpeedSegment?
    /// The last good fix of the move under way.
    private var latestFix: Fix?

    init(geography: any Geography) { self.geography = geography }

    mutating func add(_ fix: Fix) {
        guard !fix.isVague else {
            current?.hasVagueFixes = true
            return
        }
        advance(to: fix)
        latestFix = fix
    }

    /// Ends the move under way at the interval, and starts the next after it. Nil is the end of the history.
    mutating func arrive(at interval: CoveredIntervals.Interval?) {
        if let interval, let position = interval.from {
            advance(to: Fix(time: interval.start, position: position, isPath: latestFix?.isPath == true))
        }
        finishMove(at: interval)
        origin = interval
        if let interval, let position = interval.to { current = SpeedSegment(at: position, time: interval.end) }
    }

    private mutating func advance(to fix: Fix) {
        guard var segment = current else { return current = SpeedSegment(at: fix.position, time: fix.time) }
        let metres = segment.to.distance(to: fix.position)
        let silence = fix.time - segment.end
        if silence > Self.silenceAllowance {
            let usual = Hop(from: segment.to, to: fix.position, geography: geography).travelTime
            let factor = fix.isPhoto ? Self.silenceFactor.beforePhoto : Self.silenceFactor.beforeFix
            guard silence <= Self.longestSilence,
                silence.seconds <= Self.silenceAllowance.seconds + usual.seconds * factor
            else {
                finishMove(at: nil)
                return current = SpeedSegment(at: fix.position, time: fix.time)
            }
        }
        segment.isGuessed =
            origin?.isInferred == true && segment.end == origin?.end && metres > Self.longestTimedDeparture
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

    private mutating func finishMove(at destination: CoveredIntervals.Interval?) {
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
        // Between two stated records and without a fix, only a flight is certain enough to be a move.
        let hasFixes = latestFix != nil || origin?.isInferred == true || destination?.isInferred == true
        guard segments[...].metres >= Self.shortestMove, segments[...].duration > .zero else { return }
        segments.measureProgress()
        for leg in LegFinder(geography: geography).legs(of: segments) where hasFixes || leg.mode == .flying {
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
