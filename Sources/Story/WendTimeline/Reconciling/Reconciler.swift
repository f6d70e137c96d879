import WendCleaning
import WendIO
import WendModel
import WendPlaces

/// Makes one sequence of stays, moves and gaps from what the sources state and what the points show.
///
/// A stated record that fits is kept as it is, and any other gets a `Repair` that says why it changed. Where the evidence
/// does not fit, the explanation that assumes least is taken:
///
/// 1. The fixes or the records are wrong: `FollowedTrack`, `MistimedLogs`, `MapPins`, `VisitChecker` and `MoveChecker`.
/// 2. The phone was late: `LateStarts`.
/// 3. Nobody knows: `StayPlacer` and `GapCloser` make a stay or a gap of a silence, and `ModeJudge` leaves the mode out.
/// 4. It was a flight, if `ModeJudge` finds evidence of one.
///
/// No step looks more than days ahead, so later records leave the past alone. Once the stays are known, each `Stretch`
/// between long stays is finished on its own.
struct Reconciler {
    private(set) var pieces: [Piece] = []
    /// The visits that lie inside others, by arrival.
    private(set) var nested: [Visit]

    /// The points that show where the person was.
    let track: PointSeries
    let mistimedLogs: [TrackLog]
    private let rules: Stretch.Rules

    /// Takes all steps but the corrections. `placedByUser` has the times of the history's visits that they made.
    init(_ history: History, placedByUser: Coverage, settings: Timeline.Settings, spool: Spool) throws {
        let geography = settings.geography
        // A merged stay has one position and one name. So a private stay must not join one that is shown, and a stay
        // that the user placed joins no other.
        rules = Stretch.Rules(geography: geography, infers: settings.infers) { [privacy = settings.privacy] a, b in
            [a, b].allSatisfy { !placedByUser.contains($0.middle) }
                && !privacy.separates(a.to, from: b.to)
        }
        let followed = try FollowedTrack(of: history, privacy: settings.privacy, geography: geography, spool: spool)
        track = followed.points
        mistimedLogs = followed.mistimedLogs
        var history = history
        _ = history.takeMoves(of: mistimedLogs)
        history.removeRecords(at: followed.falseStays)
        let fixes = FixReader(track)
        history.visits = try MapPins(fixes: fixes, geography: geography, placedByUser: placedByUser).removed(
            from: history.visits)
        let stated = StatedRecords(
            visits: history.visits, moves: history.moves, logs: followed.logs, mayMerge: rules.mayMerge)
        nested = stated.nested

        var known = try VisitChecker(fixes: fixes, geography: geography).checked(stated.pieces)
        // A list of pieces is large, so each is let go as soon as the next has been made.
        _ = consume stated
        known = try MoveChecker(fixes: fixes, geography: geography).checked(known)
        known = try LateStarts(fixes: fixes, geography: geography).dated(known)
        var whole = Stretch(pieces: consume known)
        if settings.infers {
            let deletedStays = settings.corrections.changes.filter {
                if case .delete(_, .stay) = $0 { true } else { false }
            }.deletedTimes
            whole = try StayPlacer(
                whole.pieces, logs: followed.logs, deletedStays: deletedStays, placedByUser: placedByUser, fixes: fixes,
                geography: geography
            )
            .placed()
        }
        pieces = try whole.finishedInParts(along: track) { stretch, fixes in
            try stretch.withWays(fixes: fixes, rules: rules).closed(fixes: fixes, rules: rules)
        }
    }

    /// Corrections are the last step, so that nothing overrides them.
    mutating func apply(_ corrections: [Correction], privacy: Privacy) throws {
        guard corrections.changeEntries else { return }
        let fixes = FixReader(track)
        var corrector = Corrector(
            pieces.filter { $0.kind != .gap }, nested: nested, corrections: corrections, privacy: privacy, fixes: fixes)
        try corrector.applyAll()
        nested = corrector.nested.sortedByStart()
        pieces = try Stretch(pieces: corrector.pieces.inTimeOrder).closed(fixes: fixes, rules: rules).pieces
        // A deleted time is a gap only between two other pieces.
        pieces = Array(pieces.drop { $0.kind == .gap })
        while pieces.last?.kind == .gap { pieces.removeLast() }
    }
}
