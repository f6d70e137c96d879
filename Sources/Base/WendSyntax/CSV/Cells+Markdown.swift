import WendIO

extension Cells {
    /// Takes a line such as `| a | b |`. A lone dash is an empty cell.
    package func scan(markdown line: ByteView) {
        removeAll()
        var start = line.first == ascii("|") ? 1 : 0
        while start < line.count {
            var end = start
            while end < line.count, line[end] != ascii("|") { end += line[end] == ascii("\\") ? 2 : 1 }
            let cell = line.part(start..<min(end, line.count)).trimmed
            append(cell == "-" ? ByteView("") : cell, .markdown)
            start = end + 1
        }
    }
}

extension ByteBuffer {
    /// Text for a cell of a Markdown table, in which nothing is markup, not even for Obsidian.
    package func append(markdownCell text: String) {
        if text == "-" { append("\\") }
        var previous: UInt8 = 0
        for byte in text.utf8 {
            defer { previous = byte }
            if byte == ascii("\n"), previous == ascii("\r") { continue }
            if byte == ascii("\n") || byte == ascii("\r") {
                append("<br>")
                continue
            }
            if "\\|*_`[]<>#&~$=%^".utf8.contains(byte) { append("\\") }
            append(byte)
        }
    }
}

extension String {
    init(markdownCell cell: ByteView) {
        var plain: [UInt8] = []
        var index = 0
        while index < cell.count {
            if cell.part(from: index).hasPrefix("<br>") {
                plain.append(ascii("\n"))
                index += 4
                continue
            }
            let next = cell.byte(at: index + 1)
            if cell[index] == ascii("\\"), (0x21..<0x7F).contains(next), !next.isLetter, !next.isDigit { index += 1 }
            plain.append(cell[index])
            index += 1
        }
        self = plain.withByteView(\.string)
    }
}
