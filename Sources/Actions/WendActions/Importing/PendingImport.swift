import WendIO
import WendModel
import WendReading
import WendStore
import WendStory

/// An import that has been previewed, and stores only what it has shown.
package final class PendingImport {
    package private(set) var plan: ImportPlan
    private let path: String
    private let inputs: [String]
    private let options: StoryOptions
    private let pipeline: Pipeline
    private let holdsLock: Bool
    /// What `plan` was compared with. Nil while there is no archive, since none is made before the user agrees.
    private var compared: ComparedArchive?

    /// An import that `asks` holds no lock, since the answer may take hours, and keeps its inputs to compare them again.
    /// Any other locks the archive from the comparison until it is committed or dropped.
    package init(of inputs: [String], into path: String, options: StoryOptions, pipeline: Pipeline, asks: Bool) throws {
        // A wrong file is refused before any slow reading.
        _ = try ComparedArchive.exists(at: path)
        var pipeline = pipeline
        if asks, pipeline.keptInputs == nil { pipeline.keptInputs = KeptInputs() }
        var compared: ComparedArchive?
        plan = try ImportPlan(of: inputs, options: options, pipeline: pipeline) {
            compared = try ComparedArchive(at: path, locking: !asks)
            return compared?.archive
        }
        self.path = path
        self.inputs = inputs
        self.options = options
        self.pipeline = pipeline
        self.compared = compared
        holdsLock = !asks
    }

    /// Nil if the archive has changed so that the result would be another. Then nothing is stored, no lock is held, and
    /// `plan` is the new one.
    package func commit(at time: Instant) throws -> Archive.Import? {
        var entry = Archive.Import(
            time: time, inputs: inputs.map(logName),
            files: plan.preview.loaded.report.inputs.map { ($0.path, $0.format) })
        entry.isCompared = options.reading.duplicates?.areDefault == true
        guard plan.changesAnything else { return entry }
        if !holdsLock, try !lockIfPlanHolds() { return nil }
        if let compared {
            return try KeptTimeline.update(in: compared.archive, at: time, pipeline: pipeline) {
                try store(entry, in: compared.archive)
            }
        }

        var stored = entry
        let isFirst = try FileSystem.makeAside(path) {
            let archive = try Archive(path: $0, creating: true)
            try archive.lock()
            let loaded = plan.preview.loaded
            // Reading them back would otherwise find duplicates among them.
            guard entry.isCompared == true, options.omitted.isEmpty, loaded.report.inferred.total == 0 else {
                stored = try store(entry, in: archive)
                return KeptTimeline.update(in: archive, pipeline: pipeline)
            }
            try KeptTimeline.update(inNew: archive, at: path, of: loaded, places: plan.newPlaces, pipeline: pipeline) {
                stored = try store(entry, in: archive)
            }
        }
        if isFirst { return stored }
        guard !holdsLock else {
            throw Diagnostic(
                "the archive is busy: another import has just made it", path: path, remedy: "run this one again"
            ).ofKind(.changedMeanwhile)
        }
        return try commit(at: time)
    }

    private func logName(of input: String) -> String {
        guard pipeline.openFiles[input] == nil else { return input }
        return input == "-" ? "standard input" : FileSystem.resolve(input) ?? input
    }

    private func lockIfPlanHolds() throws -> Bool {
        if try compared?.lockIfUnchanged() ?? !ComparedArchive.exists(at: path) { return true }
        // Opening the file again must wait until no lock is held, since that would drop it.
        compared = nil
        compared = try ComparedArchive(at: path, locking: true)
        let shown = plan
        plan = try ImportPlan(of: inputs, options: options, pipeline: pipeline) { [compared] in compared?.archive }
        if try plan.hasSameResult(as: shown) { return true }
        compared?.archive.unlock()
        return false
    }

    private func store(_ entry: Archive.Import, in archive: Archive) throws -> Archive.Import {
        let preview = plan.preview
        var delivery = Archive.Delivery()
        delivery.new = preview.loaded.history
        delivery.existing = preview.loaded.existing
        delivery.comparedInstants = preview.comparedInstants
        delivery.replaced = preview.replaced
        delivery.changed = (preview.changed.before, preview.changed.after)
        delivery.tracks = plan.newTracks
        delivery.corrections = preview.corrections.all
        if !plan.newPlaces.isEmpty {
            delivery.places = Correction(remembering: plan.newPlaces, from: "an import", at: entry.time)
        }
        pipeline.meter?.begin("Storing", total: delivery.new.points.count)
        return try archive.commit(entry, of: delivery) { pipeline.meter?.advance(by: $0) }
    }
}

/// An open archive that can tell whether it is still as it was when it was opened.
private struct ComparedArchive {
    let archive: Archive
    private let path: String
    /// It shows a file that was removed or exchanged, which SQLite does not notice.
    private let status: FileStatus?
    private let changeMark: Int

    /// Nil if there is none.
    init?(at path: String, locking: Bool) throws {
        guard try Self.exists(at: path) else { return nil }
        self.path = path
        status = FileStatus(path)
        archive = try Archive(path: path)
        if locking { try archive.lock() }
        changeMark = try archive.changeMark()
    }

    static func exists(at path: String) throws -> Bool {
        try FileStatus(path) != nil && !Schema.archive.checkFile(at: path, mayBeBlank: true)
    }

    func lockIfUnchanged() throws -> Bool {
        guard FileStatus(path) == status else { return false }
        try archive.lock()
        if try archive.changeMark() == changeMark { return true }
        archive.unlock()
        return false
    }
}
