import WendGeometry
import WendIO
import WendModel
import WendPlaces

/// Names the place notes. A place keeps the note that it has, even one that was renamed or came from other inputs,
/// because the person may have written about that place in it.
struct PlaceNoteNaming {
    private struct KnownNote {
        /// Its path in the folder, without the extension.
        let name: String
        let nameKey: String
        let position: Position
        let days: ClosedRange<CalendarDate>?
        let isPrivate: Bool
    }

    /// Metres within which a note is certainly that of a place, and within which it may be that of a nameless place, or
    /// of a place with the same name.
    private static let reach = (certain: 25.0, withoutName: 100.0, withName: 500.0)
    /// Bytes that a town may add to a note's name. A stem may take 200 of a file name's 255.
    private static let longestTown = 36

    private var known: [KnownNote] = []
    private let positions: PositionIndex
    /// The names of all notes in the folder. Like the two sets below, it is in lower case.
    private let existing: Set<String>
    /// The names that a new note cannot have.
    private var taken: Set<String> = []
    /// The known notes that a place has been given.
    private var claimed: Set<String> = []
    /// How many names have been tried for each stem and town.
    private var attempts: [String: Int] = [:]

    init(existing files: [String], in folder: String, privacy: Privacy) throws {
        existing = Set(files.map { $0.withoutNoteExtension.lowercased() })
        let metadata = try OrderedWork.map(files) { NoteMetadata(ofFile: folder.appendingPath($0)) }
        for (file, metadata) in zip(files, metadata) {
            guard let (key, position) = metadata?.place else { continue }
            let isPrivate = metadata?.days.map { privacy.hides(position, on: $0) } ?? false
            known.append(
                KnownNote(
                    name: file.withoutNoteExtension, nameKey: key, position: position, days: metadata?.days,
                    isPrivate: isPrivate))
            taken.insert(file.withoutNoteExtension.lowercased())
        }
        // A sync conflict's copy has the longer name.
        known.sort { $0.name.count < $1.name.count }
        positions = PositionIndex(known.map(\.position))
    }

    /// The names that the user gave to notes.
    var renamedNotes: Set<String> {
        Set(
            known.filter { !Self.isGenerated($0.name.fileName, nameKey: $0.nameKey, airport: nil) }.map(\.name.fileName)
        )
    }

    /// Whether wend would give a note that name, if `nameKey` stands for the name of its place.
    static func isGenerated(_ name: String, nameKey: String, airport: Airport?) -> Bool {
        let withoutTown = name.ranges(of: " (").last.flatMap {
            name.hasSuffix(")") ? String(name[..<$0.lowerBound]) : nil
        }
        let stems = [name] + (withoutTown.map { [$0] } ?? [])
        guard nameKey == PlaceNote.key(forName: "") else { return stems.map(PlaceNote.key).contains(nameKey) }
        return stems.contains { $0.contains(/^[^\/]*[Pp]lace \d+$/) || $0 == airport?.name.asNoteName }
    }

    /// Paths in the folder, without the extension.
    mutating func names(for places: [PlaceNote]) -> [String] {
        // Neighbours must not take each other's notes, so every place gets its surest match before any gets a looser
        // one.
        var names = places.map { place in
            claimNote(of: place, within: Self.reach.certain) { $0.nameKey == place.nameKey }
        }
        for (index, place) in places.enumerated() where names[index] == nil {
            let metres = place.place.ownName == nil ? Self.reach.withoutName : Self.reach.withName
            names[index] = claimNote(of: place, within: metres) { $0.nameKey == place.nameKey && !$0.isPrivate }
        }
        // A note that the user named or moved stays the place's own when the place gets another name.
        for metres in [Self.reach.certain, Self.reach.withoutName] {
            for (index, place) in places.enumerated() where names[index] == nil {
                names[index] = claimNote(of: place, within: metres) { note in
                    !note.isPrivate && !Self.isGenerated(note.name, nameKey: note.nameKey, airport: place.place.airport)
                        && (metres == Self.reach.certain || note.days.map(place.hasStaysOnEnds) == true)
                }
            }
        }
        return zip(places, names).map { $1 ?? newName(for: $0) }
    }

    /// The note that the user named after a place that no longer has enough stays for one. Call it after `names`.
    mutating func renamedNote(of place: PlaceNote) -> String? {
        claimNote(of: place, within: Self.reach.withoutName) { note in
            !note.isPrivate
                && !Self.isGenerated(note.name.fileName, nameKey: note.nameKey, airport: place.place.airport)
                && place.stays.contains { note.days?.overlaps($0.dates) == true }
        }
    }

    private mutating func claimNote(of placeNote: PlaceNote, within metres: Double, where fits: (KnownNote) -> Bool)
        -> String?
    {
        let near = positions.all(within: metres, of: placeNote.place.position).map { known[$0.index] }
        let nearest = near.first { !claimed.contains($0.name.lowercased()) && fits($0) }
        if let nearest { claimed.insert(nearest.name.lowercased()) }
        return nearest?.name
    }

    /// `Bakery`, then `Bakery (Prague)`, then `Bakery (Prague 2)`. A nameless place's note bears its placeholder.
    private mutating func newName(for placeNote: PlaceNote) -> String {
        let place = placeNote.place
        let stem = [place.title.asNoteName, "Place"].first { !$0.isEmpty } ?? ""
        let town =
            place.isNamed
            ? place.locality.area.map(\.asNoteName).flatMap {
                (1...Self.longestTown).contains($0.utf8.count) ? $0 : nil
            } : nil
        let series = "\(stem)/\(town ?? "")".lowercased()
        while true {
            let attempt = attempts[series] ?? 0
            attempts[series] = attempt + 1
            let name =
                switch (town, attempt) {
                case (_, 0): stem
                case (let town?, 1): "\(stem) (\(town))"
                case (let town?, _): "\(stem) (\(town) \(attempt))"
                case (nil, _): "\(stem) (\(attempt + 1))"
                }
            // A note of the user's called `Bakery` is about the bakery, but one with a number was about another place.
            if !place.isNamed, existing.contains(name.lowercased()) { continue }
            if taken.insert(name.lowercased()).inserted { return name }
        }
    }
}
