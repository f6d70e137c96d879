import WendCleaning
import WendGeometry
import WendModel

/// Puts the stays that the points show into the holes between stated records, and into moves that hide one. It also sets
/// aside the stated moves that the points tell better.
struct StayPlacer {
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

    /// Round trips that follow each other sooner may be an evening's and a morning's walk from one bed.
    private static let longestNight = TimeSpan.hours(18)
    /// A device that records an errand within this time of an outing is carried all day, and is no watch.
    private static let errandReach = TimeSpan.days(7)
    /// A workout's first and last fixes lie within this time of its ends.
    private static let stopDelay = TimeSpan.minutes(2)

    private let pieces: [Piece]

    private let fixes: FixReader
    private let geography: any Geography
    private let placedByUser: Coverage
    /// The stays that the points alone show, in time order.
    private let candidates: [Piece]

    /// `pieces` are in time order and do not overlap.
    init(
        _ pieces: [Piece], logs: [TrackLog], deletedStays: Coverage, placedByUser: Coverage, fixes: FixReader,
        geography: any Geography
    ) throws {
        self.placedByUser = placedByUser
        self.fixes = fixes
        self.geography = geography
        self.pieces = pieces
        let stays = pieces.filter { $0.kind == .stay }
        let arrivals = try Self.unseenArrivals(at: stays, fixes: fixes)
        let timesOff = try Self.timesSwitchedOff(between: logs, fixes: fixes)
        candidates = try StayFinder.stays(along: fixes, arrivals: arrivals, stated: stays, geography: geography).map {
            visit in
            var stay = Piece(visit)
            let off = timesOff.element(timesOff.partitionPoint { $0.upperBound > stay.start })
            stay.end = max(stay.start, min(stay.end, off?.lowerBound ?? .never))
            // The last fix on the way to a deleted stay begins a silence, which was not spent at that fix.
            if let deleted = deletedStays.stretches.first(where: { (stay.start..<stay.end).contains($0.lowerBound) }),
                try !fixes.hasAny(within: deleted.lowerBound..<stay.end)
            {
                stay.end = deleted.lowerBound
            }
            return stay
        }
    }

    /// The silences between two outings, as of hikes, in which the device was off. A tracker that is only silent at rest would
    /// have seen the way between outings that lie far apart. Between round trips from one spot, only a watch is taken to be off,
    /// and only for longer than a night.
    private static func timesSwitchedOff(between logs: [TrackLog], fixes: FixReader) throws -> [Range<Instant>] {
        let logs = logs.sortedByStart()
        let errands = SpanIndex(logs.filter { !$0.isOuting })
        func isWatchOnRoundTrip(_ log: TrackLog) -> Bool {
            log.isRoundTrip && log.isAsDenseAsWatch
                && !errands.touching(log.start - errandReach..<log.start + errandReach).contains {
                    $0.trackKey == log.trackKey && $0.sharesEnd(with: log)
                }
        }
        return try zip(logs, logs.dropFirst()).compactMap { log, next in
            let isFarApart = !log.last.position.isNear(next.first.position, within: resumingDistance)
            let isDayApart = next.start - log.last.time > longestNight && [log, next].allSatisfy(isWatchOnRoundTrip)
            guard log.isOuting, next.isOuting, isFarApart || isDayApart, log.instants.upperBound < next.start,
                try !fixes.hasAny(within: log.instants.upperBound..<next.start)
            else { return nil }
            return log.last.time..<next.start
        }
    }

    /// The stated arrivals after which the track has no fix for a long time. Each stands in for the missing fix, so
    /// that the silence before it has an end.
    private static func unseenArrivals(at stays: [Piece], fixes: FixReader) throws -> [Fix] {
        try stays.indices.compactMap { index in
            let stay = stays[index]
            guard let position = stay.from,
                let last = try fixes.last(from: stays.element(index - 1)?.end ?? .earliest, to: stay.start),
                stay.start - last.time >= shortestStay.inHole,
                try fixes.first(from: stay.start, to: stay.start + longestSilentHole) == nil
            else { return nil }
            return Fix(time: stay.start, position: position, isPath: last.isPath)
        }
    }

