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
    var origin: Derived<Origin> { get }
    /// Equal for a record and its exact repeat.
    var fingerprint: Int { get }

    func matches(_ other: Self, under rules: DuplicateRules) -> DuplicateRule?
    /// Whether a file that lists both means two records.
    func differs(from other: Self) -> Bool
    /// Ranks the records that match, from 0 to `fullLikeness`.
    func likeness(to other: Self) -> Int
    static var fullLikeness: Int { get }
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

    var fingerprint: Int { position.hashValue }
    static var fullLikeness: Int { 1 }

    func differs(from other: Point) -> Bool { position != other.position && !hasOtherDevice(than: other) }
    func likeness(to other: Point) -> Int { time == other.time && position == other.position ? 1 : 0 }

    private func hasOtherDevice(than other: Point) -> Bool {
        deviceNumber != other.deviceNumber && deviceNumber != 0 && other.deviceNumber != 0
    }

    func matches(_ other: Point, under rules: DuplicateRules) -> DuplicateRule? {
        guard let rule = timeRule(with: other, under: rules) else { return nil }
        let hasTwoDevices = hasOtherDevice(than: other)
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

    var fingerprint: Int { hashValue }
    static var fullLikeness: Int { 5 }

    func differs(from other: Visit) -> Bool { name.contradicts(other.name) || placeID.contradicts(other.placeID) }

    /// A name or an id says more than a position, which two rooms of one building share.
    func likeness(to other: Visit) -> Int {
        (name.confirms(other.name) ? 2 : 0) + (placeID.confirms(other.placeID) ? 2 : 0)
            + (position == other.position ? 1 : 0)
    }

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

    var fingerprint: Int { hashValue }
    static var fullLikeness: Int { 1 }

    func differs(from other: Move) -> Bool { name.contradicts(other.name) }
    func likeness(to other: Move) -> Int { name == other.name ? 1 : 0 }

    func matches(_ other: Move, under rules: DuplicateRules) -> DuplicateRule? {

        guard (start - other.start).magnitude <= rules.visitArrival, (end - other.end).magnitude <= rules.visitDeparture
        else { return nil }
        return rules.agree(from, other.from) && rules.agree(to, other.to) ? .sameMove : nil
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

extension String? {
    /// Whether both are known, and equal.
    func confirms(_ other: String?) -> Bool { self != nil && self == other }
    /// Whether both are known, and differ.
    func contradicts(_ other: String?) -> Bool { self != nil && other != nil && self != other }
}
