import CWendSystem
import WendModel
import WendPlatform

/// Listing, reading and making files and folders, with errors that name the path.
package enum FileSystem {
    /// The names in a folder, in no particular order.
    package static func names(in folder: String, atMost limit: Int = .max) throws -> [String] {
        try contents(ofFolder: folder, atMost: limit).map(\.name)
    }

    /// The same, and whether the listing says that each is a plain file, which spares a look at it. Not every disk says so.
    package static func contents(ofFolder folder: String, atMost limit: Int = .max) throws -> [(
        name: String, isFile: Bool
    )] {
        guard let listing = opendir(folder) else { throw Diagnostic.system("list the folder", folder) }
        defer { closedir(listing) }
        var names: [(name: String, isFile: Bool)] = []
        while names.count < limit, let entry = readdir(listing) {
            let offset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
            let name = String(cString: (UnsafeRawPointer(entry) + offset).assumingMemoryBound(to: CChar.self))
            if name != ".", name != ".." { names.append((name, entry.pointee.d_type == DT_REG)) }
        }
        return names
    }

    /// Every ordinary file below a folder, in byte order of the paths. Links are followed, each folder once.
    package static func files(below root: String) throws -> [(path: String, size: Int)] {
        var files: [(path: String, size: Int)] = []
        var seen = Set([FileStatus(root)?.identity])
        var folders = [root]
        while let folder = folders.popLast() {
            for name in try names(in: folder).sorted(by: isInByteOrder) where !name.hasPrefix(StagingFolder.prefix) {
                let path = folder.appendingPath(name)
                guard let status = FileStatus(path) else {
                    // A link to nothing holds no data, but a file that cannot be examined might.
                    if errno == ELOOP || (errno == ENOENT && !name.contains("\u{FFFD}")) { continue }
                    throw Diagnostic.system("open", path, remedy: errno == ENOENT ? "give it a name in UTF-8" : nil)
                }
                if status.isRegular { files.append((path, status.size)) }
                if status.isFolder, seen.insert(status.identity).inserted { folders.append(path) }
            }
        }
        return files.sorted { isInByteOrder($0.path, $1.path) }
    }

    package static func isInByteOrder(_ a: String, _ b: String) -> Bool { strcmp(a, b) < 0 }

    /// The whole of a small file.
    package static func contents(of path: String) throws -> [UInt8] {
        let buffer = ByteBuffer()
        try File(reading: path).copy(to: buffer)
        return Array(buffer.view)
    }

    package static func makeFolder(_ path: String, mode: mode_t = 0o777) throws {
        if FileStatus(path)?.isFolder == true { return }
        if path.parentPath != path { try makeFolder(path.parentPath, mode: mode) }
        guard mkdir(path, mode) == 0 || (errno == EEXIST && FileStatus(path)?.isFolder == true) else {
            throw Diagnostic.system("make the folder", path)
        }
    }

    /// Text that is the same for as long as this very file exists, also when it is changed or renamed. Nil on a disk
    /// that does not keep the time at which a file was made: a new file may get the number of a removed one.
    package static func birthMark(of path: String) -> String? {
        let time = wend_birth_time(path)
        return time == 0 ? nil : FileStatus(path).map { "\($0.identity.inode) \(time)" }
    }

    /// A short extended attribute of a file.
    package static func attribute(_ name: String, of path: String) -> String? {
        var value = [UInt8](repeating: 0, count: 512)
        let count = wend_get_attribute(path, name, &value, 512)
        return count < 0 ? nil : String(decoding: value[..<count], as: UTF8.self)
    }

    /// It does nothing on a disk that has no extended attributes.
    package static func setAttribute(_ name: String, of path: String, to value: String) {
        if attribute(name, of: path) != value { wend_set_attribute(path, name, value) }
    }

    /// The absolute path without links, if something is there.
    package static func resolve(_ path: String) -> String? {
        guard let resolved = realpath(path, nil) else { return nil }
        defer { free(resolved) }
        return String(cString: resolved)
    }
}
