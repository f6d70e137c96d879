import WendGeometry
import WendIO
import WendModel
import WendPlaces

/// What private places and deletions took out of a timeline. No report shows it. The journal uses it to find what an
/// earlier run wrote about these parts.
package struct HiddenParts: Sendable {
    /// The local dates of which anything is hidden.
    package private(set) var dates: Set<CalendarDate> = []
    /// Those among them of which the user deleted something.
    package private(set) var deletedDates: Set<CalendarDate> = []
    /// The names and addresses of the hidden visits, and the names of the private places.
    package private(set) var names: Set<String> = []
    /// The towns of the hidden stays, with their cities and islands.
    package private(set) var towns: Set<String> = []

    /// Neither `visits` nor `entries` have been concealed yet.
    init(visits: [Visit], entries: [Entry], fixes: HiddenFixes, veil: Veil, settings: Timeline.Settings) {
        let dropped = settings.corrections.changes.droppedPoints.map { $0.time..<$0.time }
        for span in settings.corrections.changes.deletedTimes.stretches + dropped {
            let next = entries.partitionPoint { $0.start.instant >= span.lowerBound }
            let offset = (entries.element(next - 1)?.end ?? entries.element(next)?.start)?.offset ?? .utc
            deletedDates.formUnion(
                LocalTime(span.lowerBound, offset: offset).dates(until: LocalTime(span.upperBound, offset: offset)))
        }
        dates = deletedDates
        let privacy = veil.privacy
        guard !privacy.isEmpty else { return }
        names = veil.hiddenNames
        for entry in entries.flatMap(\.withNested) {
            let ends = [entry.ends.from, entry.ends.to].compactMap(\.self)
            if let visit = entry.stay?.visit, veil.covers(visit) {
                dates.formUnion(entry.dates)
                towns.formUnion(settings.geography.locality(at: visit.position).townNames)
            } else if let move = entry.move, veil.shown(move) != move {
                dates.formUnion(entry.dates)
            } else if entry.isGap, ends.contains(where: { privacy.hides($0, on: entry.dates) }) {
                dates.formUnion([entry.dates.lowerBound, entry.dates.upperBound])
            }
        }
        for position in visits.filter(privacy.hides).map(\.position).distinct {
            towns.formUnion(settings.geography.locality(at: position).townNames)
        }
        dates.formUnion(fixes.dates)
        towns.formUnion(fixes.towns)
    }
}

/// The dates and the towns of the points in private places.
struct HiddenFixes {
    var dates: [CalendarDate] = []
    var towns: [String] = []

    init() {}

    init(among points: PointSeries, settings: Timeline.Settings) throws {
        guard !settings.privacy.isEmpty else { return }
        var lastLookedUp: Position?
        try points.forEachBatch { batch in
            for point in batch where settings.privacy.hides(point) {
                if dates.last != point.localTime.date { dates.append(point.localTime.date) }
                // The entries have only the circle's centre, and a large circle holds several towns.
                guard lastLookedUp?.isWithin(StayLimits.reach, of: point.position) != true else { continue }
                lastLookedUp = point.position
                towns += settings.geography.locality(at: point.position).townNames
            }
        }
        towns = towns.distinct
    }
}
