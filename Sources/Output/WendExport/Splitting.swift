import WendCleaning
import WendModel
import WendTimeline

/// How a history is cut into files.
package enum SplitRule: String, CaseIterable, Sendable {
    case day, week, month, year, trip, outing, kind

    var defaultName: String {
        switch self {
        case .day: "{date}"
        case .week: "{weekYear}-W{week}"
        case .month: "{year}-{month}"
        case .year: "{year}"
        case .trip: "{date} {title}"
        // Without the title, which changes when an outing ends or a place is named.
        case .outing: "{datetime}"
        case .kind: "{type}"
        }
    }

    var needsTimeline: Bool { self == .trip || self == .outing }

    /// Every record goes into exactly one part.
    func parts(of history: History, timeline: Timeline?) throws -> [Part] {
        switch self {
        case .day: try history.parts { $0.date.number }
        case .week: try history.parts { $0.date.number - $0.date.weekday }
        case .month: try history.parts { $0.date.firstOfMonth.number }
        case .year: try history.parts { $0.date.year }
        case .trip: try history.parts(along: timeline?.travels.trips ?? [])
        case .outing: try history.parts(along: timeline?.outings() ?? [])
        case .kind:
            RecordKind.allCases.filter { history.counts[$0] > 0 }.map {
                Part(history: history.keeping([$0]), type: $0.plural)
            }
        }
    }
}

extension History {
    package func keeping(_ kinds: Set<RecordKind>) -> History {
        History(
            points: kinds.contains(.point) ? points : PointSeries(), visits: kinds.contains(.visit) ? visits : [],
            moves: kinds.contains(.move) ? moves : [], shapes: kinds.contains(.shape) ? shapes : [])
    }

    /// How many dates lie wholly inside a visit that began earlier, and have none of these parts.
    func countDaysInsideVisits(besides parts: [Part]) throws -> Int {
        guard var counted = visits.first?.localStart.date else { return 0 }
        let dated = Set(try parts.compactMap { try $0.opening()?.time.date })
        var count = 0
        for visit in visits {
            let last = (visit.localEnd ?? visit.localStart).date.advanced(by: -1)
            let first = max(counted, visit.localStart.date).advanced(by: 1)
            count += stride(from: first, through: last, by: 1).count { !dated.contains($0) }
            counted = max(counted, last)
        }
        return count
    }

    /// Trips have the odd keys, and the times around them the even ones.
    fileprivate func parts(along trips: [Trip]) throws -> [Part] {
        func key(_ time: LocalTime) -> Int {
            let begun = trips.partitionPoint { $0.start.instant > time.instant }
            return 2 * begun - (begun > 0 && trips[begun - 1].contains(time.instant) ? 1 : 0)
        }
        return try parts(by: key) { $0.isMultiple(of: 2) ? "Home" : trips[$0 / 2].title }
    }

    /// What lies in no outing is one more part. A visit or move goes by its middle, since the timeline may have moved
    /// its ends.
    fileprivate func parts(along outings: [Outing]) throws -> [Part] {
        let staying = outings.count
        func key(_ instant: Instant) -> Int {
            let begun = outings.partitionPoint { $0.instants.lowerBound > instant }
            return begun > 0 && outings[begun - 1].instants.contains(instant) ? begun - 1 : staying
        }
        func key(from start: Instant, to end: Instant) -> Int {
            key(start + TimeSpan(milliseconds: (end - start).milliseconds / 2))
        }
        var groups = Dictionary(uniqueKeysWithValues: try keeping([.point]).grouped { key($0.instant) })
        for visit in visits {
            // An open visit that begins on arrival is the stay itself.
            let end = visit.end ?? visit.start + .seconds(1)
            groups[key(from: visit.start, to: end), default: History()].visits.append(visit)
        }
        for move in moves { groups[key(from: move.start, to: move.end), default: History()].moves.append(move) }
        return groups.sorted { $0.key < $1.key }.map { key, history in
            key == staying
                ? Part(history: history, fixedName: "stays") : Part(history: history, title: outings[key].title)
        } + undatedParts
    }

    fileprivate func parts(by key: (LocalTime) -> Int, title: (Int) -> String? = { _ in nil }) throws -> [Part] {
        try grouped(by: key).map { Part(history: $0.history, title: title($0.key)) } + undatedParts
    }

    private var undatedParts: [Part] { shapes.isEmpty ? [] : [Part(history: keeping([.shape]))] }
}
