import WendModel
import WendPlaces
import WendStore
import WendSyntax

/// An archive's corrections as they may be shown, oldest first.
package struct EditLog: JSONConvertible {
    package struct Item {
        package let id: Int
        package let time: Instant
        package let author: String
        package fileprivate(set) var summary: String
        /// The text that it wrote on a stay or move.
        package fileprivate(set) var note: String?

        package init(_ correction: Correction) {
            (id, time, author, summary) = (correction.id, correction.time, correction.author, correction.summary)
            for case .adjust(_, let adjustment) in correction.changes where adjustment.note?.isEmpty == false {
                note = adjustment.note
            }
        }
    }

    package let items: [Item]

    package init(ofArchive path: String) throws { self.init(try Archive(path: path).corrections()) }

    /// A summary holds times and names, so that of a correction in a private place is withheld, and so is its note.
    /// `places` are the rows of the places files.
    package init(_ corrections: [Correction], places: [UserPlace] = [], revealing: Bool = false) {
        let rows = places + corrections.places
        let privacy = revealing ? Privacy() : Privacy(rows)
        let veil = Veil(privacy, over: corrections.changes.flatMap(\.subjects), rows: rows, corrections: corrections)
        items = corrections.map { correction in
            var item = Item(correction)
            guard !privacy.isEmpty, !correction.summary.hasPrefix(Correction.remembered) else { return item }
            let subjects = correction.changes.flatMap(\.subjects)
            if subjects.contains(where: { privacy.everHides($0.position) || veil.covers($0) }) {
                let hidesPlace = [correction].places.contains(where: \.isPrivate)
                item.summary = hidesPlace ? "Made a place private" : "A correction in a private place"
                item.note = nil
            }
            if correction.changes.contains(where: { $0.isOfMove(mayEndIn: privacy) }) { item.note = nil }
            return item
        }
    }

    package var json: JSONValue {
        JSONValue([
            "edits": items.map {
                JSONValue(["id": $0.id, "time": $0.time, "by": $0.author, "summary": $0.summary, "note": $0.note])
            }
        ])
    }
}

/// A correction that was taken back.
package struct EditRevert: JSONConvertible {
    package let id: Int
    package let summary: String

    /// The summary is the one that `EditLog` shows. `places` and `revealing` are as for that.
    package static func revert(
        _ id: Int, in archive: Archive, now: Instant, places: [UserPlace] = [], revealing: Bool = false, isDryRun: Bool
    ) throws -> EditRevert {
        // A damaged correction can be taken back too, but it may be the one that says what is private.
        let log = try? EditLog(archive.corrections(), places: places, revealing: revealing)
        let item = log?.items.first { $0.id == id }
        // Whoever takes back kept numbers wants the places numbered anew.
        if isDryRun || item?.author == Correction.wend {
            try archive.removeCorrection(id, isDryRun: isDryRun)
        } else {
            try KeptTimeline.update(in: archive, at: now) { try archive.removeCorrection(id, isDryRun: false) }
        }
        return EditRevert(id: id, summary: item?.summary ?? "What it did is not shown, since a correction is damaged")
    }

    package var json: JSONValue { JSONValue(["reverted": id, "summary": summary]) }
}

extension Change {
    /// The stays and spots that it is about, before and after, with their names.
    fileprivate var subjects: [Visit] {
        func visits(at positions: Position?...) -> [Visit] {
            positions.compactMap { $0.map { Visit(start: Instant(milliseconds: 0), end: nil, position: $0) } }
        }
        switch self {
        case .replace(let outline): return outline.isStay ? visits(at: outline.to) : []
        case .adjust(let outline, let adjustment):
            return outline.isStay ? visits(at: outline.to, adjustment.position) : []
        case .namePlace(let anchor, let name), .nameStay(let anchor, let name):
            return [anchor.name, name].map { name in
                var visit = Visit(start: anchor.time, end: nil, position: anchor.position)
                (visit.name, visit.placeID) = (name, anchor.placeID)
                return visit
            }
        case .joinPlace(let anchor): return visits(at: anchor.position)
        case .setPurpose(let outline, _): return outline.isStay ? visits(at: outline.to) : []
        case .addPlace(let place): return visits(at: place.position)
        case .dropPoint(_, let position): return visits(at: position)
        case .delete(_, .stay(let position, _)): return visits(at: position)
        // The summary of a run of suggestions is only a count.
        case .delete, .titleTrip, .suggest, .keepNumber: return []
        }
    }

    /// The note on such a move may name its end. An end that was hidden when the note was written is not stored.
    fileprivate func isOfMove(mayEndIn privacy: Privacy) -> Bool {
        guard case .adjust(let outline, _) = self, !outline.isStay else { return false }
        return [outline.from, outline.to].contains { $0.map(privacy.everHides) ?? true }
    }
}
