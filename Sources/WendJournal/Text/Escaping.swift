import WendIO

extension String {
    /// Most text is words and figures in ASCII, which no context would take for anything else.
    private var isPlain: Bool {
        var previous = ascii(" ")
        for byte in utf8 {
            switch Unicode.Scalar(byte) {
            case "a"..."z", "A"..."Z", "0"..."9", ",", "/": break
            case " " where previous != byte && previous != ascii("."): break
            case "." where previous != ascii(" "), ":" where previous != byte && previous != ascii(" "): break
            default: return false
            }
            previous = byte
        }
        return previous != ascii(" ") && previous != ascii(".")
    }

    /// With a space for each run of line breaks, blanks and control characters, and none at the ends.
    var onOneLine: String {
        if isPlain { return self }
        var scalars = UnicodeScalarView()
        var isAfterBreak = false
        for scalar in unicodeScalars {
            switch scalar.value {
            case ...0x20, 0x7F...0x9F, 0x2028, 0x2029, 0xFEFF, 0xFFFE, 0xFFFF: isAfterBreak = true
            default:
                if isAfterBreak, !scalars.isEmpty { scalars.append(" ") }
                scalars.append(scalar)
                isAfterBreak = false
            }
        }
        return String(scalars)
    }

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

    var capitalisingFirst: String { prefix(1).uppercased() + dropFirst() }
}
