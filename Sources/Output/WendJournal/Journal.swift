import WendExport
import WendIO
import WendModel
import WendReading
import WendTimeline

// A timeline as notes in an Obsidian vault. `NoteSet` says which notes there are, `NotePaths` where they go,
// `NoteWriter` renders and merges them, and `VaultCleaner` clears away what earlier runs left.

/// Journal options that have been checked, templates included, which happens before any input is read.
package struct Journal {
    private var options: JournalOptions
    private let templates: Templates
    private let dayName: NameTemplate

    package init(_ options: JournalOptions) throws {
        self.options = options
        let parts = options.folder.split { $0 == "/" || $0 == "\\" }.map(String.init)
        guard !options.folder.hasPrefix("/"), !parts.isEmpty,
            parts.allSatisfy({ $0 == $0.asNoteName && !$0.contains { "{}'".contains($0) } })
        else {
            throw Diagnostic.usage(
                "'\(options.folder)' cannot be a folder inside the vault",
                remedy: "use a plain name, such as Travel/Log")
        }
        self.options.folder = parts.joined(separator: "/")
        dayName = try NameTemplate(options.name ?? "\(self.options.folder)/{year}/{date} Location")
        guard FileStatus(options.vault)?.isFolder != false else {
            throw Diagnostic(
                "is a file, where a folder is needed", path: options.vault, remedy: "name the vault's folder")
        }
        templates = try Templates(day: options.dayTemplate, folder: options.templateFolder)
    }

    /// The places whose notes the user gave a name other than the place's own.
    package func renamedPlaces(in timeline: Timeline) throws -> [(place: Int, name: String)] {
        var options = options
        options.isDaysOnly = false
        let notes = try NoteSet(timeline, points: PointSeries(), photos: [], options: options)
        _ = try NotePaths(notes, options: options, dayName: dayName)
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

    /// A file that cannot be written is left alone and reported, and does not stop the others.
    package func write(_ timeline: Timeline, of history: History, photos: [Photo], pipeline: Pipeline) throws
        -> JournalResult
    {
        let notes = try NoteSet(timeline, points: history.points, photos: photos, options: options)
        var paths = try NotePaths(notes, options: options, dayName: dayName)
        if !options.isDryRun, !paths.days.isEmpty { try FileSystem.makeFolder(options.vault) }

        let writer = NoteWriter(options: options, templates: templates, notes: notes, pipeline: pipeline)
        let jobs = writer.jobs(for: &paths)
        var cleaner = VaultCleaner(notes: notes, records: history, paths: paths, options: options, pipeline: pipeline)
        pipeline.meter?.begin("Writing", total: jobs.count)
        let written = try OrderedWork.map(jobs) { job in
            defer { pipeline.meter?.advance(by: 1) }
            return try job()
        }.flatMap(\.self)
        var report = JournalResult(written: written, cleaned: try cleaner.clean(after: written))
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
}
