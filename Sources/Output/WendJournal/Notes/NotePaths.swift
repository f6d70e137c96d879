import WendExport
import WendIO
import WendModel

/// Gives every note its path, and chooses those to write: the ones that the options ask for, and any other that is
/// there already and may reveal a place that is now private.
struct NotePaths {
    private let options: JournalOptions
    private let notes: NoteSet
    private let dayName: NameTemplate
    private var index: VaultIndex
    /// In lower case.
    private var taken: Set<String> = []

    private(set) var days: [DayNote] = []
    private(set) var places: [PlaceNote] = []
    private(set) var trips: [TripNote] = []
    private(set) var periods: [PeriodNote] = []
    /// The notes of the days just outside the history, if an earlier run wrote them.
    private(set) var outerDays: (before: LinkedDay?, after: LinkedDay?) = (nil, nil)

    /// The names that the user gave to place notes.
    private(set) var renamedNotes: Set<String> = []

    init(_ notes: NoteSet, options: JournalOptions, dayName: NameTemplate) throws {
        self.notes = notes
        self.options = options
        self.dayName = dayName
        index = VaultIndex(root: options.vault)
        try assignDays()
        guard !options.isDaysOnly || !notes.timeline.hidden.dates.isEmpty else { return }
        for period in notes.months + notes.years {
            let first = period.days[0].date
            let name = period.isYear ? "Years/\(first.year.padded(4))" : "Months/\(first.yearAndMonth)"
            let path = "\(options.folder)/\(name) Location.md"
            let isChosen = asksForNote(of: period.days) || noteNeedsCleaning(path, dates: period.calendarDates)
            period.link = try claim(path, isChosen: isChosen)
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

    func isIn(_ subfolder: String, _ path: String) -> Bool {
        path.lowercased().hasPrefix("\(options.folder)/\(subfolder)/".lowercased())
    }

    /// Whether a file of that day belongs to this journal, and not to another one in the same vault.
    func isOwn(_ path: String, ofDay date: CalendarDate) -> Bool {
        var subject = NameTemplate.Subject(time: LocalTime(date.start(offset: .utc), offset: .utc), format: "md") {
            nil
        }
        subject.type = "day"
        let dayFolder = dayName.path(for: subject, fileExtension: "md").parentPath
        return path.lowercased().hasPrefix("\(options.folder)/".lowercased())
            || path.parentPath.lowercased() == dayFolder.lowercased()
    }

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

    private mutating func claim(_ path: String, isChosen: Bool) throws -> VaultLink {
        guard taken.insert(path.lowercased()).inserted else {
            throw Diagnostic.usage("several notes would be named \(path)", remedy: "put {date} into \(.name)")
        }
        let found = index.find(path)
        return VaultLink(path: found.path, isPresent: isChosen || found.exists)
    }

    private func path(of dayNote: DayNote, moved days: Int = 0) -> String {
        let time = dayNote.day.opening.time
        var subject = NameTemplate.Subject(
            time: LocalTime(time.instant + .days(days), offset: time.offset), format: "md"
        ) {
            dayNote.day.localities.first
        }
        subject.type = "day"
        subject.title = dayNote.day.towns.isEmpty ? nil : dayNote.day.towns.listed()
        return dayName.path(for: subject, fileExtension: "md")
    }

    private mutating func assignDays() throws {
        for (dayNote, path) in zip(notes.days, try OrderedWork.map(notes.days) { [self] in self.path(of: $0) }) {
            // A day's note also names its trips, and links to the days around it.
            let around = dayNote.date.advanced(by: -1)...dayNote.date.advanced(by: 1)
            let mentionedDates = [around] + dayNote.trips.map { notes.trips[$0].trip.dates }
            let isChosen = options.chooses(dayNote) || mentionedDates.contains { noteNeedsCleaning(path, dates: $0) }
            dayNote.link = try claim(path, isChosen: isChosen)
            if isChosen { days.append(dayNote) }
        }
        let before = outerDay(beside: notes.days.first, step: -1)
        let after = outerDay(beside: notes.days.last, step: 1)
        outerDays = (before, after)
    }

    private mutating func outerDay(beside dayNote: DayNote?, step: Int) -> LinkedDay? {
        guard let dayNote, !notes.timeline.hidden.dates.contains(dayNote.date.advanced(by: step)) else { return nil }
        let found = index.find(path(of: dayNote, moved: step))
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
        let hidden = notes.hiddenTowns.union(notes.timeline.hidden.names)
        let hiddenNames = hidden.map(\.asNoteName).filter { !$0.isEmpty }
        for tripNote in notes.trips {
            let date = tripNote.trip.start.date.description
            let stem = "\(date) \(tripNote.trip.title)".asNoteName
            let earlier = (existing[date[...]] ?? []).filter { name in
                metadata(at: "\(folder)/\(name)")?.days != nil
                    && !hiddenNames.contains { name.mentions($0) && !stem.mentions($0) }
            }
            let newNames = [stem + ".md", "\(stem) \(tripNote.trip.start.instant.seconds).md"]
            let names = earlier.sorted { $0.count < $1.count } + newNames
            let name = names.first { !isClaimed("\(folder)/\($0)") } ?? names[0]
            let isChosen =
                asksForNote(of: tripNote.days) || noteNeedsCleaning("\(folder)/\(name)", dates: tripNote.trip.dates)
            tripNote.link = try claim("\(folder)/\(name)", isChosen: isChosen)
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
            placeNote.link = try claim("\(folder)/\(name).md", isChosen: isChosen)
            if isChosen { places.append(placeNote) }
        }
    }

    private mutating func metadata(at path: String) -> NoteMetadata? {
        let found = index.find(path)
        return found.exists ? NoteMetadata(ofFile: options.vault.appendingPath(found.path)) : nil
    }
}
