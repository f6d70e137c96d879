import WendModel

/// Tells for each call how it relates to the homes of its time.
struct Surroundings {
    enum Reach {
        case home
        /// Within a short way of home.
        case near
        case far
    }

    /// Metres from home beyond which one is away.
    static let range = 40_000.0
    private static let doorstep = 500.0
    /// A place is routine after this many outings there and back in a day, within `routineDays`.
    private static let routineOutings = 5
    private static let routineDays = 60

    private(set) var reach: [Reach] = []
    /// The index of the nearest home.
    private(set) var home: [Int] = []
    private(set) var isRoutine: [Bool] = []
    /// The runs of calls between two at home.
    private(set) var outings: [Range<Int>] = []

    init(calls: [Call], residences: [Residence], geography: any Geography) {
        var current: (dates: [CalendarDate], homes: [Int]) = ([], [])
        for call in calls {
            if current.dates.first != call.start.date || current.dates.last != call.end.date {
                current = (
                    [call.start.date, call.end.date], residences.holding(from: call.start.date, to: call.end.date)
                )
            }
            let distances = current.homes.map {
                (index: $0, metres: residences[$0].position.distance(to: call.position))
            }
            let nearest = distances.min { $0.metres < $1.metres } ?? (0, .infinity)
            home.append(nearest.index)
            reach.append(Self.reach(of: call, metresFromHome: nearest.metres, geography: geography))
        }
        outings = reach.indices.split { reach[$0] == .home }
        findRoutine(in: calls, geography: geography)
    }

    private static func reach(of call: Call, metresFromHome metres: Double, geography: any Geography) -> Reach {
        switch call.role {
        case .home, .routine: return .home
        case .destination: return .far
        case .transit: return metres > range ? .far : .near
        case .private, nil: break
        }
        guard metres <= range else { return .far }
        // People sleep at several places in their town.
        let isHome = metres <= doorstep || !call.nights.isEmpty && geography.locality(at: call.position).airport == nil
        return isHome ? .home : .near
    }

    private mutating func findRoutine(in calls: [Call], geography: any Geography) {
        // Far from home, the lunch place goes with the office.
        var (nearCircles, farCircles) = (Circles(radius: 200), Circles(radius: 5000))
        var dates: [Int: [CalendarDate]] = [:]
        let circles = calls.indices.map { index in
            switch reach[index] {
            case .home: -1
            case .near: 2 * nearCircles.place(calls[index].position, kind: home[index])
            case .far: 2 * farCircles.place(calls[index].position, kind: home[index]) + 1
            }
        }
        for outing in outings where outing.lowerBound > 0 && outing.upperBound < calls.count {
            let (left, back) = (calls[outing.lowerBound - 1].end, calls[outing.upperBound].start)
            guard back.instant - left.instant < .hours(20), calls[outing].allSatisfy(\.nights.isEmpty) else { continue }
            for index in outing where dates[circles[index]]?.last != left.date {
                dates[circles[index], default: []].append(left.date)
            }
        }
        // The dates on which each circle was in regular use.
        let seasons = dates.mapValues { dates in
            zip(dates, dates.dropFirst(Self.routineOutings - 1)).filter { $0.distance(to: $1) <= Self.routineDays }
        }
        isRoutine = calls.indices.map { index in
            guard calls[index].role == nil, let seasons = seasons[circles[index]] else { return false }
            let date = calls[index].start.date
            let next = seasons.partitionPoint { $0.1.advanced(by: Self.routineDays) >= date }
            return next < seasons.count && seasons[next].0.advanced(by: -Self.routineDays) <= date
        }
    }
}

extension [Residence] {
    /// The indices of the homes of those dates. Outside all of them, the one before and the one after.
    fileprivate func holding(from start: CalendarDate, to end: CalendarDate) -> [Int] {
        let current = indices.filter { index in
            // Moving house takes a few days.
            let (dates, slack) = (self[index].home.dates, self[index].isStated ? 0 : 3)
            return dates.lowerBound.advanced(by: -slack) <= end && dates.upperBound.advanced(by: slack) >= start
        }
        guard current.isEmpty else { return current }
        let past = indices.filter { self[$0].home.dates.upperBound < start }
        let before = past.max { self[$0].home.dates.upperBound < self[$1].home.dates.upperBound }
        return [before, firstIndex { $0.home.dates.lowerBound > end }].compactMap(\.self)
    }
}
