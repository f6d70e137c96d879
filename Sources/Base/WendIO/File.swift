import CWendSystem
import WendModel
import WendPlatform

// Bytes in and out. `InputWalker` unpacks folders and archives, `ByteReader` decodes text, `FileTransaction` writes
// safely, `Spool` holds more points than fit in memory, and `OrderedWork` uses every core.

/// An open file, closed when the last reference goes.
package final class File: ByteSource, ByteSink, Sendable {
    /// What errors call it.
    package let path: String
    let descriptor: Int32
    private let isOwned: Bool

    package static let standardInput = File(descriptor: 0, path: "standard input", isOwned: false)
    package static let standardOutput = File(descriptor: 1, path: "standard output", isOwned: false)
    package static let standardError = File(descriptor: 2, path: "standard error", isOwned: false)

    init(descriptor: Int32, path: String, isOwned: Bool = true) {
        self.descriptor = descriptor
        self.path = path
        self.isOwned = isOwned
    }

    package convenience init(reading path: String) throws {
        let descriptor = open(path, O_RDONLY | O_CLOEXEC)
        guard descriptor >= 0 else { throw Diagnostic.system("open", path) }
        self.init(descriptor: descriptor, path: path)
    }

    /// A private file without a name, so that no copy of the data outlives the process.
    package static func scratch() throws -> File {
        let folder = getenv("TMPDIR").map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 } ?? "/tmp"
        var descriptor = wend_open_nameless(folder, 0o600)
        if descriptor < 0 {
            var name = Array("\(folder)/wend-XXXXXX".utf8CString)
            descriptor = mkstemp(&name)
            guard descriptor >= 0 else {
                throw Diagnostic.system("make a temporary file", folder, remedy: "set TMPDIR to a folder with room")
            }
            unlink(name)
        }
        return File(descriptor: descriptor, path: "a temporary file in \(folder)")
    }

    deinit { if isOwned { close(descriptor) } }

    /// Whether enough descriptors are left for everything else if this one is not closed.
    var canStayOpen: Bool { Int(descriptor) < sysconf(Int32(_SC_OPEN_MAX)) / 2 }

    package var status: FileStatus? { FileStatus { fstat(descriptor, &$0) } }
    /// For a library that closes what it is given.
    package func duplicateDescriptor() -> Int32? {
        let copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0)
        return copy >= 0 ? copy : nil
    }

    package var isTerminal: Bool { isatty(descriptor) == 1 }

    /// The width of the terminal, if this is one.
    package var columns: Int? {
        var size = winsize()
        return ioctl(descriptor, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0 ? Int(size.ws_col) : nil
    }

    package func read(into buffer: ByteBuffer, upTo limit: Int) throws -> Int {
        let before = buffer.count
        try buffer.append(upTo: limit) { target in try retry("read") { systemRead(descriptor, target, limit) } }
        return buffer.count - before
    }

    /// Appends `count` bytes from `offset`, or as many as the file has there.
    package func read(into buffer: ByteBuffer, count: Int, at offset: Int) throws {
        try buffer.append(upTo: count) { try fill($0, count: count, at: offset) }
    }

    /// Reads back what `write(_:at:)` stored.
    package func read<Value: BitwiseCopyable>(_: Value.Type, count: Int, at offset: Int) throws -> [Value] {
        try Array(unsafeUninitializedCapacity: count) { values, filled in
            guard let target = values.baseAddress else { return }
            let size = count * MemoryLayout<Value>.stride
            guard try fill(target, count: size, at: offset) == size else { throw Diagnostic("ends early", path: path) }
            filled = count
        }
    }

    package func write(_ bytes: ByteView) throws {
        var done = 0
        while done < bytes.count {
            done += try retry("write") { systemWrite(descriptor, bytes.base + done, bytes.count - done) }
        }
    }

    package func write<Value: BitwiseCopyable>(_ values: [Value], at offset: Int) throws {
        try values.withUnsafeBytes { bytes in
            var done = 0
            while let base = bytes.baseAddress, done < bytes.count {
                done += try retry("write") { pwrite(descriptor, base + done, bytes.count - done, off_t(offset + done)) }
            }
        }
    }

    /// Moves the place of the next read, and returns it.
    @discardableResult package func seek(to offset: Int, from origin: Int32 = SEEK_SET) throws -> Int {
        try retry("read") { Int(lseek(descriptor, off_t(offset), origin)) }
    }

    /// Sets room aside on the disk, which spares the file system finding some for each write.
    package func reserve(_ range: Range<Int>) { wend_reserve(descriptor, range.lowerBound, range.count) }

    /// Lets the system free the memory in which it keeps the first bytes. It waits while the disk is busy.
    func releaseCache(upTo count: Int) { wend_release_cache(descriptor, count) }

    /// Gives back the room that was reserved beyond `size`.
    func truncate(to size: Int) throws { _ = try retry("write") { Int(ftruncate(descriptor, off_t(size))) } }

    /// Waits until the content is on the disk.
    func synchronize() throws { _ = try retry("write") { fsync(descriptor) < 0 && errno != EINVAL ? -1 : 0 } }

    private func fill(_ target: UnsafeMutableRawPointer, count: Int, at offset: Int) throws -> Int {
        var done = 0
        while done < count {
            let more = try retry("read") { pread(descriptor, target + done, count - done, off_t(offset + done)) }
            if more == 0 { break }
            done += more
        }
        return done
    }

    private func retry(_ action: String, _ call: () -> Int) throws -> Int {
        while true {
            let result = call()
            if result >= 0 { return result }
            if errno == EAGAIN {
                // The other end of a pipe made it non-blocking.
                usleep(1000)
            } else if errno != EINTR {
                throw Diagnostic.system(action, path)
            }
        }
    }
}

extension Diagnostic {
    /// The failure of the system call just made.
    package static func system(code: Int32 = errno, _ action: String, _ path: String, remedy: Message? = nil) -> Self {
        let advice: Message? =
            switch code {
            case ENOENT:
                Message(
                    command: "check the spelling, and put quotes around a path with spaces",
                    library: "check the spelling")
            case EACCES, EPERM, EROFS: "check the permissions, or choose another place"
            case ENOSPC, EDQUOT, EFBIG: "free some space or choose another disk"
            default: nil
            }
        let cause = String(cString: strerror(code)).lowercased()
        var diagnostic = Diagnostic("cannot \(action): \(cause)", path: path, remedy: remedy ?? advice)
        if code == EPIPE { diagnostic.kind = .closedPipe }
        return diagnostic
    }
}

// Inside `File`, its own methods hide these two.
private func systemRead(_ descriptor: Int32, _ target: UnsafeMutableRawPointer, _ count: Int) -> Int {
    read(descriptor, target, count)
}

private func systemWrite(_ descriptor: Int32, _ bytes: UnsafeRawPointer, _ count: Int) -> Int {
    write(descriptor, bytes, count)
}
