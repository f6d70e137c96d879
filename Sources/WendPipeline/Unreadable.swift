import WendIO
import WendModel

extension Diagnostic {
    /// For a file that no format recognises. Where its first bytes say what it is, so does the message.
    static func unrecognised(head: ByteView, path: String) -> Diagnostic {
        let text = head.trimmed
        if text.isEmpty { return Diagnostic("the file is empty", remedy: "export or download it again") }
        if text.filter({ $0 > 0x20 }).elementsEqual("[]".utf8) {
            return Diagnostic(
                "the file holds an empty list", remedy: "export it again, from the device with the history")
        }
        if head.dropFirst(8).starts(with: ".FIT".utf8) {
            return Diagnostic(
                "wend does not read FIT", remedy: "export it as GPX, or: gpsbabel -i garmin_fit -f IN -o gpx -F out.gpx"
            )
        }
        let archives: [(name: String, mark: [UInt8])] = [
            ("7z", [0x37, 0x7A, 0xBC, 0xAF]), ("RAR", Array("Rar!".utf8)), ("bzip2", Array("BZh".utf8)),
            ("xz", [0xFD, 0x37, 0x7A, 0x58]), ("Zstandard", [0x28, 0xB5, 0x2F, 0xFD]),
        ]
        if let archive = archives.first(where: { head.starts(with: $0.mark) }) {
            return Diagnostic("wend does not open \(archive.name) files", remedy: "unpack it and name what comes out")
        }
        if ["<!doctype html", "<html"].contains(where: text.part(upTo: 14).string.lowercased().hasPrefix) {
            return Diagnostic(
                "this is a web page, and holds no records",
                remedy: "name the whole export; or, if a download gave you this page, sign in and download it again")
        }
        if path.fileExtension == "zip" { return .splitZip }
        return Diagnostic(
            "not a format that wend knows", remedy: "`wend formats` lists them, and --from FORMAT insists on one")
    }
}
