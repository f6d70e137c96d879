import WendGeometry
import WendModel
import WendPlatform

/// A point or a direction on the Mercator map, whose unit is the side of one of the graph's tiles.
struct Spot {
    private static let tilesAcross = Double(1 << RoadGraph.zoom)

    var x: Double
    var y: Double

    static func + (a: Spot, b: Spot) -> Spot { Spot(x: a.x + b.x, y: a.y + b.y) }
    static func - (a: Spot, b: Spot) -> Spot { Spot(x: a.x - b.x, y: a.y - b.y) }
    static func * (a: Spot, factor: Double) -> Spot { Spot(x: a.x * factor, y: a.y * factor) }

    func dot(_ other: Spot) -> Double { x * other.x + y * other.y }
    func cross(_ other: Spot) -> Double { x * other.y - y * other.x }
    func distance(to other: Spot) -> Double {
        ((x - other.x) * (x - other.x) + (y - other.y) * (y - other.y)).squareRoot()
    }

    /// Of length 1.
    func heading(to other: Spot) -> Spot { (other - self) * (1 / distance(to: other)) }

    /// The point of a segment that is nearest: how far along it lies, from 0 to 1, and how far away.
    func foot(from start: Spot, to end: Spot) -> (share: Double, distance: Double) {
        let (east, south) = (end.x - start.x, end.y - start.y)
        let along = ((x - start.x) * east + (y - start.y) * south) / (east * east + south * south)
        let share = along > 1 ? 1 : along > 0 ? along : 0
        return (share, distance(to: Spot(x: start.x + east * share, y: start.y + south * share)))
    }

    /// How many metres a unit has there.
    var scale: Double { 360 * Position.metresPerDegree / Self.tilesAcross / cosh(.pi * (1 - 2 * y / Self.tilesAcross)) }

    /// Rounded to about 10 cm, which is finer than the tiles are.
    var position: Position? {
        Position(
            latitude: (Mercator.latitude(atY: y / Self.tilesAcross) * 1e6).rounded() / 1e6,
            longitude: (Mercator.longitude(atX: x / Self.tilesAcross) * 1e6).rounded() / 1e6)
    }
}

extension Spot {
    init(_ position: Position) {
        x = Mercator.x(ofLongitude: position.longitude) * Self.tilesAcross
        y = Mercator.y(ofLatitude: position.latitude) * Self.tilesAcross
    }
}

/// Finds the segments of one tile that may lie near a spot or another segment.
struct SegmentGrid {
    private static let side = 32

    private let corner: Spot
    /// Each cell has a chain of entries, which ends at -1.
    private var firstEntries: [Int32] = []
    private var entries: [(item: Int32, next: Int32)] = []

    init(corner: Spot) { self.corner = corner }

    mutating func insert(_ item: Int, from start: Spot, to end: Spot) {
        if firstEntries.isEmpty { firstEntries = Array(repeating: -1, count: Self.side * Self.side) }
        Self.forEachCell(from: start - corner, to: end - corner, margin: 0) { cell in
            let first = firstEntries[cell]
            guard first < 0 || entries[Int(first)].item != item else { return }
            firstEntries[cell] = Int32(entries.count)
            entries.append((Int32(item), first))
        }
    }

    /// An item may come several times.
    func forEachItem(from start: Spot, to end: Spot, margin: Double, _ body: (Int) -> Void) {
        guard !entries.isEmpty else { return }
        Self.forEachCell(from: start - corner, to: end - corner, margin: margin) { cell in
            var next = firstEntries[cell]
            while next >= 0 {
                let entry = entries[Int(next)]
                body(Int(entry.item))
                next = entry.next
            }
        }
    }

    /// Those of the box around the segment.
    private static func forEachCell(from start: Spot, to end: Spot, margin: Double, _ body: (Int) -> Void) {
        func index(_ value: Double) -> Int { value <= 0 ? 0 : value >= 1 ? side - 1 : Int(value * Double(side)) }
        let (left, right) = start.x < end.x ? (start.x, end.x) : (end.x, start.x)
        let (top, bottom) = start.y < end.y ? (start.y, end.y) : (end.y, start.y)
        let (firstColumn, lastColumn, lastRow) = (index(left - margin), index(right + margin), index(bottom + margin))
        var (column, row) = (firstColumn, index(top - margin))
        while row <= lastRow {
            body(row * side + column)
            (column, row) = column < lastColumn ? (column + 1, row) : (firstColumn, row + 1)
        }
    }
}
