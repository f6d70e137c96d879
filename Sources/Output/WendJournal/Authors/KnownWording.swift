import WendIO
import WendModel
import WendReading

/// Tells wend's text from the user's where digests cannot: in the notes of releases that wrote none, and in links that
/// Obsidian changed. A line counts as wend's if it has the form of one, whether or not it is still true.
struct KnownWording {
    /// The names, addresses and notes of the history, hidden ones too, as a note spells them.
    private var texts: Set<String> = []
    private var countries: Set<String> = []
    /// The names that the user gave to place notes.
    private var renamedNotes: Set<String> = []
    /// The lines of the user's own templates.
    private var ownPatterns: [LinePattern] = []

    /// Whether the text has a link that Obsidian may have changed when the user renamed a place's note.
    func linksToRenamedNote(_ text: ArraySlice<UInt8>) -> Bool {
        !renamedNotes.isEmpty
            && SpelledLink.all(in: text).contains { $0.showsNoteName && renamedNotes.contains($0.label.string) }
    }

    /// Finds wend's lines in a block without digests. `next` are the lines that wend would write there today.
    func attribute(_ lines: inout [BlockLine], of metadata: NoteMetadata, next: [ArraySlice<UInt8>]) {
        var missing = next.filter { !$0.isBlank }.map { Digest($0) }
        for index in lines.indices where !lines[index].isBlank {
            guard let match = missing.firstIndex(of: Digest(lines[index].text)) else { continue }
            missing.remove(at: match)
            lines[index].own = lines[index].text
        }
        guard lines.contains(where: \.isUsers) else { return }

        let filled = lines.indices.filter { !lines[$0].isBlank }
        let patterns = ownPatterns + ReleasedLines.patterns(for: filled.map { lines[$0].text }, of: metadata)
        let markers = lines.flatMap { SpelledLink.all(in: $0.text) }.filter { $0.target.starts(with: "geo:".utf8) }
        let labels = Set(markers.map(\.label.string))
        let headings = ReleasedLines.headings(in: filled.map { lines[$0].text }, of: metadata).map { filled[$0] }
        let heading = headings.allSatisfy { lines[$0].isUsers } ? headings.first : nil
        for index in filled where lines[index].isUsers {
            let text = lines[index].text
            let line = text.dropLast(text.reversed().prefix(while: \.isBlank).count)
            let subject = LinePattern.Subject(line: line) {
                let text = $0.string
                return texts.contains(text) || labels.contains(text) || renamedNotes.contains(text)
            }
            let ends = patterns.flatMap { $0.ends(in: subject) }
            var changed = lines[index]
            if index == heading || ends.contains(line.endIndex) || ReleasedLines.isLinkToOwnFile(line) {
                // A heading ends in a name, so only today's heading can show that words were added to it.
                let isExtended = line.first == ascii("#") && changed.split(asOneOf: missing) != nil
                lines[index].own = text
                if isExtended, changed.addition.endIndex == text.endIndex, Self.isRemark(changed.addition) {
                    lines[index] = changed
                }
            } else if let match = changed.split(asOneOf: missing) {
                missing.remove(at: match)
                lines[index] = changed
            } else if let end = ends.filter({ line.isBetweenWords($0) && Self.isUnmistakable(line[..<$0]) }).max() {
                lines[index].split(adding: end..<text.endIndex)
            }
        }
    }

    /// Whether the end of a heading is more than further towns or the rest of a name.
    private static func isRemark(_ addition: ArraySlice<UInt8>) -> Bool {
        let text = addition.trimmed.string
        return !text.hasPrefix("·") && !text.contains(/^(?:and|,) \p{Lu}|^[\p{Lu}\d]\S*$/)
    }

    /// Whether the start of a line is so plainly wend's that the user cannot have typed it.
    private static func isUnmistakable(_ start: ArraySlice<UInt8>) -> Bool {
        let text = start.string
        let isMarked = text.holds(" · ") || text.holds("](geo:") || text.holds("min*") || text.holds(" h*")
        return (text.holds("|140]]") || isMarked && text.contains(/\d\d:\d\d|\]\]|\]\(/))
            && !text.contains(/\s\d{1,3}$/)
    }

    /// Those of a key's values that wend wrote, in a note without digests. `ownText` is wend's part of its block.
    func ownValues(among values: [String], of key: String, ownText: String)
        -> Set<String>
    {
        switch key {
        case "locations": return []
        case "timezone", "town", "location": return Set(values.prefix(1))
        case "places":
            return Set(
                values.filter { value in
                    guard value.hasPrefix("[[") else {
                        return texts.contains(value) || ownText.holds("[\(value)](geo:")
                    }
                    return value.contains(/\/Places\/.*\|/) || ownText.holds(value)
                })
        case "countries": return Set(values.filter { countries.contains($0) || ownText.mentions($0) })
        case "destinations": return Set(values.filter(ownText.mentions))
        default: return Set(values.prefix(1).filter { Double($0) != nil || CalendarDate(written: $0) != nil })
        }
    }
}

extension KnownWording {
    /// `records` still hold what is hidden or deleted, since earlier notes may tell of it.
    init(notes: NoteSet, records: LoadedRecords, renamedNotes: Set<String>, templates: Templates) {
        let timeline = notes.timeline
        var all: Set<String> = []
        var positions: Set<Position> = []
        func note(_ visit: Visit) {
            for case let text? in [visit.name, visit.address, visit.notes] { all.insert(text) }
            if !timeline.hidden.dates.isEmpty { positions.insert(visit.position) }
        }
        records.history.visits.forEach(note)
        for case .stay(let stay) in timeline.entries.lazy.map(\.kind) { note(stay.visit) }
        all.formUnion(records.history.moves.compactMap(\.name))
        all.formUnion(timeline.hidden.names)
        all.formUnion(notes.places.map(\.title))
        for change in records.corrections.flatMap(\.changes) {
            if case .adjust(_, let adjustment) = change, let note = adjustment.note { all.insert(note) }
        }
        texts = Set(all.flatMap { [$0.asMarkdown, $0.count <= Self.longestName ? $0.asNoteName : ""] })
        let ends = records.history.moves.flatMap { [$0.from, $0.to] }.compactMap(\.self)
        if !timeline.hidden.dates.isEmpty {
            positions.formUnion(ends + timeline.settings.privacy.circles.map(\.position))
        }
        // Places that are hidden or deleted are in none of the days.
        let hidden = positions.compactMap(notes.geography.country)
        countries = Set((notes.statistics.firstDateInCountry.keys + hidden).map(\.name))
        self.renamedNotes = renamedNotes
        ownPatterns = templates.ownLines.compactMap { LinePattern($0) }
    }

    /// Characters beyond which a text is a visit's note and no name.
    private static let longestName = 200
}
