import WendIO

extension String {
    /// One line that Obsidian, Dataview and Templater all take as text.
    var asMarkdown: String {
        if isPlain { return self }
        let bytes = Array(onOneLine.utf8)
        let digits = bytes.prefix { $0 >= ascii("0") && $0 <= ascii("9") }.count
        var escaped: [UInt8] = []
        escaped.reserveCapacity(bytes.count + 8)
        for (index, byte) in bytes.enumerated() {
            let isBeforeSpace = index + 1 == bytes.count || bytes[index + 1] == ascii(" ")
            let isMarkup =
                switch Unicode.Scalar(byte) {
                case "\\", "*", "_", "#", "`", "~", "[", "]", "<", ">", "$", "|", "^", "%": true
                case "=", ":": index == 0 || bytes[index - 1] == byte
                case "&": !isBeforeSpace
                case "-", "+": index == 0
                case ".", ")": index > 0 && index == digits && isBeforeSpace
                default: false
                }
            if isMarkup { escaped.append(ascii("\\")) }
            escaped.append(byte)
        }
        return String(decoding: escaped, as: UTF8.self)
    }

    /// Markdown whose bars, such as a wikilink's, do not end a table's cell.
    var asTableCell: String {
        var bytes: [UInt8] = []
        for byte in utf8 {
            if byte == ascii("|"), bytes.last != ascii("\\") { bytes.append(ascii("\\")) }
            bytes.append(byte)
        }
        return String(decoding: bytes, as: UTF8.self)
    }

    /// What stands between the double quotes of a YAML scalar.
    var asYAML: String {
        if isPlain { return self }
        var escaped = UnicodeScalarView()
        for scalar in onOneLine.unicodeScalars {
            if scalar == "\"" || scalar == "\\" { escaped.append("\\") }
            // Templater runs whatever follows <% in a new note.
            if scalar == "%", escaped.last == "<" { escaped += "\\x25".unicodeScalars } else { escaped.append(scalar) }
        }
        return String(escaped)
    }

    /// A file name that a wikilink can point to. It may come out empty.
    var asNoteName: String {
        let plain = unicodeScalars.map { #"#^[]|%<>"*?`$\"#.unicodeScalars.contains($0) ? " " : $0 }
        return String(UnicodeScalarView(plain)).onOneLine.asFileName
    }
}
