import WendPlatform

extension String {
    /// Letters that have no accent to take off, as people without them type them.
    private static let plainLetters: [Unicode.Scalar: String] = [
        "ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ħ": "h",
        "ς": "σ",
        "'": "", "’": "",
    ]

    /// What must all be in a text that this one finds.
    package var searchWords: [String] { searchKey.split(separator: " ").map(String.init) }

    /// In lower case, without accents, and with spaces for punctuation.
    package var searchKey: String {
        var key = ""
        for scalar in decomposed.lowercased().unicodeScalars {
            guard !(0x300...0x36F).contains(scalar.value) else { continue }
            let isSeparator = Character(scalar).isPunctuation || scalar.properties.isWhitespace
            key += Self.plainLetters[scalar] ?? (isSeparator ? " " : String(scalar))
        }
        return key
    }

    package func containsAll(_ words: [String]) -> Bool { words.allSatisfy { contains($0) } }
}
