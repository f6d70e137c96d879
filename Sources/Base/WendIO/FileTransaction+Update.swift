import CWendSystem
import WendModel
import WendPlatform

extension FileTransaction {
    /// Gives one file the content that `change` makes of its old content, at once and in one step. If the file is
    /// read-only, or changes meanwhile, it stays as it is. Any thread may call it.
    package func update(_ path: String, change: ([UInt8]?) throws -> [UInt8]) throws -> Outcome {
        guard let before = FileStatus(path) else {
            let content = try change(nil)
            if !isDryRun { try create(path, content: content) }
            return .created
        }
        guard before.isRegular else { throw Diagnostic("it is not a file", path: path, remedy: "move it away") }
        guard before.size <= Limits.recordSize else { throw Diagnostic("it is too large", path: path) }
        let old = try FileSystem.contents(of: path)
        let content = try change(old)
        guard content != old else { return .unchanged }
        guard before.mode & 0o222 != 0, access(path, W_OK) == 0 else {
            throw Diagnostic("it is read-only", path: path, remedy: "make it writable to have it updated")
        }
        if isDryRun { return .replaced }

        let destination = FileSystem.resolve(path) ?? path
        let draft = try staging.makeDraft(for: destination, shownAs: path)
        try content.withByteView(draft.file.write)
        var owner = stat()
        if stat(path, &owner) == 0 { _ = fchown(draft.file.descriptor, owner.st_uid, owner.st_gid) }
        try draft.prepare(toReplace: before, isOnlyCopy: true)
        let staged = try staging.name(draft, near: destination)
        // The content is compared too, because a file's modification time is too coarse to show every change.
        guard (try? FileSystem.contents(of: path)) == old, FileStatus(path) == before else {
            throw Diagnostic.changedMeanwhile(path)
        }
        guard rename(staged, destination) == 0 else { throw Diagnostic.system("write", path) }
        return .replaced
    }

    /// Linking, unlike renaming, fails if a file has appeared meanwhile.
    private func create(_ path: String, content: [UInt8]) throws {
        var nameless = wend_open_nameless(path.parentPath, 0o666)
        if nameless < 0 {
            try FileSystem.makeFolder(path.parentPath)
            nameless = wend_open_nameless(path.parentPath, 0o666)
        }
        let draft =
            nameless >= 0
            ? Draft(file: File(descriptor: nameless, path: path), path: nil)
            : try staging.makeDraft(for: path, shownAs: path)
        try content.withByteView(draft.file.write)
        if draft.path.map({ link($0, path) }) ?? wend_link_nameless(draft.file.descriptor, path) == 0 { return }
        let failure = Diagnostic.system("write", path)
        guard FileStatus(asking: { lstat(path, &$0) }) == nil else {
            throw FileStatus(path) == nil
                ? Diagnostic("it is a link to nothing", path: path, remedy: "mend or remove the link")
                : Diagnostic.changedMeanwhile(path)
        }
        // Some file systems have no links.
        guard let staged = draft.path, rename(staged, path) == 0 else { throw failure }
    }
}

extension FileTransaction {
    /// Removes a file that was seen to hold `content`. If it is read-only, or holds something else by now, it stays.
    package func remove(_ path: String, holding content: [UInt8]) throws {
        guard let status = FileStatus(path), status.mode & 0o222 != 0, access(path, W_OK) == 0 else {
            throw Diagnostic("it is read-only", path: path, remedy: "make it writable to have it removed")
        }
        guard try FileSystem.contents(of: path) == content else { throw Diagnostic.changedMeanwhile(path) }
        guard !isDryRun else { return }
        // Removing only a symbolic link would leave the content behind.
        guard unlink(FileSystem.resolve(path) ?? path) == 0 else { throw Diagnostic.system("remove", path) }
        unlink(path)
    }
}
