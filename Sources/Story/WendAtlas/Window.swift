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

    /// Cuts along one side after another. Parts that the cut separates stay joined by edges along that side.
    func clip(ring: [Vertex]) -> [Position]? {
        var vertices = Array(ring.dropLast())
        if !vertices.allSatisfy(contains) {
            for axis in 0..<2 {
                vertices = Self.cut(vertices, axis: axis, at: low[axis], keeping: 1)
                vertices = Self.cut(vertices, axis: axis, at: high[axis], keeping: -1)
            }
        }
        return vertices.count < 3 ? nil : (vertices + vertices.prefix(1)).compactMap(\.position)
    }

    /// The parts of a line inside the window, without the edges at which the world was cut open.
    func clip(line: [Vertex]) -> [[Position]] {
        var parts: [[Position]] = []
        var last: Position?
        for (a, b) in zip(line, line.dropFirst()) {
            guard !Self.isOnRimOfWorld(a, b), let (start, end) = clip(from: a, to: b), start != end else { continue }
            if start == last { parts[parts.count - 1].append(end) } else { parts.append([start, end]) }
            last = end
        }
        return parts
    }

    private func contains(_ vertex: Vertex) -> Bool {
        vertex.x >= low.x && vertex.x <= high.x && vertex.y >= low.y && vertex.y <= high.y
    }

    private func clip(from a: Vertex, to b: Vertex) -> (Position, Position)? {
        let way = b - a
        var enter = 0.0
        var leave = 1.0
        for axis in 0..<2 where way[axis] != 0 {
            let first = (low[axis] - a[axis]) / way[axis]
            let second = (high[axis] - a[axis]) / way[axis]
            enter = max(enter, min(first, second))
            leave = min(leave, max(first, second))
        }
        guard enter < leave, contains(a + way * ((enter + leave) / 2)),
            let start = (a + way * enter).position, let end = (a + way * leave).position
        else { return nil }
        return (start, end)
    }

    private static func cut(_ ring: [Vertex], axis: Int, at limit: Double, keeping side: Double) -> [Vertex] {
        guard var previous = ring.last else { return [] }
        var kept: [Vertex] = []
        for vertex in ring {
            let isInside = (vertex[axis] - limit) * side >= 0
            if isInside != ((previous[axis] - limit) * side >= 0) {
                kept.append(
                    previous + (vertex - previous) * ((limit - previous[axis]) / (vertex[axis] - previous[axis])))
            }
            if isInside { kept.append(vertex) }
            previous = vertex
        }
        return kept
    }

    private static func isOnRimOfWorld(_ a: Vertex, _ b: Vertex) -> Bool {
        (a.x == b.x && abs(a.x) == 180e7) || (a.y == b.y && abs(a.y) == 90e7)
    }
}

extension Window.Vertex {
    init(_ point: LatticePoint) { self.init(Double(point.longitudeE7), Double(point.latitudeE7)) }

    fileprivate var position: Position? { Position(latitudeE7: y.nearestInteger, longitudeE7: x.nearestInteger) }
}
