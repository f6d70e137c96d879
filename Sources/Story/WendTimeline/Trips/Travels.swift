import WendModel

/// Where someone lived, and the trips from there. It shows nothing of a private place.
///
/// `HomeLearner` finds the homes, `TripFinder` the trips, `Itinerary` their stops and `TripTitle` their titles.
package struct Travels: Sendable {
    /// By their first dates.
    package private(set) var homes: [Home] = []
    /// In time order, and apart from each other.
    package var trips: [Trip] { foundTrips?.get() ?? [] }
    /// A day and an edit need no trips.
    private var foundTrips: LazyValue<[Trip], Never>?
    private var nightCount = 0

    /// They hold hidden stays, and are let go once the trips are found.
    private var presences: [Presence]
    private let lastRecord: Instant

    /// `entries` must still hold the stays in private places, since one of them may be home.
    init(learningHomesFrom entries: [Entry], track: TrackSummary, settings: Timeline.Settings) {
        lastRecord = max(entries.last?.end.instant ?? .earliest, track.extent?.upperBound ?? .earliest)
        presences = Presence.all(in: entries, photos: track.photos, lastRecord: lastRecord, settings: settings)
        let learner = HomeLearner(presences: presences, settings: settings)
        let dates = presences.lazy.flatMap { [$0.start.date, $0.end.date] }
        let fallback = LocalTime(entries.first?.start.instant ?? track.extent?.lowerBound ?? .earliest, offset: .utc)
            .date
        homes = learner.homes(within: (dates.min() ?? fallback)...(dates.max() ?? fallback))
        nightCount = learner.nightCount
    }

    /// Distances and names are those of the entries that are `shown`.
    mutating func findTrips(in entries: [Entry], shown: [Entry], settings: Timeline.Settings) {
        foundTrips = LazyValue { [self] in trips(in: entries, shown: shown, settings: settings) }
        presences = []
    }

    private func trips(in entries: [Entry], shown: [Entry], settings: Timeline.Settings) -> [Trip] {
        guard !homes.isEmpty || presences.areTravelAlone else { return [] }
        var presences = presences
        for index in presences.indices { presences[index].takeName(from: shown) }
        var trips = TripFinder(
            presences: presences, entries: entries, homes: homes, lastRecord: lastRecord, settings: settings
        ).trips()
        for (index, trip) in trips.enumerated() { trips[index].totals = TravelTotals(trip.entries(among: shown)) }
        let changes = settings.corrections.changes
        let suggestions = changes.suggestions.filter { if case .name = $0 { false } else { true } }
        for index in trips.indices { trips[index].take(suggestions, from: homes) }
        for case .titleTrip(let time, let title) in changes {
            guard let index = trips.firstIndex(where: { $0.contains(time) }) else { continue }
            trips[index].title = title
            trips[index].hasGivenTitle = true
        }
        return trips
    }

    /// Throws when there is no home to make trips from, unless the whole history is travel.
    package func requireHome(remedy: Message? = nil) throws {
        guard homes.isEmpty, trips.isEmpty else { return }
        let needed = NightCluster.fewestNights
        let found = nightCount < needed ? "the input has \(nightCount.counted("night"))" : "no place has as many"
        let naming = Message(
            command: "--places FILE, a CSV with the columns name,lat,lon,role and", library: "`places`, with")
        throw Diagnostic(
            "there is too little history to learn where home is: it takes \(needed) nights in one place, and \(found)",
            remedy: remedy ?? "name it with \(naming) the role home")
    }
}

extension [Presence] {
    /// Whether a history without a home is one of travel, as a travel app records it. One that spends most of its nights
    /// where it begins is only too short to show that this is home, and so is one with hardly a night.
    fileprivate var areTravelAlone: Bool {
        guard let origin = first?.position else { return false }
        let nights = reduce(0) { $0 + $1.nights.count }
        let away = filter { !$0.position.isWithin(HomeProximity.range, of: origin) }.reduce(0) { $0 + $1.nights.count }
        return away >= 2 && 2 * away > nights
    }
}

/// Where someone lived for a time.
package struct Home: Sendable {
    /// Where it is, also when it is private.
    let centre: Position
    let isPrivate: Bool
    /// Whether it is a row of the places file, whose circle and dates are exact.
    var isStated = false
    /// Only from the places file.
    package var name: String?
    package var town: String?
    package var country: Country?
    package var dates: ClosedRange<CalendarDate>
    /// How many recorded nights were spent there.
    package var nights = 0
    /// Whether it lies within the time of another home, as a semester abroad does.
    package var isTemporary = false

    /// Nil for a private place.
    package var position: Position? { isPrivate ? nil : centre }
}
