import WendIO
import WendModel
import WendPipeline

/// What became of one file.
struct FileResult {
    enum Remark { case fromLongerHistory, withoutProperties }

    let path: String
    let outcome: Result<FileTransaction.Outcome, Diagnostic>
    var remark: Remark?
}

/// Renders notes and puts them into the vault. Its jobs may run on any thread.
struct NoteWriter {
    typealias Job = () throws -> [FileResult]

    let options: JournalOptions
    let templates: Templates
    let diary: Diary
    let pipeline: Pipeline
    private let transaction: FileTransaction

    init(options: JournalOptions, templates: Templates, diary: Diary, pipeline: Pipeline) {
        (self.options, self.templates, self.diary, self.pipeline) = (options, templates, diary, pipeline)
        transaction = FileTransaction(isDryRun: options.isDryRun)
    }

    func jobs(for layout: inout Layout) -> [Job] {
        var jobs = layout.days.map { job(for: $0, layout: &layout) }
        jobs += layout.sites.compactMap { site in site.note.map { note in { [write(site, to: note)] } } }
        jobs += layout.journeys.map { job(for: $0, layout: &layout) }
        jobs += layout.chapters.map { chapter in { [write(chapter)] } }
        if !layout.sites.isEmpty {
            let base = templates.base.render(BaseFields(folder: layout.target("Places").path))
            let target = layout.target(BuiltInTemplate.base.fileName)
            // Obsidian saves the person's sorting and columns in it, so it is theirs once it exists.
            jobs.append { [update(target) { $0 ?? base }] }
        }
        return jobs
    }

    private func job(for day: Day, layout: inout Layout) -> Job {
        let name = "\(day.date.year.padded(4))/\(day.date)"
        let hasSketch = options.hasSketches && templates.day.names.contains("sketch")
        let sketch = hasSketch ? layout.target("Sketches/\(name) Route.svg") : nil
        let track = options.hasGPX ? layout.target("Tracks/\(name) Track.gpx") : nil
        return { [outer = layout.outerDays] in try write(day, sketch: sketch, track: track, outerDays: outer) }
    }

    private func write(_ day: Day, sketch: Target?, track: Target?, outerDays: [(date: CalendarDate, note: Target)?])
        throws -> [FileResult]
    {
        let index = diary.index(of: day.date)
        let neighbours = [index - 1, index + 1].map { diary.days.element($0).map { (date: $0.date, note: $0.note) } }
        // The first and last day of a history may be only part of what an earlier run knew of them.
        let isAtEdge = neighbours.count { $0 == nil } == 1
        let path = options.vault.appendingPath(day.note.path)
        if isAtEdge, isFromLongerHistory(Memo(ofFile: path)) {
            return [FileResult(path: path, outcome: .success(.unchanged), remark: .fromLongerHistory)]
        }

        var fields = DayFields(day, diary: diary)
        fields.neighbours = zip(neighbours, outerDays).map { $0 ?? $1 }
        var results: [FileResult] = []
        if let sketch, let picture = try draw(day.entries, points: day.points, title: day.date.inFull) {
            results.append(update(sketch, Attachment(content: picture).replacing))
            fields.sketch = sketch
        }
        if let track {
            results.append(update(track, Attachment(content: try gpx(of: day)).replacing))
            fields.track = track
        }
        var note = Note(properties: fields.properties, body: templates.day.render(fields))
        if !neighbours.contains(where: { $0 == nil }) {
            note.memo.days = day.date.advanced(by: -1)...day.date.advanced(by: 1)
        }
        return [write(note, to: day.note, mayShrink: true)] + results
    }

    private func job(for journey: Journey, layout: inout Layout) -> Job {
        let hasSketch = options.hasSketches && templates.trip.names.contains("sketch")
        let name = journey.note.path.fileName.dropLast(3)
        let sketch = hasSketch ? layout.target("Sketches/Trips/\(name).svg") : nil
        return { try write(journey, sketch: sketch) }
    }

    private func write(_ journey: Journey, sketch: Target?) throws -> [FileResult] {
        var fields = TripFields(journey, diary: diary)
        var results: [FileResult] = []
        let trip = journey.trip
        if let sketch, !isFromLongerHistory(Memo(ofFile: options.vault.appendingPath(journey.note.path))) {
            // The stays before and after it show where it began and ended.
            let around = trip.start.instant - .minutes(1)..<max(trip.start.instant, trip.end.instant) + .minutes(1)
            let stays = journey.days.flatMap(\.entries).filter {
                $0.site != nil && !trip.contains($0.start.instant) && $0.instants.overlaps(around)
            }
            if let picture = try draw(fields.entries + stays, points: diary.points.during(around), title: trip.title) {
                results.append(update(sketch, Attachment(content: picture).replacing))
                fields.sketch = sketch
            }
        }
        let note = Note(
            properties: fields.properties, body: templates.trip.render(fields), memo: Memo(days: trip.dates))
        return [write(note, to: journey.note)] + results
    }

    private func write(_ site: Site, to target: Target) -> FileResult {
        let fields = PlaceFields(site: site, diary: diary)
        let memo = Memo(days: site.dates, place: (site.key, site.place.position))
        return write(Note(properties: fields.properties, body: templates.place.render(fields), memo: memo), to: target)
    }

    private func write(_ chapter: Chapter) -> FileResult {
        let fields = ChapterFields(chapter, diary: diary)
        let body = (chapter.parts.isEmpty ? templates.month : templates.year).render(fields)
        return write(Note(properties: fields.properties, body: body, memo: Memo(days: chapter.dates)), to: chapter.note)
    }

    private func draw(_ entries: [Entry], points: PointSeries, title: String) throws -> [UInt8]? {
        var route = try Route(entries, points: points)
        route.markEnds(geography: diary.geography)
        return route.isEmpty ? nil : Sketch.draw(route, title: title, units: diary.units, geography: diary.geography)
    }

    private func gpx(of day: Day) throws -> [UInt8] {
        let history = History(
            points: day.points, visits: day.entries.compactMap(\.visit), moves: day.ownEntries.compactMap(\.move))
        var quiet = pipeline
        quiet.meter = nil
        let buffer = ByteBuffer()
        try quiet.write(history, as: pipeline.registry.writer(named: "gpx"), to: buffer, isParallel: false)
        return Array(buffer.view)
    }

    private func isFromLongerHistory(_ memo: Memo?) -> Bool {
        guard !options.rebuilds, let days = memo?.days else { return false }
        return days.lowerBound < diary.days[0].date || days.upperBound > diary.days[diary.days.count - 1].date
    }

    private func write(_ note: Note, to target: Target, mayShrink: Bool = false) -> FileResult {
        var remark: FileResult.Remark?
        var result = update(target) { bytes in
            let old = try NoteText(bytes ?? [])
            guard mayShrink || !isFromLongerHistory(Memo(in: old)) else {
                remark = .fromLongerHistory
                return old.bytes
            }
            let merged = try note.merged(into: old)
            if !merged.hasProperties { remark = .withoutProperties }
            return merged.bytes
        }
        result.remark = remark
        return result
    }

    private func update(_ target: Target, _ change: ([UInt8]?) throws -> [UInt8]) -> FileResult {
        let path = options.vault.appendingPath(target.path)
        do {
            return FileResult(path: path, outcome: .success(try transaction.update(path, change: change)))
        } catch {
            var problem = error as? Diagnostic ?? Diagnostic("\(error)")
            problem.path = problem.path ?? path
            return FileResult(path: path, outcome: .failure(problem))
        }
    }
}
