import WendCleaning
import WendIO
import WendModel

extension History {
    /// Lays corrections over the visits and moves as they are. A record that none of them touches stays the same.
    /// With `onlyRecorded`, a correction of something that no record holds adds nothing.
    package mutating func correctRecords(settings: Timeline.Settings, onlyRecorded: Bool) throws {
        if settings.corrections.changeEntries {
            try applyCorrections(settings: settings, onlyRecorded: onlyRecorded) { $0 }
        }
    }

    /// Before reconciling: takes out what the user deleted, puts stays where they said, and leaves out the points that
    /// say otherwise. No journey is then made up to reach a place where they never were. Gives the times of those
    /// stays.
    mutating func removeWhatTheUserDenies(settings: Timeline.Settings, spool: Spool) throws -> Coverage {
        points = try points.removing(settings.corrections.changes.droppedPoints)
        guard settings.corrections.changeEntries else { return Coverage() }
        // A deleted move is left in for now, since taking it out could change the stays around it.
        let deleted = settings.corrections.changes.filter { if case .delete(_, .move) = $0 { false } else { true } }
        points = try points.removing(deleted.deletedTimes, spool: spool)
        let placed = try placeStays(settings: settings)
        points = try placed.uncontradicted(points, spool: spool)
        return Coverage(placed.stays.map { $0.start..<$0.end })
    }

    /// Applies the corrections that delete or place a stay, and gives the stays that they placed.
    fileprivate mutating func placeStays(settings: Timeline.Settings) throws -> PlacedStays {
        let corrected = try applyCorrections(settings: settings) { change in
            switch change {
            case .delete(_, let deletion): return deletion == .move ? nil : change
            case .replace(let outline): return outline.isStay ? change : nil
            // The points do not contradict a stay that is moved within its reach, so what was inferred from them holds.
            case .adjust(let outline, let adjustment) where adjustment.position?.isNear(outline.to) == false:
                var moving = Adjustment()
                moving.position = adjustment.position
                return .adjust(outline, moving)
            default: return nil
            }
        }
        return PlacedStays(stays: corrected.filter { $0.kind == .stay })
    }

    /// Gives the corrected pieces, in time order. `choose` is as for `Corrector.applyAll`.
    @discardableResult private mutating func applyCorrections(
        settings: Timeline.Settings, onlyRecorded: Bool = false, choose: (Change) -> Change?
    ) throws -> [Piece] {
        let corrections = settings.corrections
        let reach = corrections.timesInReach
        let outer = visits.filter { !$0.isNested }
        let pieces =
            outer.filter { reach.touches($0.instants) }.map(Piece.init)
            + moves.filter { reach.touches($0.instants) }.map(Piece.init)
        var corrector = Corrector(
            pieces, nested: visits.filter(\.isNested), corrections: corrections, privacy: settings.privacy,
            fixes: FixReader(points))
        try corrector.applyAll(choosing: choose)

        let results = try corrector.pieces.filter { !onlyRecorded || !$0.isFromOutline }.inTimeOrder
            .withoutTimeOnTheWay(fixes: FixReader(points))
        var changed = History(
            visits: results.filter { $0.kind == .stay }.map(\.asStatedVisit),
            moves: results.filter { $0.kind == .move }.map(\.asMove))
        try changed.localiseSpans(along: points, zone: settings.zone, geography: settings.geography)
        visits = (outer.filter { !reach.touches($0.instants) } + changed.visits + corrector.nested).sortedByStart()
        moves = (moves.filter { !reach.touches($0.instants) } + changed.moves).sortedByStart()
        return results.filter(\.isCorrected)
    }
}

/// The stays whose position the user gave. A point far from the stay of its time is wrong.
package struct PlacedStays {
    fileprivate let stays: [Piece]

    package func contradicts(_ point: Point) -> Bool {
        let stay = stays.element(stays.partitionPoint { $0.start > point.time } - 1)
        return stay.map { point.time < $0.end && !point.position.isNear($0.to) } ?? false
    }

    package func uncontradicted(_ points: PointSeries, spool: Spool) throws -> PointSeries {
        stays.isEmpty ? points : try spool.filter(points) { !contradicts($0) }
    }
}

extension PlacedStays {
    package init(in history: History, settings: Timeline.Settings) throws {
        var history = history
        self = settings.corrections.changeEntries ? try history.placeStays(settings: settings) : PlacedStays(stays: [])
    }
}

extension Piece {
    /// An open visit has no end, also where a correction gave it a length.
    fileprivate var asStatedVisit: Visit {
        var visit = asVisit
        if isOpen { visit.end = nil }
        return visit
    }
}

extension [Piece] {
    /// A phone often states a visit up to the start of the next, and the timeline gives its last part to the journey. A
    /// stop within that journey cuts the part off. It is left out, since it would make up a way back to the visit.
    fileprivate func withoutTimeOnTheWay(fixes: FixReader) throws -> [Piece] {
        func isOnTheWay(_ rest: Piece, stop: Piece?, beyond other: Piece?) throws -> Bool {
            guard let stop, let other, stop.kind == .stay, stop.isCorrected, stop.overlap(with: rest) == .zero,
                stop.to?.isNear(rest.to) == false,
                let metres = Position.distance(rest.to, other.start < rest.start ? other.to : other.from)
            else { return false }
            let usual = TravelLimits.usualTime(for: metres, byAir: metres > TravelLimits.farthestDrive(in: .hours(10)))
            return try rest.duration - other.overlap(with: rest) <= usual
                && fixes.first(from: rest.start, to: rest.end) { $0.position.isNear(rest.to) } == nil
        }
        return try enumerated().filter { index, piece in
            guard piece.kind == .stay, !piece.isCorrected, !piece.shapedBy.isEmpty else { return true }
            let (before, after) = (element(index - 1), element(index + 1))
            return try !isOnTheWay(piece, stop: before, beyond: after)
                && !isOnTheWay(piece, stop: after, beyond: before)
        }.map(\.element)
    }
}

extension [Correction] {
    /// No record outside these times is changed. The margin takes in the neighbours.
    fileprivate var timesInReach: Coverage {
        Coverage(changes.compactMap(\.span).map { $0.lowerBound - .days(1)..<$0.upperBound + .days(1) })
    }
}
