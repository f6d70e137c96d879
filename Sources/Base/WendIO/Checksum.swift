import CArchive

extension [UInt8] {
    /// CRC-32, which shows damage and change, but no forgery.
    package var checksum: Int { Int(crc32_z(0, self, count)) }
}
