import WendCleaning
import WendModel
import WendPlaces
import WendReading

/// A file is known only once its records are, so `new` arrives with guesses that were made from `input` alone.
extension GuessReviser {
    /// Exchanges those guesses for the ones that the input and the file give together.
    package func inferAgain(
        _ new: inout History, from input: History, appendingTo file: inout History, namesMoveEnds: Bool,
        report: inout Report
    )
        throws
    {
        let revision = try revise(&file, with: input)
        var added = try options.selection.applied(to: revision.new, spool: spool)
            .merged(with: revision.outsidePeriod, spool: spool)
        if namesMoveEnds, let naming, !options.omitted.contains(.name) {
            var log = History(visits: input.visits + added.visits, moves: added.moves)
            log.nameMoveEnds(rows: naming.rows, veil: naming.veil(over: []), geography: naming.geography)
            added.moves = log.moves
        }
        let own = try input.records(of: input.guesses).removing(options.omitted, spool: spool).guesses
        new = try new.without(new.guesses.subtracting(own)).merged(with: added, spool: spool)
        report.inferred.visits = added.visits.count
        report.inferred.moves = added.moves.count
    }

    /// Keeps those guesses, and takes out of the file the earlier ones that the input had the points to improve on.
    package func replaceGuesses(in file: inout History, with new: inout History, from input: History) throws {
        let fresh = new.guesses
        let replaced = try replaceableGuesses(in: file, beside: input).backed(by: input.points)
            .subtracting(fresh).overlapping(fresh)
        new.inheritNames(from: file.records(of: replaced))
        file = file.without(replaced)
    }
}
