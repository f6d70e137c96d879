import WendIO
import WendModel

/// A shortcut through a list of elements, for a reader that knows how their program spells them. As in `PlainMembers`,
/// comparing with an expected tag is much quicker than finding out which tag is there.
///
/// Each method takes all that it is asked for or nothing, and only what any parser reads in the same way. Whatever is
/// spelled otherwise is left for `XMLCursor`, with its errors.
@usableFromInline package struct SpelledXML {
    /// In bytes. A longer value is left to the parser, which has limits of its own.
    @inlinable static var longestValue: Int { 32 }

    /// Zeros follow the bytes, and end every comparison.
    @usableFromInline let base: UnsafePointer<UInt8>
    @usableFromInline let lineEnd: UInt8
    /// How many bytes have been taken.
    @usableFromInline package var length = 0
    /// The line on which the next byte is.
    @usableFromInline package var line: Int

    package init(padded bytes: ByteView, at position: TextPosition) {
        base = bytes.base
        lineEnd = position.lineEnd
        line = position.line
    }

    /// Calls `take` at one element after another, until it says that one was not as expected. That one is not taken, so
    /// `take` must keep nothing of an element before it has seen the end.
    @inlinable @inline(__always) package mutating func takeEach(_ take: (inout SpelledXML) throws -> Bool) rethrows {
        var next = self
        while true {
            while case let byte = base[next.length], byte == 0x0A || byte == 0x20 || byte == 0x09 || byte == 0x0D {
                if byte == lineEnd { next.line &+= 1 }
                next.length &+= 1
            }
            guard try take(&next) else { return }
            self = next
        }
    }

    @inlinable @inline(__always) package mutating func skip(_ markup: StaticString) -> Bool {
        guard ByteView(base: base + length, count: markup.utf8CodeUnitCount) == markup else { return false }
        length &+= markup.utf8CodeUnitCount
        return true
    }

    /// A finite number between two pieces of markup.
    @inlinable @inline(__always) package mutating func number(_ before: StaticString, _ after: StaticString) -> Double?
    {
        value(before, after, read: Self.number(startingAt:))
    }

    /// It stands alone so that its callers are small enough to be inlined, with their markup as constants.
    @usableFromInline @inline(never) static func number(startingAt text: ByteView) -> (value: Double, length: Int)? {
        let number = NumberText.parsePrefix(text)
        return number.length > 0 && number.value.isFinite ? number : nil
    }

    /// A time such as `2024-03-01T07:00:00.000Z`.
    @inlinable @inline(__always) package mutating func time(_ before: StaticString, _ after: StaticString) -> Timestamp?
    {
        value(before, after) { text in
            Timestamp(usual: text.part(upTo: Timestamp.usualLength)).map { ($0, Timestamp.usualLength) }
        }
    }

    /// Letters, digits and hyphens, or nothing at all.
    @inlinable @inline(__always) package mutating func word(_ before: StaticString, _ after: StaticString) -> ByteView?
    {
        value(before, after) { text in
            var count = 0
            while case let byte = text.byte(at: count),
                byte.isLetter || byte.isDigit || byte == ascii("-")
            {
                count &+= 1
            }
            return (text.part(upTo: count), count)
        }
    }

    @inlinable @inline(__always) mutating func value<Value>(
        _ before: StaticString, _ after: StaticString, read: (ByteView) -> (value: Value, length: Int)?
    ) -> Value? {
        var next = self
        guard next.skip(before), let found = read(ByteView(base: base + next.length, count: Self.longestValue))
        else { return nil }
        next.length &+= found.length
        guard next.skip(after) else { return nil }
        self = next
        return found.value
    }
}
