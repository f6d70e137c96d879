import CArchive

extension [UInt8] {
    /// CRC-32, which shows damage and change, but no forgery.
    package var crc: Int { Int(crc32_z(0, self, count)) }
}

extension ArraySlice<UInt8> {
    /// FNV-1a, of all but the carriage returns.
    package var fnv: UInt64 {
        var sum: UInt64 = 0xCBF2_9CE4_8422_2325
        for byte in self where byte != ascii("\r") { sum = (sum ^ UInt64(byte)) &* 0x100_0000_01B3 }
        return sum
    }

    package var checksum: String { String(fnv, radix: 16) }
}
