import WendGeometry
import WendModel

/// When one layer of one device has points, and how much it moves. That tells the phone from the tablet at home.
struct DeviceTrack {
    /// Going this many metres counts as an outing, at most once in `outingTime`.
    private static let outingDistance = 300.0
    private static let outingTime = TimeSpan.minutes(10)

    /// Where its points come from, the least trusted first.
    enum Layer: Comparable { case addedByWend, path, raw }

    let layer: Layer
    /// When it lay still while a source puts the person elsewhere.
    private(set) var leftBehind = Coverage()
    /// A phone export's path and a camera go where the person goes, and fixes without a name may be from any device.
    private let mayBeLeftBehind: Bool
    /// The times during which it reported without a long pause.
    private var reportingTimes: [ClosedRange<Instant>]
    /// A day's outings, plus half of the score of the day before.
    private var scores: [(day: Int64, score: Double)] = []
    /// Where it was first, and after each outing.
    private var spots: [(since: Instant, position: Position)]
    /// When its position was last compared with the latest spot.
    private var lastCompared: Instant

    init(first point: Point) {
        layer = point.isInferred ? .addedByWend : point.isPath ? .path : .raw
        mayBeLeftBehind = point.device != nil && layer == .raw && point.source != .photo
        reportingTimes = [point.time...point.time]
        spots = [(point.time, point.position)]
        lastCompared = point.time
    }

    var start: Instant { reportingTimes[0].lowerBound }
    var end: Instant { reportingTimes[reportingTimes.count - 1].upperBound }

    mutating func note(_ point: Point, pause: TimeSpan) {
        if point.time - end > pause {
            reportingTimes.append(point.time...point.time)
        } else {
            reportingTimes[reportingTimes.count - 1] = reportingTimes[reportingTimes.count - 1].lowerBound...point.time
        }
        guard point.time - lastCompared >= Self.outingTime, !point.isVague else { return }
        lastCompared = point.time
        guard !point.position.isWithin(Self.outingDistance, of: spots[spots.count - 1].position) else { return }
        spots.append((point.time, point.position))
        let score = activityScore(at: point.time) + 1
        if scores.last?.day == point.time.day { scores.removeLast() }
        scores.append((point.time.day, score))
    }

    /// Finds the visits through which it reported from one other spot. It then counts as left behind for as long as it
    /// lay there, up to `margin` before and after the visit.
    mutating func findTimesLeftBehind(by visits: [Visit], margin: TimeSpan) {
        guard mayBeLeftBehind else { return }
        var times: [Range<Instant>] = []
        for visit in visits where !visit.isInferred {
            guard let departure = visit.end, departure - visit.start > 2 * Self.outingTime,
                silence(around: (visit.start..<departure).middle)?.contains(departure) != true, start < departure
            else { continue }
            let next = max(1, spots.partitionPoint { $0.since > visit.start - Self.outingTime })
            let spot = spots[next - 1]
            let leaving = next < spots.count ? spots[next].since : .never
            guard leaving > departure + Self.outingTime,
                !spot.position.isWithin(StayLimits.reach + Self.outingDistance, of: visit.position)
            else { continue }
            times.append(max(spot.since, visit.start - margin)..<min(leaving, departure + margin))
        }
        leftBehind = Coverage(times)
    }

    /// Each outing scores 1, and scores halve every day. So the device that has lately moved most scores highest.
    func activityScore(at time: Instant) -> Double {
        guard let latest = scores[..<scores.partitionPoint { $0.day > time.day }].last else { return 0 }
        return Double(sign: .plus, exponent: Int(latest.day - time.day), significand: latest.score)
    }

    /// Whether it has an outing within a day of that time.
    func hasOuting(around time: Instant) -> Bool {
        let next = max(1, spots.partitionPoint { $0.since >= time - .days(1) })
        return next < spots.count && spots[next].since <= time + .days(1)
    }

    /// Nil while it has points.
    func silence(around time: Instant) -> Range<Instant>? {
        let next = reportingTimes.partitionPoint { $0.lowerBound > time }
        guard next > 0, reportingTimes[next - 1].upperBound < time else { return nil }
        let resumption = reportingTimes.element(next)?.lowerBound ?? .never
        return reportingTimes[next - 1].upperBound..<resumption
    }
}

extension Instant {
    fileprivate var day: Int64 { milliseconds.flooredQuotient(86_400_000) }
}
