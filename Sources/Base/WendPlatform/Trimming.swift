extension StringProtocol {
    /// Without the scalars at either end that are `unwanted`: by default, spaces and line breaks of any script.
    package func trimmed(of unwanted: (Unicode.Scalar) -> Bool = \.properties.isWhitespace) -> String {
        let scalars = String(self).unicodeScalars.drop(while: unwanted)
        guard let last = scalars.lastIndex(where: { !unwanted($0) }) else { return "" }
        return String(scalars[...last])
    }
}
