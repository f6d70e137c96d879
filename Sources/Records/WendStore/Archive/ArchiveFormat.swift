import WendFormatCore
import WendIO

/// The archive as an input like any other. No conversion writes it.
package struct ArchiveFormat: ReadableFormat {
    package let name = "archive"
    package let summary = "wend's SQLite archive, made by import"
    package let capabilities = Capabilities.everything

    /// It is read in place of any input.
    private nonisolated(unsafe) let connection: Archive?

    package init(reading connection: Archive? = nil) { self.connection = connection }

    package func recognise(_ probe: Probe) -> Confidence? {
        Schema.archive.recognises(header: probe.head(100)) ? .certain : nil
    }

    package func read(_ input: Input) throws {
        let archive = try open(input)
        if try archive.imports().isEmpty {
            input.batch.note(.hint(problem: "the archive is empty", remedy: "add to it with \(.wendImport)"))
        }
        let corrections = try archive.corrections()
        if !corrections.isEmpty { input.batch.note(.corrections(corrections)) }
        for track in try archive.tracks() { input.batch.caption(track) }
        let badRowCount = try archive.read(
            pointsWithin: input.settings.wanted, points: { try input.add(stored: $0, inParts: true) },
            others: { try input.add(stored: $0, inParts: true) })
        for _ in 0..<badRowCount { input.batch.skip(.malformed) }
    }

    private func open(_ input: Input) throws -> Archive {
        if let connection { return connection }
        if input.isOnDisk { return try Archive(path: input.path) }
        let contents = ByteBuffer()
        try input.reader.copy(to: contents)
        return try withExtendedLifetime(contents) { try Archive(contents: contents.view, path: input.path) }
    }
}
