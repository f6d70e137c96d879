import WendModel
import WendPlatform

/// An exclusive claim that ends with the last reference or with the process, however that ends.
package final class LockFile {
    private let file: File

    /// Nil while someone else holds it.
    package init?(_ path: String) throws {
        while true {
            let descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0o600)
            guard descriptor >= 0 else { throw Diagnostic.system("create", path) }
            let file = File(descriptor: descriptor, path: path)
            guard flock(descriptor, LOCK_EX | LOCK_NB) == 0 else {
                guard errno == EWOULDBLOCK else { throw Diagnostic.system("lock", path) }
                return nil
            }
            // The holder before may have removed it between the two calls.
            if file.status?.identity == FileStatus(path)?.identity {
                self.file = file
                return
            }
        }
    }

    deinit { unlink(file.path) }
}
