import CWendSystem
import Synchronization
import WendModel
import WendPlatform

/// A file being written aside.
struct Draft {
    let file: File
    /// Nil while the file has no name, so that not even a kill can leave it behind.
    let path: String?

    /// A power cut can keep a rename and lose the content. So where the old file is the only copy of anything, this
    /// waits until the new one is on the disk.
    func prepare(toReplace old: FileStatus, isOnlyCopy: Bool) throws {
        fchmod(file.descriptor, old.mode & 0o777)
        if isOnlyCopy { try file.synchronize() }
    }
}

/// Makes drafts on the disk of their destination.
final class Staging: Sendable {
    private let foldersByDevice = Mutex<[UInt64: StagingFolder]>([:])

    func makeDraft(for destination: String, shownAs path: String) throws -> Draft {
        let nameless = wend_open_nameless(try nearestFolder(of: destination).path, 0o666)
        if nameless >= 0 { return Draft(file: File(descriptor: nameless, path: path), path: nil) }
        let staged = try stagingFolder(for: destination).freshPath()
        let descriptor = open(staged, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
        guard descriptor >= 0 else { throw Diagnostic.system("write", path) }
        return Draft(file: File(descriptor: descriptor, path: path), path: staged)
    }

    /// The hidden path from which the draft can be renamed.
    func name(_ draft: Draft, near destination: String) throws -> String {
        if let path = draft.path { return path }
        let staged = try stagingFolder(for: destination).freshPath()
        guard wend_link_nameless(draft.file.descriptor, staged) == 0 else {
            throw Diagnostic.system("write", draft.file.path)
        }
        return staged
    }

    private func stagingFolder(for destination: String) throws -> StagingFolder {
        let (parent, status) = try nearestFolder(of: destination)
        return try foldersByDevice.withLock { folders in
            let folder = try folders[status.identity.device] ?? StagingFolder(in: parent)
            folders[status.identity.device] = folder
            return folder
        }
    }

    private func nearestFolder(of destination: String) throws -> (path: String, status: FileStatus) {
        let path = destination.parentPath
        guard let status = FileStatus(path) else {
            guard path != destination else { throw Diagnostic.system("write", path) }
            return try nearestFolder(of: path)
        }
        guard status.isFolder else {
            throw Diagnostic("is a file, where a folder is needed", path: path, remedy: "choose another name")
        }
        return (path, status)
    }
}
