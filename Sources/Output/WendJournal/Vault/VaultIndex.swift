import WendIO

/// The names that are in a vault, from one listing of each folder. A vault may be synced to a system that ignores
/// case and Unicode normalisation, so a name that differs from an existing one only in those is taken to mean it.
struct VaultIndex {
    let root: String
    private var folders: [String: (path: String, names: [String: [String]])] = [:]

    init(root: String) { self.root = root }

    /// The path as the vault spells it, and whether something is there.
    mutating func find(_ path: String) -> (path: String, exists: Bool) {
        let parent = path.parentPath
        let name = path.fileName
        let folder = folders[parent] ?? list(parent)
        let twins = folder.names.isEmpty ? nil : folder.names[name.lowercased()]
        let found = twins?.first { $0.utf8.elementsEqual(name.utf8) } ?? twins?.min(by: FileSystem.isInByteOrder)

        return (folder.path + (found ?? name), found != nil)
    }

    /// The path from the root of the Obsidian vault that `root` lies in to `root`, with a final slash. It is empty
    /// where `root` is the vault itself.
    var pathInObsidianVault: String {
        var existing = root
        var parts: [String] = []
        while FileStatus(existing) == nil, existing.parentPath != existing {
            parts.insert(existing.fileName, at: 0)
            existing = existing.parentPath
        }
        var folder = FileSystem.resolve(existing) ?? existing
        while FileStatus(folder.appendingPath(".obsidian"))?.isFolder != true {
            guard folder.parentPath != folder else { return "" }
            parts.insert(folder.fileName, at: 0)
            folder = folder.parentPath
        }
        return parts.map { $0 + "/" }.joined()
    }

    /// In byte order.
    mutating func names(in folder: String) -> [String] {
        (folders[folder] ?? list(folder)).names.values.flatMap(\.self).sorted(by: FileSystem.isInByteOrder)
    }

    /// Every wanted file below a folder, as the vault spells its path, and the folders that were searched. Hidden folders,
    /// such as Obsidian's trash and Git's, hold copies that wend did not make. Links are followed, each folder once.
    mutating func contents(below folder: String, where isWanted: (_ path: String) -> Bool) -> (
        files: [String], folders: [String]
    ) {
        var found: (files: [String], folders: [String]) = ([], [])
        var seen: Set<FileStatus.Identity> = []
        var pending = [folder == "." ? "" : find(folder).path + "/"]
        while let folder = pending.popLast() {
            guard let identity = FileStatus(root.appendingPath(folder))?.identity, seen.insert(identity).inserted else {
                continue
            }
            found.folders.append(folder)
            let listing = (try? FileSystem.contents(ofFolder: root.appendingPath(folder))) ?? []
            var (files, folders): ([String], [String]) = ([], [])
            for (name, isFile) in listing where !name.hasPrefix(".") {
                if !isFile, FileStatus(root.appendingPath(folder + name))?.isFolder == true {
                    folders.append(folder + name)
                } else if isWanted(folder + name) {
                    files.append(folder + name)
                }
            }
            found.files += files.sorted(by: FileSystem.isInByteOrder)
            pending += folders.sorted(by: FileSystem.isInByteOrder).map { $0 + "/" }
        }
        return found
    }

    private mutating func list(_ folder: String) -> (path: String, names: [String: [String]]) {
        let path = folder == "." ? "" : find(folder).path + "/"
        let names = (try? FileSystem.names(in: root.appendingPath(path))) ?? []
        let listing = (path, Dictionary(grouping: names) { $0.lowercased() })
        folders[folder] = listing
        return listing
    }
}
