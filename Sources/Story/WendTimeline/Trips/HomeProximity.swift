import WendGeometry
import WendIO
import WendModel

/// Tells for each presence how it relates to the homes of its time.
struct HomeProximity {
    enum Reach {
        case home
        /// Within a short way of home.
        case near
        case far
    }

    /// Metres from every home of that time beyond which a stay can be the destination of a trip.
    static let range = 40_000.0
    /// Metres from home within which any stay is at home.
    private static let homeRadius = 500.0
    /// A stay this long in the home town counts as being at home.
    private static let stayInHomeTown = TimeSpan.hours(3)
    /// A place is routine after this many outings there and back in a day, within `routineDays`. Going there is no
    /// trip, however far it is.
    private static let routineOutings = 5
    private static let routineDays = 60
    /// An outing is there and back in a day if it is shorter than this, and has no night.
    private static let longestDayOuting = TimeSpan.hours(20)
    /// Metres within which outings go to one place. It is wider far from home, so that the places around a distant
    /// office count as routine with it.
    private static let routineRadius = (near: 200.0, far: 5000.0)

    private(set) var reach: [Reach] = []
    /// The index of the nearest home.
    private(set) var home: [Int] = []
    /// Whether it is in the town of that home, and not at an airport.
    private(set) var isInHomeTown: [Bool] = []
    private(set) var isRoutine: [Bool] = []
    /// The runs of presences between two at home.
    private(set) var outings: [Range<Int>] = []

    init(presences: [Presence], homes: [Home], geography: any Geography) {
        let localities = OrderedWork.mapSurely(presences) { presence -> (town: String?, isAirport: Bool) in
            // Half of all stays are at a home, where the town decides nothing.
            let isAtHome = homes.contains {
                $0.dates.contains(presence.start.date) && $0.centre.isWithin(Self.homeRadius - 1, of: presence.position)
            }
            if isAtHome, presence.role == nil { return (nil, false) }
            let locality = geography.locality(at: presence.position)
            return (town: locality.town, isAirport: locality.airport != nil)
        }
        var current: (dates: [CalendarDate], homes: [Int]) = ([], [])
        for (presence, found) in zip(presences, localities) {
            if current.dates.first != presence.start.date || current.dates.last != presence.end.date {
                current = (
                    [presence.start.date, presence.end.date],
                    homes.holding(from: presence.start.date, to: presence.end.date)
                )
            }
            let distances = current.homes.map {
                (index: $0, metres: homes[$0].centre.distance(to: presence.position))
            }
            let nearest = distances.min { $0.metres < $1.metres } ?? (0, .infinity)
            home.append(nearest.index)
            let locality = nearest.metres <= Self.range ? found : nil
            let isInTown =
                locality.map { !$0.isAirport && $0.town != nil && $0.town == homes[nearest.index].town } ?? false
            isInHomeTown.append(isInTown)
            reach.append(
                Self.reach(
                    of: presence, metresFromHome: nearest.metres, isInHomeTown: isInTown,
                    isAtAirport: locality?.isAirport == true))
        }
        outings = reach.indices.split { reach[$0] == .home }
        findRoutine(in: presences)
    }

    private static func reach(
        of presence: Presence, metresFromHome metres: Double, isInHomeTown: Bool, isAtAirport: Bool
    ) -> Reach {
        switch presence.role {
        case .home, .routine: return .home
        case .destination: return .far
        case .transit: return metres > range ? .far : .near
        case .private, nil: break
        }
        guard metres <= range else { return .far }
        // A night anywhere near home counts as at home, so that sleeping at a friend's starts no trip.
        let isHome =
            metres <= homeRadius || (!presence.nights.isEmpty && !isAtAirport)
            || (isInHomeTown && presence.duration >= stayInHomeTown)
        return isHome ? .home : .near
    }

    private mutating func findRoutine(in presences: [Presence]) {
        var nearCircles = RadiusClusterer(radius: Self.routineRadius.near)
        var farCircles = RadiusClusterer(radius: Self.routineRadius.far)
        var dates: [Int: [CalendarDate]] = [:]
        // Near circles get the even numbers, and far ones the odd.
        let circles = presences.indices.map { index in
            switch reach[index] {
            case .home: -1
            case .near: 2 * nearCircles.place(presences[index].position, kind: home[index])
            case .far: 2 * farCircles.place(presences[index].position, kind: home[index]) + 1
            }
        }
        for outing in outings where outing.lowerBound > 0 && outing.upperBound < presences.count {
            let left = presences[outing.lowerBound - 1].end
            let back = presences[outing.upperBound].start
            guard back.instant - left.instant < Self.longestDayOuting, presences[outing].allSatisfy(\.nights.isEmpty)
            else {
                continue
            }
            for index in outing where dates[circles[index]]?.last != left.date {
                dates[circles[index], default: []].append(left.date)
            }
        }
        // The dates on which each circle was in regular use.
        let routineSpans = dates.mapValues { dates in
            zip(dates, dates.dropFirst(Self.routineOutings - 1)).filter { $0.distance(to: $1) <= Self.routineDays }
        }
        isRoutine = presences.indices.map { index in
            guard presences[index].role == nil, let routineSpans = routineSpans[circles[index]] else { return false }
            let date = presences[index].start.date
            let next = routineSpans.partitionPoint { $0.1.advanced(by: Self.routineDays) >= date }
            return next < routineSpans.count && routineSpans[next].0.advanced(by: -Self.routineDays) <= date
        }
    }
}

extension [Home] {
    /// A learned home also holds this many days before and after its dates, to cover moving house.
    private static let movingDays = 3

    /// The indices of the homes of those dates. Outside all of them, the one before and the one after.
    func holding(from start: CalendarDate, to end: CalendarDate) -> [Int] {
        let current = indices.filter { index in
            let dates = self[index].dates
            let slack = self[index].isStated ? 0 : Self.movingDays
            return dates.lowerBound.advanced(by: -slack) <= end && dates.upperBound.advanced(by: slack) >= start
        }
        guard current.isEmpty else { return current }
        let past = indices.filter { self[$0].dates.upperBound < start }
        let before = past.max { self[$0].dates.upperBound < self[$1].dates.upperBound }
        return [before, firstIndex { $0.dates.lowerBound > end }].compactMap(\.self)
    }
}
