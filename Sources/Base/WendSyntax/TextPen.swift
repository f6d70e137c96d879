import WendIO
import WendModel

/// Writes values into room that a buffer has set aside, and checks nothing. For a record of many short parts that is
/// much faster than appending each, since the place stays in a register.
@usableFromInline package struct TextPen {
    @usableFromInline var next: UnsafeMutablePointer<UInt8>

    /// In bytes: the room for any one number or time, with what it may scribble after its end.
    @inlinable package static var valueSize: Int { 32 }

    @inlinable init(next: UnsafeMutablePointer<UInt8>) { self.next = next }

    @inlinable @inline(__always) package mutating func write(_ literal: StaticString) {
        UnsafeMutableRawPointer(next).copyMemory(from: literal.utf8Start, byteCount: literal.utf8CodeUnitCount)
        next += literal.utf8CodeUnitCount
    }

    /// Plain decimals without an exponent or trailing zeros. The measure must be known.
    @inlinable @inline(__always) package mutating func write(_ measure: Measure) {
        write(scaled: Int64(measure.thousandths), decimals: 3, unit: 1000)
    }

    @inlinable @inline(__always) package mutating func write(degreesE7: Int32) {
        write(scaled: Int64(degreesE7), decimals: 7, unit: 10_000_000)
    }

    @inlinable @inline(__always) package mutating func write(integer: Int64) {
        write(scaled: integer, decimals: 0, unit: 1)
    }

    @inlinable @inline(__always) mutating func write(scaled value: Int64, decimals: Int, unit: UInt64) {
        if value < 0 { write("-") }
        next += Digits.write(value.magnitude / unit, to: next)
        let fraction = value.magnitude % unit
        guard fraction != 0 else { return }
        let digits = Digits.eight(UInt32(truncatingIfNeeded: fraction)) &>> UInt64(8 &* (8 &- decimals))
        write(".")
        Digits.store(digits, at: next)
        next += 8 &- digits.leadingZeroBitCount / 8
    }

    /// UTC with milliseconds: `2024-03-01T07:00:00.000Z`.
    @inlinable @inline(__always) package mutating func write(_ instant: Instant) {
        let utc = LocalTime(instant, offset: .utc)
        let (year, month, day) = utc.date.parts
        let milliseconds = UInt32(truncatingIfNeeded: utc.millisecondOfDay)
        let seconds = milliseconds / 1000
        let years = UInt32(truncatingIfNeeded: year)
        let date = Digits.eight(
            years / 100 % 100, years % 100, UInt32(truncatingIfNeeded: month), UInt32(truncatingIfNeeded: day))
        let clock = Digits.eight(seconds / 3600, seconds / 60 % 60, seconds % 60, milliseconds % 1000 / 10)
        let fraction = clock &>> 48 | UInt64(milliseconds % 10) &<< 16
        // The digits are moved into the gaps of "0000-00-", "00T00:00" and ":00.000Z".
        let words = UnsafeMutableRawPointer(next)
        let first = date & 0xFFFF_FFFF | (date &>> 32 & 0xFFFF) &<< 40
        let second = date &>> 48 | (clock & 0xFFFF) &<< 24 | (clock &>> 16 & 0xFFFF) &<< 48
        let third = (clock &>> 32 & 0xFFFF) &<< 8 | fraction &<< 32
        words.storeBytes(of: (first | 0x2D30_302D_3030_3030).littleEndian, as: UInt64.self)
        words.storeBytes(of: (second | 0x3030_3A30_3054_3030).littleEndian, toByteOffset: 8, as: UInt64.self)
        words.storeBytes(of: (third | 0x5A30_3030_2E30_303A).littleEndian, toByteOffset: 16, as: UInt64.self)
        next += 24
    }
}

extension ByteBuffer {
    /// Lets `body` write up to `limit` bytes at the end.
    @inlinable @inline(__always) package func write(upTo limit: Int, _ body: (inout TextPen) -> Void) {
        append(upTo: limit) { start in
            var pen = TextPen(next: start)
            body(&pen)
            precondition(pen.next - start <= limit)
            return pen.next - start
        }
    }
}
