import CWendSystem
import WendIO

// The syntax that formats share: `JSONCursor`, the CSV and XML scanners, numbers and times (in `Loose/` as people type
// them), and escaping.

/// What stopped a scan, and at which byte.
@usableFromInline package struct SyntaxFault: Error {
    package let offset: Int
    /// Nil when the bytes ran out, which more bytes may mend.
    package let problem: String?

    package init(offset: Int, problem: String?) {
        self.offset = offset
        self.problem = problem
    }
}

/// Reads JSON in place, on demand: a caller asks for the values that it wants, and the others are skipped with vectors.
/// A value of another type than the one asked for is passed over and reads as nil.
@usableFromInline package struct JSONCursor {
    @usableFromInline let base: UnsafePointer<UInt8>
    @usableFromInline let count: Int
    @usableFromInline package var offset = 0
    @usableFromInline var depth = 0
    /// Holds strings that had escapes, at their own offsets.
    var unescaped: ByteBuffer?

    /// `padded` must come from `ByteBuffer.paddedView` or `ByteReader.peek`: the zeros after it end every scan.
    package init(_ padded: ByteView) {
        base = padded.base
        count = padded.count
    }

    @inlinable package var isAtEnd: Bool { offset >= count }

    /// The first byte of the next token, which is not consumed. 0 at the end.
    @inlinable @inline(__always) package mutating func peek() -> UInt8 {
        var at = offset
        if base[at] > 0x20 { return base[at] }
        while true {
            let blanks = (~wend_mask_between(base + at, 1, 0x20)).trailingZeroBitCount
            at &+= blanks
            if blanks < 16 { break }
        }
        offset = at
        return base[at]
    }

    /// Consumes `byte` if it is the next token.
    @inlinable @inline(__always) package mutating func take(_ byte: UInt8) -> Bool {
        guard peek() == byte else { return false }
        offset &+= 1
        return true
    }

    /// Calls `body` at the value of each member. A value that it leaves is skipped.
    @inlinable @inline(__always)
    package mutating func forEachMember(_ body: (inout JSONCursor, _ key: ByteView) throws -> Void) throws {
        try forEachMember(after: { _ in }, body)
    }

    /// The same, but `shortcut` may first take members with `PlainMembers`, wherever one can start.
    @inlinable @inline(__always) package mutating func forEachMember(
        after shortcut: (inout JSONCursor) -> Void, _ body: (inout JSONCursor, _ key: ByteView) throws -> Void
    ) throws {
        guard try enter(ascii("{")) else { return }
        while true {
            shortcut(&self)
            if peek() == ascii("}") { break }
            let key = try self.key()
            let start = offset
            try body(&self, key)
            if offset == start { try skip() }
            if !take(ascii(",")), peek() != ascii("}") { throw fault("expected , or }") }
        }
        leave()
    }

    /// Calls `body` at each element. An element that it leaves is skipped.
    @inlinable @inline(__always) package mutating func forEachElement(_ body: (inout JSONCursor) throws -> Void) throws
    {
        guard try enter(ascii("[")) else { return }
        while peek() != ascii("]") {
            let start = offset
            try body(&self)
            if offset == start { try skip() }
            if !take(ascii(",")), peek() != ascii("]") { throw fault("expected , or ]") }
        }
        leave()
    }

    /// What `body` reads from the member `name` of an object.
    @inlinable package mutating func member<Value>(_ name: StaticString, _ body: (inout JSONCursor) throws -> Value?)
        throws
        -> Value?
    {
        var value: Value?
        try forEachMember { json, key in if key == name { value = try body(&json) } }
        return value
    }

    /// Reads a member's name and colon, and stops at its value.
    @inlinable @inline(__always) package mutating func key() throws -> ByteView {
        guard peek() == ascii("\"") else { throw fault("expected a name in quotes") }
        let key = try quoted()
        guard take(ascii(":")) else { throw fault("expected :") }
        if base[offset] == ascii(" ") { offset &+= 1 }
        _ = peek()
        return key
    }

    @inlinable @inline(__always) mutating func enter(_ bracket: UInt8) throws -> Bool {
        guard take(bracket) else {
            try skip()
            return false
        }
        depth &+= 1
        guard depth <= Limits.nesting else { throw nestingFault() }
        return true
    }

    @inlinable @inline(__always) mutating func leave() {
        offset &+= 1
        depth &-= 1
    }

    /// The content of the string that starts here.
    @inlinable @inline(__always) mutating func quoted() throws -> ByteView {
        let start = offset &+ 1
        var at = start
        while true {
            let stops = wend_mask_equal(base + at, ascii("\"")) | wend_mask_equal(base + at, ascii("\\"))
            if stops != 0 {
                at &+= stops.trailingZeroBitCount
                break
            }
            at &+= 16
            guard at < count else { throw endFault() }
        }
        guard base[at] == ascii("\"") else { return try unescape(from: start) }
        offset = at &+ 1
        return ByteView(base: base + start, count: at &- start)
    }

    @inlinable @inline(__always) package mutating func skip() throws {
        if peek() == ascii("\"") { _ = try quoted() } else { try skipUnquoted() }
    }

    @usableFromInline mutating func skipUnquoted() throws {
        if base[offset] | 0x20 == ascii("{") { return try skipContainer() }
        let rest = ByteView(base: base + offset, count: count - offset)
        var length = NumberText.parsePrefix(rest).length
        if length == 0 {
            while rest.byte(at: length).isLetter || rest.byte(at: length) == ascii("-") { length += 1 }
            // Python writes the last three, though JSON has no such words.
            switch rest.part(upTo: length) {
            case "true", "false", "null", "NaN", "Infinity", "-Infinity": break
            default: throw fault("expected a value")
            }
        }
        offset += length
    }

    /// Matches brackets outside strings, 64 bytes at a time.
    private mutating func skipContainer() throws {
        var level = 0
        var at = offset
        var carriedString: UInt64 = 0
        while at < count {
            var quotes = mask(at, ascii("\""))
            var stride = 64
            let backslashes = mask(at, ascii("\\"))
            // A block ends at its first escape, and the next begins after it.
            let wanted = (backslashes &- 1) & ~backslashes
            if _slowPath(backslashes != 0) { stride = backslashes.trailingZeroBitCount &+ 2 }
            quotes &= wanted
            for step: UInt64 in 0..<6 { quotes ^= quotes &<< (1 &<< step) }
            let inString = quotes ^ carriedString
            let opens = mask(at, ascii("{"), ignoring: 0x20)
            var brackets = (opens | mask(at, ascii("}"), ignoring: 0x20)) & ~inString & wanted
            while brackets != 0 {
                let bit = brackets.trailingZeroBitCount
                level &+= Int(truncatingIfNeeded: opens &>> UInt64(truncatingIfNeeded: bit) & 1) &* 2 &- 1
                if level == 0 || level > Limits.nesting {
                    offset = at &+ bit &+ 1
                    if level == 0 { return } else { throw nestingFault() }
                }
                brackets &= brackets &- 1
            }
            carriedString = UInt64(bitPattern: Int64(bitPattern: inString) &>> 63)
            at &+= stride
        }
        throw endFault()
    }

    @inline(__always) private func mask(_ at: Int, _ byte: UInt8, ignoring bits: UInt8 = 0) -> UInt64 {
        let low = wend_mask_like(base + at, byte, bits) | wend_mask_like(base + at + 16, byte, bits) &<< 16
        let high = wend_mask_like(base + at + 32, byte, bits) | wend_mask_like(base + at + 48, byte, bits) &<< 16
        return UInt64(low) | UInt64(high) &<< 32
    }

    /// Says that the bytes ran out, unless something follows the last value that is not part of it.
    package func requireMore() throws {
        if isAtEnd || base[offset] | 0x20 == ascii("e") && count - offset < 3 { throw endFault() }
    }

    /// A problem at the cursor. A word or number that runs into the end of the bytes may only be unfinished.
    @usableFromInline package func fault(_ problem: String) -> SyntaxFault {
        let rest = ByteView(base: base + offset, count: max(0, count - offset))
        let isUnfinished =
            rest.count < 12 && rest.allSatisfy { $0.isLetter || "+-.".utf8.contains($0) }
        return isUnfinished ? endFault() : SyntaxFault(offset: offset, problem: "the JSON is broken: \(problem)")
    }

    @usableFromInline func endFault() -> SyntaxFault { SyntaxFault(offset: count, problem: nil) }

    @usableFromInline func nestingFault() -> SyntaxFault {
        SyntaxFault(offset: offset, problem: "the JSON is nested more than \(Limits.nesting) levels deep")
    }
}
