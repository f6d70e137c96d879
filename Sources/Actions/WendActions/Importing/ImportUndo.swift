import WendModel
import WendStore
import WendSyntax

/// An import that was taken back, or would be.
package struct ImportUndo: JSONConvertible {
    package let undone: Archive.Import
    /// The id of a correction that was made after the import. The user may have meant that.
    package let newerCorrection: Int?

    /// What `undoLast` would take back. It changes nothing.
    package static func planned(in path: String) throws -> ImportUndo {
        let archive = try Archive(path: path)
        guard let last = try archive.imports().last else { throw nothingToUndo(in: path) }
        return ImportUndo(undone: last, newerCorrection: try archive.correction(newerThan: last))
    }

    /// With an `id`, only if that is the last one. Ids are used again after an undo, and the `time` tells those apart.
    package static func undoLast(in path: String, id: Int? = nil, time: Instant? = nil) throws -> ImportUndo {
        let archive = try Archive(path: path)
        guard let entry = try archive.undo(if: { $0.id == id ?? $0.id && $0.time == time ?? $0.time }) else {
            guard let id else { throw nothingToUndo(in: path) }
            throw Diagnostic("import \(id) is not the last one", path: path).ofKind(.changedMeanwhile)
        }
        KeptTimeline.update(in: archive)
        return ImportUndo(undone: entry, newerCorrection: try? archive.correction(newerThan: entry))
    }

    private static func nothingToUndo(in path: String) -> Diagnostic {
        Diagnostic("the archive has no import to take back", path: path)
    }

    package var json: JSONValue { JSONValue(["undone": undone]) }

    /// Brings back the import that was last taken back.
    package static func redoLast(in path: String) throws -> Archive.Import {
        let archive = try Archive(path: path)
        guard let entry = try archive.redo() else {
            throw Diagnostic(
                "the archive has no import to bring back", path: path,
                remedy: "one that was taken back is kept only until the next import; import its files again")
        }
        KeptTimeline.update(in: archive)
        return entry
    }
}

extension Archive.Import: JSONConvertible {
    package var json: JSONValue {
        JSONValue([
            "id": id, "time": time, "inputs": inputs,
            "files": files.map { JSONValue(["path": $0.path, "format": $0.format]) },
            "added": added, "enriched": enriched, "changed": changed, "corrections": correctionCount,
            "first": extent?.lowerBound, "last": extent?.upperBound,
        ])
    }
}

extension Sender: JSONConvertible {
    package var json: JSONValue {
        JSONValue([
            "name": name, "added": added, "last_report": lastReport.orNull,
            "stored": tally.stored, "resent": tally.resent, "without_fix": tally.withoutFix, "unusable": tally.unusable,
        ])
    }
}
