import WendModel

/// Finds the visits that end where a move begins, and those that begin where it ends.
struct AdjoiningVisits: Sendable {
    /// How far apart a move and its visit may be. Trackers notice a departure late.
    private static let reach = (time: TimeSpan.minutes(30), metres: 1000.0)
    /// How many visits before and after a time are looked at, which keeps the work linear.
    private static let mostOnEachSide = 4

    private let departures: [(time: Instant, visit: Visit)]
    private let arrivals: [(time: Instant, visit: Visit)]

    init(_ visits: [Visit]) {
        let outer = visits.filter { !$0.isNested }
        departures = outer.compactMap { visit in visit.end.map { ($0, visit) } }.sorted { $0.time < $1.time }
        arrivals = outer.map { ($0.start, $0) }.sorted { $0.time < $1.time }
    }

    /// The nearest in time comes first.
    func left(at time: Instant, near position: Position?) -> [Visit] { Self.find(time, position, among: departures) }
    func reached(at time: Instant, near position: Position?) -> [Visit] { Self.find(time, position, among: arrivals) }

    private static func find(_ time: Instant, _ position: Position?, among events: [(time: Instant, visit: Visit)])
        -> [Visit]
    {
        let middle = events.partitionPoint { $0.time >= time }
        return events[max(0, middle - mostOnEachSide)..<min(events.count, middle + mostOnEachSide)]
            .filter { ($0.time - time).magnitude <= reach.time }
            .filter { position?.isWithin(reach.metres, of: $0.visit.position) ?? true }
            .sorted { ($0.time - time).magnitude < ($1.time - time).magnitude }.map(\.visit)
    }
}

extension History {
    /// Gives each end of a move that has no name that of its visit, else that of the user's row there, else its town.
    /// The history has been through the veil.
    package mutating func nameMoveEnds(rows: [UserPlace], veil: Veil, geography: any Geography) {
        let (adjoining, rows) = (AdjoiningVisits(visits), RowIndex(rows))
        func name(among near: [Visit], on date: CalendarDate, at position: Position?) -> String? {
            if let name = near.first(where: { $0.start == near[0].start && $0.name != nil })?.name { return name }
            guard let position = near.first?.position ?? position else { return nil }
            let given = rows.namingRow(at: position, on: date)?.name
            return given.flatMap { veil.hides($0, at: position) ? nil : $0 } ?? geography.locality(at: position).town
        }
        for (index, move) in moves.enumerated() {
            // A route whose private end was cut off begins somewhere else.
            let route = veil.privacy.isEmpty ? move.route : []
            let (from, to) = (move.from ?? route.first, move.to ?? route.last)
            if move.fromName == nil, !veil.leavesHiddenPlace(move) {
                moves[index].fromName = name(
                    among: adjoining.left(at: move.start, near: from), on: move.localStart.date, at: from)
            }
            if move.toName == nil, !veil.reachesHiddenPlace(move) {
                moves[index].toName = name(
                    among: adjoining.reached(at: move.end, near: to), on: move.localEnd.date, at: to)
            }
        }
    }
}
