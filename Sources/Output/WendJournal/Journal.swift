import WendCleaning
import WendExport
import WendIO
import WendModel
import WendPlaces
import WendReading
import WendTimeline

// A timeline as notes in an Obsidian vault. `NoteSet` says which notes there are, `NotePaths` where they go,
// `NoteWriter` renders and merges them, and `VaultCleaner` clears away what earlier runs left. `SharedNote` tells
// wend's part of a note from the user's, and `VaultMemory` keeps the options for the next run.

/// Journal options that have been checked, templates included, which happens before any input is read.
package struct Journal {
    private var options: JournalOptions
    private let templates: Templates
    private let dayName: NameTemplate
    /// What the vault is to remember of this run.
    private var memory: VaultMemory

    package init(_ options: JournalOptions) throws {
        self.options = options
        memory = options.memory
        (memory.settings, memory.privacy) = (options.settings, PrivacyMarks())
        let parts = options.folder.split { $0 == "/" || $0 == "\\" }.map(String.init)
        guard !options.folder.hasPrefix("/"), !parts.isEmpty,
            parts.allSatisfy({ $0 == $0.asNoteName && !$0.contains { "{}'".contains($0) } })
        else {
            throw Diagnostic.usage(
                "'\(options.folder)' cannot be a folder inside the vault",
                remedy: "use a plain name, such as Travel/Log")
        }
        self.options.folder = parts.joined(separator: "/")
        dayName = try NameTemplate(self.options.dayName)
        guard FileStatus(options.vault)?.isFolder != false else {
            throw Diagnostic(
                "is a file, where a folder is needed", path: options.vault, remedy: "name the vault's folder")
        }
        templates = try Templates(day: options.settings.template, folder: options.settings.templates)
    }

    /// Fails if the vault was written with a private place that `privacy` lacks. Call it before anything is changed.
    package mutating func check(_ privacy: Privacy, hiding records: History) throws {
        let earlier = options.rebuilds ? PrivacyMarks() : options.memory.privacy
        memory.privacy = try earlier.renewed(for: privacy, records: records, vault: options.vault)
    }

    /// Whether that file is the archive from which the vault was last written.
    package func isWritten(fromArchiveAt path: String) -> Bool {
        ArchiveMark(path: path, origin: nil, earlier: memory.archive) != nil
    }

    /// Says that the history is the whole of an archive, so that the notes of what it no longer holds go. `origin` is
    /// text that only this archive and its copies have.
    package mutating func follow(archiveAt path: String, origin: String?, lineage: (any Lineage)?, withPhotos: Bool)
        throws
    {
        guard let mark = ArchiveMark(path: path, origin: origin, earlier: memory.archive), let lineage else { return }
        if mark.origin == memory.archive?.origin {
            options.archiveChange = memory.archiveState.map(lineage.change) ?? .continued
        }
        if options.archiveChange == .lost {
            guard options.rebuilds else {
                throw Diagnostic(
                    "was written from records or corrections that the archive lacks, as a restored backup does, so nothing was written",
                    path: options.vault,
                    remedy: "copy the vault, import what is missing, and \(add: .rebuild) with all other options"
                ).ofKind(.needsRebuild)
            }
            memory.restoreCount += 1
        }
        (memory.archive, memory.archiveState) = (mark, lineage.state)
        // Photos give days of their own, which a run without them must not take for undone.
        options.archive =
            mark.origin + (memory.restoreCount > 0 ? "+\(memory.restoreCount)" : "") + (withPhotos ? "+photos" : "")
    }

    /// The places whose notes the user gave a name other than the place's own.
    package func renamedPlaces(in timeline: Timeline) throws -> [(place: Int, name: String)] {
        var options = options
        options.isDaysOnly = false
        let notes = try NoteSet(timeline, points: PointSeries(), photos: [], options: options)
        _ = try NotePaths(notes, of: History(), options: options, dayName: dayName)
        return notes.places.enumerated().compactMap { index, placeNote in
            guard let path = placeNote.link?.path,
                let key = NoteMetadata(ofFile: options.vault.appendingPath(path))?.place?.key
            else { return nil }
            let name = path.noteName
            let isGenerated = [key, placeNote.nameKey].contains {
                PlaceNoteNaming.isGenerated(name, nameKey: $0, airport: placeNote.place.airport)
            }
            return isGenerated ? nil : (index, name)
        }
    }

    /// A file that cannot be written is left alone and reported, and does not stop the others. `history` is what may
    /// be shown of `records`.
    package func write(
        _ timeline: Timeline, of history: History, from records: LoadedRecords, photos: [Photo], pipeline: Pipeline
    ) throws -> JournalResult {
        let notes = try NoteSet(timeline, points: history.points, photos: photos, options: options)
        var paths = try NotePaths(notes, of: records.history, options: options, dayName: dayName)
        if !options.isDryRun {
            if !paths.days.isEmpty { try FileSystem.makeFolder(options.vault) }
            // This comes first, so that the private places are not forgotten if the run is killed.
            try remember()
        }

        let wording = KnownWording(
            notes: notes, records: records, renamedNotes: paths.renamedNotes, templates: templates)
        let writer = NoteWriter(
            options: options, templates: templates, notes: notes, wording: wording, pipeline: pipeline)
        let jobs = writer.jobs(for: &paths)
        var cleaner = VaultCleaner(writer: writer, records: history, paths: paths)
        pipeline.meter?.begin("Writing", total: jobs.count)
        let written = try OrderedWork.map(jobs) { job in
            defer { pipeline.meter?.advance(by: 1) }
            return try job()
        }.flatMap(\.self)
        var report = JournalResult(written: written, cleaned: try cleaner.clean(after: written))
        report.warnings += cleaner.pathsWithTypedTraces.map {
            Diagnostic(
                "a line that you typed or changed names a private place, and was kept", path: $0,
                remedy: "remove it, or move it out of wend's block")
        }
        if options.settings.completed(from: options.memory.settings) != options.settings {
            report.warnings.append(
                Diagnostic(
                    "\(.rebuild) does without the options that the vault remembered", path: options.vault,
                    remedy: "give those again that you still want"))
        }
        if let example = cleaner.uncheckedPaths.first {
            let unchecked = cleaner.uncheckedPaths.count.counted("note")
            report.warnings.append(
                Diagnostic(
                    "could not check \(unchecked) beyond the input for private places, such as \(example)",
                    remedy: "give the whole history once, since such a note holds no positions"))
        }
        guard !paths.days.isEmpty else {
            report.warnings.append(Diagnostic("no day has a record to show, so nothing was written"))
            return report
        }
        let months = paths.periods.count { !$0.isYear }
        report.counts = [
            ("day", paths.days.count), ("place", paths.places.count), ("trip", paths.trips.count),
            ("month", months), ("year", paths.periods.count - months),
        ]
        if !history.shapes.isEmpty {
            report.warnings.append(Diagnostic("left out \(history.shapes.count.counted("shape")) without a time"))
        }
        return report
    }

    private func remember() throws {
        let path = options.vault.appendingPath(VaultMemory.fileName)
        guard FileStatus(options.vault) != nil, memory != VaultMemory() || FileStatus(path) != nil else { return }
        _ = try FileTransaction().update(path) { _ in memory.bytes(for: options.vault) }
    }
}
