import WendCleaning
import WendGeometry
import WendModel
import WendPlaces
import WendStory
import WendSyntax
import WendTimeline

/// A trip or some dates, as other people may see them: without homes, private places, notes and addresses.
package struct SharedTrip {
    package enum Extent {
        /// The trip on that date. Where one ends and the next begins, it is the next.
        case trip(on: CalendarDate)
        /// The trip during which that instant lies.
        case tripDuring(Instant)
        case period(Period)
    }

    /// The lines of a page have about this many positions together.
    private static let mostPositions = 20_000

    package let title: String
    package let dates: ClosedRange<CalendarDate>
    /// How many homes and private places were left out.
    package let hiddenCount: Int
    package private(set) var entries: [Entry]
    /// For each entry its position or its line.
    private(set) var lines: [[Position]] = []
    private let timeline: Timeline

    package init(_ extent: Extent, of story: Story) throws {
        hiddenCount = story.timeline.homeBlocks.count
        let timeline = try story.withoutHomes().timeline
        self.timeline = timeline
        var trip: Trip?
        var period = Period()
        switch extent {
        case .period(let given): period = given
        case .trip(on: let date): trip = try Self.trip(in: timeline, on: date) { $0.dates.contains(date) }
        case .tripDuring(let instant):
            trip = try Self.trip(in: timeline, on: timeline.localTime(of: instant).date) { $0.contains(instant) }
        }
        entries =
            trip.map { Array($0.entries(among: timeline.entries)) } ?? timeline.entries.filter { $0.touches(period) }
        let fixes = FixReader(timeline.track)
        entries = try entries.compactMap { try Self.visiblePart(of: $0, in: timeline, fixes: fixes) }
        // A gap at either end would point at where the person was at another time.
        entries = entries.filter { !$0.isGap || $0.gapAsMove != nil }.drop(while: \.isGap).reversed().drop(
            while: \.isGap
        )
        .reversed()
        let days = entries.flatMap { entry in entry.dates.filter { period.contains($0, offset: entry.start.offset) } }
        guard let first = days.min(), let last = days.max() else {
            throw Diagnostic(
                "that time has no stay or move outside your homes and private places", remedy: "choose other dates")
        }
        dates = first...last
        let towns = entries.compactMap { $0.stay.flatMap { timeline.places[$0.place].locality.area } }.distinct
        title = trip?.title ?? (towns.count > 3 ? "\(towns[0]) and \(towns.count - 1) more towns" : towns.listed())
        try takeLines(fixes: fixes)
    }

    private static func trip(in timeline: Timeline, on date: CalendarDate, where isMeant: (Trip) -> Bool) throws -> Trip
    {
        let remedy: Message = "\(.wendTrips) lists their dates; any others are shared with \(.since) and \(.until)"
        guard let trip = timeline.travels.trips.last(where: isMeant) else {
            throw Diagnostic("\(date) is in no trip", remedy: remedy)
        }
        return trip
    }

    /// A move with a hidden end gets the times of its visible fixes, since the minutes from the door to the edge of a
    /// block would tell how far inside it the door is. Nil if nothing of it is visible.
    private static func visiblePart(of entry: Entry, in timeline: Timeline, fixes: FixReader) throws -> Entry? {
        guard let move = entry.move else { return entry }
        let hidesStart = move.from == nil && timeline.entry(at: move.start - TimeSpan(milliseconds: 1))?.isStay != true
        let hidesEnd = move.to == nil && timeline.entry(at: move.end)?.isStay != true
        guard hidesStart || hidesEnd else { return entry }
        var seen: (first: LocalTime, last: LocalTime)?
        try fixes.forEach(from: move.start, to: move.end) { seen = (seen?.first ?? $0.localTime, $0.localTime) }
        guard seen != nil || !move.line.isEmpty else { return nil }
        var part = entry
        if hidesStart { part.start = seen?.first ?? entry.end }
        if hidesEnd { part.end = seen?.last ?? part.start }
        return part
    }

    private mutating func takeLines(fixes: FixReader) throws {
        let privacy = timeline.settings.privacy
        let whole = try entries.map { entry in
            try entry.stay.map { [$0.visit.position] }
                ?? timeline.line(of: .entry(entry), fixes: fixes).positions.filter { !privacy.everHides($0) }
        }
        let total = max(whole.reduce(0) { $0 + $1.count }, 1)
        lines = whole.map { $0.thinned(to: $0.count * Self.mostPositions / total) }
    }

    /// Templates/share/data.js describes it.
    package var json: JSONValue {
        let stages = zip(entries, lines).map { entry, line in
            let place = entry.stay.map { timeline.places[$0.place] }
            let isNamed = entry.stay?.ownName != nil || place?.isNamed == true
            let area = isNamed ? nil : place?.locality.districtAndArea
            return JSONValue([
                "kind": entry.isStay ? "stay" : entry.isGap ? "gap" : "move", "mode": entry.move?.mode?.name,
                "title": area.map { "A stop in \($0)" } ?? timeline.action(of: .entry(entry)), "named": isNamed,
                "town": place?.locality.area, "whereabouts": timeline.whereabouts(of: .entry(entry)),
                "distance": entry.distance?.rounded(), "hours": entry.isStay ? Int(entry.duration.seconds / 3600) : nil,
                "path": line.map { [$0.latitude, $0.longitude].map { ($0 * 1e5).rounded() / 1e5 } },
            ])
        }
        let days = dates.compactMap { date -> JSONValue? in
            let rows = entries.indices.filter { entries[$0].dates.contains(date) }.map {
                JSONValue(["stage": $0, "time": DayLine.entry(entries[$0]).timeWording(on: date)])
            }
            return rows.isEmpty ? nil : JSONValue(["date": date, "rows": rows])
        }
        return JSONValue(["title": title.isEmpty ? "On the way" : title, "stages": stages, "days": days])
    }
}

extension Array {
    /// At most that many, evenly spread, but always the first and the last.
    package func thinned(to limit: Int) -> [Element] {
        let kept = Swift.max(limit, 2)
        return count <= kept ? self : (0..<kept).map { self[$0 * (count - 1) / (kept - 1)] }
    }
}
