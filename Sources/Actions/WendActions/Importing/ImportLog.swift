import WendModel
import WendStore
import WendSyntax

/// An archive's imports and the devices that send to it, each oldest first.
package struct ImportLog: JSONConvertible {
    package let imports: [Archive.Import]
    package let senders: [Sender]

    package init(ofArchive path: String) throws {
        let archive = try Archive(path: path)
        imports = try archive.imports()
        senders = try archive.senders()
    }

    package var json: JSONValue { JSONValue(["imports": imports, "devices": senders]) }
}

/// An import that was taken back.
package struct ImportUndo: JSONConvertible {
    package let undone: Archive.Import

    /// With an `id`, only if that is the last one. Ids are used again after an undo, and the `time` tells those apart.
    package static func undoLast(in path: String, id: Int? = nil, time: Instant? = nil) throws -> ImportUndo {
        guard let entry = try Archive(path: path).undo(if: { $0.id == id ?? $0.id && $0.time == time ?? $0.time })
        else {
            guard let id else { throw Diagnostic("the archive has no import to take back", path: path) }
            throw Diagnostic("import \(id) is not the last one", path: path).ofKind(.changedMeanwhile)
        }
        return ImportUndo(undone: entry)
    }

    package var json: JSONValue { JSONValue(["undone": undone]) }
}

extension Archive.Import: JSONConvertible {
    package var json: JSONValue {
        JSONValue([
            "id": id, "time": time, "inputs": inputs,
            "files": files.map { JSONValue(["path": $0.path, "format": $0.format]) },
            "added": added, "enriched": enriched, "first": extent?.lowerBound, "last": extent?.upperBound,
        ])
    }
}

extension Sender: JSONConvertible {
    package var json: JSONValue {
        JSONValue([
            "name": name, "added": added, "last_report": lastReport?.json ?? .literal("null"),
            "stored": tally.stored, "resent": tally.resent, "without_fix": tally.withoutFix, "unusable": tally.unusable,
        ])
    }
}
