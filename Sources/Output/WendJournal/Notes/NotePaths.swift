import WendCleaning
import WendExport
import WendIO
import WendModel

/// Gives every note its path, and chooses those to write: the ones that the options ask for, and any other that is
/// there already and may reveal a place that is now private.
struct NotePaths {
    private let options: JournalOptions
    private let notes: NoteSet
    let given: GivenPaths
    private var index: VaultIndex
    private var moved: MovedNotes
    /// In lower case.
    private var taken: Set<String> = []

    private(set) var days: [DayNote] = []
    private(set) var places: [PlaceNote] = []
    private(set) var trips: [TripNote] = []
    private(set) var periods: [PeriodNote] = []
    /// The notes of the days just outside the history, if an earlier run wrote them.
    private(set) var outerDays: (before: LinkedDay?, after: LinkedDay?) = (nil, nil)

    /// Those of all trips, months and years, chosen or not.
    private(set) var summaryOrigins: Set<Digest> = []
    /// The names that the user gave to place notes.
    private(set) var renamedNotes: Set<String> = []

    init(_ notes: NoteSet, of records: History, options: JournalOptions, dayName: NameTemplate) throws {
        self.notes = notes
        self.options = options
        let marks = RecordMarks(history: records)
        given = GivenPaths(options: options, dayName: dayName, recordMarks: marks)
        index = VaultIndex(root: options.vault)
        let dayPaths = try OrderedWork.map(notes.days) { [given] in given.path(of: $0) }
        let periodPaths = (notes.months + notes.years).map { [given] in
            given.path(ofPeriodWith: $0.days[0].date, isYear: $0.isYear)
        }
        moved = MovedNotes(given: given, expectedPaths: dayPaths + periodPaths)
        try assignDays(at: dayPaths)
        guard !options.isDaysOnly || !notes.timeline.hidden.dates.isEmpty else { return }
        for (period, given) in zip(notes.months + notes.years, periodPaths) {
            let path =
                try index.find(given).exists
                ? given : movedNote(given: given, wasWritten: wasWritten(with: period.days)) ?? given
            let isChosen = asksForNote(of: period.days) || noteNeedsCleaning(path, dates: period.calendarDates)
            period.link = try claim(index.find(path), given: given, firstDay: period.days[0], isChosen: isChosen)
            summaryOrigins.insert(Digest(path: given))
            if isChosen { periods.append(period) }
        }
        try assignPlaces()
        try assignTrips()
    }

    /// A file in wend's folder.
    mutating func target(_ name: String) -> VaultLink {
        VaultLink(path: index.find("\(options.folder)/\(name)").path, isPresent: true)
    }

    /// Whether the path is that of a note of this history, chosen or not.
    func isClaimed(_ path: String) -> Bool { taken.contains(path.lowercased()) }

    private func asksForNote(of days: [DayNote]) -> Bool {
        !options.isDaysOnly && days.contains(where: options.chooses)
    }

    /// Whether the file is there, and may show what is now hidden of those dates.
    mutating func needsCleaning(_ path: String, dates: ClosedRange<CalendarDate>) -> Bool {
        notes.isPartlyHidden(dates) && index.find(path).exists
    }

    /// The same for a note, which may also be wholly the user's, as a daily note outside the period is.
    private mutating func noteNeedsCleaning(_ path: String, dates: ClosedRange<CalendarDate>) -> Bool {
        needsCleaning(path, dates: dates) && metadata(at: path)?.keys.isEmpty == false
    }

    /// Where the user has put the note to which wend gave that path. Only one that `wasWritten`, as far as the notes around
    /// it tell, is looked for in other folders.
    private mutating func movedNote(given: String, wasWritten: Bool) throws -> String? {
        try moved.path(ofNoteGiven: given, orAnywhere: wasWritten, index: &index).flatMap {
            isClaimed($0) ? nil : $0
        }
    }

    /// Whether the note of these days' trip, month or year must have been written, since that of its first day was.
    private mutating func wasWritten(with days: [DayNote]) -> Bool {
        (!options.isDaysOnly && index.find(days[0].link.path).exists)
            || mayRevealPrivatePlace(days[0].date...days[days.count - 1].date)
    }

