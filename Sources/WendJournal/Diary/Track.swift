import WendAnalysis
import WendModel

extension PointSeries {
    /// The fixes of one device and layer at a time, without those that are too vague to draw.
    func forEachGoodFix(_ body: (Point) -> Void) throws {
        guard count > 0 else { return }
        var limit = Double.infinity
        try forEachBatch { if $0.contains(where: { $0.accuracy ?? 0 <= 200 }) { limit = 200 } }
        let stream = try SingleTrack.through(self)
        while let batch = try stream.next() {
            for point in batch where point.accuracy ?? 0 <= limit { body(point) }
        }
    }

    /// The stretches of points that lie outside `covered`. If anything is covered, only those that get somewhere
    /// or hold a photo.
    func tracks(outside covered: Coverage) throws -> [Entry] {
        var stretches: [Stretch] = []
        var isOpen = false
        try forEachGoodFix { point in
            guard !covered.contains(point.time) else { return isOpen = false }
            if isOpen, stretches[stretches.count - 1].take(point) { return }
            stretches.append(Stretch(point))
            isOpen = true
        }
        return stretches.filter { covered.stretches.isEmpty || $0.reach >= 500 || $0.hasPhoto }.map {
            Entry(
                .track(from: $0.first.position, to: $0.last.position), start: $0.first.localTime,
                end: $0.last.localTime, distance: $0.reach < 100 ? nil : $0.distance)
        }
    }
}

private struct Stretch {
    let first: Point
    private(set) var last: Point
    private(set) var distance = 0.0
    /// The farthest from the first point.
    private(set) var reach = 0.0
    private(set) var hasPhoto: Bool
    /// Steps are measured from here, once they are too long to be noise.
    private var anchor: Position

    init(_ point: Point) { (first, last, anchor, hasPhoto) = (point, point, point.position, point.source == .photo) }

    /// False if the point begins another stretch, as it does after an hour's silence that ends elsewhere.
    mutating func take(_ point: Point) -> Bool {
        let step = anchor.distance(to: point.position)
        guard point.time - last.time <= .hours(1) || step < 200 else { return false }
        (last, hasPhoto) = (point, hasPhoto || point.source == .photo)
        guard step >= max(10, 2 * (point.accuracy ?? 0)) else { return true }
        (distance, anchor) = (distance + step, point.position)
        reach = max(reach, first.position.distance(to: anchor))
        return true
    }
}
