import WendGeometry
import WendModel

/// Lays the moves whose fixes are thin onto the roads and rails of a `RoadMap`, and lets rails and ferry lines correct
/// a guessed mode. It works on entries that have been through the veil, and no hidden fix shapes a route.
struct RouteLayer {
    /// Over a longer step there are too many ways to choose from.
    private static let longestStep = TimeSpan.minutes(5)
    /// A track with a fix this often is its own line.
    private static let denseStep = TimeSpan.seconds(20)
    /// The fixes of a dense track are thinned to this step, to judge its mode.
    private static let stepForMode = TimeSpan.minutes(1)
    /// Metres within which a fix shows no progress, and of uncertainty above which it shows no street.
    private static let shortestStep = 35.0
    private static let worstAccuracy = 80.0
    /// Metres from the nearest fix beyond which an end whose time is only an estimate shows no way.
    private static let farthestEstimatedEnd = 1000.0
    /// Unless this share of a line is on streets, it may be too short, and a longer distance stays.
    private static let wholeShare = 0.8

    let settings: Timeline.Settings

    // MARK: What is matched

    /// `track` has the fixes in private places, across which nothing is matched.
    func paths(of entries: [Entry], along track: PointSeries) throws -> [(index: Int, path: ThinPath)] {
        let fixes = FixReader(track)
        return try entries.indices.compactMap { index in try path(of: entries[index], fixes: fixes).map { (index, $0) }
        }
    }

    private func path(of entry: Entry, fixes: FixReader) throws -> ThinPath? {
        guard let move = entry.move else { return nil }
        let network = move.mode?.network
        let rivals = entry.basis == .inferred ? Self.rivals(of: move) : []
        guard network != nil || !rivals.isEmpty else { return nil }
        // With so many fixes it is dense whatever their times, and a stated move's need not all be read.
        let denseCount = rivals.isEmpty ? Int(move.duration.seconds / Self.denseStep.seconds) + 3 : .max
        var points: [Point] = []
        try fixes.scan(from: move.start, to: move.end) { point in
            points.append(point)
            return points.count < denseCount
        }
        let isDense = points.count >= denseCount || Self.isDense(points)
        guard MoveLine.followsFixes(points.count, route: move.route), !isDense || !rivals.isEmpty else { return nil }
        let thin = thinned(
            points, of: move, step: isDense ? Self.stepForMode : .zero, hasStatedTimes: entry.basis == .stated)
        return thin.count > 1 ? ThinPath(thin, on: network, rivals: rivals, isOfDenseTrack: isDense) : nil
    }

    private static func rivals(of move: Move) -> [Network] {
        let modes: [TravelMode] =
            switch move.mode {
            case nil, .driving?, .bus?: [.train, .boat]
            case .cycling?, .train?: [.boat]
            default: []
            }
        return modes.filter { !TravelLimits.isTooFast(move.distance ?? 0, in: move.duration, by: $0) }
            .compactMap(\.network)
    }

    /// Whether most of the way lies in short steps. The times of a phone's path are rounded, and so tell nothing.
    private static func isDense(_ points: [Point]) -> Bool {
        zip(points, points.dropFirst()).reduce(0.0) { balance, step in
            let metres = step.0.position.distance(to: step.1.position)
            return balance + (step.1.time - step.0.time <= denseStep && !step.1.isPath ? metres : -metres)
        } > 0
    }

