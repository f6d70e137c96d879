extension String {
    /// The text as one value of a query or a form.
    package var asQueryValue: String { percentEncoded(keeping: "-._~") }

    /// With `%XX` for each byte other than the letters and figures of ASCII and the ASCII `signs`.
    package func percentEncoded(keeping signs: String) -> String {
        utf8.map { byte in
            let character = Character(Unicode.Scalar(byte))
            let isKept = character.isASCII && (character.isLetter || character.isNumber || signs.utf8.contains(byte))
            return isKept ? String(character) : (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
        }.joined()
    }

    /// Nil if a `%` lacks its two hexadecimal figures, or the bytes are not UTF-8.
    package var percentDecoded: String? {
        let pieces = utf8.split(separator: UInt8(ascii: "%"), omittingEmptySubsequences: false)
        var bytes = Array(pieces[0])
        for piece in pieces.dropFirst() {
            let figures = piece.prefix(2).compactMap { Character(Unicode.Scalar($0)).hexDigitValue }
            guard figures.count == 2 else { return nil }
            bytes += [UInt8(figures[0] * 16 + figures[1])] + piece.dropFirst(2)
        }
        return String(validating: bytes, as: UTF8.self)
    }
}
