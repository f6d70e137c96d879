import WendCleaning
import WendModel
import WendTimeline

/// Decides which records paint the map, and which are joined by a line. Points in the air, flights and shapes paint
/// nothing.
struct CellRules {
    /// Metres a second above which a point of an inferred flight is in the air.
    private static let landingSpeed = 50.0
    /// Two points further apart are not joined, since the way between them is unknown.
    private static let longestStep = (metres: 30_000.0, time: TimeSpan.minutes(15), timeOnBoat: TimeSpan.hours(1))
    /// Metres up to which two points are joined even after `longestShortStep`: the first fix after a night's silence is
    /// this close to the last one.
    private static let shortStep = 1_000.0
    private static let longestShortStep = TimeSpan.days(1)
    /// Metres up to which two positions of a stated move are joined. Further, the straight line is not where one went,
    /// though a boat keeps nearer to it.
    private static let longestLeg = (onLand: 50_000.0, onBoat: 300_000.0)

    private var accumulator: CellAccumulator
    private(set) var omitted = Exploration.Omissions()
    private let period: Period
    private let flights: Coverage
    /// These may take in the way to the airport, so only their fast parts count.
    private let inferredFlights: Coverage
    private let boatRides: Coverage
    /// The moves that were laid onto streets. Their lines join the points of their time.
    private let onStreets: Set<Range<Instant>>
    private let timeOnStreets: Coverage
    /// When points were close enough to show the way.
    private var tracked: [Range<Instant>] = []

    init(resolution: Int?, moves: [Move], onStreets: Set<Range<Instant>>, period: Period) {
        self.onStreets = onStreets
        timeOnStreets = Coverage(Array(onStreets))
        self.period = period
        accumulator = CellAccumulator(
            resolution: resolution ?? Exploration.usualResolution, mayCoarsen: resolution == nil)
        // The instants of departure and arrival are on the ground.
        func times(where includes: (Move) -> Bool) -> Coverage {
            Coverage(
                moves.filter { includes($0) && $0.start < $0.end }.map { $0.start + TimeSpan(milliseconds: 1)..<$0.end }
            )
        }
        flights = times { $0.mode == .flying && !$0.isInferred }
        inferredFlights = times { $0.mode == .flying && $0.isInferred }
        boatRides = times { $0.mode == .boat }
    }

    mutating func paint(_ history: History, line: (Move) throws -> [Position]) throws -> CellDays {
        try paint(history.points)
        let tracked = Coverage(tracked)
        for move in history.moves where needsPainting(move, besides: tracked) { paint(move, along: try line(move)) }
        for visit in history.visits { paint(visit) }
        omitted.shapes = history.shapes.count
        return accumulator.finish()
    }

    // MARK: Points

    /// One device's points in one layer. Each waits for the next, as both its steps tell whether it is in the air.
    private struct Track {
        var waiting: Point
        var arrival: Step?
        var wasPainted = false
        var stretch: Range<Instant>?
    }

    private mutating func paint(_ points: PointSeries) throws {
        var tracks: [Track] = []
        var numbers: [UInt64: Int] = [:]
        var current = 0
        try points.forEachBatch { batch in
            for point in batch {
                guard !point.isOutlier, !point.isVague else {
                    omitted.inaccuratePoints += 1
                    continue
                }
                if tracks.isEmpty || tracks[current].waiting.trackKey != point.trackKey {
                    current = numbers[point.trackKey] ?? tracks.count
                    if current == tracks.count {
                        numbers[point.trackKey] = current
                        tracks.append(Track(waiting: point))
                        continue
                    }
                }
                let departure = Step(from: tracks[current].waiting, to: point)
                paintWaitingPoint(of: &tracks[current], departure: departure)
                tracks[current].waiting = point
                tracks[current].arrival = departure
            }
        }
        for var track in tracks {
            paintWaitingPoint(of: &track, departure: nil)
            if let stretch = track.stretch { tracked.append(stretch) }
        }
    }

