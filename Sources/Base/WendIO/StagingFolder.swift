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
        var template = Array(parent.appendingPath(Self.prefix + "XXXXXX").utf8CString)
        path = try Self.inUse.withLock { inUse in
            guard mkdtemp(&template) != nil else { throw Diagnostic.system("write in this folder", parent) }
            let path = String(decoding: template.dropLast().map(UInt8.init(bitPattern:)), as: UTF8.self)
            inUse.insert(path)
            return path
        }
        lock = try File(reading: path)
        flock(lock.descriptor, LOCK_EX | LOCK_NB)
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
    private static func removeAbandoned(in parent: String) {
        for name in (try? FileSystem.names(in: parent)) ?? [] where name.hasPrefix(prefix) {
            let path = parent.appendingPath(name)
            // An empty one may be a moment old and not locked yet. A link is not ours.
            guard FileStatus(asking: { lstat(path, &$0) })?.isFolder == true, let folder = try? File(reading: path),
                (try? FileSystem.names(in: path))?.isEmpty == false, flock(folder.descriptor, LOCK_EX | LOCK_NB) == 0
            else { continue }
            remove(path)
        }
    }

    private static func remove(_ path: String) {
        for name in (try? FileSystem.names(in: path)) ?? [] { unlink(path.appendingPath(name)) }
        rmdir(path)
    }
}
