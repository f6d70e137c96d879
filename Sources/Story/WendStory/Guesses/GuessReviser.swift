import WendCleaning
import WendIO
import WendModel
import WendPlaces
import WendReading
import WendTimeline

/// How inferring from an input changes the guesses that are stored already.
package struct GuessRevision {
    /// The inferred visits and moves that are not stored yet. The selection has still to be applied to them.
    package var new = History()
    /// Those that take the place of a stored guess although they start outside the chosen period. Leaving them out would
    /// cut the stay that was going on when the period began.
    package var outsidePeriod = History()
    /// The stored visits and moves that give way.
    package var replaced = History()
}

/// Infers from an input and the stored points together, so that many small runs come to the guesses of a single one.
/// docs/reference/timeline.md has the rules.
package struct GuessReviser {
    private let options: StoryOptions
    /// With the rows by which guesses are named. Nil for an archive, which stores no name that a source did not give.
    private let naming: Timeline.Settings?
    private let spool: Spool

    package init(options: StoryOptions, naming: Timeline.Settings?, spool: Spool) {
        self.options = options
        self.naming = naming
        self.spool = spool
    }

    /// No stay outlasts a longer silence.
    private static let longestSilence = TimeSpan.days(7)
    /// The last stored fixes may have been too few for a stay, and so for the move that leads to it.
    private static let undecidedTime = TimeSpan.hours(1)

    private var geography: any Geography { options.reading.input.geography }

    /// Takes the guesses that give way out of `stored`.
    package func revise(_ stored: inout History, with input: History) throws -> GuessRevision {
        guard stored.counts.total > 0, let extent = input.extent else {
            return GuessRevision(new: try inferred(from: input))
        }
        let storedPoints = try usablePoints(of: stored)
        let reach = try reach(of: extent, among: storedPoints)
        func isInReach(_ guess: Guess) -> Bool { reach.overlaps(guess.start...max(guess.start, guess.end)) }
        var all = try Deduplicator(rules: options.reading.duplicates, spool: spool)
            .compare(History(points: input.points), with: History(points: storedPoints)).merged(spool: spool)

        // A guess is open to change only where nothing that it was made from is missing. Away from the input, the
        // proof is that the stored points still lead to exactly that guess.
        let candidates = replaceableGuesses(in: stored, beside: input)
        var open = try candidates.filter(isInReach).backed(by: all.points)
        if open.count < candidates.count {
            var before = stored.without(stored.guesses)
            before.points = storedPoints
            open.formUnion(candidates.intersection(try inferred(from: before).guesses))
        }

        let settled = stored.without(open)
        all.visits = (input.visits + settled.visits).sortedByStart()
        all.moves = (input.moves + settled.moves).sortedByStart()
        let fresh = try inferred(from: all)
        let freshGuesses = fresh.guesses
        let unknown = freshGuesses.subtracting(open)
        let successors = unknown.overlapping(open)
        let new = fresh.records(of: successors.union(unknown.filter(isInReach)))

        var revision = GuessRevision(new: new, replaced: stored.records(of: open.subtracting(freshGuesses)))
        revision.new.inheritNames(from: revision.replaced)
        let outside = successors.intersection(guesses(in: new, selectedBy: options.selection.atAnyDate))
            .subtracting(guesses(in: new, selectedBy: options.selection))
        revision.outsidePeriod = revision.new.records(of: outside)
        revision.new = revision.new.without(outside)
        stored = stored.without(revision.replaced.guesses)
        return revision
    }

    /// The stored guesses that this run would write if it found them. One that the input holds too is not its to judge.
    private func replaceableGuesses(in stored: History, beside input: History) -> Set<Guess> {
        var clock = LocalClock(options.reading.zone, geography: geography, visits: stored.visits, moves: stored.moves)
        clock.finish()
        let localised = History(visits: clock.visits, moves: clock.moves)
        return guesses(in: localised, selectedBy: options.selection.atAnyDate).subtracting(input.guesses)
    }

    private func guesses(in history: History, selectedBy selection: Selection) -> Set<Guess> {
        var selected = history
        selection.filterSpansAndShapes(of: &selected)
        return selected.guesses
    }

    /// As they would be stored, so that they compare with those that are.
    private func inferred(from history: History) throws -> History {
        var settings = naming ?? Timeline.Settings(geography: geography)
        settings.zone = options.reading.zone
        settings.keepsRoutes = false
        let guesses = try Timeline(history, until: options.reading.horizon, settings: settings, spool: spool).additions(
            to: history)
        return try guesses.removing(options.omitted.union(naming == nil ? .name : []), spool: spool)
    }

    /// The stored fixes, with their local offsets. A box or a time of day cuts holes that would pass for stays.
    private func usablePoints(of stored: History) throws -> PointSeries {
        guard options.selection.box == nil, options.selection.window == nil else { return PointSeries() }
        var clock = LocalClock(options.reading.zone, geography: geography, visits: [], moves: [])
        return try spool.collect(
            PointStream(stored.points).changing { batch in
                batch.removeAll(where: \.isInferred)
                clock.localise(&batch)
            })
    }

    /// The time about which the input can tell something new: its own, and the silences that join it to stored fixes.
    private func reach(of extent: ClosedRange<Instant>, among stored: PointSeries) throws -> ClosedRange<Instant> {
        let (first, last) = (extent.lowerBound, extent.upperBound)
        let before = try stored.during(first - Self.longestSilence..<first).blocks.last?.last
        let after = try stored.during(last + TimeSpan(milliseconds: 1)..<last + Self.longestSilence).blocks.first?.first
        return (before.map { $0 - Self.undecidedTime } ?? first)...(after.map { $0 + Self.undecidedTime } ?? last)
    }
}

extension LoadedRecords {
    /// What wend inferred earlier gives way to what a source now states of that time, unless it has just gained a value
    /// from a duplicate. `stored` is `existing` as it was before the comparison. Gives the records that it takes out.
    package mutating func removeOverruledGuesses(stored: History) -> History {
        let stated = history.statedTimes
        let covered = stored.records(of: stored.guesses.filter { stated.coversMost(of: $0.instants) })
        guard covered.counts.total > 0 else { return History() }
        let overruled = History(
            visits: covered.visits.filter(Set(existing.visits).contains),
            moves: covered.moves.filter(Set(existing.moves).contains))
        existing = existing.without(overruled.guesses)
        return overruled
    }
}

extension Comparison {
    fileprivate func merged(spool: Spool) throws -> History { try existing.merged(with: new, spool: spool) }
}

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
