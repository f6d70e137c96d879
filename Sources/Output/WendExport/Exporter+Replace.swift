import WendCleaning
import WendFormatCore
import WendIO
import WendStory

/// What replacing does beyond writing: it leaves nothing behind that is now hidden, and loses nothing that the inputs
/// cannot give back.
extension Exporter {
    /// Whether the output is the only input: one file, or a folder that holds nothing but files of its format.
    func isOnlyRewriting(_ inputs: [String]) throws -> Bool {
        guard let path = plan.options.destination.path, let output = FileStatus(path),
            inputs.allSatisfy({ FileStatus($0)?.identity == output.identity })
        else { return false }
        return try !output.isFolder
            || FileSystem.files(below: path).allSatisfy { $0.path.fileExtension == plan.format.fileExtension }
    }

    /// A job without records for each existing file that this run would have written but for a private place or a
    /// deletion, and for each part beyond the last.
    func staleFiles(beside files: [(path: String, part: Part)], of retelling: Retelling) throws -> [Job] {
        guard plan.options.existing != .refuse, plan.writesSeveralFiles || files.isEmpty,
            let output = plan.options.destination.path, let status = FileStatus(output)
        else { return [] }
        // A run that has nothing to add still corrects the file.
        if !plan.writesSeveralFiles, plan.options.existing == .append {
            let mayChange = !retelling.settings.corrections.isEmpty || !retelling.settings.privacy.isEmpty
            return mayChange && status.isRegular ? [Job(path: output, isStale: true)] : []
        }
        let unhidden =
            try retelling.withNothingHidden().map { try plan.files(for: $0, geography: pipeline.geography) } ?? []
        let beyond = try plan.files(beyond: files + unhidden, geography: pipeline.geography)
        let candidates =
            try unhidden.map { Job(path: $0.path, day: try plan.day(of: $0.part), isStale: true) }
            + beyond.map { Job(path: $0, isStale: true) }
        // Two names may lead to one file, where a file system ignores letter case.
        var taken = Set(files.compactMap { FileStatus($0.path)?.identity })
        return candidates.filter { job in
            FileStatus(job.path).map { $0.isRegular && taken.insert($0.identity).inserted } ?? false
        }
    }

    /// A job without records for each of the output's own files that it no longer has, as after an undone import.
    func outdatedFiles(beside jobs: [Job], of retelling: Retelling) throws -> [Job] {
        guard let ownership = plan.options.ownership else { return [] }
        func isOutdated(_ path: String) throws -> Bool {
            try ownership.duty != .removeRevealing || recordsIfRevealing(at: path, of: retelling) != nil
        }
        var taken = Set(jobs.compactMap { FileStatus($0.path)?.identity })
        return try ownership.earlier.sorted().filter { path in
            try FileStatus(path).map { taken.insert($0.identity).inserted } == true && isOutdated(path)
                && ownership.owns(path)
        }.map { Job(path: $0, isStale: true, isWithinPeriod: true) }
    }

    /// The paths at which something lies that the output may not replace.
    func foreignFiles(among jobs: [Job]) -> Set<String> {
        guard let ownership = plan.options.ownership else { return [] }
        return Set(jobs.filter { $0.before != nil && !ownership.owns($0.path) }.map(\.path))
    }

    /// Refuses to replace an input with less than it holds, and keeps what a file holds outside the period.
    func guardAgainstLoss(_ jobs: inout [Job], of retelling: Retelling) throws {
        // An archive of wend's is never replaced, and has an error of its own for that.
        let inputs = Set(
            retelling.report.inputs.filter { $0.format != "archive" }.compactMap { Self.fileOnDisk(holding: $0.path) })
        let straddling = jobsThatMayReachBeyond(retelling.options.selection.period, among: jobs)
        for index in jobs.indices where jobs[index].hasOldContent {
            if let identity = jobs[index].before?.identity, inputs.contains(identity) {
                try requireRewritable(inputAt: jobs[index].path, of: retelling)
            }
            if straddling.contains(index), !jobs[index].isWithinPeriod {
                try keepRecordsOutsidePeriod(in: &jobs[index], of: retelling)
            }
        }
    }

    /// The file itself, or the zip or tar that it lies in.
    private static func fileOnDisk(holding path: String) -> FileStatus.Identity? {
        sequence(first: path) { $0.parentPath == $0 ? nil : $0.parentPath }.lazy.compactMap { FileStatus($0) }.first?
            .identity
    }

    private func requireRewritable(inputAt path: String, of retelling: Retelling) throws {
        let file = ExistingFile(
            path: path, exporter: self, retelling: retelling, refusal: "cannot replace an input",
            remedy: "choose another name")
        let old = try file.records(asInput: true)
        try file.requireRewritable(old)
        guard try retelling.audience.takes(old.history.points, spool: pipeline.spool).count < old.history.points.count
        else { return }
        throw Diagnostic(
            "cannot replace an input: its flagged fixes, or its path beside raw fixes, would be left out", path: path,
            remedy: "choose another name, or \(add: .asImported)")
    }

    /// In a split by the calendar, only the first and the last file can. The files to remove follow the others.
    private func jobsThatMayReachBeyond(_ period: Period, among jobs: [Job]) -> Set<Int> {
        guard plan.writesSeveralFiles, !period.isEverything else { return [] }
        if plan.options.split == .day, period.isOfWholeDays { return [] }
        guard plan.options.split?.isByCalendar == true, plan.options.maximumRecords == nil else {
            return Set(jobs.indices)
        }
        let written = jobs.indices.filter { !jobs[$0].isRemoval }
        return Set(jobs.indices).subtracting(written.dropFirst().dropLast())
    }

    private func keepRecordsOutsidePeriod(in job: inout Job, of retelling: Retelling) throws {
        let file = ExistingFile(
            path: job.path, exporter: self, retelling: retelling, refusal: "cannot replace a part of it",
            remedy: "write all of it, without \(.since) and \(.until)")
        let period = retelling.options.selection.period
        let old = try file.records()
        // A day inside a longer visit holds that visit again, and this run decides anew whether it should.
        func isRepeated(_ visit: Visit) -> Bool { job.day.map { visit.localStart.date < $0 } ?? false }
        let outside = History(
            points: try pipeline.spool.filter(old.history.points) { !period.contains($0.localTime) },
            visits: old.history.visits.filter { !period.contains($0.localStart) && !isRepeated($0) },
            moves: old.history.moves.filter { !period.contains($0.localStart) }, shapes: old.history.shapes)
        guard outside.counts.total > 0 else { return }
        guard plan.options.maximumRecords == nil else {
            throw file.refused(because: "it holds records outside the period")
        }
        try file.requireNothingPrivate(in: outside, remedy: "write all of it, without \(.since) and \(.until)")
        try file.requireRewritable(old)
        job.history = try outside.merged(with: job.history, spool: pipeline.spool)
        job.keepCaptions(of: old)
    }
}
