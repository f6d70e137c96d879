import WendIO

/// Finds the notes of days, trips, months and years that the user has renamed or moved, by the `origin` that each holds.
///
/// Another person's journal in the same vault may have had the same paths. So a note in another folder counts only if it is
/// from the same history, and the only one of its origin: of several, some are copies.
struct MovedNotes {
    private typealias Found = (path: String, metadata: NoteMetadata)

    private let given: GivenPaths
    /// A file that is where wend would put it needs no reading.
    private let expectedPaths: [String]
    private var inFolders: [String: [Digest?: [Found]]] = [:]
    private var inVault: [Digest?: [Found]]?

    init(given: GivenPaths, expectedPaths: [String]) {
        self.given = given
        self.expectedPaths = expectedPaths
    }

    /// Where the note is to which wend gave that path. With `orAnywhere` it reads the whole vault, which may be large.
    mutating func path(ofNoteGiven path: String, orAnywhere: Bool, index: inout VaultIndex) throws -> String? {
        let (origin, folder) = (Digest(path: path), path.parentPath)
        if inFolders[folder] == nil {
            let spelled = folder == "." ? "" : index.find(folder).path + "/"
            inFolders[folder] = try read(index.names(in: folder).map { spelled + $0 })
        }
        if let renamed = inFolders[folder]?[origin] {
            return (renamed.first { $0.path.fileName.datePrefix == path.fileName.datePrefix } ?? renamed[0]).path
        }
        if inVault == nil, orAnywhere {
            inVault = try read(index.contents(below: ".") { _ in true }.files)
        }
        let own = inVault?[origin]?.filter { given.isFromThisHistory($0.metadata) } ?? []
        return own.count == 1 ? own[0].path : nil
    }

    private func read(_ paths: [String]) throws -> [Digest?: [Found]] {
        let notes = paths.filter { $0.fileExtension == "md" }
        guard !notes.isEmpty else { return [:] }
        // A sync conflict's copy has the longer name.
        let candidates = Set(notes).subtracting(expectedPaths).sorted { ($0.count, $0) < ($1.count, $1) }
        let found = try OrderedWork.map(candidates) { [vault = given.options.vault] path -> Found? in
            NoteMetadata(ofFile: vault.appendingPath(path)).map { (path, $0) }
        }
        return Dictionary(grouping: found.compactMap(\.self), by: \.metadata.origin)
    }
}

extension Digest {
    /// Of the path that wend gives to a note. For a trip, whose title changes, that ends with its date.
    init(path: String) { self.init(value: path.lowercased(), key: "path") }
}
