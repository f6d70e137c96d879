import WendModel

/// Groups the presences of one trip into stops, and tells destinations from transit.
struct Itinerary {
    /// Metres within which two presences are one stop, whatever their towns.
    private static let neighbourhood = 3000.0
    /// A shorter stop is a break on the way, and so transit.
    private static let shortestDestination = TimeSpan.hours(3)
    /// A shorter stop at an airport is transit, and so is all between landing there and flying on within this time.
    private static let longestLayover = TimeSpan.hours(24)
    /// A trip with no destination goes to its longest stop, if that is this long, or the stops span two dates, or the
    /// trip is under way.
    private static let shortestOnlyDestination = TimeSpan.hours(1)

    private struct Draft {
        var stop: Stop
        var longest: TimeSpan
        let role: UserPlace.Role?
        var isLastSighting: Bool
    }

    private var drafts: [Draft] = []

    init(_ presences: [Presence], homeTown: String?, geography: any Geography) {
        for presence in presences {
            let locality = geography.locality(at: presence.position)
            // In the home town the place's own name is used, since the town would not tell where the trip went.
            let town =
                locality.town == homeTown || locality.town == nil ? presence.name ?? locality.town : locality.town
            var stop = Stop(
                name: town ?? locality.region ?? locality.country?.name ?? "At sea", region: locality.region,
                country: locality.country, airport: locality.airport, position: presence.position,
                start: presence.start, end: presence.end)
            if town == locality.town { (stop.partOf, stop.island) = (locality.partOf, locality.island) }
            add(
                Draft(
                    stop: stop, longest: presence.duration, role: presence.role, isLastSighting: presence.isLastSighting
                ))
        }
    }

    /// Nil without a destination.
    func stops(isUnderWay: Bool) -> [Stop]? {
        var stops = drafts.map { draft in
            var stop = draft.stop
            stop.hasGivenRole = draft.role != nil
            let needed = stop.airport == nil ? Self.shortestDestination : Self.longestLayover
            stop.isDestination =
                draft.role.map { $0 == .destination } ?? (stop.duration >= needed && !draft.isLastSighting)
            return stop
        }
        let layovers = Set(layovers().joined().filter { drafts[$0].role == nil })
        if stops.indices.contains(where: { stops[$0].isDestination && !layovers.contains($0) }) {
            for index in layovers { stops[index].isDestination = false }
        }
        guard !stops.contains(where: \.isDestination) else { return stops }

        let open = stops.indices.filter { stops[$0].airport == nil && drafts[$0].role == nil }
        // On a trip under way even a short stop counts, since it may not be over.
        let longest = open.max { stops[$0].duration < stops[$1].duration }
        guard let longest, stops[longest].duration >= Self.shortestOnlyDestination || isUnderWay || isOvernight else {
            return nil
        }
        stops[longest].isDestination = true
        return stops
    }

    private var isOvernight: Bool { drafts.first?.stop.start.date != drafts.last?.stop.end.date }

    private mutating func add(_ draft: Draft) {
        guard var last = drafts.last, last.role == draft.role, last.stop.airport == draft.stop.airport,
            last.stop.country == draft.stop.country,
            last.stop.name == draft.stop.name && last.stop.region == draft.stop.region
                || last.stop.position.isWithin(Self.neighbourhood, of: draft.stop.position)
        else { return drafts.append(draft) }
        let start = last.stop.start
        let end = last.stop.end.instant > draft.stop.end.instant ? last.stop.end : draft.stop.end
        if draft.longest > last.longest { last = draft }
        last.isLastSighting = false
        last.stop.start = start
        last.stop.end = end
        drafts[drafts.count - 1] = last
    }

    /// The stops between landing at an airport and flying on from it within a day: a hotel, or a look at the town.
    private func layovers() -> [Range<Int>] {
        let airports = drafts.indices.filter { drafts[$0].stop.airport != nil }
        return zip(airports, airports.dropFirst()).filter { landing, takeOff in
            let first = drafts[landing].stop
            let second = drafts[takeOff].stop
            guard first.airport == second.airport, second.end.instant - first.start.instant < Self.longestLayover else {
                return false
            }
            // It is no layover when the next flight returns to the stop before: the town was the destination.
            guard landing > 0, takeOff + 1 < drafts.count else { return true }
            return !drafts[landing - 1].stop.position.isWithin(
                HomeProximity.range, of: drafts[takeOff + 1].stop.position)
        }.map { $0 + 1..<$1 }
    }
}
