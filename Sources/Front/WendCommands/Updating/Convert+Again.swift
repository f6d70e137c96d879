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
        // Only a run over all dates shows that a file is no longer part of the output.
        let isForAllDates = options.selection.period.isEverything
        let appends = export.existing == .append
        var reports = [
            try write(options, owning: appends ? nil : own.ownership(outdated: isForAllDates ? own.paths : []))
        ]
        // A period such as the last week moves on. The files that it leaves behind must still lose what becomes private.
        let leftBehind = own.paths.subtracting(reports[0].files + reports[0].removedFiles + reports[0].foreignFiles)
            .filter { FileStatus($0) != nil }
        if !isForAllDates, !appends, export.split != nil, export.maximumRecords == nil, !leftBehind.isEmpty {
            options.selection.period = Period()
            reports.append(try write(options, owning: own.ownership(outdated: leftBehind, isLimitedToOutdated: true)))
        }
        if !update.isDryRun { try own.record(appends ? [] : reports.flatMap(\.files)) }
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
