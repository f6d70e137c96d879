import WendGeometry
import WendModel

/// The way from one position to the next, with nothing known in between.
struct Hop {
    /// Metres from which few people go over land, if one end is at an airport, and if neither is.
    private static let likelyFlight = (withOneAirport: 500_000.0, withoutAirport: 1_000_000.0)
    /// Two airports that far apart, or two terminals, were flown between if it took at most this long.
    private static let longestTimeBetweenAirports = TimeSpan.hours(24)
    /// What a flight needs at an end that is no airport, at the very least.
    private static let shortestWayToAirport = TimeSpan.minutes(25)
    /// Metres below which a hop was most likely walked, at `walkingSpeed` metres a second.
    static let longestWalk = 600.0
    private static let walkingSpeed = 1.4
    /// The atlas is asked at most this often, and every so many metres, whether the way is at sea.
    private static let seaChecks = (most: 50, step: 4000.0)

    let metres: Double
    private let from: Position
    private let to: Position
    private let geography: any Geography
    /// At how many of its ends there is an airport. They count only if it is long enough to be flown.
    private let airportCount: Int

    init(from: Position, to: Position, geography: any Geography) {
        self.from = from
        self.to = to
        self.geography = geography
        metres = from.distance(to: to)
        airportCount =
            metres < TravelLimits.shortestFlight ? 0 : [from, to].count { geography.locality(at: $0).airport != nil }
    }

    var joinsAirports: Bool { airportCount == 2 }
    /// Whether it is so long that an airport at one end suggests a flight.
    var isFar: Bool { metres >= Self.likelyFlight.withOneAirport }

    /// Whether its length and the airports at its ends suggest a flight, whatever time it took.
    var suitsFlight: Bool {
        joinsAirports
            || metres >= (airportCount == 1 ? Self.likelyFlight.withOneAirport : Self.likelyFlight.withoutAirport)
    }

    /// How long it usually takes.
    var travelTime: TimeSpan { TravelLimits.usualTime(for: metres, byAir: suitsFlight) }

    /// The same if it is the whole way from one stay to the next, and not just the start of a ride.
    var timeBetweenStays: TimeSpan {
        metres < Self.longestWalk ? .seconds(Int(metres / Self.walkingSpeed)) : travelTime
    }

    /// Metres of the straight line that lie on the open sea.
    var metresAtSea: Double {
        let count = min(Self.seaChecks.most, Int(metres / Self.seaChecks.step))
        let plane = Plane(origin: from)
        let offset = plane.offset(of: to)
        let afloat = (0..<count).count {
            geography.country(at: plane.position(at: offset * (Double($0) + 0.5) / Double(count))) == nil
        }
        return metres * Double(afloat) / Double(max(1, count))
    }

    /// Whether it was flown: it joins two airports, or no travel on the ground fits into the time. `spareTime` is what
    /// the neighbours could give to a journey that began earlier or ended later than it seems.
    func isFlight(in time: TimeSpan, spareTime: TimeSpan = .zero) -> Bool {
        guard metres >= TravelLimits.shortestFlight else { return false }

        if joinsAirports {
            let isBetweenTerminals = [from, to].allSatisfy {
                geography.locality(at: $0).airport?.position.isNear($0) == true
            }
            return metres > time.seconds * TravelLimits.fastestCar
                || ((isFar || isBetweenTerminals) && time <= Self.longestTimeBetweenAirports)
        }
        let allTime = time + spareTime
        if suitsFlight { return metres > TravelLimits.farthestDrive(in: allTime) }
        guard metres > allTime.seconds * TravelLimits.fastestCar, !leavesNoTimeToFly(in: allTime) else { return false }
        return metres > allTime.seconds * TravelLimits.fastestTrain || metresAtSea > metres / 2
    }

    /// Whether even a plane is too slow, with the ways to and from its airports.
    func leavesNoTimeToFly(in time: TimeSpan) -> Bool {
        let inTheAir = time.seconds - Double(2 - airportCount) * Self.shortestWayToAirport.seconds
        return metres > inTheAir * TravelLimits.topSpeed(of: .flying, over: metres)
    }

    /// Whether somebody can take it and come back in that time, over so many metres in all.
    func allowsReturn(over length: Double, in time: TimeSpan) -> Bool {
        let byAir = TravelLimits.usualTime(for: metres, byAir: true) + .hours(2 - airportCount)
        return length <= time.seconds * TravelLimits.fastestCar || joinsAirports
            || (metres >= TravelLimits.shortestFlight && time >= 2 * byAir)
    }
}
