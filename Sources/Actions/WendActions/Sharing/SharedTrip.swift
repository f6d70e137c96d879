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

    package private(set) var entries: [Entry]
    /// For each entry its position or its line.
    private(set) var lines: [[Position]] = []
    private let excerpt: ExcerptWithoutHomes
    private let period: Period

    private var timeline: Timeline { excerpt.timeline }
    /// How many homes and private places were left out.
    package var hiddenCount: Int { excerpt.blockCount }

    package init(_ extent: Extent, of story: Story) throws {
        let whole = story.timeline
        var trip: Trip?
        var period = Period()
        switch extent {
        case .period(let given): period = given
        case .trip(on: let date): trip = try Self.trip(in: whole, on: date) { $0.dates.contains(date) }
        case .tripDuring(let instant):
            trip = try Self.trip(in: whole, on: whole.localTime(of: instant).date) { $0.contains(instant) }
        }
        func chosen(in timeline: Timeline) -> [Entry] {
            trip.map { Array($0.entries(among: timeline.entries)) } ?? timeline.entries.filter { $0.touches(period) }
        }
        let unveiled = chosen(in: whole)
        guard let start = unveiled.first?.start, let end = unveiled.last?.end else { throw Self.nothingToShow }
        let excerpt = try story.excerptWithoutHomes(around: start.instant...end.instant)
        let timeline = excerpt.timeline
        self.excerpt = excerpt
        self.period = period
        entries = chosen(in: timeline)
        let fixes = FixReader(timeline.track)
        entries = try entries.compactMap { try Self.visiblePart(of: $0, in: timeline, fixes: fixes) }
        // A gap at either end would point at where the person was at another time.
        entries = entries.filter { !$0.isGap || $0.gapAsMove != nil }.drop(while: \.isGap).reversed().drop(
            while: \.isGap
        )
        .reversed()
        let days = entries.flatMap { entry in entry.dates.filter { period.contains($0, offset: entry.start.offset) } }
        guard let first = days.min(), let last = days.max() else { throw Self.nothingToShow }
        dates = first...last
        let towns = entries.compactMap { $0.stay.flatMap { excerpt.locality(of: $0).area } }.distinct
        title =
            trip.flatMap(excerpt.title)
            ?? (towns.count > 3 ? "\(towns[0]) and \(towns.count - 1) more towns" : towns.listed())
        try takeLines(fixes: fixes)
    }

    /// Those that were taken during one of the entries, in time order. Nothing else of a photo is told: neither its
    /// position nor its time.
    package func photos(among all: StoryPhotos) throws -> [(path: String, stage: Int, date: CalendarDate)] {
        guard let first = entries.first, let last = entries.last else { return [] }
        return try all.photos(during: first.start.instant...last.end.instant).compactMap { _, photo in
            let stage = entries.partitionPoint { $0.start.instant > photo.time } - 1
            let time = timeline.localTime(of: photo.time)
            // A move's times are those of its visible fixes, so a photo from its hidden start lies in no entry.
            guard let entry = entries.element(stage), photo.time <= entry.end.instant, period.contains(time),
                !excerpt.privacy.everHides(photo.position), entry.stay.map({ excerpt.place(of: $0) != nil }) != false
            else { return nil }
            let shown = entry.dates.clamped(to: dates)
            return (photo.path, stage, min(max(time.date, shown.lowerBound), shown.upperBound))
        }
    }

    private static var nothingToShow: Diagnostic {
        Diagnostic(
            "that time has no stay or move outside your likely homes and private places",
            remedy: "choose other dates, or give your whole history")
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
        let privacy = excerpt.privacy
        lines = try entries.map { entry in
            try entry.stay.map { [$0.visit.position] }
                ?? timeline.line(of: .entry(entry), fixes: fixes).positions.filter { !privacy.everHides($0) }
        }.thinned(toTotal: Self.mostPositions)
    }

    /// Templates/share/data.js describes it.
    package var json: JSONValue {
        let stages = zip(entries, lines).map { entry, line in
            let locality = entry.stay.map(excerpt.locality)
            let isNamed = entry.stay.map { stay in
                excerpt.place(of: stay).map { stay.ownName != nil || $0.isNamed } ?? false
            }
            let namelessTitle = locality?.districtAndArea.map { "A stop in \($0)" } ?? "A stop"
            return JSONValue([
                "kind": entry.isStay ? "stay" : entry.isGap ? "gap" : "move", "mode": entry.move?.mode?.name,
                "title": isNamed == false ? namelessTitle : timeline.action(of: .entry(entry)),
                "named": isNamed == true, "partial": entry.isPartial ? true : nil,
                "town": locality?.area, "whereabouts": timeline.whereabouts(of: .entry(entry)),
                "distance": entry.distance?.rounded(), "hours": entry.isStay ? Int(entry.duration.seconds / 3600) : nil,
                // Clocks of two zones do not tell how long the way took.
                "seconds": !entry.isStay && entry.start.offset != entry.end.offset
                    ? entry.start.clockTime(until: entry.end).seconds : nil,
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

    /// Lines with about that many positions together, of which each keeps its share.
    package func thinned(toTotal limit: Int) -> Self where Element == [Position] {
        let total = Swift.max(reduce(0) { $0 + $1.count }, 1)
        return map { $0.thinned(to: $0.count * limit / total) }
    }
}