    func placed() throws -> Stretch {
        var kept: [Piece] = []
        var replaced: [Piece] = []
        for index in 0...pieces.count {
            let previous = pieces.element(index - 1)
            let piece = pieces.element(index)
            let hole = Window(
                start: previous?.end ?? .earliest, from: previous?.to, end: piece?.start ?? .latest, to: piece?.from,
                previous: previous)
            if try !isSwitchedOff(after: previous, before: piece) {
                kept += try stays(in: hole, atLeast: Self.shortestStay.inHole, trustsSilence: true)
            }
            guard var piece else { break }
            let isIdle = try hasIdleSilence(piece)
            let hidden = piece.kind == .move ? try stays(hiddenIn: piece, after: previous, isIdle: isIdle) : []
            if !hidden.isEmpty {
                piece.note(.hidesStays(piece.duration))
            } else if isIdle {
                piece.note(.idleSilence(piece.duration))
            } else if hasModeOfLastLeg(piece), let mode = piece.mode {
                piece.note(.tooFastForMode(mode))
            } else {
                kept.append(piece)
                continue
            }
            kept += hidden
            replaced.append(piece)
        }
        return Stretch(pieces: kept, replacedMoves: replaced)
    }

    /// Whether a workout's recording ends, and nothing is recorded until the next move. That silence is no stay: a
    /// watch is switched off in the car park.
    private func isSwitchedOff(after workout: Piece?, before next: Piece?) throws -> Bool {
        guard let workout, workout.isSport, next?.kind != .stay,
            let last = try fixes.last(from: workout.end - Self.stopDelay, to: workout.end), !last.isPath
        else { return false }
        let resumption = try fixes.first(from: workout.end + Self.stopDelay)?.time ?? .never
        return resumption >= (next?.start ?? .never) - Self.stopDelay
    }

    /// Whether the fixes show some of a ride's way, and also a silence in it that is far too long for the way across.
    private func hasIdleSilence(_ move: Piece) throws -> Bool {
        guard move.kind == .move, !move.isInferred, move.mode.isOnRoadsOrRails,
            move.duration > TravelLimits.longestCrawl
        else { return false }
        var last = (time: move.start, position: move.from)
        var isIdle = false
        var isSeenOnTheWay = false
        func pass(_ position: Position?, at time: Instant) {
            let metres = Position.distance(last.position, position) ?? move.metres
            isIdle =
                isIdle
                || TravelLimits.isIdle(time - last.time, usualTime: TravelLimits.usualTime(for: metres, byAir: false))
            last = (time, position)
        }
        try fixes.forEach(from: move.start, to: move.end) { fix in
            pass(fix.position, at: fix.time)
            isSeenOnTheWay = isSeenOnTheWay || !(fix.position.isNear(move.from) || fix.position.isNear(move.to))
        }
        pass(move.to, at: move.end)
        return isIdle && isSeenOnTheWay
    }

    /// Whether the points made a move so much longer that its stated mode cannot hold for all of it.
    private func hasModeOfLastLeg(_ move: Piece) -> Bool {
        let isMuchLonger = move.repairs.contains { repair in
            guard case .longerByPoints(let stated, let measured) = repair else { return repair == .endsOfOneLeg }
            return measured > MoveChecker.longerLine * stated
        }
        return isMuchLonger && !move.fitsUsualSpeed(of: move.mode)
            && !TravelLimits.isTooFast(move.metres, in: move.duration, by: nil)
    }

    /// A time to put stays into, with where the person was at its ends.
    private struct Window {
        let start: Instant
        let from: Position?
        let end: Instant
        let to: Position?
        let previous: Piece?
    }

    private func stays(hiddenIn move: Piece, after previous: Piece?, isIdle: Bool) throws -> [Piece] {
        let seconds = move.duration.seconds
        let isSlow =
            isIdle
            || move.distance != nil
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
            // The user said when their stay ended, and the fixes that showed them leaving may have been left out for it.
            if firstFix == nil, let previous = window.previous, placedByUser.contains(previous.middle),
                position.isNear(previous.to)
            {
                continue
            }
            let lastSeen = try fixes.last(from: stay.start, to: stay.end)?.time ?? stay.start
            let nextFix = try fixes.first(from: lastSeen + TimeSpan(milliseconds: 1), to: window.end)
            if nextFix == nil, let goal = window.to {
                let way = Hop(from: position, to: goal, geography: geography)
                if way.metres > StayLimits.spot {
                    stay.end = max(lastSeen, min(stay.end, window.end - way.timeBetweenStays))
                }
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
}
