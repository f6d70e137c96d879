import WendIO

/// Recognises a sound PBF that readosm cannot unpack. To readosm, such a file is damaged or empty.
enum UnreadPacking {
    /// By the number of their field in a `Blob`.
    private static let names = [4: "lzma", 6: "lz4", 7: "zstd"]
    /// The field of a `BlobHeader` that gives the size of its `Blob`.
    private static let sizeField = 3
    /// In bytes. A header and the first fields of its blob are much shorter.
    private static let headSize = 1 << 16

    /// Nil unless one of the first two blocks is packed so. The first only describes the file, and may not be packed.
    static func name(in path: String) -> String? {
        guard let file = try? File(reading: path), let size = file.status?.size else { return nil }
        var offset = 0
        for _ in 0..<2 where offset + 4 < size {
            guard let head = try? file.read(UInt8.self, count: min(headSize, size - offset), at: offset) else { break }
            let headerSize = Int(bigEndianBytes: head.prefix(4))
            guard let blobSize = fields(in: head.dropFirst(4).prefix(headerSize))[sizeField] else { break }
            let blob = fields(in: head.dropFirst(4 + headerSize).prefix(blobSize))
            if let name = blob.keys.sorted().compactMap({ names[$0] }).first { return name }
            offset += 4 + headerSize + blobSize
        }
        return nil
    }

    /// The fields of a protobuf message, as far as it goes: each one's number, with its value or else its length.
    private static func fields(in message: ArraySlice<UInt8>) -> [Int: Int] {
        var rest = message
        func number() -> Int? {
            guard let last = rest.prefix(5).firstIndex(where: { $0 < 0x80 }) else { return nil }
            defer { rest = rest[(last + 1)...] }
            return rest[...last].reversed().reduce(0) { $0 << 7 | Int($1 & 0x7F) }
        }
        var fields: [Int: Int] = [:]
        // The low bits of a key are 0 for a number, and 2 for bytes that follow their length.
        while let key = number(), [0, 2].contains(key & 7), let value = number() {
            fields[key >> 3] = value
            if key & 7 == 2 { rest = rest.dropFirst(value) }
        }
        return fields
    }
}
