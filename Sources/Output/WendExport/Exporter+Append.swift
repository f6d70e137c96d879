import WendCleaning
import WendFormatCore
import WendReading
import WendStory
import WendTimeline

extension Exporter {
    /// Gives each job the records of its file too.
    func append(_ jobs: inout [Job], of retelling: Retelling, report: inout Report) throws {
        let earlier = EarlierTellings(beside: retelling)
        let corrector = try FileCorrector(of: retelling)
        let isOnlyFile = jobs.count { !$0.isStale } == 1
        let rewriting: Message = "rewrite it: give it as one more input, and replace \(.append) with \(.force)"
        for index in jobs.indices where jobs[index].hasOldContent {
            let file = ExistingFile(
                path: jobs[index].path, exporter: self, retelling: retelling, refusal: "cannot append",
                remedy: "write to a new file, with this one as one more input")
            var old = try file.records()
            try file.requireNothingPrivate(in: old.history, remedy: rewriting)
            var stored = old.history
            do {
                let belongs = belonging(to: jobs[index], holding: stored, selection: retelling.options.selection)
                jobs[index].correctedCount = try corrector?.correct(&stored, belongs: belongs) ?? 0
            } catch is FileCorrector.OnlyCopy {
                throw Diagnostic(
                    "cannot append: a correction deletes or replaces records or notes of it that the inputs do not have",
                    path: jobs[index].path, remedy: rewriting)
            }
            if jobs[index].isStale, jobs[index].correctedCount == 0 { continue }
            try file.requireRewritable(old)
            if jobs[index].isStale {
                jobs[index].history = stored
            } else {
                var counts = jobs[index].isRepetition ? Report() : report
                earlier?.settle(&stored, with: &jobs[index].history)
                jobs[index].history = try append(
                    jobs[index].history, to: stored, of: retelling, isOnlyFile: isOnlyFile, report: &counts)
                if !jobs[index].isRepetition { report = counts }
            }
            if jobs[index].correctedCount > 0 {
                let deleted = retelling.settings.corrections.changes.deletedTimes
                old.captions.tracks = try old.captions.tracks.whole(
                    in: old.history.points.removing(deleted, spool: pipeline.spool), of: old.history.points)
                if retelling.creditCheck(stored) { old.captions.creditsOpenStreetMap = true }
            }
            jobs[index].keepCaptions(of: old)
        }
        jobs.removeAll { $0.isStale && $0.correctedCount == 0 }
    }

    /// Whether a corrected visit or move goes into the job's file. One that this run writes goes where the run puts it,
    /// and any other by the kinds and the dates that the file holds.
    private func belonging(to job: Job, holding old: History, selection: Selection) -> (any Span) -> Bool {
        let written = [
            RecordKind.visit: Set(job.history.visits.map(\.start)), .move: Set(job.history.moves.map(\.start)),
        ]
        let held = job.day.map { [$0] } ?? old.visits.map(\.localStart.date) + old.moves.map(\.localStart.date)
        let dates = held.min().map { $0...(held.max() ?? $0) }
        let (isSplit, isByKind) = (plan.writesSeveralFiles, plan.options.split == .kind)
        let kinds = plan.format.capabilities.kinds
        return { span in
            let kind = type(of: span).kind
            if written[kind]?.contains(span.start) == true { return kinds.contains(kind) }
            if selection.kinds.contains(kind), selection.period.contains(span.localStart), isSplit { return false }
            let takesKind =
                old.counts[kind] > 0 || (!isByKind && selection.kinds.contains(kind) && kinds.contains(kind))
            return takesKind && (!isSplit || dates?.contains(span.localStart.date) == true)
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
