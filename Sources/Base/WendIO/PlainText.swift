extension String {
    /// Whether it is only words and figures in ASCII, which need no escaping in any text format. Most text is.
    package var isPlain: Bool {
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
    package var onOneLine: String {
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

    package var capitalisingFirst: String { prefix(1).uppercased() + dropFirst() }
}
