import WendCleaning
import WendGeometry
import WendModel

/// When one layer of one device has points, and how much it moves. That tells the phone from the tablet at home.
struct DeviceTrack {
    /// Going this many metres counts as an outing, at most once in `outingTime`.
    private static let outingDistance = 300.0
    private static let outingTime = TimeSpan.minutes(10)
    /// Metres from its spot, from which a position is another place.
    private static let elsewhere = StayLimits.reach + outingDistance

    /// A step between two fixes that takes longer, and covers an outing, cuts corners.
    private static let longestExactStep = TimeSpan.minutes(3)
    /// A path's times are rounded to the minute, so its points could zigzag with fixes that are nearer in time.
    private static let pathMargin = TimeSpan.seconds(75)

    /// Where its points come from, the least trusted first.
    enum Layer: Comparable { case addedByWend, path, raw }

    let layer: Layer
    /// When it lay still while a source puts the person elsewhere.
    private(set) var leftBehind = Coverage()
    let isCamera: Bool
    private let isNamed: Bool
    /// The times during which it reported without a long pause.
    private var reportingTimes: [ClosedRange<Instant>]
    /// Those of the `reportingTimes` before the last that can be a log.
    private var earlierDenseRuns: [TrackLog] = []
    /// Its steps that cut corners, if its points are raw.
    private var thinSteps: [(from: Sighting, to: Sighting)] = []
    /// The ends of the last reporting time, and how many fixes it has.
    private var run: (first: Sighting, last: Sighting, count: Int)
    private let trackKey: UInt64
    /// A day's outings, plus half of the score of the day before.
    private var scores: [(day: Int64, score: Double)] = []
    /// Where it was first, and after each outing.
    private var spots: [(since: Instant, position: Position)]
    /// When its position was last compared with the latest spot.
    private var lastCompared: Instant

    init(first point: Point) {
        layer = point.isInferred ? .addedByWend : point.isPath ? .path : .raw
        isCamera = point.source == .photo
        isNamed = point.device != nil
        reportingTimes = [point.time...point.time]
        spots = [(point.time, point.position)]
        lastCompared = point.time
        run = (point.sighting, point.sighting, 0)
        trackKey = point.trackKey
    }

    /// The times during which it reported as often as a watch does.
    var denseRuns: [TrackLog] { earlierDenseRuns + [lastRunIfDense].compactMap(\.self) }

    private var lastRunIfDense: TrackLog? {
        let duration = run.last.time - run.first.time
        guard layer == .raw, !isCamera, TrackLog.durations.contains(duration),
            duration <= run.count * TrackLog.longestInterval
        else { return nil }
        return TrackLog(
            trackKey: trackKey, first: run.first, last: run.last,
            isAsDenseAsWatch: duration <= run.count * TrackLog.watchInterval)
    }

    var start: Instant { reportingTimes[0].lowerBound }
    var end: Instant { reportingTimes[reportingTimes.count - 1].upperBound }

    mutating func note(_ point: Point, pause: TimeSpan) {
        if point.time - end > pause {
            reportingTimes.append(point.time...point.time)
            if let log = lastRunIfDense { earlierDenseRuns.append(log) }
            (run.first, run.count) = (point.sighting, 0)
        } else {
            reportingTimes[reportingTimes.count - 1] = reportingTimes[reportingTimes.count - 1].lowerBound...point.time
            if layer == .raw, point.time - run.last.time > Self.longestExactStep,
                !point.position.isWithin(Self.outingDistance, of: run.last.position)
            {
                thinSteps.append((run.last, point.sighting))
            }
        }
        (run.last, run.count) = (point.sighting, run.count + 1)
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
    ///
    /// Fixes without a name may as well be the phone's own, which show the visit to be wrong. So they count only if one
    /// of the `paths` goes away from their spot too.
    mutating func findTimesLeftBehind(by stated: History, paths: [DeviceTrack], margin: TimeSpan) {
        // A phone export's path and a camera go where the person goes.
        guard layer == .raw, !isCamera, isNamed || !paths.isEmpty else { return }
        let moves = SpanIndex(stated.moves.filter { !$0.isInferred })
        var times: [Range<Instant>] = []
        for visit in stated.visits where !visit.isInferred {
            guard let departure = visit.end, start < departure,
                silence(around: visit.instants.middle)?.contains(departure) != true,
                let away = Self.timeAway(for: visit, among: moves)
            else { continue }
            let next = max(1, spots.partitionPoint { $0.since > away.lowerBound - Self.outingTime })
            let spot = spots[next - 1]
            let leaving = next < spots.count ? spots[next].since : .never
            let around = away.lowerBound - .hours(1)..<away.upperBound + .hours(1)
            guard leaving > away.upperBound + Self.outingTime,
                !spot.position.isWithin(Self.elsewhere, of: visit.position),
                isNamed || paths.contains(where: { $0.goesAway(from: spot.position, during: around) })
            else { continue }
            times.append(max(spot.since, visit.start - margin)..<min(leaving, departure + margin))
        }
        leftBehind = Coverage(times)
    }

    /// Nil if it is so short that it could pass between two looks at the spot. A short visit counts with its ways.
    private static func timeAway(for visit: Visit, among moves: SpanIndex<Move>) -> Range<Instant>? {
        func isLong(_ time: Range<Instant>) -> Bool { time.upperBound - time.lowerBound > 2 * outingTime }
        if isLong(visit.instants) { return visit.instants }
        let time = moves.touching(visit.instants).reduce(visit.instants) {
            min($0.lowerBound, $1.start)..<max($0.upperBound, $1.end)
        }
        return isLong(time) ? time : nil
    }

    private func goesAway(from position: Position, during time: Range<Instant>) -> Bool {
        spots[spots.partitionPoint { $0.since >= time.lowerBound }...].prefix { $0.since < time.upperBound }
            .contains { !$0.position.isWithin(Self.elsewhere, of: position) }
    }

    /// Whether a point of a path lies on the way between two of its fixes that are far apart.
    func lacks(_ point: Point) -> Bool {
        guard let (from, to) = thinSteps.element(thinSteps.partitionPoint { $0.to.time > point.time }),
            min(point.time - from.time, to.time - point.time) >= Self.pathMargin
        else { return false }
        // One that lies behind either end, or at it, is late or of another device.
        let between = Self.outingDistance...max(Self.outingDistance, from.position.distance(to: to.position))
        return [from, to].allSatisfy { between.contains($0.position.distance(to: point.position)) }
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
