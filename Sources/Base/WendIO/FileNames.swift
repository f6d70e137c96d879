import WendPlatform

extension String {
    /// The text as one visible file name that Linux, macOS and Windows all allow. It may come out empty.
    package var asFileName: String {
        // A journal asks for thousands of names, nearly all of plain letters, digits and inner spaces.
        func isPlain(_ byte: UInt8) -> Bool {
            byte.isLetter || byte.isDigit || byte == ascii("-") || byte == ascii(" ")
        }
        if utf8.count <= 200, utf8.allSatisfy(isPlain), utf8.first != ascii(" "), utf8.last != ascii(" "),
            utf8.count > 4 || !Self.windowsDevices.contains(uppercased())
        {
            return self
        }
        var scalars = UnicodeScalarView()
        var size = 0
        for scalar in composed.unicodeScalars.drop(while: { $0 == "." || $0 == " " }) {
            size += UTF8.width(scalar)
            // That leaves room for a number and an extension within 255 bytes.
            guard size <= 200 else { break }
            let isForbidden =
                scalar.properties.generalCategory == .control || #"/\:*?"<>|"#.unicodeScalars.contains(scalar)
            scalars.append(isForbidden ? "-" : scalar)
        }
        while scalars.last == "." || scalars.last == " " { scalars.removeLast() }
        let name = String(scalars)
        return Self.windowsDevices.contains(name.prefix { $0 != "." }.uppercased()) ? "_" + name : name
    }

    private static let windowsDevices = Set(
        ["CON", "PRN", "AUX", "NUL"] + (1...9).flatMap { ["COM\($0)", "LPT\($0)"] })
}
