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
        var audience = plan.audience(for: options)
        // Files that are only written onto themselves may be the only copy of what their source stated.
        if try isOnlyRewriting(inputs) {
            audience = Audience(plan.format.capabilities, needsTimeline: audience.needsTimeline)
        }
        return try write(Retelling(reading: inputs, options: options, audience: audience, pipeline: pipeline))
    }

    package func write(_ retelling: Retelling) throws -> Report {
        if plan.options.split == .trip { try retelling.timeline?.travels.requireHome() }
        var report = retelling.report
        let files = try plan.files(for: retelling, geography: pipeline.geography)
        let needsCredit = retelling.creditCheck
        let jobs = try files.map { path, part in
            var captions = retelling.captions
            captions.tracks =
                part.history.extent.map { extent in captions.tracks.filter { $0.instants.overlaps(extent) } } ?? []
            captions.creditsOpenStreetMap = needsCredit(part.history)
            return Job(
                path: path, history: part.history, captions: captions, day: try plan.day(of: part),
                isRepetition: part.midnight != nil)
        }
        try report.countLosses(of: retelling.history, captions: retelling.captions, in: plan.format)
        pipeline.meter?.begin("Writing", total: retelling.history.counts.total)
        switch plan.options.destination {
        case .standardOutput:
            for job in jobs where !plan.options.isDryRun {
                try write(job, to: pipeline.standardOutput, isParallel: true)
            }
        case .zip(let file, let time):
            try zip(jobs, into: file, modified: time)
        case .path:
            let stale = try staleFiles(beside: files, of: retelling)
            let mark = OutputMark(of: plan, writing: retelling, pipeline: pipeline)
            let planned =
                try jobs + stale
                + leftovers(beside: jobs + stale, of: retelling, mark: mark, warnings: &report.warnings)
            let all = try planned + outdatedFiles(beside: planned, of: retelling)
            let covered = all.filter { plan.options.ownership?.covers($0.path) ?? true }
            try write(covered, of: retelling, mark: plan.options.isDryRun ? nil : mark, report: &report)
        }
        if jobs.isEmpty, report.files.isEmpty, report.removedFiles.isEmpty { report.warnings.append(nothingWritten) }
        return report
    }

    private var nothingWritten: Diagnostic {
        let problem: Message = "every record was filtered out, so nothing was written"
        guard let path = plan.options.destination.path, FileStatus(path)?.isRegular == true else {
            return Diagnostic(problem)
        }
        return Diagnostic("\(problem), and the file still holds what it held", path: path)
    }

    private func write(_ job: Job, to sink: any ByteSink, isParallel: Bool) throws {
        try pipeline.write(
            job.history, as: plan.writer(geography: pipeline.geography), captions: job.captions, to: sink,
            isParallel: isParallel)
    }

    private func zip(_ jobs: [Job], into file: File, modified time: Instant) throws {
        let zip = try ZipWriter(to: file)
        let content = ByteBuffer()
        for job in jobs {
            content.removeAll()
            try write(job, to: content, isParallel: false)
            try zip.add(content.view, named: job.path, modified: time)
        }
        try zip.finish()
    }

    private func write(_ planned: [Job], of retelling: Retelling, mark: OutputMark?, report: inout Report) throws {
        var jobs = planned
        for index in jobs.indices { jobs[index].before = FileStatus(jobs[index].path) }
        let foreign = foreignFiles(among: jobs)
        switch plan.options.existing {
        case .append: try append(&jobs, of: retelling, report: &report)
        case .replace: try guardAgainstLoss(&jobs, of: retelling)
        case .refuse: break
        }
        let sources = jobs.filter(\.holdsOldRecords).map(\.path) + report.inputs.map(\.path)
        let transaction = FileTransaction(isDryRun: plan.options.isDryRun, sources: sources)
        report.foreignFiles = jobs.filter { $0.isRemoval && foreign.contains($0.path) }.map(\.path)
        report.removedFiles = jobs.filter { $0.isRemoval && !foreign.contains($0.path) }.map(\.path)
        for path in report.removedFiles { try transaction.stageRemoval(of: path) }
        jobs.removeAll(where: \.isRemoval)
        // Many files keep the cores busy between them; a few must each use all.
        let isManyFiles = jobs.count >= 4 * OrderedWork.workerCount
        let replaces = plan.options.existing != .refuse || plan.options.isDryRun
        // Nil for a foreign file with other content. One that has the very content becomes the output's own.
        func stage(_ job: Job) throws -> FileTransaction.Outcome? {
            let isForeign = foreign.contains(job.path)
            if isForeign, job.before?.isRegular != true { return nil }
            do {
                let outcome = try transaction.stage(job.path, replacing: replaces && !isForeign) {
                    try write(job, to: $0, isParallel: !isManyFiles)
                }
                let mustBeAsSeen = job.holdsOldRecords || plan.options.ownership != nil
                if mustBeAsSeen, job.before != FileStatus(job.path) { throw Diagnostic.changedMeanwhile(job.path) }
                return outcome
            } catch let problem as Diagnostic where isForeign && problem.kind == .alreadyExists {
                return nil
            }
        }
        let outcomes = isManyFiles ? try OrderedWork.map(jobs, stage) : try jobs.map(stage)
        let written = Swift.zip(jobs, outcomes).filter { $0.1 != nil }.map { (job: $0, outcome: $1) }
        let toMark = written.map(\.job).filter { !$0.holdsOldRecords || mark?.isOnFile(at: $0.path) == true }
        try transaction.commit()
        for job in toMark { try mark?.put(on: job) }
        report.files = written.map(\.job.path)
        report.foreignFiles += Swift.zip(jobs, outcomes).filter { $0.1 == nil }.map(\.0.path)
        report.correctedCount = written.reduce(0) { $0 + ($1.outcome == .unchanged ? 0 : $1.job.correctedCount) }
        report.repeatedDayCount = jobs.count(where: \.isRepetition)
        report.unchangedFileCount = outcomes.count { $0 == .unchanged }
        if plan.options.existing == .refuse, let index = outcomes.firstIndex(of: .replaced) {
            let problem: Message = "already exists with other content, so a real run would need \(.force) or \(.append)"
            report.warnings.append(Diagnostic(problem, path: jobs[index].path))
        }
    }
}

