import CWendSystem
import WendPlatform

/// Bytes borrowed from a buffer, so that a field needs no `String`. It is valid until that buffer changes.
@usableFromInline package struct ByteView: RandomAccessCollection {
    @usableFromInline package let base: UnsafePointer<UInt8>
    @usableFromInline package let count: Int

    @inlinable package init(base: UnsafePointer<UInt8>, count: Int) {
        self.base = base
        self.count = count
    }

    @inlinable package init(_ literal: StaticString) {
        self.init(base: literal.utf8Start, count: literal.utf8CodeUnitCount)
    }

    @inlinable package var startIndex: Int { 0 }
    @inlinable package var endIndex: Int { count }

    @inlinable package subscript(index: Int) -> UInt8 {
        precondition(UInt(bitPattern: index) < UInt(bitPattern: count))
        return base[index]
    }

    /// The part is a view of its own, with indices from 0.
    @inlinable package func part(_ range: Range<Int>) -> ByteView {
        precondition(range.lowerBound >= 0 && range.upperBound <= count)
        return ByteView(base: base + range.lowerBound, count: range.count)
    }

    @inlinable package func part(from start: Int) -> ByteView { part(start..<count) }
    @inlinable package func part(upTo end: Int) -> ByteView { part(0..<Swift.min(end, count)) }

    /// 0 beyond either end, which spares parsers a bounds test.
    @inlinable package func byte(at index: Int) -> UInt8 {
        UInt(bitPattern: index) < UInt(bitPattern: count) ? base[index] : 0
    }

    @inlinable @inline(__always) package static func == (view: ByteView, literal: StaticString) -> Bool {
        view.count == literal.utf8CodeUnitCount && memcmp(view.base, literal.utf8Start, literal.utf8CodeUnitCount) == 0
    }

    @inlinable @inline(__always) package static func ~= (literal: StaticString, view: ByteView) -> Bool {
        view == literal
    }

    @inlinable package func equals(_ other: ByteView) -> Bool {
        count == other.count && memcmp(base, other.base, count) == 0
    }

    @inlinable package func hasPrefix(_ literal: StaticString) -> Bool {
        part(upTo: literal.utf8CodeUnitCount) == literal
    }

    @inlinable package func find(_ byte: UInt8, from start: Int = 0) -> Int? {
        let rest = part(from: start)
        return memchr(rest.base, Int32(byte), rest.count).map { UnsafeRawPointer($0) - UnsafeRawPointer(base) }
    }

    package func find(_ part: ByteView) -> Int? {
        var start = 0
        while let index = find(part.byte(at: 0), from: start) {
            if self.part(from: index).part(upTo: part.count).equals(part) { return index }
            start = index + 1
        }
        return nil
    }

    package func holds(_ part: ByteView) -> Bool { part.isEmpty || find(part) != nil }

    package func occurrences(of byte: UInt8) -> Int { wend_count_byte(base, count, byte) }

    /// Without spaces and control characters at either end.
    @inlinable package var trimmed: ByteView {
        var start = 0
        var end = count
        while start < end, base[start] <= 0x20 { start &+= 1 }
        while start < end, base[end &- 1] <= 0x20 { end &-= 1 }
        return ByteView(base: base + start, count: end &- start)
    }
}

extension String {
    package func withByteView<Result>(_ body: (ByteView) throws -> Result) rethrows -> Result {
        var copy = self
        return try copy.withUTF8 { try body(ByteView(base: $0.baseAddress ?? ByteView("").base, count: $0.count)) }
    }
}

extension [UInt8] {
    @inlinable package func withByteView<Result>(_ body: (ByteView) throws -> Result) rethrows -> Result {
        try withUnsafeBufferPointer { try body(ByteView(base: $0.baseAddress ?? ByteView("").base, count: $0.count)) }
    }
}

/// The byte of an ASCII character, for comparisons and `case` patterns.
@inlinable @inline(__always) package func ascii(_ character: Unicode.Scalar) -> UInt8 {
    UInt8(truncatingIfNeeded: character.value)
}

extension UInt8 {
    @inlinable package var isDigit: Bool { self &- ascii("0") < 10 }
    /// Of ASCII.
    @inlinable package var isLetter: Bool { (self | 0x20) &- ascii("a") < 26 }
}
