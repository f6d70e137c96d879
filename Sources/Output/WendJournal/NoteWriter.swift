import WendIO
import WendModel
import WendReading
import WendTimeline

/// Renders notes and puts them into the vault. Its jobs may run on any thread.
struct NoteWriter {
    typealias Job = () throws -> [FileResult]

    let options: JournalOptions
    let templates: Templates
    let notes: NoteSet
    let wording: KnownWording
    let pipeline: Pipeline
    let files: VaultFiles
    private let streets: SketchStreets?

    init(options: JournalOptions, templates: Templates, notes: NoteSet, wording: KnownWording, pipeline: Pipeline) {
        self.wording = wording
        self.options = options
        self.templates = templates
        self.notes = notes
        self.pipeline = pipeline
        files = VaultFiles(options: options)
        streets = options.streets.map(SketchStreets.init)
    }

    func jobs(for paths: inout NotePaths) -> [Job] {
        var jobs = paths.days.map { job(for: $0, paths: &paths) }
        jobs += paths.places.compactMap { placeNote in
            placeNote.link.map { note in { [write(self.note(of: placeNote), to: note)] } }
        }
        jobs += paths.trips.map { job(for: $0, paths: &paths) }
        jobs += paths.periods.map { job(for: $0, paths: &paths) }
        if !paths.places.isEmpty, !options.isDaysOnly { jobs.append(baseJob(paths: &paths)) }
        return jobs
    }

    /// Obsidian saves the person's sorting and columns in the base, so it is theirs once they have changed it.
    private func baseJob(paths: inout NotePaths) -> Job {
        let folder = paths.target("Places").path
        let fromVault = templates.base.render(
            BaseFields(folder: VaultIndex(root: options.vault).pathInObsidianVault + folder))
        let fromOutput = templates.base.render(BaseFields(folder: folder))
        let target = paths.target(BuiltInTemplate.base.fileName)
        return { [files.update(target.path) { old in old.flatMap { $0 == fromOutput ? nil : $0 } ?? fromVault }] }
    }

    private func job(for dayNote: DayNote, paths: inout NotePaths) -> Job {
        let name = "\(dayNote.date.year.padded(4))/\(dayNote.date)"
        let hasSketch = options.hasSketches && templates.day.names.contains("sketch")
        let dates = dayNote.date...dayNote.date
        let sketch = planAttachment("Sketches/\(name) Route.svg", isWanted: hasSketch, dates: dates, paths: &paths)
        let track = planAttachment("Tracks/\(name) Track.gpx", isWanted: options.hasGPX, dates: dates, paths: &paths)
        return { [outer = paths.outerDays] in try write(dayNote, sketch: sketch, track: track, outerDays: outer) }
    }

    private func write(
        _ dayNote: DayNote, sketch: PlannedAttachment?, track: PlannedAttachment?,
        outerDays: (before: LinkedDay?, after: LinkedDay?)
    ) throws -> [FileResult] {
        let index = notes.index(of: dayNote.date)
        let previous = notes.days.element(index - 1).map { LinkedDay(date: $0.date, note: $0.link) }
        let next = notes.days.element(index + 1).map { LinkedDay(date: $0.date, note: $0.link) }
        // The first and last day of a history may be only part of what an earlier run knew of them.
        let isAtEdge = previous == nil || next == nil
        let path = options.vault.appendingPath(dayNote.link.path)
        if isAtEdge, isFromLongerHistory(dayNote.link) {
            return [FileResult(path: path, outcome: .success(.unchanged), remark: .fromLongerHistory)]
        }

        var fields = DayFields(dayNote, notes: notes)
        fields.previous = previous ?? outerDays.before
        fields.next = next ?? outerDays.after
        var results: [FileResult]
        (fields.sketch, results) = try attach(
            sketch, lines: dayNote.day.lines.filter { !$0.isGap || $0.start.date == dayNote.date },
            title: dayNote.date.inFull)
        if let track {
            results.append(files.update(track.file.path, Attachment(content: try gpx(of: dayNote)).replacing))
            fields.track = track.link
        }
        var note = Note(properties: fields.properties, body: credited(templates.day.render(fields), for: fields.places))
        if previous != nil, next != nil {
            note.metadata.days = dayNote.date.advanced(by: -1)...dayNote.date.advanced(by: 1)
        }
        return [write(note, to: dayNote.link, mayShrink: true)] + results
    }

    private func job(for tripNote: TripNote, paths: inout NotePaths) -> Job {
        let hasSketch = options.hasSketches && templates.trip.names.contains("sketch")
        let sketch = planAttachment(
            "Sketches/Trips/\(tripNote.sketchName).svg", isWanted: hasSketch, dates: tripNote.trip.dates, paths: &paths)
        return { try write(tripNote, sketch: sketch) }
    }

    private func write(_ tripNote: TripNote, sketch: PlannedAttachment?) throws -> [FileResult] {
        var fields = TripFields(tripNote, notes: notes)
        var results: [FileResult] = []
        let trip = tripNote.trip
        if !isFromLongerHistory(tripNote.link) {
            // The stays before and after it show where it began and ended.
            let around = trip.start.instant - .minutes(1)..<max(trip.start.instant, trip.end.instant) + .minutes(1)
            let stays = tripNote.days.flatMap(\.day.lines).filter {
                $0.entry?.stay != nil && !trip.contains($0.start.instant) && $0.instants.overlaps(around)
            }
            let lines = (fields.lines + stays).inOrder
            (fields.sketch, results) = try attach(sketch, lines: lines, title: trip.title)
        }
        let note = Note(
            properties: fields.properties, body: credited(templates.trip.render(fields), for: fields.places),
            metadata: NoteMetadata(days: trip.dates)
        )
        return [write(note, to: tripNote.link)] + results
    }

