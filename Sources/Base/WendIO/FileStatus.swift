import WendModel
import WendPlatform

/// What the file system says about a path. Two are equal while the file has not been changed or replaced.
package struct FileStatus: Hashable, Sendable {
    package struct Identity: Hashable, Sendable {
        let device: UInt64
        let inode: UInt64
    }

    package let identity: Identity
    package let size: Int
    let mode: mode_t
    /// In seconds and nanoseconds.
    package let modified: [Int]

    /// Follows symbolic links. Nil when nothing is there.
    package init?(_ path: String) { self.init { stat(path, &$0) } }

    init?(asking call: (inout stat) -> Int32) {
        var status = stat()
        guard call(&status) == 0 else { return nil }
        identity = Identity(device: UInt64(truncatingIfNeeded: status.st_dev), inode: UInt64(status.st_ino))
        size = Int(status.st_size)
        mode = status.st_mode
        #if canImport(Darwin)
            modified = [status.st_mtimespec.tv_sec, status.st_mtimespec.tv_nsec]
        #else
            modified = [status.st_mtim.tv_sec, status.st_mtim.tv_nsec]
        #endif
    }

    /// Text that changes whenever the file is written to.
    package var contentMark: String { "\(size) \(modified[0]) \(modified[1])" }

    /// A descriptor by which this process has the file open, such as one that a library made.
    package var openDescriptor: Int32? {
        (0..<FD_SETSIZE).first { descriptor in FileStatus { fstat(descriptor, &$0) }?.identity == identity }
    }

    package var isFolder: Bool { mode & S_IFMT == S_IFDIR }
    package var isRegular: Bool { mode & S_IFMT == S_IFREG }
}
