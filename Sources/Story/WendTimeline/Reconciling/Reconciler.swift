import WendCleaning
import WendIO
import WendModel

/// Makes one sequence of stays, moves and gaps from what the sources state and what the points show.
///
/// It guarantees that pieces follow each other without overlap or hole (`StatedRecords`, `GapCloser`), that the points
/// of a stay's time lie at that stay (`VisitChecker`), that nobody jumps between stays (`JumpCloser`), and that every
/// speed is possible for its mode (`SpeedFitter`). A stated record that fits is kept as it is, and any other gets a
/// `Repair` that says why it changed.
struct Reconciler {
    /// Giving up a piece, or giving one a distance, can call for another round. Real exports need two at most.
    private static let mostRounds = 20

    private(set) var pieces: [Piece]
    /// The visits that lie inside others, by arrival.
    private(set) var nested: [Visit]
    /// How many records last longer than `StatedRecords.mostDays`.
    let overlongCount: Int
    /// The points that show where the person was.
    let track: PointSeries
    private let geography: any Geography
    private let mayMerge: (Piece, Piece) -> Bool

    /// Takes all steps but the corrections. `placedByUser` has the times of the history's visits that they made.
    init(_ history: History, placedByUser: Coverage, settings: Timeline.Settings, spool: Spool) throws {
        geography = settings.geography
        track = try history.followedTrack(spool: spool)
        let fixes = FixReader(track)
        // A merged stay has one position and one name. So a private stay must not join one that is shown, and a stay
        // that the user placed joins no other.
        mayMerge = { [privacy = settings.privacy] a, b in
            [a, b].allSatisfy { !placedByUser.contains(($0.start..<$0.end).middle) }
                && !privacy.separates(a.to, from: b.to)
        }
        let stated = StatedRecords(visits: history.visits, moves: history.moves, mayMerge: mayMerge)
        nested = stated.nested
        overlongCount = stated.overlongCount
        pieces = try VisitChecker(fixes: fixes, geography: geography).checked(stated.pieces)
        pieces = try MoveChecker(fixes: fixes, geography: geography).checked(pieces)
        if settings.infers {
            pieces = try HoleFiller(pieces, track: track, fixes: fixes, geography: geography).filled()
        }
        try close(fixes: fixes)
    }

    /// Corrections are the last step, so that nothing overrides them.
    mutating func apply(_ corrections: [Correction]) throws {
        guard corrections.changeEntries else { return }
        let fixes = FixReader(track)
        var corrector = Corrector(
            pieces.filter { $0.kind != .gap }, nested: nested, corrections: corrections, fixes: fixes)
        try corrector.applyAll()
        pieces = corrector.pieces.inTimeOrder
        nested = corrector.nested.sortedByStart()
        try close(fixes: fixes)
        // A deleted time is a gap only between two other pieces.
        pieces = Array(pieces.drop { $0.kind == .gap })
        while pieces.last?.kind == .gap { pieces.removeLast() }
    }

    /// Leaves no hole, no jump and no impossible speed.
    private mutating func close(fixes: FixReader) throws {
        for _ in 0..<Self.mostRounds {
            pieces = JumpCloser.closed(try GapCloser(fixes: fixes, mayMerge: mayMerge).closed(pieces))
            var fitter = SpeedFitter(pieces, fixes: fixes, geography: geography)
            pieces = try fitter.fitted()
            guard fitter.hasDroppedAny || pieces.contains(where: \.isCrawl) else { break }
        }
    }
}
