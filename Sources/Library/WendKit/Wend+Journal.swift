import WendActions
import WendJournal
import WendLite
import WendModel
import WendPlatform
import WendReading

extension Wend {
    /// How to write a journal. The vault remembers each option that is set, and the `zone` of the reading options, and
    /// uses them where a later call sets none.
    public struct JournalOptions: Sendable {
        private var given = JournalSettings()

        /// The path of each day note, with tokens, such as `Daily/{date}`.
        public var name: String?
        /// The path of a Mustache file for the day notes, or `day`, `compact` or `table`.
        public var template: String?
        /// wend's own folder in the vault. Without it, `Location`.
        public var folder: String?
        /// Whether each day gets a GPX file.
        public var attachesGPX: Bool {
            get { given.hasGPX ?? false }
            set { given.hasGPX = newValue }
        }
        /// Whether days, trips and years get a sketch.
        public var drawsSketches: Bool {
            get { given.hasSketches ?? true }
            set { given.hasSketches = newValue }
        }
        /// Whether only the days get notes.
        public var writesOnlyDays: Bool {
            get { given.isDaysOnly ?? false }
            set { given.isDaysOnly = newValue }
        }
        /// Whether distances are in miles and feet.
        public var usesImperialUnits: Bool {
            get { given.units == .imperial }
            set { given.units = newValue ? .imperial : .metric }
        }
        /// Whether the vault forgets its options and private places, and notes that were made from a longer history
        /// are written again too.
        public var rebuilds = false

        /// What the vault remembers, else the defaults of the command, unless other options are given.
        public init(name: String? = nil, template: String? = nil) {
            self.name = name
            self.template = template
        }

        func resolved(vault: String, zone: String?) throws -> WendJournal.JournalOptions {
            var given = given
            (given.name, given.template, given.folder, given.zone) = (name, template, folder, zone)
            return try WendJournal.JournalOptions(vault: vault, given: given, rebuilds: rebuilds)
        }
    }

    /// Writes day, place, trip, month and year notes into an Obsidian vault, and keeps the person's own text.
    ///
    /// `since` and `until` only choose the days to write. A file that has to be left alone does not throw: it is among
    /// the journal's `failures`. After a cancellation some notes may be written, each of them whole. A vault that was
    /// written with private places refuses a call without them.
    @discardableResult public func writeJournal(
        of sources: [HistorySource], to vault: URL, reading: ReadOptions = ReadOptions(),
        writing: JournalOptions = JournalOptions()
    ) throws -> (journal: JournalReport, report: Report) {
        let journal = try converter.call(using: []) {
            try writing.resolved(vault: vault.filePath(), zone: reading.givenZone)
        }
        var reading = reading.inferring(reading.infersTimeline)
        reading.zone = journal.settings.zone ?? reading.zone
        return try converter.call(on: sources, options: reading) { call in
            let export = try JournalExport.write(
                call.inputs, journal: journal, savesNames: false,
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
