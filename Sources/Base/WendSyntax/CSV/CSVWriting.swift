import WendIO

extension ByteBuffer {
    /// Text as one CSV cell, in quotes where it needs them. What a spreadsheet would run as a formula follows an
    /// apostrophe, so append numbers as numbers and not through this.
    package func append(csv text: String) {
        // Every likely separator is quoted, because a spreadsheet splits at the one of its own locale.
        let needsQuotes =
            text.utf8.contains { $0 < 0x20 || $0 == ascii("\"") || $0 == ascii(",") || $0 == ascii(";") }
            || text.first?.isWhitespace == true || text.last?.isWhitespace == true
        if needsQuotes { append("\"") }
        if text.looksLikeFormula { append("'") }
        for byte in text.utf8 {
            if byte == ascii("\"") { append(byte) }
            append(byte)
        }
        if needsQuotes { append("\"") }
    }
}

extension String {
    /// Apostrophes before the sign count too, so that text such as `'=1` comes back as it was.
    var looksLikeFormula: Bool { utf8.first { $0 != ascii("'") }.map("=+-@\t\r".utf8.contains) ?? false }
}
