import WendGeometry
import WendModel
import WendStreets

/// One tile's lines of a network, cut at their junctions. A tile has no junctions of its own: its lines are merged and
/// simplified, so that they often meet without a common vertex.
struct TileNetwork {
    struct Line {
        let costs: (forward: Double, backward: Double)
        /// 1 for a bridge, -1 for a tunnel, and 0 on the ground.
        let level: Int
        let vertices: Range<Int>
    }

    /// A point of a line at which it ends or meets another.
    struct Cut {
        /// The vertex at which its segment begins.
        let vertex: Int
        /// How far along that segment it lies, from 0 to 1.
        let share: Double
        var node: Int
    }

    /// In tile sides, how near the end of a line must come to another to join it, and how near a corner must.
    private static let endReach = 4.0 / 4096
    private static let cornerReach = 2.0 / 4096
    /// Ten times what the tiles of a city need. The search for crossings is quadratic where all lines lie on one spot.
    private static let most = (vertices: 300_000, comparisons: 50_000_000, cuts: 1_000_000)

    /// Where the tile reaches from 0,0 to 1,1.
    private(set) var vertices: [Spot] = []
    private(set) var lines: [Line] = []
    /// In the order of the lines, and along each. Those of one junction have the same node.
    private(set) var cuts: [Cut] = []
    private(set) var nodeCount = 0
    private(set) var lineOfVertex: [Int] = []
    /// For each node, one that is the same junction. Following them ends at the node that stands for it.
    private var sameNodes: [Int] = []

    init(_ tile: VectorTile, network: Network) throws {
        for feature in try tile.features(in: .roads) where feature.form == .line {
            guard let costs = network.costs(of: feature) else { continue }
            for part in try feature.parts() {
                let isInside = part.allSatisfy { $0.x >= 0 && $0.x <= 1 && $0.y >= 0 && $0.y <= 1 }
                for stretch in isInside ? [part] : part.clippedLine(from: .zero, to: .one) {
                    add(stretch, costs: costs, level: feature.isBridge ? 1 : feature.isTunnel ? -1 : 0)
                }
            }
            guard vertices.count <= Self.most.vertices else { throw Self.tooDense }
        }
        try findJunctions()
        numberJunctions()
    }

    private static var tooDense: Diagnostic { .broken("its roads are too dense") }

    func spot(of cut: Cut) -> Spot {
        vertices[cut.vertex] + (vertices[cut.vertex + 1] - vertices[cut.vertex]) * cut.share
    }

    private mutating func add(_ stretch: [SIMD2<Double>], costs: (Double, Double), level: Int) {
        let first = vertices.count
        for point in stretch {
            let spot = Spot(x: point.x, y: point.y)
            if vertices.count == first || spot.distance(to: vertices[vertices.count - 1]) > 1e-6 {
                vertices.append(spot)
            }
        }
        guard vertices.count > first + 1 else { return vertices.removeSubrange(first...) }
        lineOfVertex += repeatElement(lines.count, count: vertices.count - first)
        lines.append(Line(costs: costs, level: level, vertices: first..<vertices.count))
        cuts.append(Cut(vertex: first, share: 0, node: newNode()))
        cuts.append(Cut(vertex: vertices.count - 2, share: 1, node: newNode()))
    }

    // MARK: Junctions

    private mutating func findJunctions() throws {
        var grid = SegmentGrid(corner: Spot(x: 0, y: 0))
        var lastCompared = [Int](repeating: -1, count: vertices.count)
        var comparisons = 0
        for line in lines {
            for segment in line.vertices.dropLast() {
                let (start, end) = (vertices[segment], vertices[segment + 1])
                grid.forEachItem(from: start, to: end, margin: Self.endReach) { other in
                    comparisons += 1
                    guard lastCompared[other] != segment, other != segment - 1 else { return }
                    lastCompared[other] = segment
                    join(segment, other)
                }
                grid.insert(segment, from: start, to: end)
                guard comparisons <= Self.most.comparisons, cuts.count <= Self.most.cuts else { throw Self.tooDense }
            }
        }
    }

