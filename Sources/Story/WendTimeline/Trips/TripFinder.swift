import WendModel

/// Makes trips of the outings that have a destination.
struct TripFinder {
    /// After this long without a record next to home, it is unknown when a trip began or ended. It then begins with its
    /// first record, or ends with its last.
    private static let gap = TimeSpan.days(2)
    /// This long without a record cuts a trip in two, since the person may have been home in between.
    private static let breakingGap = TimeSpan.days(7)
    /// A trip that passes a routine place begins or ends there only after a stay this long.
    private static let routineStay = TimeSpan.hours(2)

    private let presences: [Presence]
    private let proximity: HomeProximity
    private let homes: [Home]
    private let moves: [(start: LocalTime, end: Instant)]
    private let geography: any Geography
    /// The times without any presence or move, if longer than `gap`.
    private let gaps: [Range<Instant>]
    private let lastRecord: Instant

    init(presences known: [Presence], entries: [Entry], homes: [Home], lastRecord: Instant, settings: Timeline.Settings)
    {
        let silent = Presence.duringSilencesAway(in: entries, among: known, homes: homes, settings: settings)
        presences = (known + silent).sorted { ($0.start.instant, $0.end.instant) < ($1.start.instant, $1.end.instant) }
        geography = settings.geography
        self.homes = homes
        self.lastRecord = lastRecord
        moves = entries.compactMap { $0.move.map { ($0.localStart, $0.end) } }
        proximity = HomeProximity(presences: presences, homes: homes, geography: geography)
        let times = presences.map { ($0.start.instant, $0.end.instant) } + moves.map { ($0.start.instant, $0.end) }
        let known = Coverage(times.map { $0..<max($0, $1) }).stretches
        gaps = zip(known, known.dropFirst()).filter { $1.lowerBound - $0.upperBound > Self.gap }.map {
            $0.upperBound..<$1.lowerBound
        }
    }

    func trips() -> [Trip] {
        var trips: [Trip] = []
        for outing in proximity.outings where outing.contains(where: isAway) {
            for var trip in unbroken(outing).compactMap(trip) {
                // An open stay or a photo may reach into the next trip.
                if let previous = trips.last, previous.end.instant > trip.start.instant {
                    guard trip.end.instant > previous.end.instant else { continue }
                    trip.start = previous.end
                }
                trips.append(trip)
            }
        }
        return trips
    }

    private func isAway(_ index: Int) -> Bool {
        proximity.reach[index] == .far && (!isRoutine(index) || !presences[index].nights.isEmpty)
    }

    private func isRoutine(_ index: Int) -> Bool {
        proximity.isRoutine[index] && geography.locality(at: presences[index].position).airport == nil
    }

    private func gaps(after index: Int) -> ArraySlice<Range<Instant>> {
        gaps[gaps.partitionPoint { $0.lowerBound >= presences[index].end.instant }...].prefix {
            $0.upperBound <= presences[index + 1].start.instant
        }
    }

    private func unbroken(_ outing: Range<Int>) -> [Range<Int>] {
        let cuts = outing.dropFirst().filter { index in
            // Near home, a gap most likely hides a night there.
            let isFar = proximity.reach[index - 1] == .far && proximity.reach[index] == .far
            return gaps(after: index - 1).contains { !isFar || $0.upperBound - $0.lowerBound > Self.breakingGap }
        }
        return zip([outing.lowerBound] + cuts, cuts + [outing.upperBound]).map { $0..<$1 }
    }

    private func trip(_ outing: Range<Int>) -> Trip? {
        guard let first = outing.first(where: isAway), let last = outing.last(where: isAway) else { return nil }
        func isBase(_ index: Int) -> Bool {
            proximity.reach[index] == .home || presences[index].duration >= Self.routineStay && isRoutine(index)
        }
        let origin = (max(0, outing.lowerBound - 1)..<first).last(where: isBase)
        let goal = (last + 1..<min(presences.count, outing.upperBound + 1)).first {
            isBase($0) || (proximity.isInHomeTown[$0] && proximity.reach[$0] != .far)
        }
        let span = (origin.map { $0 + 1 } ?? outing.lowerBound)..<(goal ?? outing.upperBound)
        let away = span.filter { proximity.reach[$0] == .far && !presences[$0].isPrivate }.map { presences[$0] }
        let left = origin.flatMap { gaps(after: $0).isEmpty ? presences[$0].end : nil }
        let back = goal.flatMap { gaps(after: $0 - 1).isEmpty ? presences[$0].start : nil }
        let isUnderWay = span.upperBound == presences.count && !homes.isEmpty
        let homeIndex = homes.isEmpty ? nil : proximity.home[origin ?? goal ?? first]
        let home = homeIndex.map { homes[$0] }
        let itinerary = Itinerary(away, homeTown: home?.town, geography: geography)
        guard let stops = itinerary.stops(isUnderWay: isUnderWay) else { return nil }

        let start = [left ?? firstRecord(leadingTo: span.lowerBound), stops[0].start].min { $0.instant < $1.instant }
        let end = back ?? lastRecord(following: span.upperBound - 1)
        guard let start, start.instant <= end.instant else { return nil }
        let homeLocality = home.map { geography.locality(at: $0.centre) } ?? Locality()
        let title = TripTitle(stops, home: homeLocality, homeCountry: home?.country)
        return Trip(
            title: title.text, start: start, end: end,
            startsAtHome: left != nil, endsAtHome: back != nil,
            isUnderWay: isUnderWay, home: homeIndex, homeLocality: homeLocality, stops: stops)
    }

    private func firstRecord(leadingTo index: Int) -> LocalTime {
        let arrival = presences[index].start
        let earliest = index == 0 ? .earliest : gaps(after: index - 1).last?.upperBound ?? arrival.instant
        let move = moves[moves.partitionPoint { $0.start.instant >= max(earliest, arrival.instant - Self.gap) }...]
            .first
        return move.flatMap { $0.start.instant < arrival.instant ? $0.start : nil } ?? arrival
    }

    private func lastRecord(following index: Int) -> LocalTime {
        let departure = presences[index].end
        let last = index == presences.count - 1 ? lastRecord : gaps(after: index).first?.lowerBound ?? departure.instant
        return last - departure.instant > Self.breakingGap ? departure : LocalTime(last, offset: departure.offset)
    }
}
