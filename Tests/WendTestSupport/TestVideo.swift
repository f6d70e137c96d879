/// The boxes of an invented video.
package struct TestVideo {
    /// Seconds since 1904: 2024-03-01T08:00:00Z.
    package var created = 3_792_124_800
    package var isMovieFirst = false

    package init() {}

    /// `movie` goes into the `moov` box, and `after` to the end of the file.
    package func file(_ movie: [UInt8], after: [UInt8] = []) -> [UInt8] {
        let header = Self.box("mvhd", Self.word(0) + Self.word(created) + [UInt8](repeating: 0, count: 92))
        let moov = Self.box("moov", header + Self.box("trak", [1, 2, 3]) + movie)
        // With the 64-bit size that long videos need.
        let data = Self.word(1) + Array("mdat".utf8) + Self.word(0) + Self.word(116) + [UInt8](repeating: 7, count: 100)
        return Self.box("ftyp", Array("mp42\0\0\0\0isom".utf8)) + (isMovieFirst ? moov + data : data + moov) + after
    }

    /// As Android writes it.
    package static func userText(_ name: String, _ text: String) -> [UInt8] {
        box("udta", box(name, [0, UInt8(text.utf8.count), 0x15, 0xC7] + Array(text.utf8)))
    }

    /// Boxes of a maker's own, and a position at 46.5 north, 7.25 east.
    package static func makersBoxes(_ boxes: KeyValuePairs<String, String>, withPosition: Bool = true) -> [UInt8] {
        let position = withPosition ? Array(userText("©xyz", "+46.5000+007.2500/").dropFirst(8)) : []
        return box("udta", position + boxes.flatMap { box($0.key, Array($0.value.utf8)) })
    }

    /// As an iPhone writes them. The names lack their `com.apple.quicktime.`.
    package static func appleKeys(_ values: KeyValuePairs<String, String>) -> [UInt8] {
        let keys = values.flatMap { box("mdta", Array("com.apple.quicktime.\($0.key)".utf8)) }
        let items = values.enumerated().flatMap { index, item -> [UInt8] in
            let data = box("data", word(1) + word(0) + Array(item.value.utf8))
            return word(data.count + 8) + word(index + 1) + data
        }
        let handler = box("hdlr", word(0) + word(0) + Array("mdta".utf8))
        return box("meta", handler + box("keys", word(0) + word(values.count) + keys) + box("ilst", items))
    }

    /// 46.5 south, 7.25 west, at 412 m.
    package static var location3GPP: [UInt8] {
        let numbers: [UInt8] = [-7.25, -46.5, 412].flatMap { word(Int($0 * 65536)) }
        return box(
            "udta", box("loci", [0, 0, 0, 0, 0x15, 0xC7] + Array("Hut\0\0".utf8) + numbers + Array("earth\0\0".utf8)))
    }

    package static func xmpBox(_ packet: String) -> [UInt8] {
        box("uuid", [0xBE7A_CFCB, 0x97A9_42E8, 0x9C71_9994, 0x91E3_AFAC].flatMap(word) + Array(packet.utf8))
    }

    private static func box(_ name: String, _ content: [UInt8]) -> [UInt8] {
        word(content.count + 8) + name.unicodeScalars.map { UInt8($0.value) } + content
    }

    private static func word(_ value: Int) -> [UInt8] { [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: value >> $0) } }
}
