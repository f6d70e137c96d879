import WendJournal
import WendModel
import WendStore
import WendStory

/// The names that the user gave to place notes, as corrections of the archive that the journal comes from.
enum NoteNames {
    /// Metres within which an earlier correction was about the same place.
    private static let samePlace = 200.0

    static func archive(among inputs: [String], options: StoryOptions) throws -> Archive {
        guard inputs.count == 1, options.correctionUse == .all else {
            throw Diagnostic.usage("--save-names needs one input, an archive, and does not go with --as-imported")
        }
        return try Archive(path: inputs[0])
    }

    /// One for each place, so that each can be taken back alone.
    static func corrections(from journal: Journal, in story: Story) throws -> [Correction] {
        let timeline = story.timeline
        let stays = timeline.staysByPlace()
        return try journal.renamedPlaces(in: timeline).compactMap { index, name in
            let place = timeline.places[index]
            guard let stay = stays[index].max(by: { $0.duration < $1.duration }),
                !timeline.settings.corrections.changes.contains(where: { gives(name, near: place.position, $0) })
            else { return nil }
            return Correction(
                time: story.options.reading.input.now ?? stay.end.instant,
                summary: "Named “\(place.title)” after its note, “\(name)”",
                changes: timeline.changes(naming: stay, name, at: stay.instants.middle))
        }
    }

    /// A note keeps its name when `wend edit` renames the place, and must not undo that at the next run.
    private static func gives(_ name: String, near position: Position, _ change: Change) -> Bool {
        guard case .namePlace(let anchor, let given) = change else { return false }
        return given == name && anchor.position.isWithin(samePlace, of: position)
    }
}
