import WendModel

/// Consecutive points that no stay or move accounts for.
package struct PointStretch: Sendable {
    /// Metres from its first point within which a stretch counts as being at one spot.
    private static let spotRadius = 100.0
    /// A longer silence ends a stretch, unless the next point is within `resumingDistance` metres.
    private static let longestSilence = TimeSpan.hours(1)
    private static let resumingDistance = 200.0
    /// Metres that a stretch must get from its first point to be shown beside stays and moves.
    fileprivate static let notableReach = 500.0

    package let first: Point
    package private(set) var last: Point
    private var meter: PathMeter
    /// The farthest from the first point.
    fileprivate private(set) var reach = 0.0
    fileprivate private(set) var hasPhoto: Bool

    fileprivate init(_ point: Point) {
        first = point
        last = point
        meter = PathMeter(from: point.position)
        hasPhoto = point.source == .photo
    }

    /// Metres. Nil when it stays at one spot.
    package var distance: Double? { reach < Self.spotRadius ? nil : meter.metres }

    /// False if the point begins another stretch.
    fileprivate mutating func take(_ point: Point) -> Bool {
        let step = last.position.distance(to: point.position)
        guard point.time - last.time <= Self.longestSilence || step < Self.resumingDistance else { return false }
        last = point
        hasPhoto = hasPhoto || point.source == .photo
        meter.add(point.position, accuracy: point.accuracy ?? 0)
        reach = max(reach, Position.distance(first.position, meter.anchor) ?? 0)
        return true
    }
}

extension PointSeries {
    /// The fixes that are not vague, or all if there are no others.
    fileprivate func forEachGoodFix(_ body: (Point) -> Void) throws {
        var hasGoodFix = false
        try forEachBatch { hasGoodFix = hasGoodFix || $0.contains { !$0.isVague } }
        try forEach { if !hasGoodFix || !$0.isVague { body($0) } }
    }

    /// The stretches of points that lie outside `covered`. If anything is covered, only those that get somewhere
    /// or hold a photo.
    func stretches(outside covered: Coverage) throws -> [PointStretch] {
        var stretches: [PointStretch] = []
        var isOpen = false
        try forEachGoodFix { point in
            guard !covered.contains(point.time) else { return isOpen = false }
            if isOpen, stretches[stretches.count - 1].take(point) { return }
            stretches.append(PointStretch(point))
            isOpen = true
        }
        return stretches.filter { covered.stretches.isEmpty || $0.reach >= PointStretch.notableReach || $0.hasPhoto }
    }
}
