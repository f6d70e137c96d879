import WendActions
import WendCleaning
import WendIO
import WendModel
import WendPlaces
import WendStore
import WendSyntax

/// Corrections. Each goes through the session's own connection, so that the records need not be read again.
extension HistorySession {
    /// With `revealing`, a time also finds a stay in a private place, and the result may tell of it.
    package func edit(_ request: EditRequest, revealing: Bool, isDryRun: Bool) throws -> ArchiveEdit {
        try request.check()
        return try correcting(isDryRun: isDryRun) { history, archive in
            try ArchiveEdit.apply(
                request, to: archive, after: history.corrections, now: clock().instant, isDryRun: isDryRun
            ) {
                try history.shown(revealing: revealing, with: $0).timeline
            }
        }
    }

    package func revert(_ id: Int, revealing: Bool, isDryRun: Bool) throws -> EditRevert {
        try correcting(isDryRun: isDryRun) { history, archive in
            let known = corrections(of: history, revealing: revealing).first { $0.id == id }
            var revert = try EditRevert.revert(id, in: archive, isDryRun: isDryRun)
            revert.summary = known?.summary ?? revert.summary
            return revert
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
            let edits = history.archive == nil ? [] : corrections(of: history, revealing: revealing)
            return EditLog(edits).json.adding(["imports": try history.archive?.connection.imports() ?? []])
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

    /// A summary holds times and names, so that of a correction in a private place is withheld.
    private func corrections(of history: OpenHistory, revealing: Bool) -> [Correction] {
        let hidden = revealing ? Privacy() : Privacy(options.places + history.corrections.places)
        return history.corrections.map { correction in
            var shown = correction
            if correction.changes.flatMap(\.stayPositions).contains(where: hidden.everHides) {
                shown.summary = "A correction in a private place"
            }
            return shown
        }
    }
}

extension Change {
    /// Where the stay was that it is about, and where it puts one.
    fileprivate var stayPositions: [Position] {
        switch self {
        case .replace(let outline): outline.isStay ? [outline.to].compactMap(\.self) : []
        case .adjust(let outline, let adjustment):
            outline.isStay ? [outline.to, adjustment.position].compactMap(\.self) : []
        case .namePlace(let anchor, _), .nameStay(let anchor, _): [anchor.position]
        case .addPlace(let place): [place.position]
        case .delete(_, .stay(let position, _)): [position].compactMap(\.self)
        // The summary of a run of suggestions is only a count.
        case .delete, .titleTrip, .suggest: []
        }
    }
}
