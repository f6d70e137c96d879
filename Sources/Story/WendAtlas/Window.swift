import WendGeometry
import WendModel

/// A box that does not cross the antimeridian, and cuts lines and rings down to itself.
struct Window {
    /// Longitude and latitude, times ten million.
    typealias Vertex = SIMD2<Double>

    private let low: Vertex
    private let high: Vertex

    static func covering(_ box: Box) -> [Window] {
        guard box.southE7 < box.northE7 else { return [] }
        let spans =
            box.westE7 <= box.eastE7
            ? [(box.westE7, box.eastE7)] : [(box.westE7, Box.world.eastE7), (Box.world.westE7, box.eastE7)]
        return spans.filter { $0 < $1 }.map { west, east in
            Window(low: Vertex(Double(west), Double(box.southE7)), high: Vertex(Double(east), Double(box.northE7)))
        }
    }

    func touches(_ box: LatticeBox) -> Bool {
        let from = Vertex(box.low)
        let to = Vertex(box.high)
        return from.x <= high.x && to.x >= low.x && from.y <= high.y && to.y >= low.y
    }

    /// Parts that the cut separates stay joined by edges along the window's side.
    func clip(ring: [Vertex]) -> [Position]? {
        let inside = ring.clippedRing(from: low, to: high)
        return inside.count < 4 ? nil : inside.compactMap(\.position)
    }

    /// The parts of a line inside the window, without the edges at which the world was cut open.
    func clip(line: [Vertex]) -> [[Position]] {
        let cuts = line.indices.dropFirst().filter { Self.isOnRimOfWorld(line[$0 - 1], line[$0]) }
        return zip([0] + cuts, cuts + [line.count]).flatMap { Array(line[$0..<$1]).clippedLine(from: low, to: high) }
            .map { $0.compactMap(\.position) }
    }

    private static func isOnRimOfWorld(_ a: Vertex, _ b: Vertex) -> Bool {
        (a.x == b.x && abs(a.x) == 180e7) || (a.y == b.y && abs(a.y) == 90e7)
    }
}

extension Window.Vertex {
    init(_ point: LatticePoint) { self.init(Double(point.longitudeE7), Double(point.latitudeE7)) }

    fileprivate var position: Position? { Position(latitudeE7: y.nearestInteger, longitudeE7: x.nearestInteger) }
}
