import WendIO
import WendModel

/// What wend remembers about a note, in a comment at the end of its block.
struct NoteMetadata {
    /// The front matter keys that wend wrote.
    var keys: [String] = []
    /// The days that an input must reach over to say all that the note says.
    var days: ClosedRange<CalendarDate>?
    /// Which place a place note is about.
    var place: (key: String, position: Position)?

    private static let opening = "<!-- wend: "

    var line: String {
        let parts = [
            "keys=" + keys.joined(separator: ","), days.map { "days=\($0.lowerBound),\($0.upperBound)" },
            place.map { "place=\($0.key),\($0.position.text())" },
        ]
        return Self.opening + parts.compactMap(\.self).joined(separator: " ") + " -->"
    }
}

extension NoteMetadata {
    init(in note: NoteText) {
        let line = note.block.flatMap { note.lines[$0].last(where: Self.isMetadata) }
        for part in String(decoding: line?.text ?? [], as: UTF8.self).split(separator: " ") {
            let words = part.split { $0 == "=" || $0 == "," }.map(String.init)
            switch words.first {
            case "keys": keys = Array(words.dropFirst())
            case "days" where words.count == 3:
                if let first = CalendarDate(written: words[1]), let last = CalendarDate(written: words[2]),
                    first <= last
                {
                    days = first...last
                }
            case "place" where words.count == 4:
                let position = Position(latitude: Double(words[2]) ?? .nan, longitude: Double(words[3]) ?? .nan)
                place = position.map { (words[1], $0) }
            default: break
            }
        }
    }

    /// Nil where there is no note that can be read.
    init?(ofFile path: String) {
        guard FileStatus(path)?.isRegular == true, let note = try? NoteText(FileSystem.contents(of: path)) else {
            return nil
        }
        self.init(in: note)
    }

    static func isMetadata(_ line: Line) -> Bool { line.text.starts(with: opening.utf8) }
}
