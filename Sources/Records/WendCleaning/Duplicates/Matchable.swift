import WendModel

/// How far apart two matching records can be in their `sweepTime`, their `anchor` and their `ending`.
struct Reach {
    let time: TimeSpan
    let metres: Double
    let ending: TimeSpan
}

/// A timed record that the sweep can compare.
protocol Matchable {
    static var kind: RecordKind { get }
    static func reach(under rules: DuplicateRules) -> Reach

    /// The time by which records are sorted: a point's own, or a start.
    var sweepTime: Instant { get }
    /// Where it is, or where it starts.
    var anchor: Position? { get }
    /// Nil for a point and an open visit.
    var ending: Instant? { get }
    var side: DuplicatePair.Side { get }

    func matches(_ other: Self, under rules: DuplicateRules) -> DuplicateRule?
    /// Takes the values that it lacks.
    mutating func gain(from other: Self)
}

extension Point: Matchable {
    static var kind: RecordKind { .point }
    static func reach(under rules: DuplicateRules) -> Reach {
        Reach(time: rules.pointReach, metres: rules.pointDistance, ending: .zero)
    }

    var sweepTime: Instant { time }
    var ending: Instant? { nil }
    var anchor: Position? { position }
    var side: DuplicatePair.Side { .init(time: localTime, position: position) }

    func matches(_ other: Point, under rules: DuplicateRules) -> DuplicateRule? {
        guard let rule = timeRule(with: other, under: rules) else { return nil }
        let hasTwoDevices = device != nil && other.device != nil && device != other.device
        let isStrict = hasTwoDevices || rule == .fractionCutOff
        let limit = isStrict ? min(rules.pointDistance, DuplicateRules.sameFixDistance) : rules.pointDistance
        return position.isWithin(limit, of: other.position) ? hasTwoDevices ? .sameFixTwoDevices : rule : nil
    }

    private func timeRule(with other: Point, under rules: DuplicateRules) -> DuplicateRule? {
        if let limit = rules.pointTime { return (time - other.time).magnitude <= limit ? .withinPointTime : nil }
        let half = TimeSpan(milliseconds: 500)
        if (time + half).seconds == (other.time + half).seconds { return .sameSecond }
        return min(time, other.time).milliseconds == max(time, other.time).seconds * 1000 ? .fractionCutOff : nil
    }

    mutating func gain(from other: Point) {
        if !storedAccuracy.isKnown { storedAccuracy = other.storedAccuracy }
        if !storedAltitude.isKnown { storedAltitude = other.storedAltitude }
        if !storedVerticalAccuracy.isKnown { storedVerticalAccuracy = other.storedVerticalAccuracy }
        if !storedSpeed.isKnown { storedSpeed = other.storedSpeed }
        if !storedCourse.isKnown { storedCourse = other.storedCourse }
        device = device ?? other.device
        source = source ?? other.source
        offset = offset ?? other.offset
        isOutlier = isOutlier || other.isOutlier
    }
}

extension Visit: Matchable {
    static func reach(under rules: DuplicateRules) -> Reach {
        Reach(time: rules.visitArrival, metres: rules.visitDistance, ending: rules.visitDeparture)
    }

    var sweepTime: Instant { start }
    var ending: Instant? { end }
    var anchor: Position? { position }
    var side: DuplicatePair.Side { .init(time: localStart, position: position, name: name) }

    func matches(_ other: Visit, under rules: DuplicateRules) -> DuplicateRule? {
        guard isNested == other.isNested, (end == nil) == (other.end == nil),
            (start - other.start).magnitude <= rules.visitArrival,
            ((end ?? .earliest) - (other.end ?? .earliest)).magnitude <= rules.visitDeparture
        else { return nil }
        if isDistinct || other.isDistinct { return position == other.position ? .sameStay : nil }
        return position.isWithin(rules.visitDistance, of: other.position) ? .sameStay : nil
    }

    mutating func gain(from other: Visit) {
        if isInferred, !other.isInferred {
            // Stated values replace inferred ones. The start is kept, because the records are sorted by it.
            end = other.end.map { max(start, $0) }
            position = other.position
            isInferred = false
            name = other.name ?? name
            label = other.label ?? label
        }
        if offset == nil, endOffset == nil {
            offset = other.offset
            endOffset = other.endOffset
        }
        name = name ?? other.name
        address = address ?? other.address
        notes = notes ?? other.notes
        placeID = placeID ?? other.placeID
        label = label ?? other.label
        isConfirmed = isConfirmed || other.isConfirmed
        isDistinct = isDistinct || other.isDistinct
    }
}

extension Move: Matchable {
    static func reach(under rules: DuplicateRules) -> Reach { Visit.reach(under: rules) }

    var sweepTime: Instant { start }
    var ending: Instant? { end }
    var anchor: Position? { from }
    var side: DuplicatePair.Side { .init(time: localStart, position: from, name: mode?.name) }

    func matches(_ other: Move, under rules: DuplicateRules) -> DuplicateRule? {
        func agree(_ a: Position?, _ b: Position?) -> Bool {
            guard let a, let b else { return true }
            return a.isWithin(rules.visitDistance, of: b)
        }
        guard (start - other.start).magnitude <= rules.visitArrival, (end - other.end).magnitude <= rules.visitDeparture
        else { return nil }
        return agree(from, other.from) && agree(to, other.to) ? .sameMove : nil
    }

    mutating func gain(from other: Move) {
        if isInferred, !other.isInferred {
            let guess = self
            self = other
            start = guess.start
            end = max(guess.start, other.end)
            return fill(from: guess)
        }
        fill(from: other)
    }

    private mutating func fill(from other: Move) {
        if offset == nil, endOffset == nil {
            offset = other.offset
            endOffset = other.endOffset
        }
        mode = mode ?? other.mode
        distance = distance ?? other.distance
        steps = steps ?? other.steps
        from = from ?? other.from
        to = to ?? other.to
        fromName = fromName ?? other.fromName
        toName = toName ?? other.toName
        name = name ?? other.name
        if route.isEmpty { route = other.route }
    }
}
