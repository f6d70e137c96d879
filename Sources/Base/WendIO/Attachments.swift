extension String {
    /// Whether it is the path of a file that Dawarich attaches to an account archive, such as `files/import_7_a.gpx`.
    /// Those may be broken, and each archive holds all the earlier ones, so they are not opened.
    package var isDawarichAttachment: Bool {
        let parts = split(separator: "/").suffix(2)
        guard parts.count == 2, parts.first == "files", let name = parts.last else { return false }
        let words = name.split(separator: "_", maxSplits: 2)
        return words.count == 3 && ["import", "export"].contains(words[0]) && Int(words[1]) != nil
    }
}
