import WendGeometry
import WendModel

/// Closes the holes between pieces with gaps, and joins the stays that are one.
struct GapCloser {
    /// A hole beside an inferred stay is part of it, if it is this short and leads nowhere.
    static let longestPause = TimeSpan.minutes(10)
    /// A move that lasts longer and stays within one spot is a stay.
    fileprivate static let longestMoveOnTheSpot = TimeSpan.minutes(30)

    let fixes: FixReader
    let mayMerge: (Piece, Piece) -> Bool

    /// `pieces` are in time order and do not overlap. The result has no hole, and no gap at either end
    /// but a deleted time.
    func closed(_ pieces: [Piece]) throws -> [Piece] {
        var result: [Piece] = []
        for original in pieces where original.kind != .gap || original.isCorrected {
            guard var piece = try withoutCrawl(original, after: result.last) else { continue }
            guard var last = result.popLast() else {
                result.append(piece)
                continue
            }
            let isAtOneSpot = last.to?.isNear(piece.from, within: StayLimits.spot) == true
            if isAtOneSpot, !last.isCorrected, !piece.isCorrected, piece.start - last.end <= Self.longestPause {
                if last.kind == .stay, piece.kind == .stay, last.isGuess || piece.isGuess, mayMerge(last, piece) {
                    last.merge(piece)
                    result.append(last)
                    continue
                }
                if last.kind == .stay, last.isInferred {
                    last.end = piece.start
                } else if piece.kind == .stay, piece.isInferred {
                    piece.start = last.end
                }
            }
            result.append(last)
            if last.end < piece.start {
                result.append(Piece(gapFrom: last.end, at: last.to, to: piece.start, at: piece.from))
            }
            result.append(piece)
        }
        return result.contains(where: \.isCorrected) ? joiningGaps(in: result) : result
    }

    /// Makes one gap of a deleted time and the gaps beside it, from where the piece before ends to where the next
    /// begins.
    private func joiningGaps(in pieces: [Piece]) -> [Piece] {
        var result: [Piece] = []
        for piece in pieces {
            if piece.kind == .gap, result.last?.kind == .gap {
                result[result.count - 1].end = piece.end
                result[result.count - 1].isCorrected = true
            } else {
                result.append(piece)
            }
        }
        for index in result.indices where result[index].kind == .gap {
            result[index].from = result.element(index - 1)?.to
            result[index].to = result.element(index + 1)?.from
            result[index].distance = result[index].straightLine ?? 0
        }
        return result
    }

    /// A move that goes nowhere is a stay. Any other crawl gets the usual time for its way, where its fixes lie or else
    /// from its start, and the rest is unknown.
    private func withoutCrawl(_ move: Piece, after previous: Piece?) throws -> Piece? {
        guard move.kind == .move, !move.isCorrected else { return move }
        let isIdle = try isIdleRide(move)
        guard isIdle || move.isTooLongForItsWay else { return move }
        let origin = move.from ?? previous?.to
        let away = try fixes.first(from: move.start, to: move.end) {
            !$0.position.isNear(origin, within: StayLimits.spot)
        }
        if away == nil, let position = move.to, position.isNear(move.from, within: StayLimits.spot) {
            var stay = move
            stay.kind = .stay
            stay.from = position
            stay.mode = nil
            stay.distance = nil
            stay.source = nil
            stay.note(.wentNowhere(move.duration))
            return stay
        }
        guard move.isCrawl || isIdle else { return move }
        if try isUnderWayThroughout(move) {
            var slow = move
            slow.isSeenToBeSlow = true
            return slow
        }
        // An inferred crawl is only time that nothing explains, so it becomes a gap. A flight stays, since its distance
        // cannot have been covered in any other way.
        guard !move.isInferred || move.mode == .flying else { return nil }
        let time = min(move.duration, TravelLimits.usualTime(for: move.metres, by: move.mode))
        let departure = try fixes.last(from: move.start, to: move.end) {
            $0.position.isNear(origin, within: StayLimits.spot)
        }
        let arrival =
            try fixes.first(from: move.start, to: move.end) { $0.position.isNear(move.to, within: StayLimits.spot) }
            ?? fixes.last(from: move.start, to: move.end) { !$0.position.isNear(origin, within: StayLimits.spot) }
        let unseenEnd = move.isInferred ? move.end : (departure?.time ?? move.start) + time
        var shortened = move
        shortened.end = min(move.end, max(move.start + time, arrival?.time ?? unseenEnd))
        shortened.start = shortened.end - time
        shortened.note(.crawl(move.duration))
        return shortened
    }

    /// Whether a slow ride, such as one through a jam, gets ahead in every half hour, and no slower than a stroll.
    private func isUnderWayThroughout(_ move: Piece) throws -> Bool {
        guard !TravelLimits.isCrawl(move.metres, in: move.duration, by: .walking), move.mode != .flying else {
            return false
        }
        var last = (time: move.start, position: move.from)
        try fixes.scan(from: move.start, to: move.end) { fix in
            guard fix.time - last.time <= Self.longestMoveOnTheSpot else { return false }
            if !fix.position.isNear(last.position, within: StayLimits.spot) { last = (fix.time, fix.position) }
            return true
        }
        return move.end - last.time <= Self.longestMoveOnTheSpot
    }

    /// Whether a ride lasts for hours more than its way needs, with no fix on that way to show why.
    private func isIdleRide(_ move: Piece) throws -> Bool {
        guard move.hasHoursToSpare else { return false }
        return try fixes.first(from: move.start, to: move.end) {
            !$0.position.isNear(move.from) && !$0.position.isNear(move.to)
        } == nil
    }
}

extension Piece {
    /// Whether it lasts so long that most of its time was spent standing.
    var isTooLongForItsWay: Bool {
        TravelLimits.isCrawl(metres, in: duration, by: mode)
            || (duration > GapCloser.longestMoveOnTheSpot && metres < StayLimits.spot)
    }

    /// Whether it is a ride that lasts for hours more than its way needs.
    var hasHoursToSpare: Bool {
        mode.isOnRoadsOrRails && distance != nil && duration > TravelLimits.longestCrawl
            && TravelLimits.isIdle(duration, usualTime: TravelLimits.usualTime(for: metres, by: mode))
    }

    /// Whether no source calls it a visit.
    fileprivate var isGuess: Bool { isInferred || visit == nil }
}
