import WendGeometry
import WendModel

/// The lines of a street, or of an outline with all its rings and holes.
package struct FeatureLines {
    /// Square metres up to which an outline is a building, at whose door a stay may be recorded.
    private static let largestBuilding = 20_000.0
    /// Metres by which such an outline counts as farther than its wall, since the place is known to be outside it.
    private static let outsidePenalty = 10.0

    private let lines: [[Position]]
    private let isOutline: Bool
    /// Square metres of the box around it. Of two outlines, the one inside the other has the smaller box.
    private let size: Double
    /// No part of it lies farther from `anchor` than `span` metres.
    package let anchor: Position
    package let span: Double

    /// Nil without a position. Where the lines are only a piece of an outline, `size` is that of the whole.
    package init?(_ lines: [[Position]], isOutline: Bool, size: Double? = nil) {
        guard let anchor = lines.joined().first else { return nil }
        let plane = Plane(origin: anchor)
        let (low, high) = lines.joined().map(plane.offset).bounds
        self.lines = lines
        self.isOutline = isOutline
        self.anchor = anchor
        self.size = size ?? (high.x - low.x) * (high.y - low.y)
        span = (high - low).length
    }

    /// Nil for a place outside a large outline: across the road from a park is not in the park.
    package func fit(to position: Position) -> NameCandidate.Fit? {
        let plane = Plane(origin: position)
        var metres = Double.infinity
        var isInside = false
        for line in lines {
            let offsets = line.map(plane.offset)
            for (start, end) in zip(offsets, offsets.dropFirst()) {
                let step = end - start
                // A ray to the east crosses the rings an odd number of times from inside, whatever their order.
                if (start.y > 0) != (end.y > 0), start.x - start.y * step.x / step.y > 0 { isInside.toggle() }
                metres = min(metres, SIMD2.zero.distance(toSegmentFrom: start, to: end))
            }
        }
        guard isOutline else { return .near(metres: metres) }
        if isInside { return .inside(size: size) }
        return size <= Self.largestBuilding ? .near(metres: metres + Self.outsidePenalty) : nil
    }
}
