import WendFormatCore
import WendIO
import WendReading
import WendStory

// Writing records. An `ExportPlan` is checked before any input is read, and the `Exporter` carries it out for the
// command, the app and the library alike: `SplitRule` cuts a history into parts, and `NameTemplate` names their files.

/// Writes a history as planned, and counts what the format cannot hold. If it fails, every existing file is as it was.
package struct Exporter {
    let plan: ExportPlan
    let pipeline: Pipeline

    package init(_ plan: ExportPlan, pipeline: Pipeline) {
        self.plan = plan
        self.pipeline = pipeline
    }

    package func convert(_ inputs: [String], options: StoryOptions) throws -> Report {
        try write(
            Retelling(reading: inputs, options: options, audience: plan.audience(for: options), pipeline: pipeline))
    }

    package func write(_ retelling: Retelling) throws -> Report {
        if plan.options.split == .trip { try retelling.timeline?.travels.requireHome() }
        var report = retelling.report
        if let warning = retelling.distanceWarning { report.warnings.append(warning) }
        guard retelling.history.counts.total > 0 else {
            report.warnings.append(Diagnostic("every record was filtered out, so nothing was written"))
            return report
        }
        try report.countLosses(of: retelling.history, in: plan.format)
        pipeline.meter?.begin("Writing", total: retelling.history.counts.total)
        switch plan.options.destination {
        case .standardOutput:
            if !plan.options.isDryRun { try write(retelling.history, to: pipeline.standardOutput, isParallel: true) }
        case .zip(let file, let time):
            try zip(plan.files(for: retelling, geography: pipeline.geography), into: file, modified: time)
        case .path:
            let files = try plan.files(for: retelling, geography: pipeline.geography)
            if plan.options.split == .day {
                report.daysWithoutFile = try retelling.history.countDaysInsideVisits(besides: files.map(\.part))
            }
            try write(files, of: retelling, report: &report)
        }
        return report
    }

    private func write(_ history: History, to sink: any ByteSink, isParallel: Bool) throws {
        try pipeline.write(history, as: plan.writer(geography: pipeline.geography), to: sink, isParallel: isParallel)
    }

    private func zip(_ files: [(path: String, part: Part)], into file: File, modified time: Instant) throws {
        let zip = try ZipWriter(to: file)
        let content = ByteBuffer()
        for (name, part) in files {
            content.removeAll()
            try write(part.history, to: content, isParallel: false)
            try zip.add(content.view, named: name, modified: time)
        }
        try zip.finish()
    }

    private func write(_ files: [(path: String, part: Part)], of retelling: Retelling, report: inout Report) throws {
        var jobs = files.map { (path: $0.path, history: $0.part.history) }
        let before = jobs.map { plan.options.existing == .append ? FileStatus($0.path) : nil }
        if let warning = retelling.warningOfLaterCorrection(for: Array(Swift.zip(jobs.map(\.path), before))) {
            report.warnings.append(warning)
        }
        for index in jobs.indices where before[index]?.isRegular == true && before[index]?.size != 0 {
            jobs[index].history = try append(
                jobs[index].history, of: retelling, to: jobs[index].path, isOnlyFile: jobs.count == 1, report: &report)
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
                try write(history, to: $0, isParallel: !isManyFiles)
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
            let problem: Message = "already exists with other content, so a real run would need \(.force) or \(.append)"
            report.warnings.append(Diagnostic(problem, path: jobs[index].path))
        }
    }
}

extension Pipeline {
    /// Writes one whole file, without the kinds that the format cannot hold.
    package func write(_ history: History, as format: any WritableFormat, to sink: any ByteSink, isParallel: Bool)
        throws
    {
        let output = Output(to: sink, isParallel: isParallel) { [meter] in meter?.advance(by: $0) }
        try format.write(history.keeping(format.capabilities.kinds), to: output)
        try output.flush()
    }
}
