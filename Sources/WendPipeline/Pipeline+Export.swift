import WendAnalysis
import WendFormatCore
import WendIO

extension Pipeline {
    /// Reads the inputs and writes them as planned. If it fails, every existing file is as it was.
    package func convert(_ inputs: [String], options: LoadOptions, plan: ExportPlan) throws -> Report {
        var options = options
        // A log of moves is read for its distances, so it is checked against the points. Other conversions save the time.
        let checksDistance = options.timelineUse == nil && options.selection.kinds == [.move]
        if checksDistance || plan.options.split?.needsTimeline == true {
            options.timelineUse = options.timelineUse ?? .besideRecords
        }
        options.namesMoveEnds = plan.format.capabilities.namesMoveEnds
        let loaded = try load(inputs, options: options)
        options.places = loaded.places
        if plan.options.split == .trip { try loaded.timeline?.travels.requireHome() }
        var report = loaded.report
        if checksDistance, let warning = loaded.distanceWarning(selection: options.selection) {
            report.warnings.append(warning)
        }
        guard loaded.history.counts.total > 0 else {
            report.warnings.append(Diagnostic("every record was filtered out, so nothing was written"))
            return report
        }
        try report.countLosses(of: loaded.history, in: plan.format)
        meter?.begin("Writing", total: loaded.history.counts.total)
        if let destination = plan.options.destination {
            let kinds = options.selection.kinds
            let type = kinds.count == 1 ? kinds.map(\.plural).joined() : "all"
            let files = try plan.files(for: loaded, at: destination, type: type, geography: geography)
            if plan.options.split == .day {
                report.daysWithoutFile = try loaded.history.countDaysInsideVisits(besides: files.map(\.part))
            }
            if plan.options.existing == .append, let corrected = loaded.lastCorrected,
                let path = files.map(\.path).first(where: {
                    FileStatus($0)?.modificationTime ?? .latest < corrected - .seconds(1)
                })
            {
                report.warnings.append(
                    Diagnostic(
                        "it is older than the latest correction, and --append does not correct what it holds",
                        path: path,
                        remedy: "write it anew from the archive, with --force in place of --append"))
            }
            try write(files, inferredFrom: loaded.evidence, plan: plan, options: options, report: &report)
        } else if !plan.options.isDryRun {
            try write(loaded.history, as: plan.writer(geography: geography), to: standardOutput, isParallel: true)
        }
        return report
    }

    /// Writes one whole file, without the kinds that the format cannot hold.
    package func write(_ history: History, as format: any WritableFormat, to sink: any ByteSink, isParallel: Bool)
        throws
    {
        let output = Output(to: sink, isParallel: isParallel) { [meter] in meter?.advance(by: $0) }
        try format.write(history.keeping(format.capabilities.kinds), to: output)
        try output.flush()
    }

    private func write(
        _ files: [(path: String, part: Part)], inferredFrom evidence: History?, plan: ExportPlan, options: LoadOptions,
        report: inout Report
    ) throws {
        var jobs = files.map { (path: $0.path, history: $0.part.history) }
        let before = jobs.map { plan.options.existing == .append ? FileStatus($0.path) : nil }
        for index in jobs.indices where before[index]?.isRegular == true && before[index]?.size != 0 {
            jobs[index].history = try append(
                jobs[index].history, to: jobs[index].path, plan: plan,
                inferredFrom: evidence, isOnlyFile: jobs.count == 1, options: options, report: &report)
        }

        let sources = plan.options.existing == .append ? jobs.map(\.path) : report.inputs.map(\.path)
        let transaction = FileTransaction(isDryRun: plan.options.isDryRun, sources: sources)
        // Many files keep the cores busy between them; a few must each use all.
        let isManyFiles = jobs.count >= 4 * OrderedWork.workerCount
        func stage(_ index: Int) throws -> FileTransaction.Outcome {
            let (path, history) = jobs[index]
            let outcome = try transaction.stage(
                path, replacing: plan.options.existing != .refuse || plan.options.isDryRun
            ) {
                try write(history, as: plan.writer(geography: geography), to: $0, isParallel: !isManyFiles)
            }
            guard before[index] == nil || before[index] == FileStatus(path) else {
                throw Diagnostic.changedMeanwhile(path)
            }
            return outcome
        }
        let outcomes = isManyFiles ? try OrderedWork.map(Array(jobs.indices), stage) : try jobs.indices.map(stage)
        try transaction.commit()

        report.files = jobs.map(\.path)
        report.unchangedFileCount = outcomes.count { $0 == .unchanged }
        if plan.options.existing == .refuse, let index = outcomes.firstIndex(of: .replaced) {
            let problem = "already exists with other content, so a real run would need --force or --append"
            report.warnings.append(Diagnostic(problem, path: jobs[index].path))
        }
    }

    /// The file's records and the new ones together.
    private func append(
        _ new: History, to path: String, plan: ExportPlan, inferredFrom evidence: History?,
        isOnlyFile: Bool,
        options: LoadOptions, report: inout Report
    )
        throws -> History
    {
        let format = plan.format
        var reading = LoadOptions(geography: geography)
        reading.zone = options.zone
        reading.duplicates = nil
        reading.allowsNothing = true
        reading.input.zone = options.input.zone
        reading.input.encoding = options.input.encoding
        reading.input.notesUnread = true
        let remedy = "write to a new file, with this one as one more input"
        var old: LoadResult
        do {
            old = try quiet.load([path], options: reading)
        } catch var problem as Diagnostic {
            problem.problem = "cannot append: " + problem.problem
            problem.remedy = remedy
            throw problem
        }
        guard try !options.places.hideAnything(in: old.history) else {
            throw Diagnostic(
                "cannot append: it already holds records in a private place", path: path,
                remedy: "rewrite it: give it as one more input, and replace --append with --force")
        }
        try old.report.countLosses(of: old.history, in: format)
        if format.capabilities.showsLocalTimes { old.report.unwritableFields["offset"] = nil }
        if let towns = (format as? any TownWritingFormat)?.townField, old.report.unread.remove(towns) != nil,
            !plan.options.hasTowns
        {
            throw Diagnostic(
                "cannot append: its towns would be lost", path: path, remedy: "--towns writes them anew from the atlas")
        }
        if let obstacle = old.report.obstacleToRewriting(path, as: format) {
            throw Diagnostic("cannot append: \(obstacle)", path: path, remedy: remedy)
        }

        var new = new
        // Without the mark, a file's guesses cannot be told from what it states.
        if let evidence, format.capabilities.fields.contains(.inferred) {
            let reviser = GuessReviser(options: options, pipeline: self)
            // One of several files, or one without its private places, holds only part of the points.
            if isOnlyFile, !options.places.hasPrivate {
                try reviser.inferAgain(&new, from: evidence, appendingTo: &old.history, report: &report)
            } else {
                try reviser.replaceGuesses(in: &old.history, with: &new, from: evidence)
            }
        }
        let writable = new.keeping(format.capabilities.kinds)
        var comparison = try Deduplicator(rules: options.duplicates, spool: spool).compare(writable, with: old.history)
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
}
