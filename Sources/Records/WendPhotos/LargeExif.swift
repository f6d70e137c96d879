/// Repacks a raw file or an EXIF block that is too large for libexif, which looks no further than a JPEG segment
/// reaches. The bulk is in pixels, maker notes and comments, and the position may lie behind them.
struct LargeExif {
    /// The bytes of a TIFF block that libexif reads.
    static let largestBlockForLibexif = 0xFFFE - 6

    /// The tags that point to the EXIF and GPS directories.
    static let (exifTag, gpsTag) = (0x8769, 0x8825)

    /// Where the directory for one of those tags lies.
    typealias Part = (tag: Int, tiff: TIFF, offset: Int)

    private let tiff: TIFF

    /// In bytes. The longest value that wend reads is a camera's name.
    private static let valueLimit = 64
    private static let headerSize = 8
    private static let pointerTags = [exifTag, gpsTag]
    /// The camera's make and model.
    private static let cameraTags = [0x10F, 0x110]

    init(_ tiff: TIFF) { self.tiff = tiff }

    /// A block with only the camera's name and the short values of the EXIF and GPS directories.
    func repacked() throws -> [UInt8] {
        let pointers = try tiff.directory(at: tiff.firstOffset).filter { Self.pointerTags.contains($0.tag) }
        guard pointers.count <= Self.pointerTags.count else { throw DamagedPicture() }
        return try repacked(with: pointers.map { ($0.tag, tiff, tiff.offset(of: $0)) })
    }

    /// The same, with directories that may lie in other blocks.
    func repacked(with parts: [Part]) throws -> [UInt8] {
        var root = try tiff.directory(at: tiff.firstOffset).filter {
            Self.cameraTags.contains($0.tag) && (try? tiff.value(of: $0)) != nil
        }
        var directories: [UInt8] = []
        for part in parts {
            guard part.tiff.isBigEndian == tiff.isBigEndian else { throw DamagedPicture() }
            let offset = Self.headerSize + directories.count
            let bytes = [(part.tag, 2), (4, 2), (1, 4), (offset, 4)].flatMap { encoded($0, size: $1) }
            root.append(TIFF.Entry(tag: part.tag, type: 4, count: 1, bytes: bytes))
            directories += try LargeExif(part.tiff).directory(part.tiff.directory(at: part.offset), movedTo: offset)
        }
        let rootOffset = Self.headerSize + directories.count
        let header = Array((tiff.isBigEndian ? "MM" : "II").utf8) + encoded(42, size: 2) + encoded(rootOffset, size: 4)
        return try header + directories + directory(root, movedTo: rootOffset)
    }

    private func directory(_ entries: [TIFF.Entry], movedTo start: Int) throws -> [UInt8] {
        let kept = entries.filter { $0.size ?? .max <= Self.valueLimit }
        // A directory is a count, its entries, and the offset of the next one.
        let valuesStart = start + 2 + kept.count * TIFF.entrySize + 4
        var table = encoded(kept.count, size: 2)
        var values: [UInt8] = []
        for entry in kept {
            if entry.size ?? 0 <= 4 {
                table += entry.bytes
            } else {
                table += Array(entry.bytes[..<8]) + encoded(valuesStart + values.count, size: 4)
                values += try tiff.value(of: entry)
            }
        }
        return table + encoded(0, size: 4) + values
    }

    private func encoded(_ number: Int, size: Int) -> [UInt8] {
        let field = (0..<size).map { UInt8(truncatingIfNeeded: number >> ($0 * 8)) }
        return tiff.isBigEndian ? field.reversed() : field
    }
}
