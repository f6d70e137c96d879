import WendGeometry

/// Numbered areas (zones or regions) in a quadtree over the lattice. Where they overlap, the lowest number wins.
///
/// A node is 32 bits, of which the lowest two say what the others are: 0, the one area that covers the square, plus
/// one; 1, the first of four children (SW, SE, NW, NE); 2, the offset of a leaf.
///
/// A leaf is a square with a few dozen edges in it. It lists its areas (a count of 8 bits, then 16 bits each), and
/// the rest is varints: the areas at its south-west corner, as a mask over that list; then chains of edges, each with
/// its length, the mask of the areas that it bounds, and its points; then a zero.
struct AreaTree: Sendable {
    private let nodes: Column<UInt32>
    private let leaves: Blob

    init(file: Blob) {
        nodes = Column(file[section: 0])
        leaves = file[section: 1]
    }

    struct Hit {
        let area: Int?
        /// Where the answer is the same.
        let box: LatticeBox
    }

    /// With `fillingGaps`, a point in a sliver between areas belongs to one of them.
    func area(at point: LatticePoint, fillingGaps: Bool = false) -> Hit {
        var node = nodes[0]
        var square = Square.root
        while Kind(node) == .branch {
            let child = square.child(holding: point)
            node = nodes[node >> 2 &+ child]
            square = square.child(child)
        }
        guard Kind(node) == .leaf else { return Hit(area: node == 0 ? nil : node >> 2 - 1, box: square.box) }
        return Leaf(leaves, at: node >> 2, square: square).area(at: point, fillingGaps: fillingGaps)
    }

    /// The accepted area whose edge is nearest.
    func nearestArea(to vicinity: Vicinity, within metres: Double, where accepts: (Int) -> Bool) -> Int? {
        var best = Nearest(squaredMetres: metres * metres)
        search(nodes[0], .root, vicinity, &best, accepts)
        if let twin = vicinity.wrapped(within: metres) { search(nodes[0], .root, twin, &best, accepts) }
        return best.area
    }

    private struct Nearest {
        var squaredMetres: Double
        var area: Int?
    }

    private func search(
        _ node: Int, _ square: Square, _ vicinity: Vicinity, _ best: inout Nearest, _ accepts: (Int) -> Bool
    ) {
        guard Kind(node) != .uniform, square.squaredMetres(from: vicinity) < best.squaredMetres else { return }
        guard Kind(node) == .leaf else {
            let closest = square.child(holding: vicinity.centre)
            for turn in 0..<4 {
                search(nodes[node >> 2 + (closest ^ turn)], square.child(closest ^ turn), vicinity, &best, accepts)
            }
            return
        }
        let leaf = Leaf(leaves, at: node >> 2, square: square)
        let accepted = (0..<leaf.areaCount).reduce(0) { accepts(leaf.firstArea(in: 1 << $1)) ? $0 | 1 << $1 : $0 }
        guard accepted != 0 else { return }
        leaf.forEachEdge { edge, mask in
            guard mask & accepted != 0 else { return }
            let squared = edge.squaredMetres(from: vicinity)
            if squared < best.squaredMetres {
                best = Nearest(squaredMetres: squared, area: leaf.firstArea(in: mask & accepted))
            }
        }
    }
}

private enum Kind {
    case uniform, branch, leaf

    init(_ node: Int) { self = node & 3 == 1 ? .branch : node & 3 == 2 ? .leaf : .uniform }
}

private struct Square {
    static var root: Square { Square(corner: LatticePoint(x: 0, y: 0), size: 1 << 22) }

    let corner: LatticePoint
    let size: Int

    var box: LatticeBox { LatticeBox(low: corner, high: LatticePoint(x: corner.x + size - 1, y: corner.y + size - 1)) }

    func child(holding point: LatticePoint) -> Int {
        (point.x >= corner.x &+ size >> 1 ? 1 : 0) | (point.y >= corner.y &+ size >> 1 ? 2 : 0)
    }

    func child(_ index: Int) -> Square {
        let half = size >> 1
        let start = LatticePoint(x: corner.x &+ (index & 1) &* half, y: corner.y &+ (index >> 1) &* half)
        return Square(corner: start, size: half)
    }