    /// Segments are named by the vertices at which they begin.
    private mutating func join(_ first: Int, _ second: Int) {
        let (a, b, c, d) = (vertices[first], vertices[first + 1], vertices[second], vertices[second + 1])
        func isBeyond(_ a: Double, _ b: Double, _ c: Double, _ d: Double) -> Bool {
            (a < b ? a : b) - (c < d ? d : c) > Self.endReach || (c < d ? c : d) - (a < b ? b : a) > Self.endReach
        }
        if isBeyond(a.x, b.x, c.x, d.x) || isBeyond(a.y, b.y, c.y, d.y) { return }
        if lines[lineOfVertex[first]].level == 0, lines[lineOfVertex[second]].level == 0 {
            let turn = (b - a).cross(d - c)
            let shares = ((c - a).cross(d - c) / turn, (c - a).cross(b - a) / turn)
            if shares.0 >= 0, shares.0 <= 1, shares.1 >= 0, shares.1 <= 1 { link(first, shares.0, second, shares.1) }
        }
        join(first, at: 0, to: second)
        join(first, at: 1, to: second)
        join(second, at: 0, to: first)
        join(second, at: 1, to: first)
    }

    /// Joins the start (0) or the end (1) of a segment to another segment that it touches.
    private mutating func join(_ segment: Int, at side: Int, to other: Int) {
        let vertex = segment + side
        let foot = vertices[vertex].foot(from: vertices[other], to: vertices[other + 1])
        guard foot.distance <= Self.endReach else { return }
        let (line, otherLine) = (lines[lineOfVertex[segment]], lines[lineOfVertex[other]])
        func isEnd(_ vertex: Int, of line: Line) -> Bool {
            (vertex == line.vertices.lowerBound || vertex == line.vertices.upperBound - 1) && !vertices[vertex].isOnEdge
        }
        let joins: Bool
        if !isEnd(vertex, of: line) {
            joins = line.level == 0 && otherLine.level == 0 && foot.distance <= Self.cornerReach
        } else {
            // Bridges and tunnels pass the lines of other levels, and meet them only end to end.
            let nearer = foot.share < 0.5 ? other : other + 1
            joins =
                line.level == otherLine.level
                || (isEnd(nearer, of: otherLine) && vertices[nearer].distance(to: vertices[vertex]) <= Self.endReach)
                || (line.level != 0 && otherLine.level == 0 && vertices[nearer].distance(to: vertices[vertex]) == 0)
        }
        if joins { link(segment, Double(side), other, foot.share) }
    }

    private mutating func link(_ first: Int, _ firstShare: Double, _ second: Int, _ secondShare: Double) {
        let node = newNode()
        cuts.append(Cut(vertex: first, share: firstShare, node: node))
        cuts.append(Cut(vertex: second, share: secondShare, node: node))
    }

    /// Makes one junction of the cuts that lie together on a line, and numbers the junctions from 0.
    private mutating func numberJunctions() {
        cuts.sort { $0.vertex != $1.vertex ? $0.vertex < $1.vertex : $0.share < $1.share }
        var kept: [Cut] = []
        for cut in cuts {
            guard let last = kept.last, cut.vertex - last.vertex <= 1,
                spot(of: last).distance(to: spot(of: cut)) <= Self.cornerReach
            else {
                kept.append(cut)
                continue
            }
            let same = root(of: last.node)
            sameNodes[root(of: cut.node)] = same
            // The next tile is joined at the very edge.
            if spot(of: cut).isOnEdge { kept[kept.count - 1] = cut }
        }
        var numbers = [Int](repeating: -1, count: sameNodes.count)
        for index in kept.indices {
            let junction = root(of: kept[index].node)
            if numbers[junction] < 0 { (numbers[junction], nodeCount) = (nodeCount, nodeCount + 1) }
            kept[index].node = numbers[junction]
        }
        cuts = kept
    }

    private mutating func newNode() -> Int {
        sameNodes.append(sameNodes.count)
        return sameNodes.count - 1
    }

    private mutating func root(of node: Int) -> Int {
        var node = node
        while sameNodes[node] != node {
            sameNodes[node] = sameNodes[sameNodes[node]]
            node = sameNodes[node]
        }
        return node
    }
}

extension Spot {
    /// Of a spot in a tile's own units: -1, 0 or 1 on each axis, towards the tiles whose edges it lies on.
    var edges: (east: Int, south: Int) {
        (x < 1e-9 ? -1 : x > 1 - 1e-9 ? 1 : 0, y < 1e-9 ? -1 : y > 1 - 1e-9 ? 1 : 0)
    }

    var isOnEdge: Bool { edges.east != 0 || edges.south != 0 }
}
