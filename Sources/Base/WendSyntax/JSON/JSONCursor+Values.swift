import WendIO
import WendModel

extension JSONCursor {
    /// A string's bytes, valid while the cursor and its buffer are.
    @inlinable @inline(__always) package mutating func text() throws -> ByteView? {
        if peek() == ascii("\"") { return try quoted() }
        try skipUnquoted()
        return nil
    }

    /// A string's bytes, or a number as it is spelled.
    @inlinable @inline(__always) package mutating func textOrDigits() throws -> ByteView? {
        let first = peek()
        if first == ascii("\"") { return try quoted() }
        let start = offset
        try skipUnquoted()
        return first <= ascii("9") ? ByteView(base: base + start, count: offset &- start) : nil
    }

    /// A string, or a number as it is spelled. Nil when empty.
    package mutating func string() throws -> String? {
        let start = offset
        guard let text = try textOrDigits(), !text.isEmpty else { return nil }
        guard text.count <= Limits.textSize else {
            throw SyntaxFault(offset: start, problem: "a text is longer than \(Limits.textSize >> 20) MB")
        }
        return text.string
    }

    /// A number, or a string that holds one.
    @inlinable @inline(__always) package mutating func number() throws -> Double? {
        _ = peek()
        let (value, length) = NumberText.parsePrefix(ByteView(base: base + offset, count: count &- offset))
        guard length > 0 else { return try quotedNumber() }
        offset &+= length
        return value.isFinite ? value : nil
    }

    @usableFromInline mutating func quotedNumber() throws -> Double? {
        try text().flatMap { NumberText.parse($0.trimmed) ?? $0.inASCIIDigits { NumberText.parse($0) } }
    }

    /// The nearest whole number.
    @inlinable @inline(__always) package mutating func integer() throws -> Int64? {
        guard let value = try number(), value.magnitude < 4e15 else { return nil }
        return value.nearestInteger
    }

    /// `true` and `false`, also in quotes or as 1 and 0.
    package mutating func bool() throws -> Bool? {
        let first = peek()
        guard let text = try textOrDigits() else {
            return first == ascii("t") ? true : first == ascii("f") ? false : nil
        }
        switch text {
        case "true", "True", "TRUE", "1": return true
        case "false", "False", "FALSE", "0": return false
        default: return nil
        }
    }

    /// ISO 8601 text, or an epoch number in seconds or milliseconds.
    @inlinable package mutating func timestamp() throws -> Timestamp? {
        guard peek() == ascii("\"") else { return Timestamp.epoch(try number()) }
        return Timestamp(isoOrEpoch: try quoted().trimmed)
    }

    /// `[longitude, latitude]`.
    package mutating func longitudeAndLatitude() throws -> Position? {
        var numbers: [Double] = []
        try forEachElement { numbers.append(try $0.number() ?? .nan) }
        return numbers.count < 2 ? nil : Position(latitude: numbers[1], longitude: numbers[0])
    }

    /// Decodes a string with escapes. The result is never longer than its source, so it fits at the same offset.
    @usableFromInline mutating func unescape(from start: Int) throws -> ByteView {
        let source = ByteView(base: base, count: count)
        let store = unescaped ?? ByteBuffer(capacity: count)
        unescaped = store
        store.removeAll()
        store.append(upTo: start) { _ in start }
        var at = start
        while at < count, source[at] != ascii("\"") {
            if source[at] == ascii("\\") {
                UTF8.encode(Self.escape(in: source, at: &at)) { store.append($0) }
            } else {
                store.append(source[at])
                at += 1
            }
        }
        guard at < count else { throw endFault() }
        offset = at + 1
        return store.view.part(from: start)
    }

    private static func escape(in source: ByteView, at index: inout Int) -> Unicode.Scalar {
        if let unit = codeUnit(in: source, at: index) {
            index += 6
            guard unit & 0xFC00 == 0xD800, let trail = codeUnit(in: source, at: index), trail & 0xFC00 == 0xDC00 else {
                return Unicode.Scalar(unit) ?? "\u{FFFD}"
            }
            index += 6
            return Unicode.Scalar(0x10000 + (unit & 0x3FF) << 10 + trail & 0x3FF) ?? "\u{FFFD}"
        }
        let letter = source.byte(at: index + 1)
        index += 2
        switch letter {
        case ascii("n"): return "\n"
        case ascii("t"): return "\t"
        case ascii("r"): return "\r"
        case ascii("b"): return "\u{8}"
        case ascii("f"): return "\u{C}"
        case ascii("\""), ascii("\\"), ascii("/"): return Unicode.Scalar(letter)
        default:
            // No escape at all, as in a Windows path that someone typed: the backslash is text.
            index -= 1
            return "\\"
        }
    }

    private static func codeUnit(in source: ByteView, at index: Int) -> UInt32? {
        guard index + 6 <= source.count, source.part(from: index).hasPrefix("\\u") else { return nil }
        var unit: UInt32 = 0
        for byte in source.part(index + 2..<index + 6) {
            guard let digit = Character(Unicode.Scalar(byte)).hexDigitValue else { return nil }
            unit = unit << 4 | UInt32(digit)
        }
        return unit
    }
}
