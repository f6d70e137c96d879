@_exported import WendModel

// What a format needs, whether built in or a plug-in. A `Format` judges a `Probe`, reads an `Input` into a
// `RecordBatch`, and writes to an `Output`.

/// A file format. One that can be both read and written is one type with both conformances.
public protocol Format: Sendable {
    /// What options and reports call it, such as `gpx`.
    var name: String { get }
    /// One line for listings.
    var summary: String { get }
    /// What its files can hold. When writing, anything else is left out and counted in the report.
    var capabilities: Capabilities { get }
}

/// A format that records can be read from.
public protocol ReadableFormat: Format {
    /// Judges the start of a file. Nil means that it is not of this format.
    func recognise(_ probe: Probe) -> Confidence?

    /// Adds every record to `input`, in any order. A bad record is skipped there; only a broken file throws.
    func read(_ input: Input) throws
}

/// A format whose files are not text. `Probe` and `Input` give it their bytes as they are, whatever they resemble and
/// whatever encoding the user named.
public protocol BinaryFormat: ReadableFormat {}

/// A format that records can be written in.
public protocol WritableFormat: Format {
    /// Without the dot.
    var fileExtension: String { get }

    /// Writes one whole file. The history holds only the kinds in `capabilities`. It may be called for several
    /// files at once.
    func write(_ history: History, to output: Output) throws
}

/// A format that can add to each visit its town, which is no part of the record.
package protocol TownWritingFormat: WritableFormat {
    /// What its reader calls the towns, among the values that it leaves unread.
    var townField: String { get }

    func writingTowns(from geography: any Geography) -> Self
}

/// How sure a format is that a file is its own. The surest wins, and among equals the one registered last.
public enum Confidence: Comparable, Sendable {
    /// Worth a try only when the user named this very file, so that the reader can say what is missing.
    case lastResort
    /// The file has the right general shape.
    case plausible
    /// The file has marks that no other format has.
    case certain
}

/// What a format's files can hold.
public struct Capabilities: Sendable {
    /// The kinds of record.
    public let kinds: Set<RecordKind>
    /// The optional values, in each of those kinds.
    public let fields: RecordFields
    /// Values that are kept only roughly, such as whole metres.
    package var roundedFields: RecordFields = []
    /// Whether people read its moves as a log, so that their ends are worth naming.
    package var namesMoveEnds = false
    /// Whether people look at its visits on a map, so that a nameless one is worth calling Home or after its airport.
    package var showsTitles = false
    /// Whether every time is written with its local offset, so that one cannot tell which the source stated.
    package var showsLocalTimes = false
    /// Whether it is a copy of what the sources stated, and so gets no repairs.
    package var keepsStatements = false
    /// Whether other programs draw every point, whatever marks it has.
    package var isDrawn = false
    /// Whether its tracks have a name and a description.
    package var holdsTrackCaptions = false

    /// A format that holds these kinds with these fields.
    public init(kinds: Set<RecordKind>, fields: RecordFields) {
        self.kinds = kinds
        self.fields = fields
    }

    package init(kinds: Set<RecordKind>, fields: RecordFields, rounding roundedFields: RecordFields) {
        self.init(kinds: kinds, fields: fields)
        self.roundedFields = roundedFields
    }

    package static let everything = Capabilities(kinds: Set(RecordKind.allCases), fields: .all)

    package static var everythingOnAMap: Capabilities {
        everything.with(\.showsTitles).with(\.isDrawn).with(\.holdsTrackCaptions)
    }

    package func with(_ trait: WritableKeyPath<Capabilities, Bool>) -> Capabilities {
        var capabilities = self
        capabilities[keyPath: trait] = true
        return capabilities
    }
}
