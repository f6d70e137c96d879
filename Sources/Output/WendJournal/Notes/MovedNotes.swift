import WendIO

/// Finds the notes of days, trips, months and years that the user has renamed or moved. Each holds its `origin`, which
/// tells it from a note of another journal in the same vault.
struct MovedNotes {
    private let vault: String
    /// In lower case. A file that is where wend would put it needs no reading.
    private let expectedPaths: Set<String>
    private var pathsByOrigin: [Digest: String] = [:]
    private var searchedFolders: Set<String> = []
    private var hasSearchedVault = false

    init(in vault: String, expectedPaths: [String]) {
        self.vault = vault
        self.expectedPaths = Set(expectedPaths.map { $0.lowercased() })
    }

    /// Looks into `folder`, and with `orAnywhere` through the whole vault, which may be large.
    mutating func path(of origin: Digest, in folder: String, orAnywhere: Bool, index: inout VaultIndex) throws
        -> String?
    {
        if !hasSearchedVault, searchedFolders.insert(folder).inserted {
            let spelled = folder == "." ? "" : index.find(folder).path + "/"
            try read(index.names(in: folder).map { spelled + $0 })
        }
        if pathsByOrigin[origin] == nil, orAnywhere, !hasSearchedVault {
            hasSearchedVault = true
            try read(index.contents(below: ".") { _ in true }.files)
        }
        return pathsByOrigin[origin]
    }

    private mutating func read(_ paths: [String]) throws {
        // A sync conflict's copy has the longer name.
        let candidates = paths.filter { $0.fileExtension == "md" && !expectedPaths.contains($0.lowercased()) }
            .sorted { $0.count < $1.count }
        let origins = try OrderedWork.map(candidates) { [vault] in NoteMetadata(ofFile: vault.appendingPath($0))?.origin
        }
        for case (let path, let origin?) in zip(candidates, origins) where pathsByOrigin[origin] == nil {
            pathsByOrigin[origin] = path
        }
    }
}

extension Digest {
    /// Of the path that wend gives to a note. For a trip, whose title changes, that ends with its date.
    init(path: String) { self.init(value: path.lowercased(), key: "path") }
}
