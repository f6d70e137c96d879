/// Paths are cut at the byte of a slash, since Swift would join that with an accent behind it into one character.
extension String {
    package func appendingPath(_ name: String) -> String { utf8.last == ascii("/") ? self + name : "\(self)/\(name)" }

    package var parentPath: String {
        guard let slash = utf8.dropLast().lastIndex(of: ascii("/")) else { return self == "/" ? "/" : "." }
        return slash == startIndex ? "/" : String(decoding: utf8[..<slash], as: UTF8.self)
    }

    package var fileName: String {
        String(decoding: utf8.split(separator: ascii("/")).last ?? utf8[...], as: UTF8.self)
    }

    /// Whether it lies in the folder that Google gives every Takeout.
    package var isInTakeout: Bool { ("/" + self).contains("/Takeout/") }

    /// In lower case and without the dot; empty when there is none.
    package var fileExtension: String {
        let parts = fileName.split(separator: ".")
        return parts.count > 1 ? parts[parts.count - 1].lowercased() : ""
    }
}