extension Exporter {
    /// One file of the output.
    struct Job {
        let path: String
        var history = History()
        var captions = Captions()
        /// Its date, in a split by day.
        var day: CalendarDate?
        /// Whether its records are those of another file again, so that the report has counted them.
        var isRepetition = false
        /// Whether it is left from an earlier run, and this one has no records for it.
        var isStale = false
        /// Whether its mark shows that the existing file holds nothing outside the period.
        var isWithinPeriod = false
        /// How many records of the existing file the corrections have changed or taken out.
        var correctedCount = 0
        /// The existing file, as it was before it was read.
        var before: FileStatus?
        /// Whether some of its records come from the existing file.
        var holdsOldRecords = false

        var isRemoval: Bool { isStale && history.counts.total == 0 }
        var hasOldContent: Bool { before?.isRegular == true && before?.size != 0 }

        mutating func keepCaptions(of old: LoadedRecords) {
            captions.tracks = (old.captions.tracks + captions.tracks).consolidated
            captions.creditsOpenStreetMap = captions.creditsOpenStreetMap || old.captions.creditsOpenStreetMap
            holdsOldRecords = true
        }
    }
}

extension Pipeline {
    /// Writes one whole file, without the kinds that the format cannot hold.
    package func write(
        _ history: History, as format: any WritableFormat, captions: Captions = Captions(), to sink: any ByteSink,
        isParallel: Bool
    ) throws {
        let output = Output(to: sink, isParallel: isParallel) { [meter] in meter?.advance(by: $0) }
        output.captions = captions
        try format.write(history.keeping(format.capabilities.kinds), to: output)
        try output.flush()
    }
}
