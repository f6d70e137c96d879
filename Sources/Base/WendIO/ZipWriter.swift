import CArchive
import WendModel
import WendPlatform

/// Writes a zip into an open file, one whole entry after another.
package final class ZipWriter {
    private let handle = archive_write_new()
    private let file: File

    package init(to file: File) throws {
        self.file = file
        try check(archive_write_set_format_zip(handle))
        try check(archive_write_open_fd(handle, file.descriptor))
    }

    deinit { archive_write_free(handle) }

    /// `name` is ASCII, which needs no locale to be written.
    package func add(_ content: ByteView, named name: String, modified: Instant) throws {
        let entry = archive_entry_new()
        defer { archive_entry_free(entry) }
        archive_entry_set_pathname(entry, name)
        archive_entry_set_mode(entry, S_IFREG | 0o644)
        archive_entry_set_size(entry, Int64(content.count))
        archive_entry_set_mtime(entry, time_t(modified.seconds), 0)
        try check(archive_write_header(handle, entry))
        guard archive_write_data(handle, content.base, content.count) == content.count else { throw failure() }
    }

    /// Writes the index, without which it is no zip.
    package func finish() throws { try check(archive_write_close(handle)) }

    private func check(_ status: Int32) throws {
        guard status == ARCHIVE_OK else { throw failure() }
    }

    private func failure() -> Diagnostic { .system(code: archive_errno(handle), "write", file.path) }
}
