import WendModel

/// One line of a timeline. It is shared by all the days that it touches.
final class Entry {
    enum Kind {
        case visit(Visit, Site)
        case move(Move)
        /// Points that no visit or move accounts for.
        case track(from: Position, to: Position)
        case clockChange(from: UTCOffset, at: Position?)
    }

    let kind: Kind
    let start: LocalTime
    /// Nil for an open visit and a change of the clocks.
    let end: LocalTime?
    /// Metres.
    let distance: Double?
    /// For a visit, the home that was visited last before it.
    var home: Position?

    init(_ kind: Kind, start: LocalTime, end: LocalTime? = nil, distance: Double? = nil) {
        self.kind = kind
        self.start = start
        self.end = end
        self.distance = distance
    }

    convenience init(_ move: Move) {
        let distance = move.distance ?? (move.line.count > 1 ? move.line.length : nil)
        self.init(.move(move), start: move.localStart, end: move.localEnd, distance: distance)
    }

    var visit: Visit? { if case .visit(let visit, _) = kind { visit } else { nil } }
    var site: Site? { if case .visit(_, let site) = kind { site } else { nil } }
    var move: Move? { if case .move(let move) = kind { move } else { nil } }
    var isTrack: Bool { if case .track = kind { true } else { false } }
    var isClockChange: Bool { if case .clockChange = kind { true } else { false } }
    var isNested: Bool { visit?.isNested == true }

    var last: LocalTime { end ?? start }
    var duration: TimeSpan? { end.map(start.clockTime) }
    var instants: Range<Instant> { start.instant..<max(start.instant, last.instant) + TimeSpan(milliseconds: 1) }
    /// Eastwards over the date line, it ends on an earlier date than it starts.
    var dates: ClosedRange<CalendarDate> { min(start.date, last.date)...max(start.date, last.date) }

    var ends: (from: Position?, to: Position?) {
        switch kind {
        case .visit(let visit, _): (visit.position, visit.position)
        case .move(let move): (move.from ?? move.route.first, move.to ?? move.route.last)
        case .track(let from, let to): (from, to)
        case .clockChange(_, let position): (position, position)
        }
    }

    /// How much of it falls on that date.
    func time(on date: CalendarDate) -> TimeSpan {
        let from = max(start.instant, date.start(offset: start.offset))
        return max(.zero, min(last.instant, date.advanced(by: 1).start(offset: last.offset)) - from)
    }
}

extension [Entry] {
    /// By start. At one instant: a change of the clocks, then a visit, then what lies inside it.
    var inOrder: [Entry] {
        func rank(_ entry: Entry) -> Int { entry.isClockChange ? 0 : entry.isNested ? 2 : 1 }
        return sorted { a, b in
            a.start.instant != b.start.instant
                ? a.start.instant < b.start.instant : (rank(a), a.last.instant) < (rank(b), b.last.instant)
        }
    }

    /// An entry for each time that the offset changes within or between these, which are in order.
    func clockChanges(zone: (Position?) -> Zone?) -> [Entry] {
        var changes: [Entry] = []
        var latest: LocalTime?
        for entry in self where !entry.isNested && entry.last.instant >= latest?.instant ?? .earliest {
            // After a longer silence, nobody can say on which day it happened.
            if let latest, latest.offset != entry.start.offset,
                (.minutes(-5) ... .days(2)).contains(entry.start.instant - latest.instant)
            {
                changes.append(Entry(.clockChange(from: latest.offset, at: entry.ends.from), start: entry.start))
            }
            latest = entry.last
            guard entry.start.offset != entry.last.offset else { continue }
            let season = zone(entry.ends.to)?.period(at: entry.last.instant).instants.lowerBound
            let moment = season.flatMap { entry.instants.contains($0) ? $0 : nil } ?? entry.last.instant
            changes.append(
                Entry(
                    .clockChange(from: entry.start.offset, at: entry.ends.to),
                    start: LocalTime(moment, offset: entry.last.offset)))
        }
        return changes
    }
}

extension [Position] {
    /// Metres along the line.
    var length: Double { zip(self, dropFirst()).reduce(0) { $0 + $1.0.distance(to: $1.1) } }
}

/// How far and how long some entries go.
struct Totals {
    struct Share {
        /// Nil when the way of travelling is unknown.
        let mode: TravelMode?
        var distance = 0.0
        var time = TimeSpan.zero
        var count = 0
    }

    /// The farthest first.
    private(set) var modes: [Share] = []
    private(set) var steps = 0

    init(_ entries: some Sequence<Entry>) {
        var indices: [TravelMode?: Int] = [:]
        for entry in entries where entry.move != nil || entry.isTrack {
            let index = indices[entry.move?.mode] ?? modes.count
            if index == modes.count { modes.append(Share(mode: entry.move?.mode)) }
            indices[entry.move?.mode] = index
            modes[index].distance += min(entry.distance ?? 0, 1e12)
            modes[index].time += entry.isTrack ? .zero : entry.duration ?? .zero
            modes[index].count += 1
            steps += min(max(entry.move?.steps ?? 0, 0), 1_000_000_000)
        }
        modes.sort { $0.distance > $1.distance }
    }

    var distance: Double { modes.reduce(0) { $0 + $1.distance } }
    var time: TimeSpan { modes.reduce(.zero) { $0 + $1.time } }
}
