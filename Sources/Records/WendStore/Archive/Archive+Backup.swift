import WendIO
import WendModel

extension Archive {
    /// Writes a whole and consistent copy, which only its owner can read. It appears complete or not at all, and never
    /// in place of another file: with the two names swapped, that would be the archive.
    package func backUp(to path: String) throws {
        let taken = Diagnostic(
            "already exists, and a backup replaces nothing", path: path,
            remedy: "choose another name, such as one with the date"
        ).ofKind(.alreadyExists)
        guard FileStatus(path).map({ $0.isRegular && $0.size == 0 }) ?? true else { throw taken }
        if let leftover = [path + "-journal", path + "-wal"].first(where: { FileStatus($0) != nil }) {
            throw Diagnostic(
                "it is left of an earlier file, and would spoil a backup beside it", path: leftover,
                remedy: "choose another name")
        }
        let isMade = try FileSystem.makeAside(path) { try database.copy(to: $0, finishing: Self.removeWhatIsKept) }
        guard isMade else { throw taken }
    }
}
