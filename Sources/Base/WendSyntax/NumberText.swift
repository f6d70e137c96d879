import WendIO
import WendModel

/// Numbers in text, independent of any locale.
@usableFromInline package enum NumberText {
    /// The whole of `text` as a finite number, with an optional sign, fraction and exponent.
    @inlinable package static func parse(_ text: ByteView, decimalMark: UInt8 = ascii(".")) -> Double? {
        let (value, length) = parsePrefix(text, decimalMark: decimalMark)
        return length == text.count && length > 0 && value.isFinite ? value : nil
    }

    /// The number at the start of `text` and how many bytes it takes: none when there is no number.
    @inlinable @inline(__always)
    package static func parsePrefix(_ text: ByteView, decimalMark: UInt8 = ascii(".")) -> (value: Double, length: Int) {
        let sign = text.byte(at: 0)
        let start = sign == ascii("-") || sign == ascii("+") ? 1 : 0
        var index = start
        var mantissa: Int64 = 0
        appendDigits(of: text, at: &index, to: &mantissa)
        var digits = index &- start
        var decimals = 0
        if text.byte(at: index) == decimalMark {
            index &+= 1
            appendDigits(of: text, at: &index, to: &mantissa)
            decimals = index &- start &- digits &- 1
            digits &+= decimals
        }
        guard digits > 0 else { return (0, 0) }
        // Up to 15 digits and their power of ten are exact, so that one division rounds correctly.
        guard digits <= 15, text.byte(at: index) | 0x20 != ascii("e") else {
            guard digits <= 19, text.byte(at: index) | 0x20 != ascii("e") else {
                return parseLong(text, mantissaLength: index, decimalMark: decimalMark)
            }
            let value = quotient(UInt64(bitPattern: mantissa), decimals: decimals)
            return (sign == ascii("-") ? -value : value, index)
        }
        let value = decimals == 0 ? Double(mantissa) : Double(mantissa) / powerOfTen(decimals)
        return (sign == ascii("-") ? -value : value, index)
    }

    @inlinable @inline(__always) static func appendDigits(of text: ByteView, at index: inout Int, to value: inout Int64)
    {
        if index &+ 8 <= text.count, let eight = Digits.value(ofEightAt: text.base + index) {
            value = value &* 100_000_000 &+ Int64(eight)
            index &+= 8
        }
        while case let digit = text.byte(at: index) &- ascii("0"), digit < 10 {
            value = value &* 10 &+ Int64(digit)
            index &+= 1
        }
    }

    @inlinable static func powerOfTen(_ exponent: Int) -> Double {
        let low = (exponent & 1 == 0 ? 1.0 : 1e1) * (exponent & 2 == 0 ? 1.0 : 1e2)
        return low * (exponent & 4 == 0 ? 1.0 : 1e4) * (exponent & 8 == 0 ? 1.0 : 1e8)
    }

    /// Correctly rounded, for the 16 or 17 digits with which apps print a coordinate.
    @usableFromInline static func quotient(_ mantissa: UInt64, decimals: Int) -> Double {
        guard mantissa != 0 else { return 0 }
        let unit = (0..<decimals).reduce(UInt64(1)) { unit, _ in unit &* 10 }
        let top = mantissa << mantissa.leadingZeroBitCount
        let bottom = unit << unit.leadingZeroBitCount
        let (bits, remainder) = bottom.dividingFullWidth((high: top >> 1, low: top << 63))
        // The quotient has ten bits to spare, and the last of them tells a tie from slightly more.
        let exponent = unit.leadingZeroBitCount - mantissa.leadingZeroBitCount - 63
        return Double(bits | (remainder == 0 ? 0 : 1)) * Double(bitPattern: UInt64(1023 + exponent) << 52)
    }

    @usableFromInline static func parseLong(_ text: ByteView, mantissaLength: Int, decimalMark: UInt8) -> (Double, Int)
    {
        var end = mantissaLength
        if text.byte(at: end) | 0x20 == ascii("e") {
            let sign = text.byte(at: end + 1)
            var index = end + (sign == ascii("-") || sign == ascii("+") ? 2 : 1)
            while text.byte(at: index).isDigit {
                index += 1
                end = index
            }
        }
        let spelled = String(unsafeUninitializedCapacity: end) { bytes in
            for index in 0..<end { bytes[index] = text[index] == decimalMark ? ascii(".") : text[index] }
            return end
        }
        return (Double(spelled) ?? .nan, end)
    }
}

extension ByteBuffer {
    @inlinable package func append(integer: some BinaryInteger) {
        write(upTo: TextPen.valueSize) { $0.write(integer: Int64(integer)) }
    }

    /// Plain decimals without an exponent or trailing zeros. An unknown measure writes nothing.
    @inlinable @inline(__always) package func append(_ measure: Measure) {
        if measure.isKnown { write(upTo: TextPen.valueSize) { $0.write(measure) } }
    }

    @inlinable @inline(__always) package func append(degreesE7: Int32) {
        write(upTo: TextPen.valueSize) { $0.write(degreesE7: degreesE7) }
    }

    /// Rounded to three decimals.
    package func append(decimal value: Double) {
        let thousandths = Int64(exactly: (value * 1000).rounded()) ?? 0
        write(upTo: TextPen.valueSize) { $0.write(scaled: thousandths, decimals: 3, unit: 1000) }
    }

    /// `longitude,latitude`, the order of GeoJSON and KML.
    @inlinable package func append(longitudeFirst position: Position, separator: UInt8 = ascii(",")) {
        append(degreesE7: position.longitudeE7)
        append(separator)
        append(degreesE7: position.latitudeE7)
    }
}
