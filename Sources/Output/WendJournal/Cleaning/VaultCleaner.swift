import WendCleaning
import WendIO
import WendModel
import WendReading
import WendStory

/// After the notes are written, clears away what earlier runs left: files that have no reason to exist any more, and
/// whatever reveals a private place.
struct VaultCleaner {
    private let writer: NoteWriter
    private let paths: NotePaths
    /// As the sources state them.
    private let records: History
    private var traces: PrivateTraces
    /// The days whose notes or tracks held a private position. A sketch holds only pixels, so it is judged by these.
    private var tracedDays: Set<CalendarDate> = []
    /// How links spell those notes. The note of a trip or a month that has such a link has that day's distance too.
    private var tracedNoteTargets: Set<String> = []
    /// wend's text in the notes that were retired or cut, which names their sketches and tracks.
    private var outdatedTexts: [String] = []
    /// The day notes beyond the input that give no position, and so cannot be checked for private places.
    private(set) var uncheckedPaths: [String] = []

    /// The notes in which the user's own lines among wend's tell of a private place.
    private(set) var pathsWithTypedTraces: [String] = []
    /// The days whose notes were retired, and whose sketches and tracks go with them.
    private var retiredDays: Set<CalendarDate> = []

    /// Call it before the notes are written, since it looks at what they said.
    init(writer: NoteWriter, records: History, paths: NotePaths) {
        self.writer = writer
        self.records = records
        self.paths = paths
        traces = PrivateTraces(writer.notes)
        for dayNote in paths.days where notes.timeline.hidden.dates.contains(dayNote.date) {
            guard let old = try? LeftoverFile(dayNote.link.path, in: options.vault, wording: writer.wording) else {
                continue
            }
            if traces.areFound(in: old) { noteAsTraced(old, of: dayNote.date) }
        }
    }

    private var notes: NoteSet { writer.notes }
    private var options: JournalOptions { writer.options }
    private var pipeline: Pipeline { writer.pipeline }
    private var files: VaultFiles { writer.files }
    private var hasPrivatePlaces: Bool { !notes.timeline.settings.privacy.isEmpty }

    /// `written` are the results for the files of this run.
    mutating func clean(after written: [FileResult]) throws -> [FileResult] {
        var (leftovers, results) = try findLeftovers(besides: Set(written.filter(\.isUpToDate).map(\.path)))
        traces.learnNames(from: leftovers)

        let stale = StaleNotes(notes: notes, paths: paths, options: options, records: records)
        var remaining: [LeftoverFile] = []
        for file in leftovers where file.metadata != nil {
            let isPrivate =
                !paths.isClaimed(file.path)
                && (traces.isAboutPrivatePlace(file) || traces.namesPrivatePlace(file.path.fileName)
                    || isSupersededWithTrace(file) || hasLostVisits(file))
            guard isPrivate || stale.contains(file) else {
                remaining.append(file)
                continue
            }
            let successor = isPrivate ? nil : stale.successor(of: file)
            var result = successor.flatMap { moveUsersText(of: file, to: $0) } ?? retire(file)
            if result.remark == .keptForUser, let path = successor?.link?.path {
                result.remark = .keptBeside(successor: path)
            }
            results.append(result)
        }
        func isStale(_ attachment: LeftoverFile) -> Bool {
            stale.contains(attachment)
                || attachment.day.map {
                    retiredDays.contains($0) && notes.day($0) == nil && paths.given.isOwn(attachment, ofDay: $0)
                } == true
        }
        for file in leftovers where file.path.fileExtension == "gpx" {
            results += cleanTrack(file, isStale: isStale(file))
        }
        if hasPrivatePlaces { noteTracedDays(in: remaining) }
        let remainingDays = remaining.compactMap(\.day).sorted()
        for file in leftovers where file.path.fileExtension == "svg" {
            if isStale(file) || isSketchRevealing(file, remaining: remaining, remainingDays: remainingDays) {
                results.append(retire(file))
            }
        }
        guard hasPrivatePlaces else { return results }
        let typed =
            written.map { ($0.path, $0.usersText) }
            + remaining.map { (options.vault.appendingPath($0.path), $0.note?.usersText ?? "") }
        pathsWithTypedTraces = typed.filter { !$1.isEmpty && traces.areFound(in: $1, on: nil) }.map(\.0).distinct
        uncheckedPaths = remaining.filter { file in
            file.day.map { !notes.covers($0...$0) } == true && !traces.canJudge(file) && file.listsPlaces
        }.map(\.path)
        return results + remaining.compactMap(cutTraces) + leftovers.compactMap(refuseIfDamaged)
    }

