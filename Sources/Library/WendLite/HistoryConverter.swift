import WendAtlas
import WendExport
@_exported import WendFormatCore
import WendFormats
import WendIO
import WendPlatform
import WendReading
import WendStory

@_exported import struct WendReading.Report

// The part of the library that needs no SQLite, libexif or journal. `HistoryConverter` is its face, and `LibraryCall`
// turns what a program asks into the terms of the targets below.

/// Reads and converts location history, in every format but photos and wend's archive.
///
/// Calls take as long as their work, so make them away from the main thread. They throw a `Diagnostic`, or a
/// `CancellationError` soon after their task is cancelled.
public struct HistoryConverter: Sendable {
    /// Is told how far each call has got: from any thread, but within a call never twice at once. It must not
    /// call the library itself.
    public var progress: (@Sendable (WorkProgress) -> Void)?

    private var registry: FormatRegistry
    /// Gives a fresh pipeline for each call. Its formats are replaced by those of `registry`.
    private let newPipeline: @Sendable () -> Pipeline

    /// A converter that knows the built-in formats.
    public init() {
        self.init { Pipeline(registry: FormatRegistry(builtInFormats), geography: Atlas.builtIn) }
    }

    package init(newPipeline: @escaping @Sendable () -> Pipeline) {
        registry = newPipeline().registry
        self.newPipeline = newPipeline
    }

    /// Every format that it knows. Each is a `ReadableFormat`, a `WritableFormat`, or both.
    public var formats: [any Format] { registry.formats }

    /// Adds a format, which then works in files, folders and zips like any other.
    public mutating func register(_ format: any Format) { registry.register(format) }

    /// Reads the sources into one history, in time order and without duplicates.
    public func read(from sources: [HistorySource], options: ReadOptions = ReadOptions()) throws -> (
        history: History, report: Report
    ) {
        try call(on: sources, options: options) { call in
            let loaded = try Retelling(
                reading: call.inputs, options: call.options, audience: Audience(.everything), pipeline: call.pipeline)
            return (loaded.history, loaded.report.forLibrary)
        }
    }

    /// Writes the sources to a file or a folder. If it throws, every existing file is as it was.
    @discardableResult public func convert(
        from sources: [HistorySource], to destination: URL, reading: ReadOptions = ReadOptions(),
        writing: WriteOptions = WriteOptions()
    ) throws -> Report {
        try call(on: sources, using: [destination], options: reading) { call in
            let plan = try ExportPlan(writing.resolved(destination: destination.filePath()), registry: registry)
            return try Exporter(plan, pipeline: call.pipeline).convert(call.inputs, options: call.options).forLibrary
        }
    }

    /// The sources as the bytes of one file, in a format such as `gpx`. They are empty if no record is kept.
    public func data(of sources: [HistorySource], as format: String, options: ReadOptions = ReadOptions()) throws -> (
        data: Data, report: Report
    ) {
        try call(on: sources, options: options) { call in
            var export = ExportOptions()
            export.format = format
            let sink = DataSink()
            var pipeline = call.pipeline
            pipeline.standardOutput = sink
            let plan = try ExportPlan(export, registry: registry)
            let report = try Exporter(plan, pipeline: pipeline).convert(call.inputs, options: call.options)
            return (sink.data, report.forLibrary)
        }
    }

    package func makePipeline() -> Pipeline {
        var pipeline = newPipeline()
        pipeline.registry = registry
        pipeline.meter = progress.map(ProgressRelay.init)
        return pipeline
    }
}

private final class DataSink: ByteSink {
    private(set) var data = Data()

    func write(_ bytes: ByteView) { data.append(bytes.base, count: bytes.count) }
}
