import WendIO
import WendModel

/// A file that an earlier run wrote, wholly or in part, and that this run did not bring up to date.
struct LeftoverFile {
    enum Content {
        case note(SharedNote)
        /// A note in which it is not certain what is wend's.
        case damagedNote(Diagnostic)
        case sketch
        case track
    }

    /// From the vault's root.
    let path: String
    let bytes: [UInt8]
    let content: Content

    /// Nil for a file of which wend wrote nothing.
    init?(_ path: String, in vault: String, wording: KnownWording) throws {
        let kind = path.fileExtension
        let fullPath = vault.appendingPath(path)
        guard ["md", "svg", "gpx"].contains(kind), let status = FileStatus(fullPath), status.isRegular,
            status.size <= Limits.recordSize
        else { return nil }
        self.path = path
        bytes = try FileSystem.contents(of: fullPath)
        guard bytes.holds(kind == "md" ? NoteText.begin : Attachment.opening) else { return nil }
        guard kind == "md" else {
            content = kind == "svg" ? .sketch : .track
            return
        }
        do {
            let text = try NoteText(bytes)
            guard text.block != nil else { return nil }
            content = .note(SharedNote(text, wording: wording))
        } catch let problem as Diagnostic {
            content = .damagedNote(problem)
        }
    }

    var note: SharedNote? { if case .note(let note) = content { note } else { nil } }
    var metadata: NoteMetadata? { note?.metadata }

    /// The part that wend wrote. Of a damaged note it is the whole.
    var ownText: String { note?.ownText ?? bytes[...].string }

    /// Whether wend named any place in its front matter.
    var listsPlaces: Bool { note?.ownValue(ofKey: "places") != nil }

    /// The first heading of its block, without Markdown's escapes.
    var heading: String? {
        let line = ownText.split(separator: "\n").first { $0.hasPrefix("# ") }
        return line.map { String($0.dropFirst(2)).replacing(/\\(.)/) { $0.1 } }
    }

    /// The days that it is about, if its content or its name says so.
    var dates: ClosedRange<CalendarDate>? {
        if let day { return day...day }
        return metadata?.days ?? dateInName.map { $0...$0 }
    }

    /// The date of a day's note, sketch or track.
    var day: CalendarDate? {
        guard let note else { return path.hasSuffix(" Route.svg") || path.hasSuffix(" Track.gpx") ? dateInName : nil }
        if let date = note.ownValue(ofKey: "date").flatMap(CalendarDate.init(written:)) { return date }
        let metadata = note.metadata
        // A daily note of the user's may have had its own date key. Only day notes have a time zone.
        return metadata.keys.contains("timezone") ? metadata.days?.lowerBound.advanced(by: 1) ?? dateInName : nil
    }

    var dateInName: CalendarDate? { CalendarDate(written: String(path.fileName.datePrefix)) }
}