    /// A note of those dates must then be found wherever it is, whatever the options choose.
    private mutating func mayRevealPrivatePlace(_ dates: ClosedRange<CalendarDate>) -> Bool {
        notes.isPartlyHidden(dates) && index.find(options.folder).exists
    }

    private mutating func claim(_ found: (path: String, exists: Bool), isChosen: Bool) throws -> VaultLink {
        guard taken.insert(found.path.lowercased()).inserted else {
            throw Diagnostic.usage("several notes would be named \(found.path)", remedy: "put {date} into \(.name)")
        }
        return VaultLink(path: found.path, isPresent: isChosen || found.exists)
    }

    /// With what the note needs to be found again, wherever the user puts it.
    private mutating func claim(
        _ found: (path: String, exists: Bool), given path: String, firstDay: DayNote, isChosen: Bool
    )
        throws -> VaultLink
    {
        var link = try claim(found, isChosen: isChosen)
        guard isChosen else { return link }
        link.origin = Digest(path: path)
        if options.archive == nil { link.recordMarks = try given.recordMarks.marks(for: firstDay) }
        return link
    }

    private mutating func assignDays(at givenPaths: [String]) throws {
        let found = givenPaths.map { index.find($0) }
        let present = found.indices.filter { found[$0].exists }

        // A note has `days` only if it was written with a day after it. Without wend's folder, the user means to start anew.
        let lastWritten =
            present.last.map { metadata(at: givenPaths[$0])?.days == nil ? $0 : $0 + 1 }
            ?? (options.memory.archive != nil && index.find(options.folder).exists ? 0 : -1)
        for (number, (dayNote, given)) in zip(notes.days, givenPaths).enumerated() {
            let wasWritten =
                (number <= lastWritten && (number > present.first ?? -1 || options.chooses(dayNote)))
                || mayRevealPrivatePlace(dayNote.date...dayNote.date)
            let movedPath = try found[number].exists ? nil : movedNote(given: given, wasWritten: wasWritten)
            let file = movedPath.map { (path: $0, exists: true) } ?? found[number]
            // A day's note also names its trips, and links to the days around it.
            let around = dayNote.date.advanced(by: -1)...dayNote.date.advanced(by: 1)
            let mentionedDates = [around] + dayNote.trips.map { notes.trips[$0].trip.dates }
            let isChosen =
                options.chooses(dayNote) || mentionedDates.contains { noteNeedsCleaning(file.path, dates: $0) }
            dayNote.link = try claim(file, given: given, firstDay: dayNote, isChosen: isChosen)
            if isChosen { days.append(dayNote) }
        }
        let before = outerDay(beside: notes.days.first, step: -1)
        let after = outerDay(beside: notes.days.last, step: 1)
        outerDays = (before, after)
    }

    private mutating func outerDay(beside dayNote: DayNote?, step: Int) -> LinkedDay? {
        guard let dayNote, !notes.timeline.hidden.dates.contains(dayNote.date.advanced(by: step)) else { return nil }
        let found = index.find(given.path(of: dayNote, moved: step))
        guard found.exists, !isClaimed(found.path), !options.isFromSameArchive(metadata(at: found.path)) else {
            return nil
        }
        return LinkedDay(date: dayNote.date.advanced(by: step), note: VaultLink(path: found.path, isPresent: true))
    }