    /// Notes of the days may be anywhere, and the user may have moved any file, so private places, deletions and an
    /// undo search the whole vault.
    private func findLeftovers(besides written: Set<String>) throws -> ([LeftoverFile], unreadable: [FileResult]) {
        var index = VaultIndex(root: options.vault)
        let dayFolder = String(options.dayName.prefix { $0 != "{" } + "x").parentPath
        let ownFolders =
            [options.folder, dayFolder == "." ? options.folder : dayFolder] + paths.days.map(\.link.path.parentPath)
        let outermost = ownFolders.distinct.filter { folder in !ownFolders.contains { folder.hasPrefix($0 + "/") } }
        let searchesAll =
            hasPrivatePlaces || options.archiveChange == .undone || options.period.isEverything
            || !notes.timeline.hidden.dates.isEmpty
        let hasLostRecords = options.archiveChange == .undone || !notes.timeline.hidden.deletedDates.isEmpty
        let contents = (hasPrivatePlaces || hasLostRecords ? ["."] : outermost).map { folder in
            index.contents(below: folder) { path in
                let date = CalendarDate(written: String(path.fileName.datePrefix))
                return searchesAll || date.map { options.period.contains($0, offset: .utc) } == true
            }
        }
        if !options.isDryRun {
            for folder in ([""] + contents.flatMap(\.folders)).distinct {
                FileSystem.removeAbandonedDrafts(in: options.vault.appendingPath(folder))
            }
        }
        let candidates = contents.flatMap(\.files).distinct.filter {
            !written.contains(options.vault.appendingPath($0))
        }
        let found = try OrderedWork.map(candidates) { [vault = options.vault, wording = writer.wording] path in
            Result { try LeftoverFile(path, in: vault, wording: wording) }
        }
        var unreadable: [FileResult] = []
        for case (let path, .failure(let error)) in zip(candidates, found) where hasPrivatePlaces {
            unreadable.append(files.result(for: path) { throw error })
        }
        return (found.compactMap { try? $0.get() }, unreadable)
    }

    /// A place just outside a circle may have had visits inside it, and now too few for a note.
    private func hasLostVisits(_ file: LeftoverFile) -> Bool {
        guard let position = file.metadata?.place?.position, let days = file.metadata?.days else { return false }
        return notes.timeline.settings.privacy.isNear(position, within: StaleNotes.placeReach) && notes.covers(days)
            && notes.isPartlyHidden(days)
    }

    /// A day's note under a path that the day no longer gets, as when `--name` holds a town that is now hidden. One in a
    /// folder of the user's, whose day has a note, is their copy, and keeps its other lines.
    private func isSupersededWithTrace(_ file: LeftoverFile) -> Bool {
        guard hasPrivatePlaces, let day = file.day else { return false }
        let isOfDayThatIsGone =
            notes.day(day) == nil && notes.timeline.hidden.dates.contains(day) && paths.given.isOwn(file, ofDay: day)
        let isBesideSuccessor = notes.day(day) != nil && paths.given.liesInOwnFolder(file, ofDay: day)
        guard isOfDayThatIsGone || isBesideSuccessor else { return false }
        let isWhollyKnown = file.metadata?.days.map(notes.covers) ?? true
        return isWhollyKnown && traces.areFound(in: file)
    }

    private mutating func noteTracedDays(in files: [LeftoverFile]) {
        for file in files where traces.areFound(in: file) {
            outdatedTexts.append(file.ownText)
            if let day = file.day { noteAsTraced(file, of: day) }
        }
    }

    private mutating func noteAsTraced(_ file: LeftoverFile, of day: CalendarDate) {
        tracedDays.insert(day)
        tracedNoteTargets.formUnion(VaultLink(path: file.path, isPresent: true).spelledTargets)
    }

    private func isSketchRevealing(_ sketch: LeftoverFile, remaining: [LeftoverFile], remainingDays: [CalendarDate])
        -> Bool
    {
        let targets = VaultLink(path: sketch.path, isPresent: true).spelledTargets
        func embedsIt(_ text: String) -> Bool { targets.contains(where: text.holds) }
        if outdatedTexts.contains(where: embedsIt) { return true }
        if traces.namesPrivatePlace(sketch.ownText) { return true }
        guard !tracedDays.isEmpty else { return false }
        // A gap is drawn on the day on which it starts, and may end at the first place of the next day with a note.
        let dates =
            sketch.day.map { day in day...(remainingDays.first { $0 > day } ?? day.advanced(by: 1)) }
            ?? remaining.first { embedsIt($0.ownText) }?.dates
        return dates.map { tracedDays.contains(where: $0.contains) } ?? false
    }

    /// Removes a file that is wholly wend's. A note with the user's text, or with a name that they gave, stays.
    private mutating func retire(_ file: LeftoverFile) -> FileResult {
        traces.learn(retiredPath: file.path)
        guard let note = file.note else { return files.removeAttachment(file.path) }
        outdatedTexts.append(file.ownText)
        if let day = file.day, hasPrivatePlaces { noteAsTraced(file, of: day) }
        if let day = file.day { retiredDays.insert(day) }
        let rest = note.withoutOwnParts
        guard !rest.isEmpty || isNamedByUser(file) else { return files.remove(file.path, holding: file.bytes) }
        return files.replace(file, with: rest, remark: .keptForUser)
    }

