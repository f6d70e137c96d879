import CWendSystem
import WendIO

/// A shortcut through the members of an object, for a reader that knows which names to expect and how their program
/// spells them. Searching for the end of a name holds up all that follows it. Comparing with an expected name does not,
/// since the processor guesses the outcome and reads on.
///
/// Each method takes a whole member or nothing. One that is spelled in any other way is left for `JSONCursor`, with its
/// errors. A name is given with its quotes, colon and space.
@usableFromInline package struct PlainMembers {
    @usableFromInline typealias Address = UnsafePointer<UInt8>

    /// Where the next name would start. Zeros follow the bytes, and end every comparison.
    @usableFromInline var next: Address
    /// A program indents all members alike, so the blanks are counted once and then only checked.
    @usableFromInline let indent: Int

    @inlinable @inline(__always) package init(at json: JSONCursor) {
        indent = Self.blanks(at: json.base + json.offset)
        next = json.base + json.offset + indent
    }

    /// Puts the cursor after the members that were taken.
    @inlinable @inline(__always) package func handBack(to json: inout JSONCursor) { json.offset = next - json.base }

    /// A member whose name and value are both known.
    @inlinable @inline(__always) package mutating func skip(_ member: StaticString) {
        if let end = end(of: member) { _ = endMember(at: end) }
    }

    /// A whole number of up to 15 digits, which a `Double` holds exactly, and its spelling.
    @inlinable @inline(__always)
    package mutating func integer(_ name: StaticString) -> (value: Int64, text: ByteView)? {
        guard let start = end(of: name) else { return nil }
        var number = Self.digits(at: start)
        if number == nil, start[0] == ascii("-") {
            number = Self.digits(at: start + 1).map { (0 &- $0.value, $0.end) }
        }
        guard let (value, end) = number, endMember(at: end) else { return nil }
        return (value, ByteView(base: start, count: end - start))
    }

    /// A string of less than 16 bytes, without escapes.
    @inlinable @inline(__always) package mutating func word(_ name: StaticString) -> ByteView? {
        guard let quote = end(of: name), quote[0] == ascii("\"") else { return nil }
        let start = quote + 1
        let count = wend_mask_equal(start, ascii("\"")).trailingZeroBitCount
        guard count < wend_mask_equal(start, ascii("\\")).trailingZeroBitCount, endMember(at: start + count + 1)
        else { return nil }
        return ByteView(base: start, count: count)
    }

    /// A time such as `"2024-03-01T07:00:00.000Z"`.
    @inlinable @inline(__always) package mutating func time(_ name: StaticString) -> Timestamp? {
        let length = Timestamp.usualLength
        guard let quote = end(of: name), quote[0] == ascii("\""), quote[length &+ 1] == ascii("\""),
            let time = Timestamp(usual: ByteView(base: quote + 1, count: length)), endMember(at: quote + length + 2)
        else { return nil }
        return time
    }

    @inlinable @inline(__always) func end(of literal: StaticString) -> Address? {
        ByteView(base: next, count: literal.utf8CodeUnitCount) == literal ? next + literal.utf8CodeUnitCount : nil
    }

    /// Goes on after a value, if what follows shows that it was whole: `1` may be the start of `1.5`.
    @inlinable @inline(__always) mutating func endMember(at end: Address) -> Bool {
        if end[0] == ascii(",") {
            let wanted = (UInt32(1) &<< UInt32(truncatingIfNeeded: indent)) &- 1
            guard wend_mask_between(end + 1, 1, 0x20) & wanted == wanted else { return false }
            next = end + 1 + indent
        } else {
            let brace = end + Self.blanks(at: end)
            guard brace[0] == ascii("}") else { return false }
            next = brace
        }
        return true
    }

    /// At most 16.
    @inlinable @inline(__always) static func blanks(at start: Address) -> Int {
        (~wend_mask_between(start, 1, 0x20)).trailingZeroBitCount
    }

    @inlinable @inline(__always) static func digits(at start: Address) -> (value: Int64, end: Address)? {
        var value: Int64 = 0
        var count = 0
        // One byte more than the longest number shows whether it goes on.
        NumberText.appendDigits(of: ByteView(base: start, count: 16), at: &count, to: &value)
        return count > 0 && count <= 15 ? (value, start + count) : nil
    }
}
