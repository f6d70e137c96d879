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

    /// The path without links, as far as it exists. So it stays the same when a missing file is made.
    package var asAbsolutePath: String {
        FileSystem.resolve(self) ?? (parentPath == self ? self : parentPath.asAbsolutePath.appendingPath(fileName))
    }

    /// Whether it lies in the folder that Google gives every Takeout.
    package var isInTakeout: Bool { ("/" + self).contains("/Takeout/") }

    /// Whether it is the path of a file that Dawarich attaches to an account archive, such as `files/import_7_a.gpx`.
    /// Those may be broken, and each archive holds all the earlier ones, so they are not opened.
    package var isDawarichAttachment: Bool {
        let parts = split(separator: "/").suffix(2)
        guard parts.count == 2, parts.first == "files", let name = parts.last else { return false }
        let words = name.split(separator: "_", maxSplits: 2)
        return words.count == 3 && ["import", "export"].contains(words[0]) && Int(words[1]) != nil
    }

    /// In lower case and without the dot; empty when there is none.
    package var fileExtension: String {
        let parts = fileName.split(separator: ".")
        return parts.count > 1 ? parts[parts.count - 1].lowercased() : ""
    }
}
