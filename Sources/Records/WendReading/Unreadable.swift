import WendIO
import WendModel

extension Diagnostic {
    /// The bytes at the start of a file that say what it is.
    static let signatureSize = 512

    /// For a file that no format recognises. Where its first bytes say what it is, so does the message.
    static func unrecognised(head: ByteView, path: String) -> Diagnostic {
        let text = head.trimmed
        if text.isEmpty { return Diagnostic("the file is empty", remedy: "export or download it again") }
        if text.filter({ $0 > 0x20 }).elementsEqual("[]".utf8) {
            return Diagnostic(
                "the file holds an empty list", remedy: "export it again, from the device with the history")
        }
        if let foreign = foreignTrack(head: head) ?? foreignArchive(head: head) { return foreign }
        if ["<!doctype html", "<html"].contains(where: text.part(upTo: 14).string.lowercased().hasPrefix) {
            return Diagnostic(
                "this is a web page, and holds no records",
                remedy: "name the whole export; or, if a download gave you this page, sign in and download it again")
        }
        if path.fileExtension == "zip" { return .splitZip }
        return Diagnostic(
            "not a format that wend knows", remedy: "\(.wendFormats) lists them, and \(.from) insists on one")
    }

    /// For a track in a format that wend does not read, and that GPSBabel does.
    static func foreignTrack(head: ByteView) -> Diagnostic? {
        let lines = head.startsAsText ? head.string.split(whereSeparator: \.isNewline) : []
        let tracks: [(name: String, gpsbabel: String, matches: Bool)] = [
            ("IGC", "igc", head.hasPrefix("A") && lines.contains { $0.hasPrefix("HFDTE") }),
            ("OziExplorer tracks", "ozi", head.hasPrefix("OziExplorer Track Point File")),
            ("Garmin's GDB", "gdb", head.hasPrefix("MsRcf\0")),
        ]
        return tracks.first(where: \.matches).map { track in
            Diagnostic(
                "wend does not read \(track.name)",
                remedy: "export it as GPX, or: gpsbabel -i \(track.gpsbabel) -f IN -o gpx -F out.gpx")
        }
    }

    static func foreignArchive(head: ByteView) -> Diagnostic? {
        let archives: [(name: String, mark: [UInt8])] = [
            ("7z", [0x37, 0x7A, 0xBC, 0xAF]), ("RAR", Array("Rar!".utf8)), ("bzip2", Array("BZh".utf8)),
            ("xz", [0xFD, 0x37, 0x7A, 0x58]), ("Zstandard", [0x28, 0xB5, 0x2F, 0xFD]),
        ]
        return archives.first { head.starts(with: $0.mark) }.map { archive in
            Diagnostic("wend does not open \(archive.name) files", remedy: "unpack it and name what comes out")
        }
    }
}

extension Diagnostic {
    static let unmarkedUTF16 = Diagnostic(
        "the text is not UTF-8, and has no byte order mark",
        remedy: "save it as UTF-8, or name its encoding: \(.encoding) utf-16le or utf-16be")
}

extension ByteView {
    /// Whether every other byte is zero, and the rest ASCII. This only chooses the message: nothing is decoded by it.
    var isUnmarkedUTF16: Bool {
        count >= 8
            && [0, 1].contains { zero in
                (0..<8).allSatisfy { $0 % 2 == zero ? self[$0] == 0 : (9..<127).contains(self[$0]) }
            }
    }
}
