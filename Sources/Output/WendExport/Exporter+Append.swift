import WendCleaning
import WendFormatCore
import WendIO
import WendReading
import WendStory

extension Exporter {
    /// The file's records and the new ones together.
    func append(_ new: History, of retelling: Retelling, to path: String, isOnlyFile: Bool, report: inout Report) throws
        -> History
    {
        let (format, options, spool) = (plan.format.capabilities, retelling.options, pipeline.spool)
        var old = try rewritableRecords(in: path, beside: retelling)
        var new = new
        // Without the mark, a file's guesses cannot be told from what it states.
        if let evidence = retelling.inferredFrom, format.fields.contains(.inferred) {
            let reviser = GuessReviser(options: options, naming: retelling.settings, spool: spool)
            // One of several files, or one without its private places, holds only part of the points.
            if isOnlyFile, retelling.settings.privacy.isEmpty {
                try reviser.inferAgain(
                    &new, from: evidence, appendingTo: &old, namesMoveEnds: format.namesMoveEnds, report: &report)
            } else {
                try reviser.replaceGuesses(in: &old, with: &new, from: evidence)
            }
        }
        let writable = new.keeping(format.kinds)
        var comparison = try Deduplicator(rules: options.reading.duplicates, spool: spool).compare(writable, with: old)
        var directory = PlaceDirectory()
        directory.learn(from: comparison.existing.visits, writable.visits)
        directory.complete(&comparison.existing.visits)
        directory.complete(&comparison.new.visits)

        let duplicatesBefore = report.duplicates
        try report.count(comparison, of: writable)
        for kind in RecordKind.allCases { report.kept[kind] -= report.duplicates[kind] - duplicatesBefore[kind] }
        report.isComparison = true
        return try comparison.existing.merged(with: comparison.new, spool: spool)
    }

    /// Throws unless the file can be written again with all that it holds, and may still hold all of that.
    private func rewritableRecords(in path: String, beside retelling: Retelling) throws -> History {
        let format = plan.format
        var reading = ReadSettings(geography: pipeline.geography)
        reading.zone = retelling.options.reading.zone
        reading.duplicates = nil
        reading.allowsNothing = true
        reading.input.zone = retelling.options.reading.input.zone
        reading.input.notesUnread = true
        let remedy: Message = "write to a new file, with this one as one more input"
        var old: LoadedRecords
        do { old = try pipeline.quiet.load([path], settings: reading) } catch var problem as Diagnostic {
            problem.problemMessage = "cannot append: \(problem.problemMessage)"
            problem.remedyMessage = remedy
            throw problem
        }
        guard try !retelling.settings.privacy.hidesAnything(in: old.history) else {
            throw Diagnostic(
                "cannot append: it already holds records in a private place", path: path,
                remedy: "rewrite it: give it as one more input, and replace \(.append) with \(.force)")
        }
        try old.report.countLosses(of: old.history, in: format)
        if format.capabilities.showsLocalTimes { old.report.unwritableFields["offset"] = nil }
        if let towns = (format as? any TownWritingFormat)?.townField, old.report.unread.remove(towns) != nil,
            !plan.options.hasTowns
        {
            throw Diagnostic(
                "cannot append: its towns would be lost", path: path,
                remedy: "\(.towns) writes them anew from the atlas")
        }
        if let obstacle = old.report.obstacleToRewriting(path, as: format) {
            throw Diagnostic("cannot append: \(obstacle)", path: path, remedy: remedy)
        }
        return old.history
    }
}

extension Retelling {
    /// `files` have a status if they are being appended to.
    func warningOfLaterCorrection(for files: [(path: String, status: FileStatus?)]) -> Diagnostic? {
        guard let corrected = settings.corrections.map(\.time).max(),
            let older = files.first(where: { $0.status?.modificationTime ?? .latest < corrected - .seconds(1) })
        else { return nil }
        return Diagnostic(
            "it is older than the latest correction, and \(.append) does not correct what it holds", path: older.path,
            remedy: "write it anew from the archive, with \(.force) in place of \(.append)")
    }
}
