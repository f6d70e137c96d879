import WendAtlas
import WendFormatCore
import WendFormats
import WendReading
import WendRoutes
import WendStore
import WendStreets
import WendSyntax

// What a person can ask of wend, each once, for the command, the app and the library. A function whose name is a verb
// changes something on disk. An initialiser only reads, and its value gives the JSON of a report.

// Apple's SDKs lack libexif, and only a Mac has a package manager that supplies it.
#if os(Linux) || os(macOS)
    import WendPhotos
#else
    private let photoFormats: [any Format] = []
#endif

package let wendVersion = "1.0.0"

extension Pipeline {
    package static func withAllFormats() -> Pipeline {
        var pipeline = Pipeline(
            registry: FormatRegistry(photoFormats + builtInFormats + [ArchiveFormat()]), geography: Atlas.builtIn)
        pipeline.findRoads = { StreetsFile.find(beside: $0).map(StreetRoutes.init) }
        pipeline.findKeptRecords = { try KeptTimeline.records(ofArchiveAt: $0, pipeline: $1) }
        pipeline.findLineage = { ArchiveLineage(path: $0) }
        return pipeline
    }
}

extension Report {
    /// With the skipped records as one of them. Their examples stay out, since one may be from a private place.
    package var allWarnings: [Diagnostic] { warnings + (skippedCount > 0 ? [Diagnostic(skipWording)] : []) }
}

extension Optional where Wrapped: JSONConvertible {
    /// For a member that is written also where it has no value.
    package var orNull: JSONValue { self?.json ?? .literal("null") }
}
