import WendIO
import WendModel
import WendReading
import WendStory

extension Exporter {
    /// A correction or another release can change a file's name, and then no later run would write that file again. So
    /// the other files of the folder are searched for what is now private or deleted. One that holds nothing but what
    /// the inputs have gets a job without records, and any other is named, since it may be someone's only copy.
    func leftoversWithHiddenRecords(beside jobs: [Job], of retelling: Retelling, warnings: inout [Diagnostic]) throws
        -> [Job]
    {
        guard plan.options.existing == .replace, plan.writesSeveralFiles,
            retelling.options.selection.period.isEverything,
            let folder = plan.options.destination.path, FileStatus(folder)?.isFolder == true,
            let whole = retelling.recordsWithHiddenOnes
        else { return [] }
        let known = Set(
            (jobs.map(\.path) + retelling.report.inputs.map(\.path)).compactMap { FileStatus($0)?.identity })
        var stale: [Job] = []
        for (path, _) in try FileSystem.files(below: folder) where path.fileExtension == plan.format.fileExtension {
            let file = ExistingFile(at: path, for: self, beside: retelling, refusal: "not read", remedy: "")
            guard FileStatus(path).map({ known.contains($0.identity) }) == false, let old = try? file.records(),
                try retelling.hidesAnything(in: old.history)
            else { continue }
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
