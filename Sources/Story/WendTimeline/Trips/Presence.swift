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
    /// As in `Entry`.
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

    /// The stays and the photos between them, by arrival.
    static func all(in entries: [Entry], photos: [Point], lastRecord: Instant, settings: Timeline.Settings)
        -> [Presence]
    {
        var presences = entries.indices.compactMap { index -> Presence? in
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
            presence.isLastSighting = entry.isLastSighting
            return presence
        }
        // A photo outside every stay counts as a presence without length.
        let stayCount = presences.count
        let stayed = Coverage(presences.map { $0.start.instant..<$0.end.instant })
        var next = Instant.earliest
        for point in photos where point.time >= next && !stayed.contains(point.time) {
            presences.append(
                Presence(at: point.position, from: point.localTime, to: point.localTime, settings: settings))
            next = point.time + timeBetweenPhotos
        }
        return presences.count == stayCount ? presences : presences.sorted { $0.start.instant < $1.start.instant }
    }
}
