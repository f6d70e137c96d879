import WendCleaning
import WendIO
import WendJournal
import WendModel
import WendReading
import WendStore
import WendStory
import WendStreets
import WendSyntax
import WendTimeline

/// A journal that was written.
package struct JournalExport {
    package let result: JournalResult
    /// The corrections that were made from the names of notes.
    package let savedNames: [Correction]
    package let tally: TimelineTally
    package let report: Report

    /// The period of `options` only chooses the days to write. With `savesNames`, the one input is an archive, in
    /// which each place gets the name that the user gave its note.
    package static func write(
        _ inputs: [String], journal: JournalOptions, savesNames: Bool, options: StoryOptions, pipeline: Pipeline
    ) throws -> JournalExport {
        var options = options
        var journalOptions = journal
        journalOptions.period = options.takePeriod()
        journalOptions.streets = StreetsFile.find(beside: inputs)
        // A wrong template is refused before any slow reading.
        var journal = try Journal(journalOptions)
        let archive = savesNames ? try NoteNames.archive(among: inputs, options: options) : nil
        // Undoing the only import leaves an empty archive, whose notes must go too.
        if inputs.count == 1, journal.isWritten(fromArchiveAt: inputs[0]) { options.reading.allowsNothing = true }
        var records = try pipeline.loadInAnyOrder(inputs, settings: options.reading)
        if savesNames { records.chapters = records.chapters ?? ChapterCache() }
        var story = try Story(of: records, options: options, spool: pipeline.spool)
        try journal.check(story.timeline.settings.privacy, hiding: records.history)
        if let path = wholeArchive(in: records, options: options) {
            try journal.follow(
                archiveAt: path, origin: origin(ofArchiveAt: path), lineage: pipeline.findLineage(path),
                withPhotos: !records.photos.isEmpty)
        }
        var saved = savesNames ? try NoteNames.corrections(from: journal, in: story) : []
        if let archive, !saved.isEmpty {
            if !journalOptions.isDryRun { saved = try archive.add(saved, after: records.corrections) }
            story = try Story(
                of: records, corrections: records.corrections + saved, options: options, spool: pipeline.spool)
        }
        let evidence = try story.evidence()
        let result = try journal.write(
            story.timeline, of: evidence.history, from: records, photos: story.photos.photos().map(\.photo),
            pipeline: pipeline)
        let tally = TimelineTally(story.timeline)
        var report = evidence.report
        report.inferred += tally.inferred
        report.warnings += result.warnings
        report.files = (result.created + result.changed + result.unchanged).sorted()
        return JournalExport(result: result, savedNames: saved, tally: tally, report: report)
    }

    /// The path of the archive of which the records are the whole, with nothing but photos beside them.
    private static func wholeArchive(in records: LoadedRecords, options: StoryOptions) -> String? {
        let sources = records.report.inputs.filter { !["photo", "video", "xmp", "google-photos"].contains($0.format) }
        let quality = options.reading.quality
        guard sources.count == 1, sources[0].format == "archive", options.selection == Selection(),
            options.correctionUse == .all, options.infers, quality.devices == nil, quality.maximumAccuracy == nil,
            quality.preferredLayer == nil
        else { return nil }
        return sources[0].path
    }

    /// When and with what the archive began: its first import, or its first phone.
    package static func origin(ofArchiveAt path: String) -> String? {
        guard FileStatus(path)?.isRegular == true, let archive = try? Archive(path: path) else { return nil }
        let imports = ((try? archive.imports()) ?? []).map { (time: $0.time, what: $0.inputs.joined(separator: "\n")) }
        let senders = ((try? archive.senders()) ?? []).map { (time: $0.added, what: $0.name) }
        return (imports + senders).min { $0.time < $1.time }.map { "\($0.time) \($0.what)" }
    }
}

extension JournalExport: JSONConvertible {
    package var json: JSONValue {
        report.json.adding([
            "created": result.created, "changed": result.changed, "unchanged": result.unchanged.count,
            "removed": result.removed, "saved_names": savedNames.isEmpty ? nil : savedNames.map(\.summary),
            "left_alone": result.failures.map { JSONValue(["path": $0.path, "line": $0.line, "reason": $0.problem]) },
        ])
    }
}

/// How many of a timeline's entries are not as a source stated them.
package struct TimelineTally {
    package let inferred: RecordCounts
    package let repaired: RecordCounts
    package let overruled: RecordCounts

    init(_ timeline: Timeline) {
        var (inferred, repaired) = (RecordCounts(), RecordCounts())
        for entry in timeline.entries {
            let one = entry.isStay ? RecordCounts(visits: 1) : RecordCounts(moves: 1)
            if entry.basis == .inferred { inferred += one }
            if case .repaired = entry.basis { repaired += one }
        }
        (self.inferred, self.repaired) = (inferred, repaired)
        overruled = timeline.overruled
    }
}