    func note(of placeNote: PlaceNote) -> Note {
        let fields = PlaceFields(placeNote: placeNote, notes: notes)
        let metadata = NoteMetadata(
            days: placeNote.dates, place: (placeNote.nameKey, placeNote.place.position), archive: options.archive)
        return Note(
            properties: fields.properties, body: credited(templates.place.render(fields), for: [placeNote]),
            metadata: metadata)
    }

    private func job(for period: PeriodNote, paths: inout NotePaths) -> Job {
        let hasSketch = period.isYear && options.hasSketches && templates.year.names.contains("sketch")
        let sketch = planAttachment(
            "Sketches/Years/\(period.title) Map.svg", isWanted: hasSketch, dates: period.calendarDates, paths: &paths)
        return { try write(period, sketch: sketch) }
    }

    private func write(_ period: PeriodNote, sketch: PlannedAttachment?) throws -> [FileResult] {
        var fields = PeriodFields(period, notes: notes)
        var results: [FileResult] = []
        if !isFromLongerHistory(period.link) {
            (fields.sketch, results) = try attach(
                sketch, lines: period.days.flatMap(\.day.ownLines), title: period.title)
        }
        let body = credited((period.isYear ? templates.year : templates.month).render(fields), for: fields.places)
        let note = Note(properties: fields.properties, body: body, metadata: NoteMetadata(days: period.dates))
        return [write(note, to: period.link)] + results
    }

    /// Adds the credit for names from OpenStreetMap. The templates do not hold it, since the user's own need it too.
    private func credited(_ body: [UInt8], for places: [PlaceNote]) -> [UInt8] {
        guard let credit = places.lazy.map(\.place).namesCredit else { return body }
        let gap = body.last == ascii("\n") ? "\n" : "\n\n"
        return body + "\(gap)*[\(credit)](\(SuggestionSource.openStreetMapLicence))*\n".utf8
    }

    private func draw(_ lines: [DayLine], title: String) throws -> [UInt8]? {
        var route = try Route(lines, notes: notes)
        route.markEnds(geography: notes.geography, hiddenTowns: notes.hiddenTowns)
        return route.isAtOneSpot
            ? nil
            : try Sketch.draw(route, title: title, units: notes.units, geography: notes.geography, streets: streets)
    }

    private func gpx(of dayNote: DayNote) throws -> [UInt8] {
        try pipeline.gpx(
            of: History(
                points: try notes.points(on: dayNote.date),
                visits: dayNote.day.lines.compactMap(\.entry?.stay?.visit).map {
                    notes.timeline.named($0, orTitle: true)
                },
                moves: dayNote.day.ownLines.compactMap(\.entry?.move)))
    }

    private func isFromLongerHistory(_ note: VaultLink) -> Bool {
        isFromLongerHistory(NoteMetadata(ofFile: options.vault.appendingPath(note.path)))
    }

    private func isFromLongerHistory(_ metadata: NoteMetadata?) -> Bool {
        !options.rebuilds && !options.isFromSameArchive(metadata) && metadata?.days.map(notes.covers) == false
    }

    private func write(_ note: Note, to target: VaultLink, mayShrink: Bool = false) -> FileResult {
        var note = note
        (note.metadata.archive, note.metadata.origin) = (options.archive, target.origin)
        note.metadata.recordMarks = target.recordMarks
        var remark: FileResult.Remark?
        var usersText = ""
        var result = files.update(target.path) { bytes in
            let old = try NoteText(bytes ?? [])
            guard mayShrink || !isFromLongerHistory(NoteMetadata(in: old)) else {
                remark = .fromLongerHistory
                return old.bytes
            }
            let merged = try note.merged(into: old, wording: wording)
            usersText = merged.usersText
            if !merged.hasProperties { remark = .withoutProperties }
            return merged.bytes
        }
        result.remark = remark
        result.usersText = usersText
        return result
    }

    /// Writes the sketch, or removes the one that is there if there is nothing to draw. The link is for the note.
    private func attach(_ sketch: PlannedAttachment?, lines: @autoclosure () -> [DayLine], title: String) throws -> (
        link: VaultLink?, results: [FileResult]
    ) {
        guard let sketch else { return (nil, []) }
        guard let picture = try draw(lines(), title: title) else {
            let isOwn = (try? LeftoverFile(sketch.file.path, in: options.vault, wording: wording)) != nil
            // One that the user has edited is theirs to keep, unless it may show what is hidden.
            let results = isOwn ? [files.removeAttachment(sketch.file.path)] : []
            return (nil, results.filter { $0.isUpToDate || sketch.needsCleaning })
        }
        return (sketch.link, [files.update(sketch.file.path, Attachment(content: picture).replacing)])
    }

    /// Nil if the options do not ask for the file, and no earlier one needs cleaning.
    private func planAttachment(
        _ name: String, isWanted: Bool, dates: ClosedRange<CalendarDate>, paths: inout NotePaths
    )
        -> PlannedAttachment?
    {
        let needsCleaning = paths.needsCleaning("\(options.folder)/\(name)", dates: dates)
        guard isWanted || needsCleaning else { return nil }
        return PlannedAttachment(file: paths.target(name), isWanted: isWanted, needsCleaning: needsCleaning)
    }
}

/// A sketch or track to write.
private struct PlannedAttachment {
    let file: VaultLink
    /// Whether the options ask for it. Otherwise it is only written to take a private place out of it.
    let isWanted: Bool
    let needsCleaning: Bool

    var link: VaultLink? { isWanted ? file : nil }
}

struct BaseFields: Scope {
    let folder: String

    static let fields: [Field<Self>] = [
        .markup("places_folder", "The folder of the place notes, as a quoted string.") { "\"\($0.folder.asYAML)\"" }
    ]
}
