/// Decimal digits, worked out eight at a time in one register.
@usableFromInline enum Digits {
    /// One digit a byte, the most significant in the lowest byte.
    @inlinable @inline(__always) static func eight(_ value: UInt32) -> UInt64 {
        let fours = UInt64(value / 10000) | UInt64(value % 10000) &<< 32
        let hundreds = (fours &* 10486) &>> 20 & 0x0000_007F_0000_007F
        return eight(twos: hundreds | (fours &- hundreds &* 100) &<< 16)
    }

    /// The same, of four numbers below 100.
    @inlinable @inline(__always)
    static func eight(_ first: UInt32, _ second: UInt32, _ third: UInt32, _ fourth: UInt32) -> UInt64 {
        eight(twos: UInt64(first | second &<< 16) | UInt64(third | fourth &<< 16) &<< 32)
    }

    @inlinable @inline(__always) static func eight(twos: UInt64) -> UInt64 {
        let tens = (twos &* 103) &>> 10 & 0x000F_000F_000F_000F
        return tens | (twos &- tens &* 10) &<< 8
    }

    @inlinable @inline(__always) static func store(_ digits: UInt64, at target: UnsafeMutablePointer<UInt8>) {
        UnsafeMutableRawPointer(target).storeBytes(of: (digits | 0x3030_3030_3030_3030).littleEndian, as: UInt64.self)
    }

    /// Nil unless all eight bytes are digits.
    @inlinable @inline(__always) static func value(ofEightAt source: UnsafePointer<UInt8>) -> UInt32? {
        let digits =
            UInt64(littleEndian: UnsafeRawPointer(source).loadUnaligned(as: UInt64.self)) ^ 0x3030_3030_3030_3030
        // Adding 0x76 sets the top bit of a byte above 9.
        guard ((digits &+ 0x7676_7676_7676_7676) | digits) & 0x8080_8080_8080_8080 == 0 else { return nil }
        let twos = (digits &* 10 &+ digits &>> 8) & 0x00FF_00FF_00FF_00FF
        let fours = (twos &* 100 &+ twos &>> 16) & 0x0000_FFFF_0000_FFFF
        return UInt32(truncatingIfNeeded: fours &* 10000 &+ fours &>> 32)
    }

    /// For each of eight characters, the number of two digits that starts there.
    @usableFromInline struct Pairs {
        @usableFromInline let bytes: UInt64

        @inlinable init(bytes: UInt64) { self.bytes = bytes }
        @inlinable subscript(index: Int) -> Int { Int(UInt8(truncatingIfNeeded: bytes &>> UInt64(8 &* index))) }
    }

    /// Nil unless the eight bytes have a digit wherever `pattern` has 0, and equal it elsewhere.
    @inlinable @inline(__always) static func pairs(at source: UnsafePointer<UInt8>, like pattern: StaticString)
        -> Pairs?
    {
        let expected = UInt64(littleEndian: UnsafeRawPointer(pattern.utf8Start).loadUnaligned(as: UInt64.self))
        let digits = UInt64(littleEndian: UnsafeRawPointer(source).loadUnaligned(as: UInt64.self)) ^ expected
        // Adding 0x7F sets the top bit of a byte above 0, and adding 0x76 that of one above 9.
        let separators = ((expected ^ 0x3030_3030_3030_3030) &+ 0x7F7F_7F7F_7F7F_7F7F) &>> 7 & 0x0101_0101_0101_0101
        let limits = 0x7676_7676_7676_7676 &+ separators &* 9
        guard ((digits &+ limits) | digits) & 0x8080_8080_8080_8080 == 0 else { return nil }
        return Pairs(bytes: digits &* 10 &+ digits &>> 8)
    }

    /// Returns the number of digits. It may scribble on the eight bytes after them.
    @inlinable @inline(__always) static func write(_ value: UInt64, to target: UnsafeMutablePointer<UInt8>) -> Int {
        // Most values are small, and their length is then known without waiting for the digits.
        if value < 10 {
            store(value, at: target)
            return 1
        }
        if value < 100 {
            store(value / 10 | (value % 10) &<< 8, at: target)
            return 2
        }
        guard value < 100_000_000 else { return writeLong(value, to: target) }
        let digits = eight(UInt32(truncatingIfNeeded: value))
        let zeros = min(7, digits.trailingZeroBitCount / 8)
        store(digits &>> UInt64(8 &* zeros), at: target)
        return 8 &- zeros
    }

    @usableFromInline static func writeLong(_ value: UInt64, to target: UnsafeMutablePointer<UInt8>) -> Int {
        let length = write(value / 100_000_000, to: target)
        store(eight(UInt32(value % 100_000_000)), at: target + length)
        return length + 8
    }
}
