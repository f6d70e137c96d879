import WendActions
import WendJournal
import WendLite
import WendModel
import WendPlatform
import WendReading

extension Wend {
    /// How to write a journal.
    public struct JournalOptions: Sendable {
        /// The path of each day note, with tokens, such as `Daily/{date}`.
        public var name: String?
        /// The path of a Mustache file for the day notes, or `compact` or `table`.
        public var template: String?
        /// wend's own folder in the vault. Without it, `Location`.
        public var folder: String?
        /// Whether each day gets a GPX file.
        public var attachesGPX = false
        /// Whether distances are in miles and feet.
        public var usesImperialUnits = false
        /// Whether notes that were made from a longer history are written again too.
        public var rebuilds = false

        /// The defaults of the command, unless other options are given.
        public init(name: String? = nil, template: String? = nil) {
            self.name = name
            self.template = template
        }

        func resolved(vault: String) -> WendJournal.JournalOptions {
            var options = WendJournal.JournalOptions()
            options.vault = vault
            options.name = name
            options.dayTemplate = template
            options.folder = folder ?? options.folder
            options.hasGPX = attachesGPX
            options.units = usesImperialUnits ? .imperial : .metric
            options.rebuilds = rebuilds
            return options
        }
    }

    /// Writes day, place, trip, month and year notes into an Obsidian vault, and keeps the person's own text.
    ///
    /// `since` and `until` only choose the days to write. A file that has to be left alone does not throw: it is among
    /// the journal's `failures`. After a cancellation some notes may be written, each of them whole.
    @discardableResult public func writeJournal(
        of sources: [HistorySource], to vault: URL, reading: ReadOptions = ReadOptions(),
        writing: JournalOptions = JournalOptions()
    ) throws -> (journal: JournalReport, report: Report) {
        try converter.call(on: sources, options: reading.inferring(reading.infersTimeline)) { call in
            let export = try JournalExport.write(
                call.inputs, journal: writing.resolved(vault: vault.filePath()), savesNames: false,
                options: call.options, pipeline: call.pipeline)
            // The journal takes any error in a note for that note's failure, and goes on.
            try Cancellation.check()
            return (JournalReport(export.result), export.report.forLibrary)
        }
    }
}

/// What became of a journal's files.
public struct JournalReport: Sendable, Encodable {
    /// The paths of the new files.
    public let created: [String]
    /// The paths of the files that were brought up to date.
    public let changed: [String]
    /// The paths of the files that were not touched because they needed no change.
    public let unchanged: [String]
    /// The paths of the files that were wholly wend's and had no reason to exist any more.
    public let removed: [String]
    /// The files that had to be left alone, each with the reason.
    public let failures: [Diagnostic]
    /// What the person should know.
    public let warnings: [Diagnostic]

    fileprivate init(_ result: JournalResult) {
        created = result.created
        changed = result.changed
        unchanged = result.unchanged
        removed = result.removed
        failures = result.failures.map(\.forLibrary)
        warnings = result.warnings.map(\.forLibrary)
    }
}
