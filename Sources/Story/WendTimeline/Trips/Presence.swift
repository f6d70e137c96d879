import WendCleaning
import WendIO
import WendModel

/// A visit or a photo, as the finding of homes and trips sees it.
struct Presence {
    let position: Position
    let start: LocalTime
    let end: LocalTime
    /// From the smallest row of the places file that holds it and has a role other than `private`.
    let role: UserPlace.Role?
    /// The name of that row. A destination whose row has none, as one from `wend edit --role`, has its stay's name.
    private(set) var name: String?
    let isPrivate: Bool
    let isLabelledHome: Bool
    /// Whether it is only the last fix before a long way, and the silence after it. It may lie on the road to an airport.
    private(set) var isLastSighting = false

    var duration: TimeSpan { end.instant - start.instant }

    var nights: Range<Int> { start.nights(until: end) }

    init(
        at position: Position, from start: LocalTime, to end: LocalTime, label: String? = nil,
        settings: Timeline.Settings
    ) {
        self.position = position
        self.start = start
        self.end = end
        let rows = settings.rowIndex.near(position).filter {
            $0.contains(position, on: start.date) || $0.contains(position, on: end.date)
        }
        let ruling = rows.filter { !$0.roles.isSubset(of: [.private]) }.min { $0.radius < $1.radius }
        role = ruling.flatMap { row in UserPlace.Role.allCases.first(where: row.roles.contains) }
        name = ruling?.name.isEmpty == false ? ruling?.name : nil
        // A private row's dates may lie wholly within a long stay, which the timeline then hides too.
        isPrivate = settings.privacy.hides(position, on: min(start.date, end.date)...max(start.date, end.date))
        isLabelledHome = label?.lowercased() == "home"
    }

    /// The entries that are `shown` hold no name that would reveal a private place.
    mutating func takeName(from shown: [Entry]) {
        guard role == .destination, name == nil,
            let twin = shown.element(shown.partitionPoint { $0.start.instant >= start.instant }), twin.start == start
        else { return }
        name = twin.stay?.ownName?.onOneLine
    }
}

extension Presence {
    /// An open stay is taken to last this long, unless something else begins sooner.
    private static let assumedOpenStay = TimeSpan.hours(12)
    /// Photos that follow each other more closely count once.
    private static let timeBetweenPhotos = TimeSpan.minutes(10)

    /// A stay is a last sighting if its fixes end within `glimpse`, and a flight or so many unseen metres follow.
    private static let glimpse = TimeSpan.minutes(10)
    private static let longWay = 500_000.0

    /// The stays and the photos between them, by arrival.
    static func all(in entries: [Entry], track: PointSeries, lastRecord: Instant, settings: Timeline.Settings) throws
        -> [Presence]
    {
        let fixes = FixReader(track)
        var presences = try entries.indices.compactMap { index -> Presence? in
            let entry = entries[index]
            guard let stay = entry.stay, stay.isOpen || entry.duration >= settings.minimumVisit ?? .zero
            else { return nil }
            var end = entry.end
            if stay.isOpen {
                let next = entries[(index + 1)...].first { !$0.isGap }?.start.instant ?? lastRecord
                end = LocalTime(max(end.instant, min(next, entry.start.instant + assumedOpenStay)), offset: end.offset)
            }
            var presence = Presence(
                at: stay.visit.position, from: entry.start, to: end, label: stay.visit.label, settings: settings)
            if entry.basis == .inferred, let onward = entries.element(index + 1),
                onward.move?.mode == .flying || (onward.move?.mode == nil && onward.distance ?? 0 > longWay)
            {
                presence.isLastSighting = try !fixes.hasAny(
                    within: min(entry.start.instant + glimpse, entry.end.instant)..<entry.end.instant)
            }
            return presence
        }
        // A photo outside every stay counts as a presence without length.
        let stayCount = presences.count
        let stayed = Coverage(presences.map { $0.start.instant..<$0.end.instant })
        var next = Instant.earliest
        try track.forEach { point in
            guard point.source == .photo, point.time >= next, !stayed.contains(point.time),
                !GroundLimits.usual.isInTheAir(point)
            else { return }
            presences.append(
                Presence(at: point.position, from: point.localTime, to: point.localTime, settings: settings))
            next = point.time + timeBetweenPhotos
        }
        return presences.count == stayCount ? presences : presences.sorted { $0.start.instant < $1.start.instant }
    }
}
