import WendModel

/// The weighted mean of positions that lie close together.
package struct Centre {
    private let plane: Plane
    private var sum = SIMD2<Double>.zero
    package private(set) var weight = 0.0

    package init(near origin: Position) { plane = Plane(origin: origin) }

    package var position: Position { plane.position(at: mean) }
    private var mean: SIMD2<Double> { weight > 0 ? sum / weight : .zero }

    package func distance(to position: Position) -> Double { (plane.offset(of: position) - mean).length }

    package mutating func add(_ position: Position, weight: Double) {
        sum += plane.offset(of: position) * weight
        self.weight += weight
    }
}
