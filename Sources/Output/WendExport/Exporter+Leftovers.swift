import WendIO
import WendModel
import WendReading
import WendStory

extension Exporter {
    /// A job without records for each other file of the folder that no later run would write again: its records were
    /// taken back, or a correction changed its name. One without wend's mark goes only if it holds what is now private or
    /// deleted, and nothing but what the inputs have. Any other that holds such records may be someone's only copy.
    func leftovers(beside jobs: [Job], of retelling: Retelling, mark: OutputMark?, warnings: inout [Diagnostic]) throws
        -> [Job]
    {
        let period = retelling.options.selection.period
        let whole = period.isEverything ? retelling.recordsWithHiddenOnes : nil
        guard plan.options.existing == .replace, plan.writesSeveralFiles, mark != nil || whole != nil,
            let folder = plan.options.destination.path, FileStatus(folder)?.isFolder == true
        else { return [] }
        let known = Set(
            (jobs.map(\.path) + retelling.report.inputs.map(\.path)).compactMap { FileStatus($0)?.identity })
        var stale: [Job] = []
        for (path, _) in try FileSystem.files(below: folder) where path.fileExtension == plan.format.fileExtension {
            guard FileStatus(path).map({ known.contains($0.identity) }) == false else { continue }
            if mark?.isOnFile(at: path, within: period) == true {
                stale.append(Job(path: path, isStale: true, isWithinPeriod: true))
                continue
            }
            guard let whole, let old = try recordsIfRevealing(at: path, of: retelling) else { continue }
            if try isCopy(old, at: path, of: whole) {
                stale.append(Job(path: path, isStale: true))
            } else {
                warnings.append(
                    Diagnostic(
                        "it holds records that are now private or deleted, and others that the inputs do not have",
                        path: path, remedy: "move it out of the folder before you share that"))
            }
        }
        return stale
    }

    /// Nil unless the file can be read, and holds what is now private or deleted.
    func recordsIfRevealing(at path: String, of retelling: Retelling) throws -> LoadedRecords? {
        let file = ExistingFile(path: path, exporter: self, retelling: retelling, refusal: "not read", remedy: "")
        guard retelling.recordsWithHiddenOnes != nil, let old = try? file.records() else { return nil }
        return try retelling.hidesAnything(in: old.history) ? old : nil
    }

    /// Whether the file is named as a part is, by its date, and everything in it comes from those records.
    private func isCopy(_ file: LoadedRecords, at path: String, of records: History) throws -> Bool {
        let old = file.history
        guard let extent = old.extent, old.shapes.isEmpty, file.report.unread.isEmpty,
            let all = records.extent, all.overlaps(extent),
            [extent.lowerBound - .days(1), extent.lowerBound + .days(1)].contains(where: {
                path.contains(String(LocalTime($0, offset: .utc).date.year))
            })
        else { return false }
        var missing = Set<Position>()
        try old.points.forEach { missing.insert($0.position) }
        // Repairs change a visit's times, but not its position.
        missing.formUnion(old.visits.filter { !$0.isInferred }.map(\.position))
        missing.subtract(records.visits.map(\.position))
        try records.points.during(extent.lowerBound..<extent.upperBound + .seconds(1)).forEach {
            missing.remove($0.position)
        }
        return missing.isEmpty
    }
}
