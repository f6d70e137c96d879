import WendActions
import WendCleaning
import WendIO
import WendModel
import WendReading
import WendStory
import WendSyntax

/// The files of the one import that a session can have waiting.
struct DroppedFiles {
    /// In points. The history that is shown has most of the memory.
    private static let budget = 200_000

    /// Keys of the pipeline's open files.
    var names: [String] = []
    /// What they gave, for a preview with other limits.
    let kept = KeptInputs()
    /// Their points have a spool of their own, so that its temporary file is deleted when the import ends.
    let spool = Spool(budget: budget)
    /// Nil until a preview has been given, and once it no longer holds.
    var previewed: (result: DropPreview, archiveImport: PendingImport?, revision: Int)?
}

extension HistorySession {
    /// Adds a file to the pending import. It has no path, so nothing of it outlives the process.
    package func addToImport(_ file: File, named name: String) {
        exclusively {
            let plain = name.asFileName.isEmpty || name.asFileName == "-" ? "file" : name.asFileName
            // Readers look at a file's name, so one that is taken gets a folder.
            let candidates = (1...).lazy.map { $0 == 1 ? plain : "\($0)/\(plain)" }
            let free = candidates.first { !(inputs + pending.names).contains($0) } ?? plain
            pipeline.openFiles[free] = file
            pending = DroppedFiles(names: pending.names + [free])
        }
    }

    package func cancelImport() {
        exclusively {
            for name in pending.names { pipeline.openFiles[name] = nil }
            pending = DroppedFiles()
        }
    }

    /// Compares the pending files with the archive, or without one with what is shown.
    package func previewImport(rules: DuplicateRules) throws -> DropPreview {
        try exclusively {
            guard !pending.names.isEmpty else { throw Diagnostic("no file waits to be imported", remedy: "drop one") }
            pending.previewed = nil
            let history = try current()
            let archiveImport = try history.archive.map { try importPending(into: $0.path, rules: rules, asks: true) }
            let preview =
                try archiveImport?.plan.preview
                ?? Preview(
                    of: pending.names, options: storing(rules: rules), pipeline: keepingPending,
                    existing: { _ in (history.records.history, history.corrections) })
            let count = preview.loaded.history.counts.total + preview.changed.after.counts.total
            let result = DropPreview(
                summary: try PreviewSummary(preview), rules: rules,
                changesAnything: archiveImport?.plan.changesAnything ?? (count + preview.corrections.new.count > 0))
            pending.previewed = (result, archiveImport, revision)
            return result
        }
    }

    /// Stores what the last preview showed. Where there is no archive, `newArchive` names one to make, which also takes
    /// what was shown before; without that, the files are only shown.
    package func confirmImport(newArchive: String?) throws -> JSONValue {
        try exclusively {
            let reply = try storePending(newArchive: newArchive)
            for name in pending.names where !inputs.contains(name) { pipeline.openFiles[name] = nil }
            pending = DroppedFiles()
            readAgain()
            return reply
        }
    }

    /// Takes back the last import, which must have this id, and this time if one is given.
    package func undoImport(_ id: Int, madeAt time: Instant?) throws -> ImportUndo {
        try exclusively {
            let undo = try ImportUndo.undoLast(in: current().requireArchive().path, id: id, time: time)
            readAgain()
            return undo
        }
    }

    /// Stores the inputs in a new archive, and shows that from then on. Gives its path.
    package func makeArchive(at path: String) throws -> String {
        try exclusively {
            let path = try freePath(path)
            guard try storeInputs(in: path) else {
                throw Diagnostic("there is no record to store", remedy: "drop a file first")
            }
            readAgain()
            return FileSystem.resolve(path) ?? path
        }
    }

