@_exported import WendJournal
import WendPlatform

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
        try converter.writeJournal(of: sources, reading: reading, writing: writing.resolved(vault: vault.filePath()))
    }
}

extension HistoryConverter {
    func writeJournal(of sources: [HistorySource], reading: ReadOptions, writing: JournalOptions) throws -> (
        journal: JournalReport, report: Report
    ) {
        try call(on: sources, options: reading.inferring(reading.infersTimeline)) { call in
            let export = try JournalExport(
                of: call.inputs, journal: writing, savesNames: false, options: call.options, pipeline: call.pipeline)
            // The journal takes any error in a note for that note's failure, and goes on.
            try Cancellation.check()
            return (export.result.forLibrary, export.report.forLibrary)
        }
    }
}

extension JournalReport {
    /// With its warnings and failures as the library tells them.
    var forLibrary: JournalReport {
        var report = self
        report.warnings = warnings.map(\.forLibrary)
        report.failures = failures.map(\.forLibrary)
        return report
    }
}
