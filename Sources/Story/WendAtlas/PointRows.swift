import WendModel

/// Points with a radius each, in rows of latitude that are sorted by longitude.
struct PointRows: Sendable {
    private let rowHeight: Int
    private let rowStarts: Column<UInt32>
    private let xs: Column<Int32>
    private let ysInRow: Column<UInt16>
    private let eighthsOfKilometres: Column<UInt8>

    struct Neighbour {
        let index: Int
        let point: LatticePoint
        let metres: Double
        let radius: Double
    }

    init(_ blob: Blob) {
        rowHeight = Column<Int32>(blob[section: 0])[0]
        rowStarts = Column(blob[section: 1])
        xs = Column(blob[section: 2])
        ysInRow = Column(blob[section: 3])
        eighthsOfKilometres = Column(blob[section: 4])
    }

    func forEach(within metres: Double, of vicinity: Vicinity, _ body: (Neighbour) -> Void) {
        scan(within: metres, of: vicinity, body)
        if let twin = vicinity.wrapped(within: metres) { scan(within: metres, of: twin, body) }
    }

    func hasAny(within metres: Double, of vicinity: Vicinity) -> Bool {
        var found = false
        forEach(within: metres, of: vicinity) { _ in found = true }
        return found
    }

    /// The points in a box that does not cross the antimeridian. Their `metres` are 0.
    func points(in box: LatticeBox) -> [Neighbour] {
        (box.low.y / rowHeight...box.high.y / rowHeight).flatMap { row in
            let members = rowStarts[row]..<rowStarts[row + 1]
            let first = members.partitionPoint { xs[$0] >= box.low.x }
            return (first..<members.upperBound).prefix { xs[$0] <= box.high.x }.compactMap { index -> Neighbour? in
                let point = LatticePoint(x: xs[index], y: row * rowHeight + ysInRow[index])
                guard (box.low.y...box.high.y).contains(point.y) else { return nil }
                return Neighbour(index: index, point: point, metres: 0, radius: radius(of: index))
            }
        }
    }

    func point(at index: Int) -> LatticePoint {
        let row = (0..<rowStarts.count).partitionPoint { rowStarts[$0] > index } - 1
        return LatticePoint(x: xs[index], y: row * rowHeight + ysInRow[index])
    }

    private func radius(of index: Int) -> Double { Double(eighthsOfKilometres[index]) * 125 }

    private func scan(within limit: Double, of vicinity: Vicinity, _ body: (Neighbour) -> Void) {
        let box = vicinity.box(within: limit)
        for row in max(0, box.low.y) / rowHeight...min(LatticePoint.worldHeight + 1, box.high.y) / rowHeight {
            let members = rowStarts[row]..<rowStarts[row + 1]
            for index in members.partitionPoint(where: { xs[$0] >= box.low.x })..<members.upperBound {
                let point = LatticePoint(x: xs[index], y: row * rowHeight + ysInRow[index])
                if point.x > box.high.x { break }
                let squared = vicinity.offset(of: point).squaredLength
                guard squared <= limit * limit else { continue }
                body(Neighbour(index: index, point: point, metres: squared.squareRoot(), radius: radius(of: index)))
            }
        }
    }
}
