import WendFormatCore
import WendSyntax

/// The first and the last fix of a recording, which are the ends of the move that it shows.
package struct TrackEnds {
    private typealias Fix = (stamp: Timestamp, position: Position)
    private var ends: (first: Fix, last: Fix)?
    /// The position of the first fix, for as long as all others lie within `scatterRadius` of it.
    private var restingPosition: Position?

    /// Metres by which fixes scatter while the receiver lies still. A workout that stays within them is no move.
    private static let scatterRadius = 50.0

    package init() {}

    package mutating func include(_ draft: PointDraft) {
        guard let stamp = draft.time.value, let position = draft.position.value, !position.isZero,
            !draft.point.isOutlier
        else { return }
        if ends == nil { restingPosition = position }
        if restingPosition?.isWithin(Self.scatterRadius, of: position) == false { restingPosition = nil }
        var (first, last) = ends ?? ((stamp, position), (stamp, position))
        if stamp.instant < first.stamp.instant { first = (stamp, position) }
        if stamp.instant >= last.stamp.instant { last = (stamp, position) }
        ends = (first, last)
    }

    /// The move over the fixes, and over the laps that they fall in. Nil unless time passed.
    package func move(over laps: (start: Timestamp, end: Timestamp)? = nil) -> SpanDraft? {
        guard let (first, last) = ends else { return nil }
        var draft = SpanDraft()
        var start = first.stamp
        var end = last.stamp
        if let laps, laps.start.isFloating == start.isFloating, laps.start.instant <= end.instant,
            laps.end.instant >= start.instant
        {
            if laps.start.instant < start.instant { start = laps.start }
            if laps.end.instant > end.instant { end = laps.end }
        }
        draft.start = .found(start)
        draft.end = .found(end)
        draft.move.from = first.position
        draft.move.to = last.position
        return start.instant < end.instant ? draft : nil
    }

    /// Whether the workout was on the spot, as on a treadmill. Where there are fixes for less than half of it, they
    /// cannot show that, and its distance decides.
    package func goesNowhere(_ draft: SpanDraft) -> Bool {
        guard restingPosition != nil, let (first, last) = ends, let start = draft.start.value, let end = draft.end.value
        else {
            return false
        }
        let isCovered = (last.stamp.instant - first.stamp.instant).seconds * 2 >= (end.instant - start.instant).seconds
        return isCovered || draft.move.distance ?? 0 <= Self.scatterRadius
    }
}
