import WendAnalysis
import WendAtlas
@_exported import WendFormatCore
import WendFormats
import WendPhotos
@_exported import WendPipeline
import WendStore

/// Reads, compares and converts location history. Every error that it throws is a `Diagnostic`.
public struct Wend: Sendable {
    /// The version of the library and the command.
    public static let version = "1.0.0"

    private var registry = FormatRegistry(photoFormats + builtInFormats + [ArchiveFormat()])

    /// An instance that knows all built-in formats.
    public init() {}

    /// Adds a format, which then works in files, folders and archives like any other.
    public mutating func register(_ format: any Format) { registry.register(format) }

    /// Reads files, folders and archives into one history, in time order and without duplicates.
    public func read(_ inputs: [String], options: ReadOptions = ReadOptions()) throws -> (
        history: History, report: Report
    ) {
        let pipeline = makePipeline()
        let loaded = try pipeline.load(inputs, options: options.resolved(with: pipeline.geography))
        return (loaded.history, loaded.report)
    }

    /// Reads the inputs and writes them to a file or a folder. If it throws, every existing file is as it was.
    @discardableResult public func convert(
        _ inputs: [String], to destination: String, reading: ReadOptions = ReadOptions(),
        writing: WriteOptions = WriteOptions()
    ) throws -> Report {
        let pipeline = makePipeline()
        let plan = try ExportPlan(writing.resolved(destination: destination), registry: registry)
        return try pipeline.convert(inputs, options: reading.resolved(with: pipeline.geography), plan: plan)
    }

    /// Counts what the inputs would add to `existing`: the report's `kept` is new, and its `existing` already there.
    public func preview(_ inputs: [String], against existing: [String], options: ReadOptions = ReadOptions()) throws
        -> Report
    {
        let pipeline = makePipeline()
        let options = try options.resolved(with: pipeline.geography)
        return try Preview(of: inputs, against: existing, options: options, pipeline: pipeline).loaded.report
    }

    package func makePipeline() -> Pipeline { Pipeline(registry: registry, geography: Atlas.builtIn) }
}
