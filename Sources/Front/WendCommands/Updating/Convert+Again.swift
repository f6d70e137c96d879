import WendActions
import WendCleaning
import WendExport
import WendIO
import WendModel
import WendReading
import WendStory

extension Convert: SavableCommand {
    func runAgain(_ saved: SavedOutput, in update: OutputUpdate) throws -> OutputResult {
        let inputs = [update.archive] + saved.inputs
        var options = try reading.resolved(for: inputs, of: Self.self, in: update.console)
        // Undoing the only import leaves an empty archive, whose files must go too.
        options.reading.allowsNothing = true
        guard let destination = export.destination.path else { throw Self.usageError("no output is named") }
        let own = try OwnFiles(of: saved, at: destination, in: update.store)
        guard !own.isAheadOfArchive else {
            throw Diagnostic(
                "the archive lacks records or corrections that this was written from, as a restored backup does, "
                    + "so it was left alone", path: destination,
                remedy: "import what is missing, check your private places, and run: \(saved.commandLine) --save"
                    + (export.existing == .append ? "" : " --force"))
        }
        let wasGone = !own.paths.isEmpty && FileStatus(destination) == nil

        func write(_ options: StoryOptions, owning ownership: ExportOptions.Ownership?) throws -> Report {
            var export = export
            export.isDryRun = update.isDryRun
            if let ownership { (export.existing, export.ownership) = (.replace, ownership) }
            let pipeline = update.console.pipeline(update.reporting)
            return try Exporter(ExportPlan(export, registry: pipeline.registry), pipeline: pipeline)
                .convert(inputs, options: options)
        }
        let period = options.selection.period
        let reports: [Report]
        if export.existing == .append {
            reports = [try write(options, owning: nil)]
        } else if period.isEverything || !saved.writesSeveralFiles {
            reports = [try write(options, owning: own.ownership(of: own.paths, duty: .removeOthers))]
        } else if export.split == .day, export.maximumRecords == nil, period.isOfWholeDays {
            // A period such as the last week moves on. The days that it leaves behind must still lose what becomes private.
            let first = try write(options, owning: own.ownership(of: [], duty: .removeOthers))
            let left = own.paths.subtracting(first.files + first.removedFiles + first.foreignFiles).filter {
                FileStatus($0) != nil
            }
            options.selection.period = Period()
            reports =
                try [first]
                + (left.isEmpty ? [] : [write(options, owning: own.ownership(of: left, duty: .renewOnlyThese))])
        } else {
            // Any other file would gain dates that the period leaves out, if it were written again without it.
            reports = [try write(options, owning: own.ownership(of: own.paths, duty: .removeRevealing))]
        }
        if !update.isDryRun { try own.record(export.existing == .append ? [] : reports.flatMap(\.files)) }
        var result = OutputResult(of: reports)
        if wasGone, result.written > 0 { result.warnings.append(update.warning(ofRemade: saved)) }
        return result
    }
}

extension OutputResult {
    /// A later report would only repeat the warnings of the first.
    fileprivate init(of reports: [Report]) {
        self.init(warnings: reports[0].allWarnings)
        for report in reports {
            written += report.files.count - report.unchangedFileCount
            removed += report.removedFiles.count
            unchanged += report.unchangedFileCount
            failures += report.foreignFiles.map {
                Diagnostic(
                    "this output did not write what is in it, so it was left alone", path: $0,
                    remedy: "move it away, and update again")
            }
        }
    }
}
