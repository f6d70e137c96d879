import WendActions
import WendIO
import WendModel
import WendPlaces
import WendStore
import WendSyntax

/// Corrections. Each goes through the session's own connection, so that the records need not be read again.
extension HistorySession {
    /// With `revealing`, a time also finds a stay in a private place, and the result may tell of it. `ask` is as for
    /// `ArchiveEdit.apply`.
    package func edit(_ request: EditRequest, revealing: Bool, isDryRun: Bool, ask: (String) throws -> Void) throws
        -> ArchiveEdit
    {
        try request.check()
        return try correcting(isDryRun: isDryRun) { history, archive in
            try ArchiveEdit.apply(
                request, to: archive, after: history.corrections, now: clock().instant, isDryRun: isDryRun, ask: ask
            ) {
                try history.shown(revealing: revealing, with: $0).story
            }
        }
    }

    package func revert(_ id: Int, revealing: Bool, isDryRun: Bool) throws -> EditRevert {
        try correcting(isDryRun: isDryRun) { _, archive in
            try EditRevert.revert(
                id, in: archive, now: clock().instant, places: options.places, revealing: revealing, isDryRun: isDryRun)
        }
    }

    /// Keeps the rows of a places file.
    package func remember(_ file: File, named name: String) throws -> ArchiveEdit {
        try correcting(isDryRun: false) { _, archive in
            try file.seek(to: 0)
            let places = try PlacesFile.read(file, named: name, settings: options.reading.input) { _ in }
            return try ArchiveEdit.remember(places, from: name, in: archive, now: clock().instant, isDryRun: false)
        }
    }

    /// The archive's corrections and imports. There are none without an archive.
    package func changes(revealing: Bool) throws -> JSONValue {
        try exclusively {
            let history = try current()
            let log = EditLog(
                history.archive == nil ? [] : history.corrections, places: options.places, revealing: revealing)
            return log.json.adding(["imports": try history.archive?.connection.imports() ?? []])
        }
    }

    func correcting<Value>(isDryRun: Bool, _ change: (OpenHistory, Archive) throws -> Value) throws -> Value {
        try exclusively {
            guard case .all = options.correctionUse else {
                throw Diagnostic("with --as-imported no correction would show", remedy: "open the archive without it")
            }
            let history = try current()
            let value = try change(history, history.requireArchive().connection)
            guard !isDryRun else { return value }
            try history.readCorrections()
            try announce(history)
            return value
        }
    }

}
