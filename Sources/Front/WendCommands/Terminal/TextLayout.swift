extension String {
    /// How wide a terminal shows it: East Asian characters and emoji take two columns.
    var columns: Int {
        reduce(0) { width, character in
            guard let scalar = character.unicodeScalars.first, scalar.value >= 0x1100 else { return width + 1 }
            let isWide = scalar.properties.isEmojiPresentation || Self.wideBlocks.contains { $0.contains(scalar.value) }
            return width + (isWide ? 2 : 1)
        }
    }

    private static let wideBlocks: [ClosedRange<UInt32>] = [
        0x1100...0x115F, 0x2E80...0xA4CF, 0xAC00...0xD7A3, 0xF900...0xFAFF, 0xFF00...0xFF60, 0x20000...0x3FFFD,
    ]

    /// The words in lines of at most `width` columns.
    func wrapped(to width: Int) -> [String] {
        split(separator: " ").reduce(into: []) { lines, word in
            guard let last = lines.last, last.count + 1 + word.count <= width else { return lines.append(String(word)) }
            lines[lines.count - 1] = "\(last) \(word)"
        }
    }
}

extension [[String]] {
    /// The groups of lines that have any, with a blank line between each two.
    var paragraphs: [String] { [String](filter { !$0.isEmpty }.joined(separator: [""])) }
}
