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

    /// Stands for the path that wend gave it, which the user may have changed since. A place note needs none.
    var origin: Digest?
    /// Stands for the archive whose whole history the note was made from.
    var archive: String?
    /// They stand for its history if that is no archive.
    var recordMarks: [RecordMark] = []
    /// Nil in the notes of earlier releases.
    var digests: Digests?

    /// Of what wend wrote, to tell it from what the user types among it.
    struct Digests {
        var lines: [Digest] = []
        /// Of the lines that link to a note by its own name, without those names.
        var linkingLines: [Digest] = []
        var values: [Digest] = []
    }

    private static let opening = "<!-- wend: keys="
    private static let closing = "-->"

    var line: String {
        func part(_ name: String, _ digests: [Digest]?) -> String? {
            digests.flatMap { $0.isEmpty ? nil : "\(name)=\($0.text)" }
        }
        let parts: [String?] = [
            keys.joined(separator: ","), days.map { "days=\($0.lowerBound),\($0.upperBound)" },
            place.map { "place=\($0.key),\($0.position.text())" }, archive.map { "archive=\($0)" },
            part("origin", origin.map { [$0] }),
            recordMarks.isEmpty ? nil : "records=" + recordMarks.map(\.text).joined(separator: ","),
            digests.map { "lines=\($0.lines.text)" }, part("links", digests?.linkingLines),
            part("values", digests?.values), Self.closing,
        ]
        return Self.opening + parts.compactMap(\.self).joined(separator: " ")
    }
}

extension NoteMetadata {
    init(in note: NoteText) {
        for part in (Self.find(in: note).map { note.bytes[$0.bytes].string } ?? "").split(separator: " ") {
            let words = part.split { $0 == "=" || $0 == "," }.map(String.init)
            let value = words.element(1) ?? ""
            switch words.first {
            case "archive": archive = value
            case "origin": origin = Digest.list(value).first
            case "records": recordMarks = words.dropFirst().compactMap(RecordMark.init(text:))
            case "lines": digests = Digests(lines: Digest.list(value))
            case "links": digests?.linkingLines = Digest.list(value)
            case "values": digests?.values = Digest.list(value)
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
        guard let status = FileStatus(path), status.isRegular, status.size <= Limits.recordSize,
            let note = try? NoteText(FileSystem.contents(of: path))
        else {
            return nil
        }
        self.init(in: note)
    }

    /// Where the comment lies. The user may have typed on its line.
    static func find(in note: NoteText) -> (line: Int, bytes: Range<Int>)? {
        for index in (note.block ?? 0..<0).reversed() {
            let text = note.lines[index].text
            func find(_ part: String, from start: Int) -> Int? {
                Array(text[start...]).withByteView { bytes in part.withByteView(bytes.find) }.map { start + $0 }
            }
            guard let start = find(opening, from: text.startIndex) else { continue }
            return (index, start..<(find(closing, from: start).map { $0 + closing.utf8.count } ?? text.endIndex))
        }
        return nil
    }
}
