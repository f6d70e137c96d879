import CWendSystem
import Synchronization
import WendModel
import WendPlatform

/// Files that appear together or not at all. Each is written aside, and `commit` puts them in place.
package final class FileTransaction: Sendable {
    package enum Outcome: Sendable { case created, replaced, unchanged }

    private struct Change {
        enum Content {
            case nameless(Draft)
            case staged(path: String)
            case removal
        }

        let content: Content
        let destination: String
        let before: FileStatus?
    }

    let isDryRun: Bool
    let staging = Staging()
    private let sources: Set<FileStatus.Identity>
    private let changes = Mutex<[Change]>([])

    /// A dry run compares with what exists and writes nothing. `sources` are the files that the content was read from,
    /// which could not be made again.
    package init(isDryRun: Bool = false, sources: [String] = []) {
        self.isDryRun = isDryRun
        self.sources = Set(sources.compactMap { FileStatus($0)?.identity })
    }

    /// Stages and commits a single file.
    package static func write(_ path: String, replacing: Bool, content: (any ByteSink) throws -> Void) throws {
        let transaction = FileTransaction()
        try transaction.stage(path, replacing: replacing, write: content)
        try transaction.commit()
    }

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
            if before != nil { try Self.refuseDatabase(at: path) }
            guard before == nil || replacing else {
                throw Diagnostic(
                    "already exists, with other content", path: path,
                    remedy: "\(add: .force) to replace it, or choose another name"
                ).ofKind(.alreadyExists)
            }
            draft = self.isDryRun ? nil : try self.staging.makeDraft(for: destination, shownAs: path)
            return draft?.file
        }
        try write(sink)
        guard try sink.finish() else { return .unchanged }
        if let draft {
            if let before { try draft.prepare(toReplace: before, isOnlyCopy: sources.contains(before.identity)) }
            let staysOpen = draft.path == nil && draft.file.canStayOpen
            let content: Change.Content =
                staysOpen ? .nameless(draft) : .staged(path: try staging.name(draft, near: destination))
            changes.withLock { $0.append(Change(content: content, destination: destination, before: before)) }
        }
        return before == nil ? .created : .replaced
    }

    /// Stages the removal of a regular file.
    package func stageRemoval(of path: String) throws {
        guard let before = FileStatus(path), before.isRegular else { return }
        try Self.refuseDatabase(at: path)
        if !isDryRun { changes.withLock { $0.append(Change(content: .removal, destination: path, before: before)) } }
    }

    /// Fails, before anything is replaced, if a destination has changed since it was staged.
    package func commit() throws {
        let changes = changes.withLock { pending in
            defer { pending = [] }
            return pending
        }
        if let changed = changes.first(where: { FileStatus($0.destination) != $0.before }) {
            throw Diagnostic.changedMeanwhile(changed.destination)
        }
        try ProcessSetup.withoutInterruption { try apply(changes) }
    }

    private func apply(_ changes: [Change]) throws {
        for folder in Set(changes.map(\.destination.parentPath)) { try FileSystem.makeFolder(folder) }
        // New files come first: only they can fail for lack of room, and only they can be taken back.
        var created: [String] = []
        do {
            for change in changes where change.before == nil {
                try apply(change)
                created.append(change.destination)
            }
        } catch {
            for path in created { unlink(path) }
            throw error
        }
        for change in changes where change.before != nil { try apply(change) }
    }

    private func apply(_ change: Change) throws {
        let status =
            switch change.content {
            case .nameless(let draft) where change.before == nil:
                wend_link_nameless(draft.file.descriptor, change.destination)
            case .nameless(let draft): rename(try staging.name(draft, near: change.destination), change.destination)
            case .staged(let path): rename(path, change.destination)
            case .removal: unlink(change.destination)
            }
        guard status == 0 else { throw Diagnostic.system("write", change.destination) }
    }

    /// An archive may be the only copy of a history, and no output is ever meant to take its place.
    private static func refuseDatabase(at path: String) throws {
        let reader = ByteReader(try File(reading: path))
        guard withExtendedLifetime(reader, { reader.peek(16).hasPrefix("SQLite format 3\0") }) else { return }
        throw Diagnostic(
            "is an archive or another database, which wend never replaces", path: path,
            remedy: "choose another name; \(.wendImport) adds to an archive")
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
        Diagnostic(
            "changed while wend was working, so it was left alone", path: path,
            remedy: Message(command: "run the command again", library: "try again")
        )
        .ofKind(.changedMeanwhile)
    }
}
