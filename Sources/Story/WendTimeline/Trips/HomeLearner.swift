import WendModel
import WendPlaces

/// Learns homes from where the nights were spent.
struct HomeLearner {
    /// Metres of radius above which a private place is as large as a town, and so is meant to hide the town too.
    private static let townSizedRadius = 2000.0

    private let presences: [Presence]
    private let settings: Timeline.Settings
    private let nights: [Night]

    init(presences: [Presence], settings: Timeline.Settings) {
        self.presences = presences
        self.settings = settings
        var nights: [Night] = []
        for presence in presences where presence.mayBeHome {
            let unclaimed = (nights.last?.date.number ?? .min) + 1
            for number in presence.nights.clamped(to: unclaimed..<Int.max) {
                nights.append(Night(CalendarDate(number: number), at: presence))
            }
        }
        self.nights = nights
    }

    var nightCount: Int { nights.count }

    func homes(within recorded: ClosedRange<CalendarDate>) -> [Home] {
        let rows = settings.rows.filter { $0.roles.contains(.home) }
        // A row whose dates lie outside the history counts only if there is no other home.
        let current = rows.filter { $0.holds(onAnyOf: recorded) }
        let found = homes(within: recorded, rows: current)
        return found.isEmpty && current != rows ? homes(within: recorded, rows: rows) : found
    }

    private func homes(within recorded: ClosedRange<CalendarDate>, rows: [UserPlace]) -> [Home] {
        var clusters = learn(from: nights, besides: rows)
        // Photos and logs of outings show no nights, but their days end at home more often than elsewhere.
        if clusters.isEmpty, rows.isEmpty { clusters = NightCluster.homes(in: dayEnds()) }
        var all = rows.map { stated($0, within: recorded) } + clusters.map { learned($0, within: recorded) }
        all.sort { $0.dates.lowerBound < $1.dates.lowerBound }
        for index in all.indices {
            all[index].isTemporary = all.contains { $0.dates.surrounds(all[index].dates) }
        }
        return all
    }

    /// A row stands for the learned home that it agrees with, and otherwise replaces whatever was learned for its
    /// dates.
    private func learn(from nights: [Night], besides rows: [UserPlace]) -> [NightCluster] {
        let clusters = NightCluster.homes(in: nights)
        func isAt(_ row: UserPlace, _ night: Night) -> Bool {
            night.position.isWithin(row.radius + NightCluster.radius, of: row.position)
        }
        let contrary = rows.filter { row in
            !clusters.contains { $0.nights.contains { isAt(row, $0) && row.holds(on: $0.date) } }
        }
        return clusters.compactMap { cluster in
            var cluster = cluster
            cluster.nights.removeAll { night in
                contrary.contains { $0.holds(on: night.date) } || rows.contains { isAt($0, night) }
            }
            return cluster.nights.count >= NightCluster.fewestNights ? cluster : nil
        }
    }

    private func dayEnds() -> [Night] {
        presences.filter(\.mayBeHome).reduce(into: []) { nights, presence in
            let date = presence.end.date.advanced(by: 1)
            if nights.last?.date == date { nights.removeLast() }
            if nights.last?.date ?? presence.end.date < date { nights.append(Night(date, at: presence)) }
        }
    }

    private func learned(_ cluster: NightCluster, within recorded: ClosedRange<CalendarDate>) -> Home {
        home(at: cluster.position, dates: cluster.dates.clamped(to: recorded), nights: cluster.nights.count)
    }

    private func stated(_ row: UserPlace, within recorded: ClosedRange<CalendarDate>) -> Home {
        let first = row.from ?? min(recorded.lowerBound, row.until ?? recorded.lowerBound)
        let dates = first...max(first, row.until ?? recorded.upperBound)
        var home = home(at: row.position, dates: dates, nights: nights.count { row.contains($0.position, on: $0.date) })
        if home.position != nil, !row.name.isEmpty { home.name = row.name }
        home.isStated = true
        return home
    }

    private func home(at position: Position, dates: ClosedRange<CalendarDate>, nights: Int) -> Home {
        let privatePlaces = settings.privacy.circles.filter { $0.contains(position, on: nil) }
        let hidesTown = privatePlaces.contains { $0.radius > Self.townSizedRadius }
        let locality = hidesTown ? Locality() : settings.geography.locality(at: position)
        return Home(
            centre: position, isPrivate: !privatePlaces.isEmpty, town: locality.town ?? locality.region,
            country: locality.country, dates: dates, nights: nights)
    }
}

extension Presence {
    fileprivate var mayBeHome: Bool { role != .destination && role != .transit }
}