    func squaredMetres(from vicinity: Vicinity) -> Double {
        let nearest = LatticePoint(
            x: min(max(vicinity.centre.x, corner.x), corner.x + size),
            y: min(max(vicinity.centre.y, corner.y), corner.y + size))
        return vicinity.offset(of: nearest).squaredLength
    }
}

private struct Leaf {
    private let blob: Blob
    private let offset: Int
    private let square: Square
    private let areasAtCorner: Int
    private let chains: Varints
    let areaCount: Int

    init(_ blob: Blob, at offset: Int, square: Square) {
        self.blob = blob
        self.offset = offset
        self.square = square
        areaCount = blob.number(UInt8.self, at: offset)
        var numbers = Varints(blob: blob, offset: offset + 1 + 2 * areaCount)
        areasAtCorner = numbers.next()
        chains = numbers
    }

    func firstArea(in mask: Int) -> Int { blob.number(UInt16.self, at: offset + 1 + 2 * mask.trailingZeroBitCount) }

    @inline(__always) func forEachEdge(_ body: (Edge, _ mask: Int) -> Void) {
        var numbers = chains
        while case let length = numbers.next(), length > 0 {
            let mask = numbers.next()
            var start = numbers.step(from: square.corner)
            for _ in 0..<length {
                let end = numbers.step(from: start)
                body(Edge(start: start, end: end), mask)
                start = end
            }
        }
    }

    /// Walks from the corner north and then east to the point, entering or leaving areas at each edge on the way.
    func area(at point: LatticePoint, fillingGaps: Bool) -> AreaTree.Hit {
        let corner = square.corner
        let turn = LatticePoint(x: corner.x, y: point.y)
        var inside = areasAtCorner
        var clearance = Int.max
        var nearestMask = 0
        forEachEdge { edge, mask in
            if (edge.start.x > turn.x) != (edge.end.x > turn.x), edge.separates(corner, turn) { inside ^= mask }
            if (edge.start.y > turn.y) != (edge.end.y > turn.y), edge.separates(turn, point) { inside ^= mask }
            let steps = edge.stepsToBounds(from: point)
            if steps < clearance {
                clearance = steps
                nearestMask = mask
            }
        }
        if inside == 0, fillingGaps {
            inside = nearestMask
            clearance = 0
        }
        let reach = max(0, clearance - 1)
        let whole = square.box
        let box = LatticeBox(
            low: LatticePoint(x: max(whole.low.x, point.x - reach), y: max(whole.low.y, point.y - reach)),
            high: LatticePoint(x: min(whole.high.x, point.x + reach), y: min(whole.high.y, point.y + reach)))
        return AreaTree.Hit(area: inside == 0 ? nil : firstArea(in: inside), box: box)
    }
}

/// Coordinates have 22 bits, so no product overflows.
private struct Edge {
    let start: LatticePoint
    let end: LatticePoint

    func separates(_ a: LatticePoint, _ b: LatticePoint) -> Bool { hasOnLeft(a) != hasOnLeft(b) }

    /// The point is nudged east, and far less north, so that it is never on the line. The builder does the same.
    private func hasOnLeft(_ point: LatticePoint) -> Bool {
        let east = end.x &- start.x
        let north = end.y &- start.y
        let cross = east &* (point.y &- start.y) &- north &* (point.x &- start.x)
        return cross != 0 ? cross > 0 : north != 0 ? north < 0 : east > 0
    }

    /// How far the edge's bounding box is along the axis on which it is farther; negative inside it.
    func stepsToBounds(from point: LatticePoint) -> Int {
        let east = max(min(start.x, end.x) &- point.x, point.x &- max(start.x, end.x))
        return max(east, max(min(start.y, end.y) &- point.y, point.y &- max(start.y, end.y)))
    }

    func squaredMetres(from vicinity: Vicinity) -> Double {
        let metres = SIMD2.zero.distance(toSegmentFrom: vicinity.offset(of: start), to: vicinity.offset(of: end))
        return metres * metres
    }
}
