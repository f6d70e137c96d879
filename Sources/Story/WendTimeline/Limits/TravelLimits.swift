import WendGeometry
import WendModel

/// What ways of travelling can do. Speeds are metres a second, as the mean of a whole move.
enum TravelLimits {
    /// Metres below which nobody flies.
    static let shortestFlight = 100_000.0
    /// No car and no train gets ahead faster in a straight line, over a whole journey.
    static let fastestCar = 33.0
    static let fastestTrain = 85.0
    private static let longDrive = (speed: 28.0, day: TimeSpan.hours(10), speedWithRests: 16.0)
    /// A silence is idle if it lasts longer than this, plus twice the usual time for the way across it.
    static let silenceAllowance = TimeSpan.hours(1)
    /// A move that lasts longer, below its `slowestSpeed`, is a crawl.
    static let longestCrawl = TimeSpan.hours(2)

    /// The ways to cover a distance, each with the seconds that it costs to set out and its speed after that.
    private typealias Pace = (overhead: Double, speed: Double)
    private static let onFoot: Pace = (0, 1)
    private static let throughTown: Pace = (120, 10)
    private static let overLand: Pace = (1800, 25)
    private static let throughAir: Pace = (3600, 220)

    /// No whole move of that mode averages more, so a faster one gets another mode or more time. Without a mode, the
    /// limit is that of a car, or of a plane if the way is long enough.
    static func topSpeed(of mode: TravelMode?, over metres: Double) -> Double {
        switch mode {
        case .walking?, .hiking?: 5
        case .running?: 8
        case .cycling?: 15
        case .driving?, .bus?: 60
        case .flying?: 340
        case nil: metres < shortestFlight ? 60 : 340
        default: 95
        }
    }

    /// The fastest that a mode usually is. It decides whether a mode that was stated for part of a way can stand for
    /// all of it.
    static func usualTopSpeed(of mode: TravelMode?, over metres: Double) -> Double {
        switch mode {
        case .walking?, .hiking?: 2.5
        case .running?: 5
        case .cycling?: 10
        case .driving?, .bus?: 42
        default: topSpeed(of: mode, over: metres)
        }
    }

    /// A move that is slower than this must include a long halt.
    static func slowestSpeed(of mode: TravelMode?) -> Double {
        switch mode {
        case .driving?, .bus?, .train?: 2
        case .flying?: 25
        default: 0.35
        }
    }

    /// Short ways are not judged, since their times are often rounded and their ends are rough.
    static func isTooFast(_ metres: Double, in time: TimeSpan, by mode: TravelMode?) -> Bool {
        metres > StayLimits.reach && metres > time.seconds * topSpeed(of: mode, over: metres)
    }

    static func fitsUsualSpeed(_ metres: Double, in time: TimeSpan, by mode: TravelMode?) -> Bool {
        metres <= time.seconds * usualTopSpeed(of: mode, over: metres)
    }

    /// Whether a move lasts far too long for its distance, so that most of its time was spent standing.
    static func isCrawl(_ metres: Double, in time: TimeSpan, by mode: TravelMode?) -> Bool {
        // A flight gets twice its usual time, since it may include a change of planes.
        if mode == .flying, time > 2 * usualTime(for: metres, byAir: true) + longestCrawl { return true }
        return time > longestCrawl && metres < time.seconds * slowestSpeed(of: mode)
    }

    /// Metres in a straight line that a long drive covers at most. After a day at the wheel, people rest.
    static func farthestDrive(in time: TimeSpan) -> Double {
        let atTheWheel = min(time, longDrive.day)
        return atTheWheel.seconds * longDrive.speed + (time - atTheWheel).seconds * longDrive.speedWithRests
    }

    /// Whether a silence is far longer than the way across it needs. Nobody knows what happened in most of it.
    static func isIdle(_ silence: TimeSpan, usualTime: @autoclosure () -> TimeSpan) -> Bool {
        silence > silenceAllowance && silence > silenceAllowance + 2 * usualTime()
    }

    /// How long a way usually takes: on foot, through a town, over land or by air, whichever is quickest.
    static func usualTime(for metres: Double, byAir: Bool) -> TimeSpan {
        func seconds(_ pace: Pace) -> Double { pace.overhead + metres / pace.speed }
        let onTheGround = min(seconds(onFoot), seconds(throughTown), seconds(overLand))
        return .seconds(Int(byAir ? min(onTheGround, seconds(throughAir)) : onTheGround))
    }

    /// The same for a known mode. On foot or by bicycle, that is the time at half of the usual top speed.
    static func usualTime(for metres: Double, by mode: TravelMode?) -> TimeSpan {
        let ownPace = TimeSpan.seconds(Int(2 * metres / usualTopSpeed(of: mode, over: metres)))
        return mode.isHumanPowered ? ownPace : usualTime(for: metres, byAir: mode == .flying)
    }
}

extension TravelMode? {
    var isHumanPowered: Bool { self == .walking || self == .hiking || self == .running || self == .cycling }
    var isOnRoads: Bool { self == .driving || self == .bus }
    var isOnRoadsOrRails: Bool { isOnRoads || self == .train }
    var isMotorised: Bool { self != nil && !isHumanPowered }
    var isMotorisedOnTheGround: Bool { isMotorised && self != .flying }
}
