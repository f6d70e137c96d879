import WendAnalysis
import WendIO
import WendModel
import WendPipeline

/// Gives every note its path, and chooses those that the period asks for.
struct Layout {
    private let options: JournalOptions
    private let diary: Diary
    private let dayName: NameTemplate
    private var index: VaultIndex
    /// In lower case.
    private var taken: Set<String> = []

    private(set) var days: [Day] = []
    private(set) var sites: [Site] = []
    private(set) var journeys: [Journey] = []
    private(set) var chapters: [Chapter] = []
    /// The notes of the days just outside the history, if an earlier run wrote them.
    private(set) var outerDays: [(date: CalendarDate, note: Target)?] = [nil, nil]

    /// `diary` must have a day.
    init(_ diary: Diary, options: JournalOptions, dayName: NameTemplate) throws {
        (self.diary, self.options, self.dayName) = (diary, options, dayName)
        index = VaultIndex(root: options.vault)
        try placeDays()
        guard !options.isDaysOnly else { return }
        for chapter in diary.months + diary.years {
            let (first, isMonth) = (chapter.days[0].date, chapter.parts.isEmpty)
            let name = isMonth ? "Months/\(first.yearAndMonth)" : "Years/\(first.year.padded(4))"
            let isChosen = chapter.days.contains(where: options.chooses)
            chapter.note = try claim("\(options.folder)/\(name) Location.md", isChosen: isChosen)
            if isChosen { chapters.append(chapter) }
        }
        try placeSites()
        try placeJourneys()
    }

    /// A file in wend's folder.
    mutating func target(_ name: String) -> Target {
        Target(path: index.find("\(options.folder)/\(name)").path, isPresent: true)
    }

    private mutating func claim(_ path: String, isChosen: Bool) throws -> Target {
        guard taken.insert(path.lowercased()).inserted else {
            throw Diagnostic.usage("several notes would be named \(path)", remedy: "put {date} into --name")
        }
        let found = index.find(path)
        return Target(path: found.path, isPresent: isChosen || found.exists)
    }

    private func path(of day: Day, moved days: Int = 0) -> String {
        let time = day.opening.time
        var subject = NameTemplate.Subject(
            time: LocalTime(time.instant + .days(days), offset: time.offset), format: "md"
        ) {
            day.localities.first
        }
        (subject.type, subject.title) = ("day", day.towns.isEmpty ? nil : day.towns.listed())
        return dayName.path(for: subject, fileExtension: "md")
    }

    private mutating func placeDays() throws {
        for (day, path) in zip(diary.days, try OrderedWork.map(diary.days) { [self] in self.path(of: $0) }) {
            day.note = try claim(path, isChosen: options.chooses(day))
            if options.chooses(day) { days.append(day) }
        }
        outerDays = [(diary.days[0], -1), (diary.days[diary.days.count - 1], 1)].map { day, step in
            let found = index.find(path(of: day, moved: step))
            guard found.exists, !taken.contains(found.path.lowercased()) else { return nil }
            return (day.date.advanced(by: step), Target(path: found.path, isPresent: true))
        }
    }

    /// A trip's title grows while it is under way, but it keeps the note that it has, with what was written there.
    private mutating func placeJourneys() throws {
        let folder = "\(options.folder)/Trips"
        let existing = Dictionary(grouping: index.names(in: folder).filter { $0.fileExtension == "md" }) {
            $0.prefix(10)
        }
        for journey in diary.journeys {
            let date = journey.trip.start.date.description
            let stem = "\(date) \(journey.trip.title)".asNoteName
            let earlier = (existing[date[...]] ?? []).filter { memo(at: "\(folder)/\($0)")?.days != nil }
            let names =
                earlier.sorted { $0.count < $1.count } + [
                    stem + ".md", "\(stem) \(journey.trip.start.instant.seconds).md",
                ]
            let name = names.first { !taken.contains("\(folder)/\($0)".lowercased()) } ?? names[0]
            let isChosen = journey.days.contains(where: options.chooses)
            journey.note = try claim("\(folder)/\(name)", isChosen: isChosen)
            if isChosen { journeys.append(journey) }
        }
    }

    /// New names go to places in the order in which they came to deserve a note, so a longer history changes none.
    private mutating func placeSites() throws {
        let folder = "\(options.folder)/Places"
        let chosen = Set(days.flatMap(\.entries).compactMap(\.site))
        let names = index.names(in: folder).filter { $0.fileExtension == "md" }
        var naming = try SiteNaming(existing: names, in: options.vault.appendingPath(index.find(folder).path))
        let ranked = diary.sites.filter(\.deservesNote).sorted { $0.deservingVisit < $1.deservingVisit }
        for (site, name) in zip(ranked, naming.names(for: ranked)) {
            if site.ownName == nil, site.airport == nil { site.title = name }
            site.note = try claim("\(folder)/\(name).md", isChosen: chosen.contains(site))
            if chosen.contains(site) { sites.append(site) }
        }
    }

    private mutating func memo(at path: String) -> Memo? {
        let found = index.find(path)
        return found.exists ? Memo(ofFile: options.vault.appendingPath(found.path)) : nil
    }
}
