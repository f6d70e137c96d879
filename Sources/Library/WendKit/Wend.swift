import WendActions
@_exported import WendFormatCore
@_exported import WendLite
import WendPlatform
import WendReading

// The public face of the library. `Wend` and the types nested in it call the actions, and give copies of their
// results, so that the internal types stay free to change.

/// Does what the `wend` command does: it reads and converts location history, tells what happened, keeps an archive
/// and writes a journal.
///
/// Calls take as long as their work, so make them away from the main thread. They throw a `Diagnostic`, or a
/// `CancellationError` soon after their task is cancelled.
public struct Wend: Sendable {
    /// The version of the library and the command.
    public static let version = wendVersion

    var converter = HistoryConverter { .withAllFormats() }

    /// An instance that knows all built-in formats.
    public init() {}

    /// Is told how far each call has got: from any thread, but within a call never twice at once. It must not
    /// call the library itself.
    public var progress: (@Sendable (WorkProgress) -> Void)? {
        get { converter.progress }
        set { converter.progress = newValue }
    }

    /// Every format that it knows. Each is a `ReadableFormat`, a `WritableFormat`, or both.
    public var formats: [any Format] { converter.formats }

    /// Adds a format, which then works in files, folders and archives like any other.
    public mutating func register(_ format: any Format) { converter.register(format) }

    /// Reads the sources into one history, in time order and without duplicates.
    public func read(from sources: [HistorySource], options: ReadOptions = ReadOptions()) throws -> (
        history: History, report: Report
    ) {
        try converter.read(from: sources, options: options)
    }

    /// Writes the sources to a file or a folder. If it throws, every existing file is as it was.
    @discardableResult public func convert(
        from sources: [HistorySource], to destination: URL, reading: ReadOptions = ReadOptions(),
        writing: WriteOptions = WriteOptions()
    ) throws -> Report {
        try converter.convert(from: sources, to: destination, reading: reading, writing: writing)
    }

    /// The sources as the bytes of one file, in a format such as `gpx`. They are empty if no record is kept.
    public func data(of sources: [HistorySource], as format: String, options: ReadOptions = ReadOptions()) throws -> (
        data: Data, report: Report
    ) {
        try converter.data(of: sources, as: format, options: options)
    }

    /// Counts what the sources would add to `existing`: the report's `kept` is new, and its `existing` already there.
    public func preview(
        of sources: [HistorySource], against existing: [HistorySource], options: ReadOptions = ReadOptions()
    ) throws -> Report {
        try converter.call(on: sources + existing, options: options) { call in
            let (new, known) = (call.inputs.prefix(sources.count), call.inputs.dropFirst(sources.count))
            return try Preview(of: Array(new), against: Array(known), options: call.options, pipeline: call.pipeline)
                .loaded.report.forLibrary
        }
    }
}
