import WendGeometry
import WendModel

/// The straight line from one position to another nearby.
struct Heading {
    /// The cosines of 45° and 60°.
    private static let sameDirectionCosine = 0.5.squareRoot()
    private static let cornerCosine = 0.5

    /// Metres east and north.
    let offset: SIMD2<Double>

    init(from: Position, to: Position) { offset = Plane(origin: from).offset(of: to) }

    var metres: Double { offset.length }

    /// Whether the two differ by under 45°. A line of no length agrees with none.
    func agrees(with other: Heading) -> Bool { cosine(to: other) > Self.sameDirectionCosine }

    /// Whether the two differ by over 60°.
    func makesCorner(with other: Heading) -> Bool { cosine(to: other) < Self.cornerCosine }

    private func cosine(to other: Heading) -> Double {
        (offset * other.offset).sum() / max(1, metres * other.metres)
    }
}