    private mutating func paintWaitingPoint(of track: inout Track, departure: Step?) {
        let point = track.waiting
        guard !isInTheAir(point, arrival: track.arrival, departure: departure) else {
            omitted.pointsInTheAir += 1
            track.wasPainted = false
            return
        }
        let date = point.localTime.date
        if track.wasPainted, let step = track.arrival, showsTheWay(step) {
            if !timeOnStreets.contains(step.time.lowerBound) || !timeOnStreets.contains(step.time.middle) {
                accumulator.markLine(from: step.start, to: point.position, metres: step.metres, on: date)
            }
            if let stretch = track.stretch, stretch.upperBound != step.time.lowerBound {
                tracked.append(stretch)
                track.stretch = nil
            }
            track.stretch = (track.stretch ?? step.time).lowerBound..<step.time.upperBound
        }
        accumulator.mark(point.position, on: date)
        track.wasPainted = true
    }

    private func isInTheAir(_ point: Point, arrival: Step?, departure: Step?) -> Bool {
        if GroundLimits.usual.isInTheAir(point) { return true }
        if flights.contains(point.time) { return true }
        if inferredFlights.contains(point.time), max(arrival?.speed ?? 0, departure?.speed ?? 0) > Self.landingSpeed {
            return true
        }
        guard let arrival, let departure else { return (arrival ?? departure)?.isPartOfFlight == true }
        // With one fast step, it is the first or last fix of a flight, unless the other step shows it on the ground.
        return (arrival.isFast && departure.isFast) || (arrival.isPartOfFlight && departure.metres > Self.shortStep)
            || (departure.isPartOfFlight && arrival.metres > Self.shortStep)
    }

    private func showsTheWay(_ step: Step) -> Bool {
        guard !step.isFast, step.metres <= Self.longestStep.metres else { return false }
        if step.metres <= Self.shortStep { return step.duration <= Self.longestShortStep }
        let limit = boatRides.contains(step.time.middle) ? Self.longestStep.timeOnBoat : Self.longestStep.time
        return step.duration <= limit && !flights.contains(step.time.middle)
    }

    // MARK: Moves and visits

    /// The points paint an inferred move, and any that they show at a quarter, half or three quarters of its time.
    private func needsPainting(_ move: Move, besides tracked: Coverage) -> Bool {
        if onStreets.contains(move.instants) { return true }
        let quarter = move.duration.milliseconds / 4
        return !move.isInferred && move.mode != .flying
            && !(1...3).contains { tracked.contains(move.start + TimeSpan(milliseconds: quarter * $0)) }
    }

    private mutating func paint(_ move: Move, along line: [Position]) {
        guard let first = line.first, let last = line.last else { return }
        // Sources mistake some flights for other modes.
        let farthestOnTheGround = GroundLimits.usual.speed * (move.duration.seconds + Point.timeRounding)
        guard first.distance(to: last) <= farthestOnTheGround else { return }

        let legs = zip(line, line.dropFirst()).map { (start: $0, end: $1, metres: $0.distance(to: $1)) }
        let total = legs.reduce(1) { $0 + $1.metres }
        var covered = 0.0
        if period.contains(move.localStart) { accumulator.mark(first, on: move.localStart.date) }
        for leg in legs {
            covered += leg.metres
            let elapsed = TimeSpan(milliseconds: Int64(Double(move.duration.milliseconds) * covered / total))
            let time = LocalTime(move.start + elapsed, offset: move.localStart.offset)
            guard period.contains(time) else { continue }
            let date = time.date
            if leg.metres <= (move.mode == .boat ? Self.longestLeg.onBoat : Self.longestLeg.onLand) {
                accumulator.markLine(from: leg.start, to: leg.end, metres: leg.metres, on: date)
            }
            accumulator.mark(leg.end, on: date)
        }
    }

    private mutating func paint(_ visit: Visit) {
        for date in visit.dates where period.contains(date, offset: visit.localStart.offset) {
            accumulator.mark(visit.position, on: date)
        }
    }
}

extension Step {
    fileprivate var isFast: Bool { GroundLimits.usual.isTooFast(self) }

    /// A fast step up to this long cannot be a whole flight from one airport to another.
    private static let longestPartOfFlight = TimeSpan.minutes(20)

    fileprivate var isPartOfFlight: Bool { isFast && duration <= Self.longestPartOfFlight }
}
