import WendIO

/// The CRC-16 that ends a FIT file: the reflected polynomial 0xA001, starting from 0.
struct FITChecksum {
    /// 0 once a whole file has been added, with its own checksum.
    private(set) var value: UInt16 = 0

    /// Row `n` of 256 entries gives the checksum of a byte that `n` zeros follow, so four bytes take one step.
    private static let table: [UInt16] = (1...4).flatMap { byteCount in
        (UInt16(0)...255).map { byte in
            (0..<byteCount * 8).reduce(byte) { sum, _ in sum >> 1 ^ (sum & 1 == 0 ? 0 : 0xA001) }
        }
    }

    mutating func add(_ bytes: ByteView) {
        var sum = Int(value)
        Self.table.withUnsafeBufferPointer { table in
            var index = 0
            while index + 4 <= bytes.count {
                let first = table[768 + (sum & 0xFF ^ Int(bytes[index]))]
                let second = table[512 + (sum >> 8 ^ Int(bytes[index + 1]))]
                sum = Int(first ^ second ^ table[256 + Int(bytes[index + 2])] ^ table[Int(bytes[index + 3])])
                index += 4
            }
            for byte in bytes.part(from: index) { sum = sum >> 8 ^ Int(table[sum & 0xFF ^ Int(byte)]) }
        }
        value = UInt16(truncatingIfNeeded: sum)
    }
}
