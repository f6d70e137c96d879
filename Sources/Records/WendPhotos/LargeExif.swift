/// Repacks an EXIF block that is too large for libexif, which looks no further than a JPEG segment reaches. The bulk
/// is in maker notes, previews and comments, and the position may lie behind them.
struct LargeExif {
    /// The bytes of a TIFF block that libexif reads.
    static let largestBlockForLibexif = 0xFFFE - 6

    private let tiff: [UInt8]
    private let isBigEndian: Bool

    /// In bytes. The longest value that wend reads, a coordinate, has 24.
    private static let valueLimit = 64
    private static let entrySize = 12
    private static let headerSize = 8
    /// The tags that point to the EXIF and GPS directories.
    private static let pointerTags = [0x8769, 0x8825]
    /// The bytes of one value of each TIFF type.
    private static let typeSizes = [1: 1, 2: 1, 3: 2, 4: 4, 5: 8, 6: 1, 7: 1, 8: 2, 9: 4, 10: 8]

    init(tiff: [UInt8]) {
        self.tiff = tiff
        isBigEndian = tiff.first == 0x4D
    }

    /// A block with only the EXIF and GPS directories, and in them only the short values.
    func repacked() throws -> [UInt8] {
        let pointers = try entries(at: number(at: 4, size: 4)).filter {
            Self.pointerTags.contains(try number(at: $0, size: 2))
        }
        guard pointers.count <= Self.pointerTags.count else { throw DamagedPicture() }
        let start = Self.headerSize + Self.directorySize(pointers.count)
        var root = try bytes(at: 0, count: 4) + encoded(Self.headerSize, size: 4) + encoded(pointers.count, size: 2)
        var directories: [UInt8] = []
        for pointer in pointers {
            let offset = start + directories.count
            root += try bytes(at: pointer, count: 8) + encoded(offset, size: 4)
            directories += try directory(at: number(at: pointer + 8, size: 4), movedTo: offset)
        }
        return root + encoded(0, size: 4) + directories
    }

    private func directory(at offset: Int, movedTo start: Int) throws -> [UInt8] {
        // An entry is a tag, a type, a count, and four bytes that hold the value or its offset.
        let kept = try entries(at: offset).compactMap { entry -> (offset: Int, valueSize: Int)? in
            guard let typeSize = Self.typeSizes[try number(at: entry + 2, size: 2)] else { return nil }
            let size = try typeSize * number(at: entry + 4, size: 4)
            return size <= Self.valueLimit ? (entry, size) : nil
        }
        var table = encoded(kept.count, size: 2)
        var values: [UInt8] = []
        for entry in kept {
            table += try bytes(at: entry.offset, count: 8)
            if entry.valueSize <= 4 {
                table += try bytes(at: entry.offset + 8, count: 4)
            } else {
                table += encoded(start + Self.directorySize(kept.count) + values.count, size: 4)
                values += try bytes(at: number(at: entry.offset + 8, size: 4), count: entry.valueSize)
            }
        }
        return table + encoded(0, size: 4) + values
    }

    /// A directory is a count, its entries, and the offset of the next one.
    private static func directorySize(_ entryCount: Int) -> Int { 2 + entryCount * entrySize + 4 }

    private func entries(at directory: Int) throws -> [Int] {
        try (0..<number(at: directory, size: 2)).map { directory + 2 + $0 * Self.entrySize }
    }

    private func bytes(at offset: Int, count: Int) throws -> [UInt8] {
        guard offset + count <= tiff.count else { throw DamagedPicture() }
        return Array(tiff[offset..<offset + count])
    }

    private func number(at offset: Int, size: Int) throws -> Int {
        let field = try bytes(at: offset, count: size)
        return (isBigEndian ? field : field.reversed()).reduce(0) { $0 << 8 | Int($1) }
    }

    private func encoded(_ number: Int, size: Int) -> [UInt8] {
        let field = (0..<size).map { UInt8(truncatingIfNeeded: number >> ($0 * 8)) }
        return isBigEndian ? field.reversed() : field
    }
}