    private func storePending(newArchive: String?) throws -> JSONValue {
        guard let (preview, archiveImport, previewedRevision) = pending.previewed else {
            throw Diagnostic("no import has been previewed", remedy: "drop a file, and look at its preview")
        }
        // The files stay pending.
        let outdated = Refusal(
            status: .conflict,
            problem: Diagnostic(
                "the history has changed meanwhile, and so has the result", remedy: "look at the preview again"))
        func reply(id: Int?) -> JSONValue {
            JSONValue(["import": id, "last_date": preview.summary.newDates?.upperBound])
        }
        _ = try current()
        if let archiveImport {
            // Whatever happens, the plan is used up.
            pending.previewed = nil
            guard let entry = try archiveImport.commit(at: clock().instant) else { throw outdated }
            return reply(id: entry.hasChanges ? entry.id : nil)
        }
        guard revision == previewedRevision else { throw outdated }
        guard let path = try newArchive.map(freePath) else {
            inputs += pending.names
            options.reading.duplicates = preview.rules
            return reply(id: nil)
        }
        _ = try storeInputs(in: path)
        let entry = try importPending(into: path, rules: preview.rules, asks: false).commit(at: clock().instant)
        guard let entry, entry.hasChanges else { return reply(id: nil) }
        show(archive: path)
        return reply(id: entry.id)
    }

    /// Imports what is shown, with its corrections and places, into a new archive.
    /// False, and no file is made, if they hold nothing.
    private func storeInputs(in path: String) throws -> Bool {
        let history = try current()
        guard history.records.history.counts.total + history.corrections.count > 0 else { return false }
        var storing = storing(rules: options.reading.duplicates)
        storing.reading.allowsNothing = true
        let all = try PendingImport(of: inputs, into: path, options: storing, pipeline: pipeline, asks: false)
        guard try all.commit(at: clock().instant)?.hasChanges == true else { return false }
        show(archive: path)
        return true
    }

    private func show(archive path: String) {
        for name in inputs { pipeline.openFiles[name] = nil }
        inputs = [path]
        options.reading.format = nil
        forgetInputs()
    }

    private func freePath(_ typed: String) throws -> String {
        guard try current().archive == nil else { throw Diagnostic("what is shown has an archive already") }
        let path = try typed.asTypedPath()
        guard FileStatus(path) == nil else {
            throw Diagnostic("already exists", path: path, remedy: "choose another name, or open that with `wend open`")
        }
        // Among the inputs, a plain name could be taken for a dropped file.
        return path.hasPrefix("/") ? path : "./" + path
    }

    private func importPending(into path: String, rules: DuplicateRules, asks: Bool) throws -> PendingImport {
        try PendingImport(
            of: pending.names, into: path, options: storing(rules: rules), pipeline: keepingPending, asks: asks)
    }

    private var keepingPending: Pipeline {
        var keeping = pipeline
        keeping.keptInputs = pending.kept
        keeping.spool = pending.spool
        return keeping
    }

    /// The session's filters choose what is shown, and must not keep a record out of an archive.
    private func storing(rules: DuplicateRules?) -> StoryOptions {
        var storing = StoryOptions(geography: pipeline.geography)
        storing.reading = options.reading
        storing.reading.quality = PointQuality()
        storing.reading.allowsNothing = false
        storing.reading.duplicates = rules
        storing.places = options.places
        return storing
    }
}

/// The preview of dropped files, with the limits that held and the example pairs as a map needs them.
package struct DropPreview: JSONConvertible {
    let summary: PreviewSummary
    let rules: DuplicateRules
    let changesAnything: Bool

    package var json: JSONValue {
        let limits = JSONValue([
            "point_time": rules.pointTime?.seconds, "point_distance": rules.pointDistance,
            "visit_arrival": rules.visitArrival.seconds, "visit_departure": rules.visitDeparture.seconds,
            "visit_distance": rules.visitDistance,
        ])
        let examples = summary.preview.examples.map { pair in
            pair.json.adding([
                "date": pair.dropped.time?.date, "kept_position": pair.kept.position?.latitudeFirst,
                "dropped_position": pair.dropped.position?.latitudeFirst,
            ])
        }
        return summary.json.updating(["examples": examples, "limits": limits, "changes_anything": changesAnything])
    }
}
