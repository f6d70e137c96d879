import Synchronization
import WendPlatform

/// Writes nothing while the bytes equal the existing file's, so that a repeated run does not touch the disk.
final class ChangeDetector: ByteSink {
    private let existing: File?
    private let openTarget: () throws -> File?
    private let old = ByteBuffer()
    private var matched = 0
    private var hasChanged = false
    private var target: File?
    private var written = 0
    private var reserved = 0
    private var released = 0
    private let isReleasing = Atomic(false)

    /// In bytes. A larger file would push other programs' data out of the system's cache, and finding fresh memory for
    /// it takes longer than using the same pages again.
    private static let largestCachedFile = 128 << 20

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
        try pass(bytes)
    }

    /// Whether the content differs from the existing file's.
    func finish() throws -> Bool {
        if !hasChanged, existing?.status?.size != matched { try beginChange() }
        if reserved > written { try target?.truncate(to: written) }
        return hasChanged
    }

    private func pass(_ bytes: ByteView) throws {
        written += bytes.count
        if written > max(reserved, 1 << 17) {
            let wanted = written + min(written, 32 << 20)
            target?.reserve(reserved..<wanted)
            reserved = wanted
            if written > Self.largestCachedFile { releaseCache() }
        }
        try target?.write(bytes)
    }

    /// On a thread of its own and a part at a time, so that neither the writer nor the program's end waits for a slow disk.
    private func releaseCache() {
        guard let target, !isReleasing.exchange(true, ordering: .relaxed) else { return }
        released = min(written, released + Self.largestCachedFile / 2)
        SystemThread(stackSize: 256 << 10) { [self, released] in
            target.releaseCache(upTo: released)
            isReleasing.store(false, ordering: .relaxed)
        }?.detach()
    }

    private func beginChange() throws {
        hasChanged = true
        target = try openTarget()
        for offset in stride(from: 0, to: matched, by: 1 << 20) {
            try pass(readOld(min(1 << 20, matched - offset), at: offset))
        }
    }

    private func readOld(_ count: Int, at offset: Int) throws -> ByteView {
        old.removeAll()
        try existing?.read(into: old, count: count, at: offset)
        return old.view
    }
}
