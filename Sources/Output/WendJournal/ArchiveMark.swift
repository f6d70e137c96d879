import WendIO

/// How a vault or a saved output knows its archive again. Only then does a day that the input lacks show that something was taken back.
package struct ArchiveMark: Equatable, Sendable {
    /// A digest of how the archive began, which its copies share.
    package var origin: String
    /// A digest of its file's birth, which outlasts the undoing of its first import.
    package var file: String?

    /// `origin` is text that only this archive has. Nil for an archive that is empty and not the one of `earlier`.
    package init?(path: String, origin: String?, earlier: ArchiveMark?) {
        file = FileSystem.birthMark(of: path).map(Self.digest)
        guard let origin = file != nil && file == earlier?.file ? earlier?.origin : origin.map(Self.digest) else {
            return nil
        }
        self.origin = origin
    }

    package init(origin: String, file: String?) {
        self.origin = origin
        self.file = file
    }

    private static func digest(_ text: String) -> String { String(ArraySlice(text.utf8).checksum.suffix(10)) }
}
