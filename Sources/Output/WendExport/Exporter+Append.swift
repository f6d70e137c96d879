import WendCleaning
import WendFormatCore
import WendIO
import WendReading
import WendStory

extension Exporter {
    /// Gives each job the records of its file too.
    func append(_ jobs: inout [Job], of retelling: Retelling, report: inout Report) throws {
        if let warning = retelling.warningOfLaterCorrection(for: jobs) { report.warnings.append(warning) }
        let earlier = EarlierTellings(beside: retelling)
        for index in jobs.indices where jobs[index].hasOldContent {
            let file = ExistingFile(
                at: jobs[index].path, for: self, beside: retelling, refusal: "cannot append",
                remedy: "write to a new file, with this one as one more input")
            let old = try file.records()
            try file.requireNothingPrivate(
                in: old.history, remedy: "rewrite it: give it as one more input, and replace \(.append) with \(.force)")
            try file.requireRewritable(old)
            var counts = jobs[index].isRepetition ? Report() : report
            var stored = old.history
            earlier?.settle(&stored, with: &jobs[index].history)
            jobs[index].history = try append(
                jobs[index].history, to: stored, of: retelling, isOnlyFile: jobs.count == 1, report: &counts)
            jobs[index].keepCaptions(of: old)
            if !jobs[index].isRepetition { report = counts }
        }
    }

    private func append(
        _ new: History, to old: History, of retelling: Retelling, isOnlyFile: Bool, report: inout Report
    )
        throws -> History
    {
        let (format, options, spool) = (plan.format.capabilities, retelling.options, pipeline.spool)
        var (old, new) = (old, new)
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
        for kind in RecordKind.allCases {
            // Repairs may have made several records of one, which were never read and so are no duplicates.
            let dropped = report.duplicates[kind] - duplicatesBefore[kind]
            let excess = max(0, dropped - report.kept[kind])
            report.kept[kind] -= dropped - excess
            report.duplicates[kind] -= excess
            report.existing[kind] = max(0, report.existing[kind] - excess)
            report.gainedByRepair[kind] -= excess
        }
        report.isComparison = true
        return try comparison.existing.merged(with: comparison.new, spool: spool)
    }

}

extension Retelling {
    fileprivate func warningOfLaterCorrection(for jobs: [Exporter.Job]) -> Diagnostic? {
        guard let corrected = settings.corrections.map(\.time).max(),
            let older = jobs.first(where: { $0.before?.modificationTime ?? .latest < corrected - .seconds(1) })
        else { return nil }
        return Diagnostic(
            "it is older than the latest correction, and \(.append) does not correct what it holds", path: older.path,
            remedy: "write it anew from the archive, with \(.force) in place of \(.append)")
    }
}
