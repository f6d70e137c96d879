import CWendSystem
import WendPlatform

/// An encoding that the system's iconv turns into UTF-8. Nothing else in wend decodes text.
package struct TextEncoding: Equatable, Sendable {
    /// As iconv knows it.
    package let name: String
    /// The bytes of its shortest character.
    let unitSize: Int

    package var isUTF8: Bool { ["utf-8", "utf8"].contains(name.lowercased()) }

    /// The wide encodings, with the byte order mark of each. The little-endian mark of UTF-32 starts with that of
    /// UTF-16, so it comes first. In XML, the start of the declaration serves as a mark too.
    private static let marks: [(bytes: [UInt8], name: String, unitSize: Int)] = [
        ([0xFF, 0xFE, 0, 0], "UTF-32LE", 4), ([0, 0, 0xFE, 0xFF], "UTF-32BE", 4),
        ([0xFF, 0xFE], "UTF-16LE", 2), ([0xFE, 0xFF], "UTF-16BE", 2),
        (Array("<\0?\0x\0".utf8), "UTF-16LE", 2), (Array("\0<\0?\0x".utf8), "UTF-16BE", 2),
    ]

    init?(markedAtStartOf head: ByteView) {
        guard let mark = Self.marks.first(where: { head.starts(with: $0.bytes) }) else { return nil }
        self.init(name: mark.name, unitSize: mark.unitSize)
    }

    private init(name: String, unitSize: Int) {
        self.name = name
        self.unitSize = unitSize
    }

    /// Nil unless iconv knows the name. Latin-1 stands for Windows-1252, as on the web: files that claim the first
    /// hold the quotes and euro signs of the second.
    package init?(_ name: String) {
        let word = name.lowercased().filter { $0.isLetter || $0.isNumber }
        // To iconv, no name means the locale's encoding, and a slash starts options.
        guard !word.isEmpty, !name.contains("/") else { return nil }
        if ["iso88591", "latin1"].contains(word) {
            self.init(name: "WINDOWS-1252", unitSize: 1)
            return
        }
        let isTwoBytes = ["utf16", "ucs2", "unicode"].contains(where: word.hasPrefix)
        let isFourBytes = ["utf32", "ucs4"].contains(where: word.hasPrefix)
        self.init(name: name, unitSize: isFourBytes ? 4 : isTwoBytes ? 2 : 1)
        guard Converter(from: self) != nil else { return nil }
    }

    /// One conversion to UTF-8, which keeps its state from one block to the next.
    final class Converter {
        private let handle: iconv_t

        /// The bytes of UTF-8 allowed for one byte: four characters of three each, for encodings with ligatures.
        private static let greatestGrowth = 12

        init?(from encoding: TextEncoding) {
            guard let handle = iconv_open("UTF-8", encoding.name), Int(bitPattern: handle) != -1 else { return nil }
            self.handle = handle
        }

        deinit { iconv_close(handle) }

        /// Gives how many bytes were converted, and whether the rest is only the start of a character.
        func convert(_ bytes: ByteView, into text: ByteBuffer) -> (count: Int, isUnfinished: Bool) {
            var source = UnsafeMutablePointer<CChar>(OpaquePointer(bytes.base)) as Optional
            var unread = bytes.count
            var isUnfinished = false
            Self.append(to: text, from: bytes.count) { target, room in
                isUnfinished = iconv(handle, &source, &unread, &target, &room) == -1 && errno == EINVAL
            }
            return (bytes.count - unread, isUnfinished)
        }

        /// Some encodings hold a letter back, in case an accent follows.
        func finish(into text: ByteBuffer) {
            Self.append(to: text, from: 0) { target, room in iconv(handle, nil, nil, &target, &room) }
        }

        private static func append(
            to text: ByteBuffer, from byteCount: Int, _ fill: (inout UnsafeMutablePointer<CChar>?, inout Int) -> Void
        ) {
            let limit = (byteCount + 1) * greatestGrowth
            text.append(upTo: limit) { start in
                var target = UnsafeMutablePointer<CChar>(OpaquePointer(start)) as Optional
                var room = limit
                fill(&target, &room)
                return limit - room
            }
        }
    }
}
