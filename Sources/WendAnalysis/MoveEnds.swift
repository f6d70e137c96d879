import WendModel

/// Tells where moves began and ended from the visits before and after them.
package struct MoveEnds {
    /// Visits in the order of one of their times.
    private struct VisitsByTime {
        /// How far apart a move and its visit may be. Trackers notice a departure late.
        private static let reach = (time: TimeSpan.minutes(30), metres: 1000.0)
        /// How many visits before and after a time are looked at, which keeps the work linear.
        private static let mostOnEachSide = 4
        private let entries: [(time: Instant, visit: Visit)]

        init(_ visits: [Visit], by time: (Visit) -> Instant?) {
            entries = visits.compactMap { visit in time(visit).map { ($0, visit) } }.sorted { $0.time < $1.time }
        }

        /// The few that are nearest in time, the nearest first.
        func visits(near time: Instant, at position: Position?) -> [Visit] {
            let middle = entries.partitionPoint { $0.time >= time }
            return entries[max(0, middle - Self.mostOnEachSide)..<min(entries.count, middle + Self.mostOnEachSide)]
                .filter { ($0.time - time).magnitude <= Self.reach.time }
                .filter { position?.isWithin(Self.reach.metres, of: $0.visit.position) ?? true }
                .sorted { ($0.time - time).magnitude < ($1.time - time).magnitude }.map(\.visit)
        }
    }

    private let departures: VisitsByTime
    private let arrivals: VisitsByTime
    private let places: [UserPlace]
    private let hidden: HiddenNames

    /// `visits` are all that were read, whether or not they are kept. Where they are not, `hidden` is from all of them.
    package init(visits: [Visit], places: [UserPlace], hidden: HiddenNames? = nil) {
        let outer = visits.filter { !$0.isNested }
        departures = VisitsByTime(outer, by: \.end)
        arrivals = VisitsByTime(outer, by: \.start)
        self.places = places
        self.hidden = hidden ?? HiddenNames(among: visits, places: places)
    }

    /// Gives each end without a name that of its visit, else that of the user's place there, else its town.
    package func name(_ moves: inout [Move], geography: any Geography) {
        // A route whose private end was cut off begins somewhere else.
        let usesRoute = !places.hasPrivate
        func name(_ visits: VisitsByTime, _ time: LocalTime, _ position: Position?) -> String? {
            let near = visits.visits(near: time.instant, at: position)
            guard !near.contains(where: hidden.covers) else { return nil }
            if let name = near.first(where: { $0.start == near[0].start && $0.name != nil })?.name { return name }
            guard let position = near.first?.position ?? position else { return nil }
            return places.place(at: position, on: time.date).flatMap { $0.name.isEmpty ? nil : $0.name }
                ?? geography.locality(at: position).town
        }
        for (index, move) in moves.enumerated() {
            let route = usesRoute ? move.route : []
            moves[index].fromName = move.fromName ?? name(departures, move.localStart, move.from ?? route.first)
            moves[index].toName = move.toName ?? name(arrivals, move.localEnd, move.to ?? route.last)
        }
    }

    /// Takes the names off the ends that border on a private visit. Some sources give names and no positions.
    package func conceal(_ moves: inout [Move]) {
        guard places.hasPrivate else { return }
        for (index, move) in moves.enumerated() {
            if departures.visits(near: move.start, at: move.from).contains(where: hidden.covers) {
                moves[index].fromName = nil
                moves[index].name = nil
            }
            if arrivals.visits(near: move.end, at: move.to).contains(where: hidden.covers) {
                moves[index].toName = nil
                moves[index].name = nil
            }
        }
    }
}
