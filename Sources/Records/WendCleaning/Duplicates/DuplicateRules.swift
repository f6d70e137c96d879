import WendModel

/// When two records are the same one. Every limit is inclusive.
package struct DuplicateRules: Sendable {
    /// Without it, times match when they round to the same second.
    package var pointTime: TimeSpan?
    package var pointDistance = 10.0 { didSet { hasPointDistance = true } }
    package var visitArrival = TimeSpan.seconds(60) { didSet { hasVisitLimit = true } }
    package var visitDeparture = TimeSpan.minutes(5) { didSet { hasVisitLimit = true } }
    package var visitDistance = 100.0 { didSet { hasVisitLimit = true } }
    private var hasPointDistance = false
    private var hasVisitLimit = false

    /// Metres within which two points are one fix, however it was rounded or labelled.
    static let sameFixDistance = 1.0

    package init() {}

    /// The farthest apart in time that two matching points can be.
    package var pointReach: TimeSpan { pointTime ?? .seconds(1) }

    /// Whether two visits, or two ends of moves, are at one spot. An unknown position agrees with any.
    func agree(_ a: Position?, _ b: Position?) -> Bool {
        guard let a, let b else { return true }
        return a.isWithin(visitDistance, of: b)
    }

    /// Whether no limit has been set.
    package var areDefault: Bool { keepsApartWithinFile(.point) && keepsApartWithinFile(.visit) }

    /// Whether records that one file tells apart are no duplicates, however near. A limit that was set holds everywhere.
    func keepsApartWithinFile(_ kind: RecordKind) -> Bool {
        kind == .point ? pointTime == nil && !hasPointDistance : !hasVisitLimit
    }
}

/// The rule by which two records matched.
package enum DuplicateRule: String, Sendable {
    case sameSecond = "same-second"
    case fractionCutOff = "fraction-cut-off"
    case withinPointTime = "within-point-time"
    case sameFixTwoDevices = "same-fix-two-devices"
    case sameStay = "same-stay"
    case sameMove = "same-move"
    case sameShape = "same-shape"
    case laterExport = "later-export"
}

/// A record that was dropped, and the one that stays in its place.
package struct DuplicatePair: Sendable {
    package struct Side: Sendable {
        /// Nil for a shape.
        package let time: LocalTime?
        package let position: Position?
        package var name: String?
    }

    package let kind: RecordKind
    package let rule: DuplicateRule
    package let kept: Side
    package let dropped: Side
    /// Whether the kept one is from what the inputs were compared against.
    package let isExisting: Bool

    package var timeApart: TimeSpan? {
        guard let a = kept.time, let b = dropped.time else { return nil }
        return (a.instant - b.instant).magnitude
    }

    package var metresApart: Double? { kept.position.flatMap { dropped.position?.distance(to: $0) } }
}
