import Synchronization
import WendModel
import WendPlatform

/// A hidden folder on the destination's disk, in which finished files wait to be renamed.
final class StagingFolder: Sendable {
    static let prefix = ".wend-staging-"
    private static let inUse = Mutex<Set<String>>([])

    private let path: String
    private let lock: File
    private let counter = Atomic(0)

    init(in parent: String) throws {
        Self.removeAbandoned(in: parent)
        (path, lock) = try Self.inUse.withLock { inUse in
            let folder = try Self.makeLocked(in: parent)
            inUse.insert(folder.path)
            return folder
        }
    }

    /// Until a new folder is locked, another run may take it for an abandoned one. Then this makes another.
    private static func makeLocked(in parent: String) throws -> (path: String, lock: File) {
        while true {
            var template = Array(parent.appendingPath(prefix + "XXXXXX").utf8CString)
            guard mkdtemp(&template) != nil else { throw Diagnostic.system("write in this folder", parent) }
            let path = String(decoding: template.dropLast().map(UInt8.init(bitPattern:)), as: UTF8.self)
            do {
                let lock = try File(reading: path)
                let isTaken = flock(lock.descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK
                if !isTaken, FileStatus(path) != nil { return (path, lock) }
            } catch {
                guard FileStatus(path) == nil else { throw error }
            }
        }
    }

    deinit {
        Self.remove(path)
        _ = Self.inUse.withLock { $0.remove(path) }
    }

    func freshPath() -> String { "\(path)/\(counter.add(1, ordering: .relaxed).newValue)" }

    /// For an interrupted process. It keeps the lock, so that no other thread can make a new folder.
    static func removeAll(then exit: () -> Void) {
        inUse.withLock { paths in
            for path in paths {
                // Renaming first stops other threads from adding files.
                remove(rename(path, path + "-") == 0 ? path + "-" : path)
            }
            exit()
        }
    }

    /// A killed run leaves its folder behind, with the lock released.
    fileprivate static func removeAbandoned(in parent: String) {
        for name in (try? FileSystem.names(in: parent)) ?? [] where name.hasPrefix(prefix) {
            let path = parent.appendingPath(name)
            // A link of that name is not wend's.
            guard FileStatus(asking: { lstat(path, &$0) })?.isFolder == true, let folder = try? File(reading: path),
                flock(folder.descriptor, LOCK_EX | LOCK_NB) == 0
            else { continue }
            withExtendedLifetime(folder) { remove(path) }
        }
    }

    private static func remove(_ path: String) {
        for name in (try? FileSystem.names(in: path)) ?? [] { unlink(path.appendingPath(name)) }
        rmdir(path)
    }
}

extension FileSystem {
    /// Removes what killed runs had staged in that folder. It is for a writer that may stage nothing there this time.
    package static func removeAbandonedDrafts(in folder: String) { StagingFolder.removeAbandoned(in: folder) }
}
