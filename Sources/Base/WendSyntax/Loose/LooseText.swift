import WendIO

extension String {
    /// Only the letters and digits, in lower case and without accents, so that spellings can be compared.
    package var folded: String {
        // Every cell that may be a header is folded, and nearly all are ASCII.
        guard utf8.contains(where: { $0 >= 0x80 }) else {
            return String(decoding: utf8.compactMap(Self.folded), as: UTF8.self)
        }
        var folded = ""
        for scalar in lowercased().unicodeScalars {
            if scalar.isASCII {
                if Self.folded(ascii(scalar)) != nil { folded.unicodeScalars.append(scalar) }
            } else if let plain = Self.plainLetters[scalar] {
                folded += plain
            } else if let digit = scalar.asciiDigit {
                folded.unicodeScalars.append(digit)
            } else if scalar.properties.isAlphabetic, scalar != "º" {
                folded.unicodeScalars.append(scalar)
            }
        }
        return folded
    }

    private static func folded(_ byte: UInt8) -> UInt8? { byte.isLetter ? byte | 0x20 : byte.isDigit ? byte : nil }

    private static let plainLetters: [Unicode.Scalar: String] = [
        "a": "àáâãäåąă", "ae": "æ", "c": "çćč", "d": "ď", "e": "èéêëęě", "i": "ìíîïı", "l": "ł", "n": "ñńň",
        "o": "òóôõöøő", "r": "ř", "s": "śšşș", "ss": "ß", "t": "ťț", "u": "ùúûüůű", "y": "ýÿ", "z": "źżž",
    ].reduce(into: [:]) { table, entry in
        for scalar in entry.value.unicodeScalars { table[scalar] = entry.key }
    }
}

extension ByteView {
    /// Whether the cell is empty, or holds what programs write for a missing number.
    package var saysNothing: Bool {
        guard (1...9).contains(count), !contains(where: \.isDigit) else { return isEmpty }
        return ["", "na", "n", "nan", "nat", "null", "nil", "none", "nv", "unknown", "undefined"].contains(
            string.folded)
    }

    /// Gives `body` the text with typographic signs as ASCII (`*` for degrees), and without the `'` or `="…"` that
    /// keeps a value as text in a spreadsheet. Nil for what is too long to be a number or a time.
    func tidied<Value>(_ body: (ByteView) -> Value?) -> Value? {
        guard count <= 120 else { return nil }
        var text = self
        if first == ascii("'") { text = part(from: 1) }
        if hasPrefix("=\""), last == ascii("\"") {
            text = part(from: 1)
            while text.first == ascii("\"") { text = text.part(from: 1) }
            while text.last == ascii("\"") { text = text.part(upTo: text.count - 1) }
        }
        guard text.contains(where: { $0 >= 0x80 }) else { return body(text.trimmed) }
        let scalars = text.string.unicodeScalars.compactMap(\.plainSign)
        return String(String.UnicodeScalarView(scalars)).withByteView { body($0.trimmed) }
    }

    /// Gives `body` the text with ASCII in place of another script's digits and marks. Nil for text that is all ASCII.
    package func inASCIIDigits<Value>(_ body: (ByteView) -> Value?) -> Value? {
        contains { $0 >= 0x80 } ? tidied(body) : nil
    }

    /// The same as `tidied`, with a leading minus where an accounting format has `(5)` or `5-`.
    func tidiedNumber<Value>(_ body: (ByteView) -> Value?) -> Value? {
        tidied { text in
            let isBracketed = text.first == ascii("(") && text.last == ascii(")")
            guard text.count > 1, isBracketed || text.last == ascii("-") else { return body(text) }
            return ([ascii("-")] + text.part((isBracketed ? 1 : 0)..<text.count - 1)).withByteView(body)
        }
    }

    /// The end of the run of bytes from `start` that pass the test.
    @inline(__always) func end(from start: Int, while belongs: (UInt8) -> Bool) -> Int {
        var index = start
        while index < count, belongs(self[index]) { index += 1 }
        return index
    }

    /// The digits as a number. There must be few enough.
    func integer(_ digits: Range<Int>) -> Int { part(digits).reduce(0) { $0 &* 10 &+ Int($1 &- ascii("0")) } }
}

extension Unicode.Scalar {
    fileprivate var plainSign: Unicode.Scalar? {
        switch self {
        case "\u{2010}"..."\u{2015}", "−": "-"
        case "°", "º", "˚": "*"
        case "′", "’", "‘", "´": "'"
        case "″", "”", "“": "\""
        case "\u{FF01}"..."\u{FF5E}": Unicode.Scalar(value - 0xFEE0)
        case "\u{066B}": "."
        case "\u{066C}", "\u{060C}": ","
        case _ where properties.isWhitespace: " "
        case _ where self == "±" || properties.generalCategory == .format: nil
        default: asciiDigit ?? self
        }
    }

    /// Nil unless it is a decimal digit of some script.
    fileprivate var asciiDigit: Unicode.Scalar? {
        guard properties.numericType == .decimal, let value = properties.numericValue else { return nil }
        return Unicode.Scalar(UInt8(value) + 0x30)
    }
}