    /// Puts what the user wrote in a place's old note into its new one, and then removes the old. Nil if that is not
    /// done: there is nothing to move, or the new note has text of theirs too.
    private mutating func moveUsersText(of file: LeftoverFile, to successor: PlaceNote) -> FileResult? {
        guard let old = file.note, let target = successor.link, !old.withoutOwnParts.isEmpty, !isNamedByUser(file),
            files.canRemove(file)
        else { return nil }
        let note = writer.note(of: successor)
        let moved = files.update(target.path) { bytes in
            let merged = try note.merged(into: old).bytes
            let present = try SharedNote(NoteText(bytes ?? []), wording: writer.wording)
            // A run that was killed may have moved the text already.
            guard
                bytes == merged
                    || (present.withoutOwnParts.isEmpty && present.metadata.days ?? successor.dates == successor.dates)
            else { throw Diagnostic("it holds other text") }
            return merged
        }
        guard moved.isUpToDate else { return nil }
        traces.learn(retiredPath: file.path)
        return files.remove(file.path, holding: file.bytes)
    }

    private func isNamedByUser(_ file: LeftoverFile) -> Bool {
        guard let (key, position) = file.metadata?.place else {
            return paths.given.isIn("Trips", file.path)
                ? file.dateInName == nil : file.metadata?.origin.map { $0 != Digest(path: file.path) } ?? false
        }
        let name = file.path.noteName
        return !PlaceNoteNaming.isGenerated(name, nameKey: key, airport: notes.geography.locality(at: position).airport)
    }

    /// A note that this input cannot write again keeps its other lines.
    private func cutTraces(from file: LeftoverFile) -> FileResult? {
        guard let note = file.note else { return nil }
        let dates = file.dates
        let ownText = file.ownText
        let hasTraces = traces.areFound(in: ownText, on: dates)
        let labels = hasTraces ? traces.privateLabels(in: ownText, on: dates) : []
        func isPrivate(_ text: String) -> Bool {
            hasTraces && (traces.areFound(in: text, on: dates) || labels.contains(where: text.mentions))
        }
        let hasPrivateWay =
            file.day == nil
            ? file.metadata?.place == nil && tracedNoteTargets.contains(where: ownText.holds)
            : traces.areFound(in: file)
        let distances = TellingDistances(
            in: file.day == nil && !hasPrivateWay ? "" : ownText, hasPrivateWay: hasPrivateWay,
            privacy: notes.timeline.settings.privacy)
        // A guess at a line that the user deleted could be tested against its digest, so that goes too.
        guard hasTraces || !distances.isEmpty || note.hasOrphanedDigests else { return nil }
        var rest = note.ownPart { isPrivate($0) ? nil : distances.removed(from: $0) }
        if distances.areAll {
            rest.note.properties = rest.note.properties.map { $0.key == "distance_km" ? Property($0.key, .any) : $0 }
        }
        guard rest.isCut || note.hasOrphanedDigests else { return nil }
        do {
            let bytes = try rest.note.merged(into: note).bytes
            return files.replace(file, with: bytes, remark: rest.isCut ? .withoutPrivateLines : nil)
        } catch {
            return files.result(for: file.path) { throw error }
        }
    }

    private func refuseIfDamaged(_ file: LeftoverFile) -> FileResult? {
        guard case .damagedNote(var problem) = file.content, traces.areFound(in: file) else {
            return nil
        }
        problem.problemMessage = "it still tells of a private place, because \(problem.problemMessage)"
        return files.result(for: file.path) { throw problem }
    }

    /// A track is read like any input, so that the rest of its day is kept.
    private mutating func cleanTrack(_ file: LeftoverFile, isStale: Bool) -> [FileResult] {
        if isStale { return [retire(file)] }
        guard hasPrivatePlaces else { return [] }
        do {
            let path = options.vault.appendingPath(file.path)
            var story = StoryOptions(geography: pipeline.geography)
            story.reading.duplicates = nil
            story.reading.allowsNothing = true
            story.places = notes.timeline.settings.privacy.circles
            let history = try pipeline.quiet.load([path], settings: story.reading).history
            guard try notes.timeline.settings.privacy.hidesAnything(in: history) else { return [] }
            if let day = file.day { tracedDays.insert(day) }
            let rest = try Retelling(
                reading: [path], options: story, audience: Audience(.everything), pipeline: pipeline.quiet
            ).history
            guard rest.counts.total > 0 else { return [retire(file)] }
            return [files.update(file.path, Attachment(content: try pipeline.gpx(of: rest)).replacing)]
        } catch {
            return [files.result(for: file.path) { throw error }]
        }
    }
}
