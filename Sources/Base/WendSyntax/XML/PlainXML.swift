import WendIO

/// Tokenises small, whole elements of the plainest kind, several times as fast as libxml2.
///
/// It accepts only ASCII without references, comments, CDATA or mixed content, which any parser reads the same way.
/// It never reports an error: whatever it does not accept is left for libxml2 to judge.
package struct PlainXML {
    /// How many bytes to offer at a time. An element that does not end within them was scanned in vain.
    package static let window = 4096
    /// It also bounds how often the same bytes are scanned in vain.
    package static let nesting = 8
    private static let attributeLimit = 8
    /// Like children that go on for more bytes are a list, which is unlikely to end within the window.
    private static let listLength = 512

    private let bytes: ByteView
    private var index = 0

    /// Replaces the tape with the elements at the start of `bytes`, and returns how many bytes they take.
    package static func scan(_ bytes: ByteView, into tape: inout XMLTape) -> Int {
        tape.tokens.removeAll(keepingCapacity: true)
        tape.bytes = bytes
        var scanner = PlainXML(bytes: bytes)
        while true {
            let length = scanner.index
            let count = tape.tokens.count
            scanner.skip(.space)
            guard scanner.element(depth: 1, into: &tape) else {
                tape.tokens.removeSubrange(count...)
                return length
            }
        }
    }

    private mutating func element(depth: Int, into tape: inout XMLTape) -> Bool {
        guard depth <= Self.nesting, take("<"), let (name, local) = name() else { return false }
        tape.append(.start, local)
        guard bytes.byte(at: index) == ascii(">") || attributes(into: &tape) else { return false }
        if take("/") {
            tape.append(.end)
            return take(">")
        }
        guard take(">"), content(depth: depth, into: &tape) else { return false }
        tape.append(.end)
        index &+= 2
        for offset in name {
            guard bytes.byte(at: index) == bytes.byte(at: offset) else { return false }
            index &+= 1
        }
        return take(">")
    }

    /// Text or children, up to the end tag.
    @inline(__always) private mutating func content(depth: Int, into tape: inout XMLTape) -> Bool {
        let start = index
        skip(.text)
        if isAtEndTag {
            tape.append(.text, start..<index)
            return true
        }
        index = start
        skip(.space)
        let firstChild = index
        repeat {
            guard index &- firstChild <= Self.listLength || !isAtTag(like: firstChild),
                element(depth: depth &+ 1, into: &tape)
            else { return false }
            skip(.space)
        } while !isAtEndTag
        return true
    }

    /// Whether the tag here has the name of the one at that offset.
    private func isAtTag(like offset: Int) -> Bool {
        var (own, other) = (self, self)
        (own.index, other.index) = (index + 1, offset + 1)
        guard let name = own.name()?.whole, let otherName = other.name()?.whole else { return false }
        return bytes.part(name).equals(bytes.part(otherName))
    }

    private mutating func attributes(into tape: inout XMLTape) -> Bool {
        let first = tape.tokens.count
        while skip(.space), let (name, local) = name() {
            let key = bytes.part(name).hasPrefix("xmlns:") ? name.prefix(5) : local
            let isRepeated = stride(from: first, to: tape.tokens.count, by: 2).contains {
                bytes.part(tape.tokens[$0].range).equals(bytes.part(key))
            }
            guard !isRepeated, tape.tokens.count - first < Self.attributeLimit * 2, take("=") else { return false }
            let quote: Unicode.Scalar = bytes.byte(at: index) == ascii("'") ? "'" : "\""
            guard take(quote) else { return false }
            let start = index
            skip(.value)
            tape.append(.attribute, key)
            tape.append(.value, start..<index)
            guard take(quote) else { return false }
        }
        return true
    }

    /// Stays where it is when no name is there.
    @inline(__always) private mutating func name() -> (whole: Range<Int>, local: Range<Int>)? {
        let start = index
        guard ByteClass.letter.contains(bytes.byte(at: index)) else { return nil }
        skip(.name)
        guard bytes.byte(at: index) == ascii(":"), ByteClass.letter.contains(bytes.byte(at: index &+ 1)) else {
            return (start..<index, start..<index)
        }
        index &+= 1
        let local = index
        skip(.name)
        return (start..<index, local..<index)
    }

    private var isAtEndTag: Bool { bytes.byte(at: index) == ascii("<") && bytes.byte(at: index &+ 1) == ascii("/") }

    @inline(__always) private mutating func take(_ character: Unicode.Scalar) -> Bool {
        guard bytes.byte(at: index) == ascii(character) else { return false }
        index &+= 1
        return true
    }

    /// Whether there was any.
    @discardableResult @inline(__always) private mutating func skip(_ kind: ByteClass) -> Bool {
        var end = index
        while kind.contains(bytes.byte(at: end)) { end &+= 1 }
        defer { index = end }
        return end > index
    }
}

private enum ByteClass {
    case space, letter, name, value, text

    @inline(__always) func contains(_ byte: UInt8) -> Bool {
        let isLetter = byte.isLetter
        // Digits and the punctuation of numbers and times, which is nearly all that values hold.
        let isNumeric = byte &- ascii("+") <= ascii(":") &- ascii("+")
        switch self {
        case .space: return byte <= 0x20 && (byte == 0x20 || byte == 0x0A || byte == 0x09 || byte == 0x0D)
        case .letter: return isLetter
        case .name: return isLetter || byte.isDigit || byte == ascii("_") || byte == ascii("-")
        case .value: return isNumeric || Self.isLiteral(byte) && byte != ascii("\"") && byte != ascii("'")
        // A parser changes carriage returns, and `]` may start a forbidden `]]>`.
        case .text: return isNumeric || Self.isLiteral(byte) && byte != ascii("]") || byte == 0x0A || byte == 0x09
        }
    }

    @inline(__always) private static func isLiteral(_ byte: UInt8) -> Bool {
        byte != ascii("<") && byte >= 0x20 && byte < 0x7F && byte != ascii("&")
    }
}
