import CWendSystem
import Foundation
import Synchronization
import WendModel

/// Files that appear together or not at all. Each is written aside, and `commit` renames them into place.
package final class FileTransaction: Sendable {
    package enum Outcome: Sendable { case created, replaced, unchanged }

    private struct Rename {
        let staged: String
        let destination: String
        let before: FileStatus?
    }

    private let isDryRun: Bool
    private let renames = Mutex<[Rename]>([])
    private let foldersByDevice = Mutex<[UInt64: StagingFolder]>([:])

    /// A dry run compares with what exists and writes nothing.
    package init(isDryRun: Bool = false) { self.isDryRun = isDryRun }

    /// Stages what `write` produces. Other content at `path` is an error unless `replacing`. Any thread may call it.
    @discardableResult
    package func stage(_ path: String, replacing: Bool, write: (any ByteSink) throws -> Void) throws -> Outcome {
        let before = FileStatus(path)
        if let before, !before.isRegular { return try writeThrough(to: path, status: before, write: write) }
        if isDryRun, before == nil { return .created }
        // Renaming over a link would cut it.
        let destination = before == nil ? path : FileSystem.resolve(path) ?? path
        var draft: Draft?
        let sink = try ChangeDetector(existing: before == nil ? nil : File(reading: path)) {
            guard before == nil || replacing else {
                throw Diagnostic(
                    "already exists, with other content", path: path,
                    remedy: "choose another name, or add --force to replace it")
            }
            draft = self.isDryRun ? nil : try self.makeDraft(for: destination, shownAs: path)
            return draft?.file
        }
        try write(sink)
        guard try sink.finish() else { return .unchanged }
        if let draft {
            let staged = try finish(draft, for: destination, replacing: before)
            renames.withLock { $0.append(Rename(staged: staged, destination: destination, before: before)) }
        }
        return before == nil ? .created : .replaced
    }

    /// Fails, before anything is replaced, if a destination has changed since it was staged.
    package func commit() throws {
        let renames = renames.withLock { pending in
            defer { pending = [] }
            return pending
        }
        if let changed = renames.first(where: { FileStatus($0.destination) != $0.before }) {
            throw Diagnostic.changedMeanwhile(changed.destination)
        }
        for folder in Set(renames.map(\.destination.parentPath)) { try FileSystem.makeFolder(folder) }
        for step in renames where rename(step.staged, step.destination) != 0 {
            throw Diagnostic.system("write", step.destination)
        }
    }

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
        let draft = try makeDraft(for: destination, shownAs: path)
        try content.withByteView(draft.file.write)
        var owner = stat()
        if stat(path, &owner) == 0 { _ = fchown(draft.file.descriptor, owner.st_uid, owner.st_gid) }
        let staged = try finish(draft, for: destination, replacing: before)
        // A file's time is too coarse to show every change.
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
            ? Draft(file: File(descriptor: nameless, path: path), path: nil) : try makeDraft(for: path, shownAs: path)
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

    private struct Draft {
        let file: File
        /// Nil while the file has no name.
        let path: String?
    }

    private func makeDraft(for destination: String, shownAs path: String) throws -> Draft {
        let nameless = wend_open_nameless(try nearestFolder(of: destination).path, 0o666)
        if nameless >= 0 { return Draft(file: File(descriptor: nameless, path: path), path: nil) }
        let staged = try stagingFolder(for: destination).freshPath()
        let descriptor = open(staged, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
        guard descriptor >= 0 else { throw Diagnostic.system("write", path) }
        return Draft(file: File(descriptor: descriptor, path: path), path: staged)
    }

    private func finish(_ draft: Draft, for destination: String, replacing old: FileStatus?) throws -> String {
        if let old {
            fchmod(draft.file.descriptor, old.mode & 0o777)
            // Else a power cut could keep the rename and lose the content, and so the old file too.
            try draft.file.synchronize()
        }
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

    /// A device or a named pipe cannot be replaced, only written to.
    private func writeThrough(to path: String, status: FileStatus, write: (any ByteSink) throws -> Void) throws
        -> Outcome
    {
        guard !status.isFolder else { throw Diagnostic("is a folder", path: path, remedy: "name a file in it") }
        if isDryRun { return .created }
        let descriptor = open(path, O_WRONLY | O_CLOEXEC)
        guard descriptor >= 0 else { throw Diagnostic.system("write", path) }
        try write(File(descriptor: descriptor, path: path))
        return .created
    }
}

extension Diagnostic {
    package static func changedMeanwhile(_ path: String) -> Diagnostic {
        Diagnostic("changed while wend was working, so it was left alone", path: path, remedy: "run the command again")
    }
}

/// Writes nothing while the bytes equal the existing file's, so that a repeated run does not touch the disk.
private final class ChangeDetector: ByteSink {
    private let existing: File?
    private let openTarget: () throws -> File?
    private let old = ByteBuffer()
    private var matched = 0
    private var hasChanged = false
    private var target: File?

    init(existing: File?, openTarget: @escaping () throws -> File?) {
        self.existing = existing
        self.openTarget = openTarget
    }

    func write(_ bytes: ByteView) throws {
        if !hasChanged {
            if try readOld(bytes.count, at: matched).equals(bytes) {
                matched += bytes.count
                return
            }
            try beginChange()
        }
        try target?.write(bytes)
    }

    /// Whether the content differs from the existing file's.
    func finish() throws -> Bool {
        if !hasChanged, existing?.status?.size != matched { try beginChange() }
        return hasChanged
    }

    private func beginChange() throws {
        hasChanged = true
        target = try openTarget()
        for offset in stride(from: 0, to: matched, by: 1 << 20) {
            try target?.write(readOld(min(1 << 20, matched - offset), at: offset))
        }
    }

    private func readOld(_ count: Int, at offset: Int) throws -> ByteView {
        old.removeAll()
        try existing?.read(into: old, count: count, at: offset)
        return old.view
    }
}
