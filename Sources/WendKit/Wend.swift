import WendAtlas
@_exported import WendFormatCore
import WendFormats
import WendPhotos
@_exported import WendPipeline

/// Reads, compares and converts location history. Every error that it throws is a `Diagnostic`.
public struct Wend: Sendable {
    /// The version of the library and the command.
    public static let version = "1.0.0"

    private var registry = FormatRegistry(photoFormats + builtInFormats)

    /// An instance that knows all built-in formats.
    public init() {}

    /// Adds a format, which then works in files, folders and archives like any other.
    public mutating func register(_ format: any Format) { registry.register(format) }

    package func makePipeline() -> Pipeline { Pipeline(registry: registry, geography: Atlas.builtIn) }
}
