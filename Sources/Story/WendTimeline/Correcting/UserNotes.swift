import WendModel

/// The notes that the corrections have written so far. A piece has only one text, so where a later import joins two
/// stays, this tells which part of that text was written on which of them.
struct UserNotes {
    struct Note {
        let text: String
        /// The time of the entry on which it was written.
        let span: Range<Instant>
        let correctionID: Int

        /// Whether the user saw it on that entry.
        func isOn(_ outline: EntryOutline) -> Bool {
            span.overlaps(outline.span) || span == outline.span || outline.shapedBy.contains(correctionID)
        }
    }

    private var written: [Note] = []

    mutating func add(_ note: Note, to piece: inout Piece) {
        written.append(note)
        piece.addUserNote(note.text)
    }

    func remove(from piece: inout Piece, where isRemoved: (Note) -> Bool) {
        guard let text = piece.userNote else { return }
        let separator = piece.noteSeparator
        // The same words may have been written on both stays, and then remain for the other.
        let kept = written.filter { !isRemoved($0) && piece.touches($0.span) }.map(\.text)
        // A short note may be a line of a longer one, so the longest go first.
        let removed = written.filter(isRemoved).map(\.text).filter { !kept.contains($0) }.sorted { $0.count > $1.count }
        let rest = removed.reduce(separator + text + separator) {
            $0.replacing(separator + $1 + separator, with: separator)
        }.dropFirst(separator.count).dropLast(separator.count)
        piece.userNote = rest.isEmpty ? nil : String(rest)
    }
}

extension Piece {
    /// A move's notes are part of its title, which has one line.
    fileprivate var noteSeparator: String { kind == .move ? " · " : "\n" }

    /// Adds it after the notes that the piece has, unless it is one of them.
    mutating func addUserNote(_ text: String?) { userNote = userNote.addingNote(text, separator: noteSeparator) }

    /// Gives a stay the source's notes of another stay.
    mutating func addStatedNotes(of other: Piece) {
        guard kind == .stay, let text = other.visit?.notes, let position = to else { return }
        var visit = visit ?? Visit(start: start, end: end, position: position)
        visit.notes = visit.notes.addingNote(text, separator: noteSeparator)
        source = .visit(visit)
    }
}

extension String? {
    /// These notes with that one at their end, unless it is one of them.
    package func addingNote(_ text: String?, separator: String) -> String? {
        guard let text, let own = self else { return self ?? text }
        return (separator + own + separator).contains(separator + text + separator) ? own : own + separator + text
    }
}