    /// A trip's title grows while it is under way, but it keeps the note that it has, with what was written there.
    private mutating func assignTrips() throws {
        let folder = "\(options.folder)/Trips"
        let existing = Dictionary(
            grouping: index.names(in: folder).filter { $0.fileExtension == "md" }, by: \.datePrefix)
        var sketches = index.names(in: "\(options.folder)/Sketches/Trips").filter { $0.fileExtension == "svg" }
            .map { String($0.dropLast(".svg".count)) }
        let hidden = notes.hiddenTowns.union(notes.timeline.hidden.names)
        let hiddenNames = hidden.map(\.asNoteName).filter { !$0.isEmpty }
        for tripNote in notes.trips {
            let date = tripNote.trip.start.date.description
            let stem = "\(date) \(tripNote.trip.title)".asNoteName
            func mayStay(_ name: String) -> Bool { !hiddenNames.contains { name.mentions($0) && !stem.mentions($0) } }
            let dated = (existing[date[...]] ?? []).filter(mayStay).sorted { $0.count < $1.count }
            let earlier = dated.map { "\(folder)/\($0)" }.filter { metadata(at: $0)?.days != nil }
            let newPaths = [stem, "\(stem) \(tripNote.trip.start.instant.seconds)"].map { "\(folder)/\($0).md" }
            let given = given.path(ofTripFrom: tripNote.trip.start.date)
            let path =
                try earlier.first { !isClaimed($0) }
                ?? movedNote(given: given, wasWritten: wasWritten(with: tripNote.days)).flatMap {
                    mayStay($0.fileName) ? $0 : nil
                }
                ?? newPaths.first { !isClaimed($0) } ?? newPaths[0]
            let isChosen = asksForNote(of: tripNote.days) || noteNeedsCleaning(path, dates: tripNote.trip.dates)
            tripNote.link = try claim(index.find(path), given: given, firstDay: tripNote.days[0], isChosen: isChosen)
            summaryOrigins.insert(Digest(path: given))

            // A renamed note keeps its sketch, which no run would otherwise look at again.
            let ownName = tripNote.link.path.noteName
            let drawn = sketches.filter { $0.utf8.starts(with: date.utf8) && mayStay($0) }
            tripNote.sketchName =
                drawn.contains(ownName) ? ownName : drawn.first ?? (ownName.hasPrefix(date) ? ownName : stem)
            sketches.removeAll { $0 == tripNote.sketchName }
            if isChosen { trips.append(tripNote) }
        }
    }

    /// New names go to places in the order in which they came to deserve a note, so a longer history changes none.
    private mutating func assignPlaces() throws {
        let folder = "\(options.folder)/Places"
        let asked = Set(notes.places(in: days.filter { asksForNote(of: [$0]) }.flatMap(\.day.lines)))
        let root = index.find(folder).path
        let names = index.contents(below: folder) { $0.fileExtension == "md" }.files.map {
            String($0.dropFirst(root.count + 1))
        }
        var naming = try PlaceNoteNaming(
            existing: names, in: options.vault.appendingPath(root), privacy: notes.timeline.settings.privacy)
        renamedNotes = naming.renamedNotes
        let hiddenDates = notes.timeline.hidden.dates
        let ranked = notes.places.filter(\.deservesFile).sorted {
            $0.deservesFileSince ?? .never < $1.deservesFileSince ?? .never
        }
        var named = Array(zip(ranked, naming.names(for: ranked)))
        // Beside a private place, the name may be that of the stays that are now hidden.
        for placeNote in notes.places where !renamedNotes.isEmpty && !placeNote.deservesFile {
            guard !notes.timeline.settings.privacy.isNear(placeNote.place.position, within: StaleNotes.placeReach),
                let name = naming.renamedNote(of: placeNote)
            else { continue }
            placeNote.hasRenamedNote = true
            named.append((placeNote, name))
        }
        for (placeNote, name) in named {
            if !placeNote.place.isNamed,
                !PlaceNoteNaming.isGenerated(name.fileName, nameKey: placeNote.nameKey, airport: nil)
            {
                placeNote.title = name.fileName
            }
            // Its hidden visits may lie before or after all of those that are left.
            let isChosen =
                asked.contains(placeNote)
                || (!hiddenDates.isEmpty && metadata(at: "\(folder)/\(name).md")?.place != nil)
            placeNote.link = try claim(index.find("\(folder)/\(name).md"), isChosen: isChosen)
            if isChosen { places.append(placeNote) }
        }
    }

    private mutating func metadata(at path: String) -> NoteMetadata? {
        let found = index.find(path)
        return found.exists ? NoteMetadata(ofFile: options.vault.appendingPath(found.path)) : nil
    }
}
