import WendIO

/// Follows one entry's lines just far enough to tell scalars, comments and open quotes or brackets.
struct YAMLScanner {
    private(set) var scalars: [String] = []
    private(set) var key: String?
    private var scalar: [UInt8] = []
    private var quote: UInt8?
    private var depth = 0
    /// After a `|` or `>`, lines that are indented more than this are text.
    private var textIndent: Int?

    var isOpen: Bool { quote != nil || depth > 0 }

    func isInText(_ line: Line) -> Bool { quote != nil || textIndent.map { line.indent > $0 } == true }

    /// Returns the line's comment, which may be empty.
    mutating func scan(_ line: Line) -> ArraySlice<UInt8> {
        if quote == nil, isInText(line) { return [] }
        textIndent = nil
        var rest = line.text
        while !rest.isEmpty {
            if quote == nil, rest.first?.isBlank == true, rest.first(where: { !$0.isBlank }) == ascii("#") { break }
            let byte = rest.removeFirst()
            if quote != nil { takeQuoted(byte, before: &rest) } else { take(byte, before: &rest, indent: line.indent) }
        }
        if quote == nil { finishScalar() }
        return rest
    }

    private mutating func takeQuoted(_ byte: UInt8, before rest: inout ArraySlice<UInt8>) {
        if byte == ascii("\\"), quote == ascii("\"") {
            scalar += [byte] + rest.prefix(1)
            rest = rest.dropFirst()
        } else if byte != quote {
            scalar.append(byte)
        } else if byte == ascii("'"), rest.first == byte {
            scalar.append(rest.removeFirst())
        } else {
            finishScalar()
        }
    }

    private mutating func take(_ byte: UInt8, before rest: inout ArraySlice<UInt8>, indent: Int) {
        let endsWord = rest.first?.isBlank != false
        switch Unicode.Scalar(byte) {
        case " ", "\t":
            rest = rest.drop(while: \.isBlank)
            if !scalar.isEmpty { scalar.append(byte) }
        case "\"" where scalar.isEmpty, "'" where scalar.isEmpty: quote = byte
        case "[" where scalar.isEmpty, "{" where scalar.isEmpty: depth += 1
        case "]" where depth > 0, "}" where depth > 0, "," where depth > 0:
            finishScalar()
            if byte != ascii(",") { depth -= 1 }
        case ":" where endsWord:
            finishScalar()
            if scalars.count == 1 { key = scalars[0] }
        case "-" where endsWord && scalar.isEmpty: break
        default:
            if scalar.isEmpty, byte == ascii("|") || byte == ascii(">") { textIndent = indent }
            scalar.append(byte)
        }
    }

    private mutating func finishScalar() {
        let text = String(decoding: scalar, as: UTF8.self)
        if quote != nil || !text.isEmpty { scalars.append(quote == ascii("\"") ? text : text.asYAML) }
        scalar = []
        quote = nil
    }
}
