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

    var isByCalendar: Bool { [.day, .week, .month, .year].contains(self) }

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

extension [Part] {
    /// A visit of more days has a wrong end, as in the timeline.
    private static let mostDaysOfVisit = 1000

    /// These days, and one for each other date of the period that some of the visits touch.
    func addingDays(inside visits: [Visit], during period: Period) throws -> [Part] {
        let dates = try map { try $0.opening()?.time.date }
        let taken = Set(dates)
        var added: [CalendarDate: Part] = [:]
        for visit in visits where visit.dates.count <= Self.mostDaysOfVisit {
            let offset = visit.localStart.offset
            for date in visit.dates.dropFirst() where !taken.contains(date) && period.contains(date, offset: offset) {
                let midnight = LocalTime(date.start(offset: offset), offset: offset)
                guard let end = visit.localEnd, period.overlaps(from: midnight, to: end) else { continue }
                added[date, default: Part(history: History(), midnight: midnight)].history.visits.append(visit)
            }
        }
        let dated = zip(dates, self).map { ($0?.number ?? .max, $1) } + added.map { ($0.key.number, $0.value) }
        return dated.sorted { $0.0 < $1.0 }.map(\.1)
    }
}
