import WendCleaning
import WendGeometry
import WendModel
import WendTimeline

/// Finds the files of earlier runs that are obsolete. A file may come from other inputs, so it counts as obsolete only
/// if this history shows what became of its day, place or trip.
struct StaleNotes {
    /// Metres within which a visit may have belonged to a place, and a place may have absorbed another.
    static let placeReach = 150.0

    let notes: NoteSet
    let paths: NotePaths
    let options: JournalOptions
    /// As the sources state them.
    let records: History

    private var hidden: HiddenParts { notes.timeline.hidden }

    /// Whether this run writes every note. If not, the notes that it leaves out could still link to a removed file.
    private var isAllWritten: Bool {
        options.period.isEverything && !options.isDaysOnly && notes.timeline.selection == Selection()
    }

    func contains(_ file: LeftoverFile) -> Bool {
        guard !paths.isClaimed(file.path) else { return false }
        if options.isFromSameArchive(file.metadata), isTakenBack(file) { return true }
        if let day = file.day { return notes.day(day) == nil && isEmptied(day) && paths.given.isOwn(file, ofDay: day) }
        guard let days = file.metadata?.days, notes.covers(days) else { return false }
        if let place = file.metadata?.place {
            return isAllWritten && paths.given.isIn("Places", file.path) && isAccountedFor(place.position, days: days)
        } else if paths.given.isIn("Trips", file.path) {
            let isReplaced = file.dateInName != nil && notes.trips.contains { $0.trip.dates.overlaps(days) }
            return notes.isPartlyHidden(days) || (isAllWritten && isReplaced)
        }
        return notes.isPartlyHidden(days)
            && (["Months", "Years"].contains { paths.given.isIn($0, file.path) } || isMovedSummaryOfNothing(file))
    }

    /// Outside wend's folders, a note whose trip, month or year still has one is a copy that the user keeps.
    private func isMovedSummaryOfNothing(_ file: LeftoverFile) -> Bool {
        paths.given.wasSummary(file) && file.metadata?.origin.map(paths.summaryOrigins.contains) == false
    }

    /// For a note that was made from this archive and that it no longer gives: a correction was reverted, or an import
    /// undone.
    private func isTakenBack(_ file: LeftoverFile) -> Bool {
        guard let day = file.day else {
            // No note that stays can link to one whose days have all gone.
            let hasLostAllDays = file.metadata?.days?.allSatisfy {
                notes.day($0) == nil && options.period.contains($0, offset: .utc)
            }
            let isInOwnFolder = ["Places", "Trips", "Months", "Years"].contains { paths.given.isIn($0, file.path) }
            return (isAllWritten && isInOwnFolder)
                || (hasLostAllDays == true && (isInOwnFolder || isMovedSummaryOfNothing(file)))
        }
        return notes.day(day) == nil && options.period.contains(day, offset: .utc)
            && paths.given.isOwn(file, ofDay: day)
    }

    /// The place that the note of a place has become part of, or that is the same one under another name.
    func successor(of file: LeftoverFile) -> PlaceNote? {
        guard let position = file.metadata?.place?.position, let days = file.metadata?.days else { return nil }
        return paths.places.filter {
            $0.hasStaysOnEnds(of: days)
                && ($0.place.position.isWithin(Self.placeReach, of: position)
                    || $0.stays.contains { $0.ends.to?.isWithin(StayLimits.core, of: position) == true })
        }.min { $0.place.position.distance(to: position) < $1.place.position.distance(to: position) }
    }

    /// Whether this history has something on a day that has no note: deleted, hidden, or a record that the timeline
    /// does not believe. Of the first and the last day, an earlier run may have known more than this input does.
    private func isEmptied(_ date: CalendarDate) -> Bool {
        if hidden.deletedDates.contains(date) { return true }
        guard notes.covers(date.advanced(by: -1)...date.advanced(by: 1)) else { return false }
        if hidden.dates.contains(date) { return true }
        return isAllWritten
            && (records.moves.contains { $0.dates.contains(date) }
                || records.visits.contains { $0.dates.contains(date) })
    }

    /// Whether the first and the last visit of a place note are in this history, which gives them another note or none.
    private func isAccountedFor(_ position: Position, days: ClosedRange<CalendarDate>) -> Bool {
        let stated = records.visits.filter { $0.position.isWithin(Self.placeReach, of: position) }
        let near = notes.places.filter { $0.place.position.isWithin(Self.placeReach, of: position) }
        return [days.lowerBound, days.upperBound].allSatisfy { date in
            hidden.deletedDates.contains(date) || stated.contains { $0.dates.contains(date) }
                || near.contains { $0.hasStaysOnEnds(of: date...date) }
        }
    }
}
