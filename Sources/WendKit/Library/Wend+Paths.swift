import WendTimeline

/// The calls that take paths as text. Programs rely on them to run to their end, even in a cancelled task.
extension Wend {
    /// Reads files, folders and archives into one history, in time order and without duplicates.
    public func read(_ inputs: [String], options: ReadOptions = ReadOptions()) throws -> (
        history: History, report: Report
    ) {
        try uncancellable.read(from: inputs.map(HistorySource.path), options: options)
    }

    /// Reads the inputs and writes them to a file or a folder. If it throws, every existing file is as it was.
    @discardableResult public func convert(
        _ inputs: [String], to destination: String, reading: ReadOptions = ReadOptions(),
        writing: WriteOptions = WriteOptions()
    ) throws -> Report {
        try uncancellable.convert(
            inputs.map(HistorySource.path), toPath: destination, reading: reading, writing: writing)
    }

    /// Counts what the inputs would add to `existing`: the report's `kept` is new, and its `existing` already there.
    public func preview(_ inputs: [String], against existing: [String], options: ReadOptions = ReadOptions()) throws
        -> Report
    {
        try uncancellable.call(on: inputs.map(HistorySource.path), options: options) { call in
            try Preview(of: call.inputs, against: existing, options: call.options, pipeline: call.pipeline)
                .loaded.report.forLibrary
        }
    }

    /// Writes a history into an Obsidian vault as day, place, trip, month and year notes, and keeps the person's own text.
    ///
    /// A file that has to be left alone does not throw: it is among the report's `failures`. A history does not carry
    /// the person's places, so only `writeJournal(of:to:reading:writing:)` can clear a private place out of old notes.
    /// - Parameters:
    ///   - history: What to write.
    ///   - vault: The vault's folder, which is made if it is missing.
    ///   - name: The path of each day note, with tokens, such as `Daily/{date}`.
    ///   - template: A Mustache file for the day notes, or `compact` or `table`.
    /// - Returns: What became of each file.
    public func writeJournal(_ history: History, to vault: String, name: String? = nil, template: String? = nil) throws
        -> JournalReport
    {
        let options = JournalOptions(name: name, template: template).resolved(vault: vault)
        if history.isUnread {
            var (written, report) = try uncancellable.writeJournal(
                of: [.history(history)], reading: ReadOptions(), writing: options)
            written.warnings = report.warnings
            return written
        }
        return try uncancellable.call(using: []) {
            let journal = try Journal(options)
            let pipeline = makePipeline()
            var settings = WendTimeline.Timeline.Settings(geography: pipeline.geography)
            settings.zone = history.zone
            let timeline = try WendTimeline.Timeline(history, settings: settings, spool: pipeline.spool)
            var report = try journal.write(timeline, of: history, pipeline: pipeline)
            report.warnings += timeline.warnings
            return report.forLibrary
        }
    }

    private var uncancellable: HistoryConverter {
        var converter = converter
        converter.heedsCancellation = false
        return converter
    }
}