    /// The move's ends, and between them the fixes that show a street and some progress.
    private func thinned(_ points: [Point], of move: Move, step: TimeSpan, hasStatedTimes: Bool) -> [ThinPath.Fix] {
        var thin: [ThinPath.Fix] = []
        var (kept, seen) = (move.start, move.start)
        var isBroken = false
        func add(_ position: Position, at time: Instant, isLast: Bool = false) {
            isBroken = isBroken || time - seen > Self.longestStep
            seen = time
            if let last = thin.last {
                let isClose = last.position.isWithin(Self.shortestStep, of: position)
                // A halt, however long, leaves no doubt about the way.
                if isClose { isBroken = false }
                guard last.position != position, isLast || (!isClose && time - kept >= step) else { return }
                if isClose, thin.count > 1, let seconds = last.seconds {
                    thin[thin.count - 1] = ThinPath.Fix(position, after: seconds + (time - kept).seconds)
                    return
                }
            }
            thin.append(ThinPath.Fix(position, after: isBroken ? nil : (time - kept).seconds))
            (kept, isBroken) = (time, false)
        }
        func isUnseen(_ end: Position, from point: Point?) -> Bool {
            !hasStatedTimes && !end.isNear(point?.position, within: Self.farthestEstimatedEnd)
        }
        if let from = points.lazy.map(\.position).start(stated: move.from) {
            add(from, at: move.start)
            isBroken = isUnseen(from, from: points.first)
        }
        for (index, point) in points.enumerated() {
            if settings.privacy.hides(point) {
                isBroken = true
            } else if point.accuracy ?? 0 <= Self.worstAccuracy {
                add(point.position, at: point.time, isLast: move.to == nil && index == points.count - 1)
            }
        }
        if let to = points.lazy.map(\.position).end(stated: move.to) {
            isBroken = isBroken || isUnseen(to, from: points.last)
            add(to, at: move.end, isLast: true)
        }
        return thin
    }

    // MARK: What becomes of a match

    /// There is a match for each path, or none at all.
    func lay(_ matches: some Sequence<PathMatch>, of paths: [(index: Int, path: ThinPath)], on entries: inout [Entry]) {
        for ((index, path), match) in zip(paths, matches) {
            entries[index] = laid(index, of: entries, along: path, as: match)
        }
    }

    /// The entry at that index with its route, which reaches from the stay before it to the stay after.
    private func laid(_ index: Int, of entries: [Entry], along path: ThinPath, as match: PathMatch) -> Entry {
        var entry = entries[index]
        guard var move = entry.move else { return entry }
        let from = entries.element(index - 1)?.stay?.visit.position
        let to = entries.element(index + 1)?.stay?.visit.position
        if match.network != path.network, let network = match.network {
            move.mode = network == .ferries ? .boat : .train
        }
        if !path.isOfDenseTrack, move.mode != nil {
            let circles = settings.privacy.circles.filter { $0.holds(onAnyOf: entry.dates) }
            // A way that is cut at the edge of a circle would show that edge, and point to the door.
            let ways = (0..<path.fixes.count - 1).map(match.way).map { way in
                circles.contains { $0.touches(way) } ? [] : way
            }
            entry.route = MatchedRoute(through: path.fixes.map(\.position), ways: ways, from: from, to: to)
            if let line = entry.route?.line, !entry.hasOwnDistance, !entry.hasGivenDistance {
                let whole = line.positions.length
                let isWhole = line.straightMetres <= (1 - Self.wholeShare) * whole
                let metres = isWhole ? whole.rounded() : max(whole.rounded(), entry.distance ?? 0)
                // A way that the mode could not have covered in the time is not the one that was taken.
                if metres > entry.distance ?? 0, TravelLimits.isTooFast(metres, in: move.duration, by: move.mode) {
                    entry.route = .unmatched
                } else {
                    (move.distance, entry.distance) = (metres, metres)
                }
            }
        }
        entry.kind = .move(move)
        return entry
    }
}

extension TravelMode {
    fileprivate var network: Network? {
        switch noun {
        case "driving", "bus", "taxi", "motorcycling", "motorcycle": .roads
        case "walking", "running", "hiking": .footways
        case "cycling": .cycleways
        case "train", "subway", "metro": .railways
        case "tram": .tramways
        case "boat": .ferries
        default: nil
        }
    }
}

extension UserPlace {
    /// Whether any part of the line lies in its circle.
    fileprivate func touches(_ line: ArraySlice<Position>) -> Bool {
        let offsets = line.map(Plane(origin: position).offset)
        return line.contains { contains($0, on: nil) }
            || zip(offsets, offsets.dropFirst()).contains { SIMD2.zero.distance(toSegmentFrom: $0, to: $1) <= radius }
    }
}
