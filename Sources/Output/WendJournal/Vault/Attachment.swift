import WendIO
import WendModel
import WendReading
import WendStory

/// A sketch or a GPX file. Its last line holds a checksum, which tells wend's own files from the user's.
struct Attachment {
    static let opening = "<!-- wend:sum "

    let content: [UInt8]

    func replacing(_ old: [UInt8]?) throws -> [UInt8] {
        let checksumLine = Self.checksumLine(for: content[...])
        if let old {
            // A file that the user edited is kept while wend's own content is unchanged.
            if try Self.existingChecksumLine(in: old).elementsEqual(checksumLine) { return old }
            try Self.requireUnedited(old)
        }
        return content + checksumLine + [ascii("\n")]
    }

    static func requireUnedited(_ bytes: [UInt8]) throws {
        let line = try existingChecksumLine(in: bytes)
        guard bytes[line.endIndex...].allSatisfy(\.endsLine),
            line.elementsEqual(checksumLine(for: bytes[..<line.startIndex]))
        else { throw Diagnostic("it has been edited, and is out of date", remedy: "move it out of the vault") }
    }

    private static func existingChecksumLine(in bytes: [UInt8]) throws -> ArraySlice<UInt8> {
        // Git may have changed the line ends.
        guard let line = bytes.split(whereSeparator: \.endsLine).last(where: { $0.starts(with: opening.utf8) }) else {
            throw Diagnostic("wend did not write it", remedy: "move it away, or choose another \(.folder)")
        }
        return line
    }

    private static func checksumLine(for bytes: ArraySlice<UInt8>) -> [UInt8] {
        Array("\(opening)\(bytes.checksum) -->".utf8)
    }
}

extension Pipeline {
    /// The content of an attached track.
    func gpx(of history: History) throws -> [UInt8] {
        let buffer = ByteBuffer()
        var history = history
        history.points = try history.points.unmarked(spool: spool)
        try quiet.write(history, as: registry.writer(named: "gpx"), to: buffer, isParallel: false)
        return Array(buffer.view)
    }
}
