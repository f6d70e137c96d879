import CArchive
import WendModel
import WendPlatform

/// The entries of a zip or tar archive, one after another. As a source, it gives the current entry's bytes.
final class ArchiveReader: ByteSource {
    enum Kind {
        case zip, tar

        init?(head: ByteView) {
            if head.starts(with: [0x50, 0x4B]),
                [[3, 4], [5, 6], [7, 8]].contains(Array(head.dropFirst(2).prefix(2)))
            {
                self = .zip
            } else if head.count >= 512, head.part(from: 257).hasPrefix("ustar") {
                self = .tar
            } else {
                return nil
            }
        }
    }

    struct PasswordProtected: Error {}

    private let handle: OpaquePointer?
    private let source: any ByteSource
    private let seekable: File?
    private let block = ByteBuffer()
    private var blockSize = ArchiveReader.smallBlock
    private var sourceFailure: (any Error)?
    private let kind: Kind
    /// Gives the current entry's bytes in libarchive's place.
    private var fasterEntry: (any ByteSource)?

    /// libarchive inflates all that it is given, so a small block keeps a look at a photo cheap.
    private static let smallBlock = 4096
    /// In bytes. A smaller entry is mostly in the block that libarchive has read already.
    private static let largeEntry = 1 << 18

    /// With `seekable`, the file behind `source`, a zip is read by its index and entries are skipped unread.
    init(_ kind: Kind, source: any ByteSource, seekable: File? = nil) throws {
        handle = archive_read_new()
        self.source = source
        self.seekable = seekable
        self.kind = kind
        switch kind {
        case .tar: archive_read_support_format_tar(handle)
        case .zip where seekable == nil: archive_read_support_format_zip_streamable(handle)
        case .zip: archive_read_support_format_zip_seekable(handle)
        }
        installCallbacks()
        guard archive_read_open1(handle) == ARCHIVE_OK else { throw failure() }
    }

    deinit { archive_read_free(handle) }

    /// Moves to the next ordinary file and gives its path.
    func nextEntry() throws -> String? {
        while true {
            var entry: OpaquePointer?
            let status = Self.withUTF8Names { archive_read_next_header(handle, &entry) }
            if status == ARCHIVE_EOF { return nil }
            guard status == ARCHIVE_OK || status == ARCHIVE_WARN else { throw failure() }
            guard archive_entry_filetype(entry) == S_IFREG else { continue }
            let name = Self.withUTF8Names { archive_entry_pathname(entry) }.map { String(cString: $0) }
            guard archive_entry_is_data_encrypted(entry) == 0 else { throw PasswordProtected() }
            fasterEntry = try fasterSource(size: Int(archive_entry_size(entry)))
            return name.map { $0.hasPrefix("./") ? String($0.dropFirst(2)) : $0 } ?? "(unnamed)"
        }
    }

    func read(into buffer: ByteBuffer, upTo limit: Int) throws -> Int {
        if let fasterEntry { return try fasterEntry.read(into: buffer, upTo: limit) }
        var count = 0
        buffer.append(upTo: limit) { target in
            count = archive_read_data(handle, target, limit)
            return max(0, count)
        }
        guard count >= 0 else { throw failure() }
        return count
    }

    private func fasterSource(size: Int) throws -> (any ByteSource)? {
        #if os(Linux)
            guard kind == .zip, let seekable, size >= Self.largeEntry else { return nil }
            let dataOffset = Int(archive_filter_bytes(handle, 0))
            return try DeflatedZipEntry(in: seekable, through: source, dataOffset: dataOffset, size: size)
        #else
            return nil
        #endif
    }

    private func failure() -> any Error {
        let cause = archive_error_string(handle).map { String(cString: $0).trimmed() }
        if let sourceFailure { return sourceFailure }
        guard let cause, cause.contains("Unsupported ZIP compression method") else {
            return Diagnostic.damagedArchive(cause)
        }
        // Windows packs large files with Deflate64, which libarchive lacks. A new download would be the same.
        var problem = Diagnostic.broken("wend cannot read this kind of zip (\(cause))")
        problem.remedyMessage = "unpack it with Windows, 7-Zip or unzip, and name the folder"
        return problem
    }

    private func installCallbacks() {
        archive_read_set_callback_data(handle, Unmanaged.passUnretained(self).toOpaque())
        archive_read_set_read_callback(handle) { _, reader, block in
            ArchiveReader.call(reader) { reader in
                reader.block.removeAll()
                let count = try reader.source.read(into: reader.block, upTo: reader.blockSize)
                reader.blockSize = min(reader.blockSize * 2, 1 << 17)
                block?.pointee = UnsafeRawPointer(reader.block.view.base)
                return count
            }
        }
        guard seekable != nil else { return }
        archive_read_set_seek_callback(handle) { _, reader, offset, origin in
            Int64(ArchiveReader.call(reader) { try $0.seek(to: Int(offset), from: origin) })
        }
        archive_read_set_skip_callback(handle) { _, reader, count in
            ArchiveReader.call(reader) { try $0.seek(to: Int(count), from: SEEK_CUR) } < 0 ? 0 : count
        }
    }

    private func seek(to offset: Int, from origin: Int32) throws -> Int {
        blockSize = Self.smallBlock
        return (try? seekable?.seek(to: offset, from: origin)) ?? Int(ARCHIVE_FATAL)
    }

    /// Carries a Swift error across libarchive.
    private static func call(_ pointer: UnsafeMutableRawPointer?, _ body: (ArchiveReader) throws -> Int) -> Int {
        guard let pointer else { return Int(ARCHIVE_FATAL) }
        let reader = Unmanaged<ArchiveReader>.fromOpaque(pointer).takeUnretainedValue()
        do { return try body(reader) } catch {
            reader.sourceFailure = error
            return Int(ARCHIVE_FATAL)
        }
    }

    /// libarchive converts names to the locale's encoding, and loses those that do not fit.
    private static func withUTF8Names<Result>(_ body: () -> Result) -> Result {
        let previous = uselocale(utf8Locale)
        defer { uselocale(previous) }
        return body()
    }

    nonisolated(unsafe) private static let utf8Locale = wend_utf8_locale()
}

extension Diagnostic {
    static func damagedArchive(_ cause: String?) -> Diagnostic {
        .broken("the archive is cut short or damaged" + (cause.map { " (\($0))" } ?? ""))
    }
}
