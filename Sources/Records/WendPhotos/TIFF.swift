/// The directories of a raw file or an EXIF block. Only what is asked for is read.
struct TIFF {
    /// A tag with its values.
    struct Entry {
        let tag: Int
        let type: Int
        let count: Int
        /// Twelve bytes: the tag, the type, the count, and four that hold the values or their offset.
        let bytes: [UInt8]

        /// The bytes of all its values. Nil for an unknown type.
        var size: Int? { Self.typeSizes[type].map { $0 * count } }

        private static let typeSizes = [1: 1, 2: 1, 3: 2, 4: 4, 5: 8, 6: 1, 7: 1, 8: 2, 9: 4, 10: 8, 13: 4]
    }

    static let entrySize = 12

    let isBigEndian: Bool
    let read: (_ count: Int, _ offset: Int) throws -> [UInt8]

    /// Olympus and Panasonic put numbers of their own in the place of TIFF's 42.
    static func recognises(_ head: some Sequence<UInt8>) -> Bool {
        ["II*\0", "MM\0*", "IIRO", "IIRS", "MMOR", "IIU\0"].contains { head.starts(with: $0.utf8) }
    }

    init(read: @escaping (_ count: Int, _ offset: Int) throws -> [UInt8]) throws {
        self.read = read
        isBigEndian = try read(1, 0) == [0x4D]
    }

    init(block: [UInt8]) throws {
        try self.init { count, offset in
            guard offset + count <= block.count else { throw DamagedPicture() }
            return Array(block[offset..<offset + count])
        }
    }

    var firstOffset: Int { get throws { number(try read(4, 4)) } }

    func directory(at offset: Int) throws -> [Entry] {
        let table = try read(number(read(2, offset)) * Self.entrySize, offset + 2)
        return stride(from: 0, to: table.count, by: Self.entrySize).map { start in
            let bytes = Array(table[start..<start + Self.entrySize])
            return Entry(
                tag: number(bytes[0..<2]), type: number(bytes[2..<4]), count: number(bytes[4..<8]), bytes: bytes)
        }
    }

    /// The offset of the directory that follows the one at `offset`, or 0.
    func offset(after entries: [Entry], at offset: Int) throws -> Int {
        number(try read(4, offset + 2 + entries.count * Self.entrySize))
    }

    /// Where the values of an entry lie, if they take more than four bytes.
    func offset(of entry: Entry) -> Int { number(entry.bytes[8...]) }

    func value(of entry: Entry) throws -> [UInt8] {
        guard let size = entry.size, size <= ExifTags.sizeLimit else { throw DamagedPicture() }
        return size <= 4 ? Array(entry.bytes[8..<8 + size]) : try read(size, offset(of: entry))
    }

    /// The whole numbers of a tag. None if it is missing or damaged.
    func numbers(_ tag: Int, in entries: [Entry]) -> [Int] {
        guard let entry = entries.first(where: { $0.tag == tag }), [3, 4, 13].contains(entry.type),
            let bytes = try? value(of: entry)
        else { return [] }
        let size = entry.type == 3 ? 2 : 4
        return stride(from: 0, to: bytes.count, by: size).map { number(bytes[$0..<$0 + size]) }
    }

    private func number(_ field: some BidirectionalCollection<UInt8>) -> Int {
        isBigEndian ? Int(bigEndianBytes: field) : Int(littleEndianBytes: field)
    }
}

extension TIFF {
    private static let xmpTag = 0x2BC

    init(_ picture: PictureBytes) throws {
        try picture.allowGoingBack()
        try self.init { try picture.read($0, at: $1) }
    }

    static func metadata(in picture: PictureBytes) throws -> PictureMetadata {
        let tiff = try TIFF(picture)
        let packets = try tiff.directory(at: tiff.firstOffset).filter { $0.tag == xmpTag }.prefix(1)
        return PictureMetadata(
            exif: try LargeExif(tiff).repacked(), xmp: packets.compactMap { try? tiff.value(of: $0) })
    }
}
