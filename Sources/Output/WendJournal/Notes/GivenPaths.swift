import WendExport
import WendIO
import WendModel

/// The paths that wend gives to the notes of days, trips, months and years, and the files that have or had them.
struct GivenPaths {
    let options: JournalOptions
    let dayName: NameTemplate
    let recordMarks: RecordMarks

    /// Whether the note is this journal's, and not that of another person, who may have had the same paths.
    func isFromThisHistory(_ note: NoteMetadata?) -> Bool {
        options.isFromSameArchive(note) || recordMarks.holds(note?.recordMarks ?? [])
    }

    func path(of dayNote: DayNote, moved days: Int = 0) -> String {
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

    func path(ofPeriodWith date: CalendarDate, isYear: Bool) -> String {
        options.folder + (isYear ? "/Years/\(date.year.padded(4))" : "/Months/\(date.yearAndMonth)") + " Location.md"
    }

    /// Without the title, which changes.
    func path(ofTripFrom date: CalendarDate) -> String { "\(options.folder)/Trips/\(date)" }

    func isIn(_ subfolder: String, _ path: String) -> Bool {
        path.lowercased().hasPrefix("\(options.folder)/\(subfolder)/".lowercased())
    }

    /// Whether a file of that day belongs to this journal, and not to another one in the same vault.
    func isOwn(_ file: LeftoverFile, ofDay date: CalendarDate) -> Bool {
        liesInOwnFolder(file, ofDay: date) || isMoved(file) { _ in [path(ofDay: date)] }
    }

    /// The same for one that still lies where wend puts such files.
    func liesInOwnFolder(_ file: LeftoverFile, ofDay date: CalendarDate) -> Bool {
        let (given, path) = (path(ofDay: date).lowercased(), file.path.lowercased())
        // Two people may keep their days in one folder, under different names.
        let isOfOtherArchive =
            options.archive != nil && file.metadata?.archive != nil && !options.isFromSameArchive(file.metadata)
        return path.hasPrefix("\(options.folder)/".lowercased()) || path == given
            || (path.parentPath == given.parentPath && !isOfOtherArchive)
    }

    /// Without what only the day's records tell, such as its town.
    private func path(ofDay date: CalendarDate) -> String {
        var subject = NameTemplate.Subject(time: LocalTime(date.start(offset: .utc), offset: .utc), format: "md") {
            nil
        }
        subject.type = "day"
        return dayName.path(for: subject, fileExtension: "md")
    }

    /// Whether it began as the note of one of this journal's trips, months or years, wherever it is now.
    func wasSummary(_ file: LeftoverFile) -> Bool {
        isMoved(file) { date in [path(ofTripFrom: date)] + [true, false].map { path(ofPeriodWith: date, isYear: $0) } }
    }

    /// `paths` are those that it may have had, if its days begin on that date.
    private func isMoved(_ file: LeftoverFile, from paths: (CalendarDate) -> [String]) -> Bool {
        guard isFromThisHistory(file.metadata), let first = file.dates?.lowerBound else { return false }
        return paths(first).contains { Digest(path: $0) == file.metadata?.origin }
    }
}
