import WendGeometry
import WendModel
import WendStreets

/// The lines of one network, as far as they have been needed. A tile is added when a search first reaches it, so no
/// result depends on which tiles were there before. It serves one thread at a time.
final class RoadGraph {
    /// One direction of a line between two junctions. The arcs `2n` and `2n + 1` are the two directions of edge `n`.
    struct Arc {
        /// The node that it leads to, and where that is.
        let head: Int32
        /// The next arc that leaves the same node, or -1.
        let sibling: Int32
        let end: Spot
        let metres: Double
        let costPerMetre: Double
        /// Its directions where it begins and ends, each of length 1.
        let firstHeading: Spot
        let lastHeading: Spot
    }

    /// A point on an arc.
    struct Station {
        let arc: Int
        /// From the arc's beginning.
        var metres: Double
    }

    /// Where a line leaves its tile.
    private struct Exit {
        let node: Int32
        let spot: Spot
        let heading: Spot
        let tile: TileID
    }

    private struct Tile {
        var grid: SegmentGrid
        var exits: [Exit] = []
    }

    /// This zoom has all public roads, and it is fetched wherever a move passes.
    static let zoom = 14
    /// In tile sides. Each tile simplifies a line in its own way, so the line's two halves miss each other at the edge:
    /// by a little sideways, and by much along a line that meets the edge at a shallow angle.
    private static let widestSeam = (sideways: 6.0 / 4096, inAll: 400.0 / 4096)
    /// In tile sides. The end of a line that overshoots its junction leaves a loop of a few metres.
    private static let shortestLoop = 24.0 / 4096
    /// So many of the nearest lines are candidates for a fix.
    private static let mostCandidates = 8

    let network: Network
    private(set) var arcs: [Arc] = []
    /// For each node, the first arc that leaves it, or -1.
    private(set) var firstArcs: [Int32] = []
    private let streets: StreetsFile
    private var tiles: [TileID: Tile] = [:]
    private var vertices: [Spot] = []
    /// For each edge, its vertices and the metres of a unit.
    private var edges: [(vertices: Range<Int>, scale: Double)] = []
    /// For each node, whether a line leaves its tile there.
    private var isExit: [Bool] = []
    private var unjoinedExits: [Int32: [Exit]] = [:]
    private var twinsOfExits: [Int32: [Int32]] = [:]

    init(_ network: Network, in streets: StreetsFile) {
        self.network = network
        self.streets = streets
    }

    /// In arcs. A tile's grid takes as much room as thirty.
    var size: Int { arcs.count + 30 * tiles.count }

    /// The nearest point of each line within the network's reach, in both directions, with the metres to it.
    func stations(near spot: Spot) throws -> [(station: Station, offset: Double)] {
        let reach = network.reach / spot.scale
        var near: [Int] = []
        for x in Int(spot.x - reach)...Int(spot.x + reach) {
            for y in Int(spot.y - reach)...Int(spot.y + reach) {
                guard let id = TileID(zoom: Self.zoom, x: x, y: y) else { continue }
                try tile(id).grid.forEachItem(from: spot, to: spot, margin: reach) {
                    if !near.contains($0) { near.append($0) }
                }
            }
        }
        let feet = near.map { (edge: $0, foot: foot(of: spot, onEdge: $0)) }.filter { $0.foot.offset <= network.reach }
        return feet.sorted { $0.foot.offset < $1.foot.offset }.prefix(Self.mostCandidates).flatMap { edge, foot in
            let forward = Station(arc: 2 * edge, metres: foot.along)
            return [(forward, foot.offset), (reversed(forward), foot.offset)]
        }
    }

    func reversed(_ station: Station) -> Station {
        Station(arc: station.arc ^ 1, metres: arcs[station.arc].metres - station.metres)
    }

    /// The nodes of other tiles that are the same junction.
    func twins(of node: Int32) throws -> [Int32] {
        guard isExit[Int(node)] else { return [] }
        for exit in unjoinedExits.removeValue(forKey: node) ?? [] {
            let edges = (exit.spot - Spot(exit.tile)).edges
            var twins: [Int32] = []
            for (east, south) in [(edges.east, 0), (0, edges.south), edges] where east != 0 || south != 0 {
                guard let id = TileID(zoom: Self.zoom, x: exit.tile.x + east, y: exit.tile.y + south) else { continue }
                twins += Self.continuations(of: exit, among: try tile(id).exits)
            }
            // A line that only grazes the next tile may be missing there, and comes back into its own.
            if twins.isEmpty { twins = Self.continuations(of: exit, among: try tile(exit.tile).exits) }
            twinsOfExits[node] = (twinsOfExits[node, default: []] + twins).distinct
        }
        return twinsOfExits[node] ?? []
    }

    /// The nodes of the nearest exits that lie in line with it.
    private static func continuations(of exit: Exit, among others: [Exit]) -> [Int32] {
        let near = others.filter { other in
            let seam = other.spot - exit.spot
            return other.node != exit.node && other.spot.distance(to: exit.spot) <= widestSeam.inAll
                && min(abs(seam.cross(exit.heading)), abs(seam.cross(other.heading))) <= widestSeam.sideways
        }
        let least = near.map { $0.spot.distance(to: exit.spot) }.min() ?? 0
        return near.filter { $0.spot.distance(to: exit.spot) <= least + widestSeam.sideways / 2 }.map(\.node)
    }

    /// The part of an arc between two distances from its beginning.
    func line(ofArc arc: Int, from start: Double, to end: Double) -> [Spot] {
        let edge = edges[arc / 2]
        let whole = arc % 2 == 0 ? Array(vertices[edge.vertices]) : vertices[edge.vertices].reversed()
        var line: [Spot] = []
        var covered = 0.0
        for (a, b) in zip(whole, whole.dropFirst()) {
            let metres = a.distance(to: b) * edge.scale
            defer { covered += metres }
            guard covered + metres >= start, covered <= end, metres > 0 else { continue }
            if line.isEmpty { line.append(a + (b - a) * max(0, (start - covered) / metres)) }
            line.append(a + (b - a) * min(1, (end - covered) / metres))
        }
        return line.isEmpty ? [arcs[arc].end] : line
    }

    /// Both in metres.
    private func foot(of spot: Spot, onEdge number: Int) -> (along: Double, offset: Double) {
        let edge = edges[number]
        var best = (along: 0.0, offset: Double.infinity)
        var covered = 0.0
        for index in edge.vertices.dropLast() {
            let foot = spot.foot(from: vertices[index], to: vertices[index + 1])
            let length = vertices[index].distance(to: vertices[index + 1])
            if foot.distance < best.offset { best = (covered + foot.share * length, foot.distance) }
            covered += length
        }
        return (best.along * edge.scale, best.offset * edge.scale)
    }

    // MARK: Adding tiles

    private func tile(_ id: TileID) throws -> Tile {
        if let known = tiles[id] { return known }
        var tile = Tile(grid: SegmentGrid(corner: Spot(id)))
        if let lines = try streets.read(id, { try TileNetwork($0, network: network) }) { add(lines, of: id, to: &tile) }
        tiles[id] = tile
        return tile
    }

    private func add(_ lines: TileNetwork, of id: TileID, to tile: inout Tile) {
        let corner = Spot(id)
        let scale = (corner + Spot(x: 0.5, y: 0.5)).scale
        let firstNode = firstArcs.count
        firstArcs += repeatElement(-1, count: lines.nodeCount)
        isExit += repeatElement(false, count: lines.nodeCount)
        for cut in lines.cuts where lines.spot(of: cut).isOnEdge {
            let exit = Exit(
                node: Int32(firstNode + cut.node), spot: corner + lines.spot(of: cut),
                heading: lines.vertices[cut.vertex].heading(to: lines.vertices[cut.vertex + 1]), tile: id)
            tile.exits.append(exit)
            unjoinedExits[exit.node, default: []].append(exit)
            isExit[Int(exit.node)] = true
        }
        for (start, end) in zip(lines.cuts, lines.cuts.dropFirst())
        where lines.lineOfVertex[start.vertex] == lines.lineOfVertex[end.vertex] {
            let first = vertices.count
            var length = 0.0
            func extend(to spot: Spot) {
                let (last, next) = (vertices[vertices.count - 1], corner + spot)
                guard last.distance(to: next) > 1e-7 else { return }
                length += last.distance(to: next)
                vertices.append(next)
            }
            vertices.append(corner + lines.spot(of: start))
            for vertex in start.vertex..<end.vertex { extend(to: lines.vertices[vertex + 1]) }
            extend(to: lines.spot(of: end))
            guard length > (start.node == end.node ? Self.shortestLoop : 0) else {
                vertices.removeSubrange(first...)
                continue
            }
            let last = vertices.count - 1
            for index in first..<last { tile.grid.insert(edges.count, from: vertices[index], to: vertices[index + 1]) }
            edges.append((first..<last + 1, scale))
            let costs = lines.lines[lines.lineOfVertex[start.vertex]].costs
            let (from, to) = (firstNode + start.node, firstNode + end.node)
            addArc(from: (from, first), to: (to, last), metres: length * scale, costPerMetre: costs.forward)
            addArc(from: (to, last), to: (from, first), metres: length * scale, costPerMetre: costs.backward)
        }
    }

    private func addArc(
        from tail: (node: Int, vertex: Int), to head: (node: Int, vertex: Int), metres: Double, costPerMetre: Double
    ) {
        let step = head.vertex > tail.vertex ? 1 : -1
        func heading(from vertex: Int) -> Spot { vertices[vertex].heading(to: vertices[vertex + step]) }
        arcs.append(
            Arc(
                head: Int32(head.node), sibling: firstArcs[tail.node], end: vertices[head.vertex], metres: metres,
                costPerMetre: costPerMetre, firstHeading: heading(from: tail.vertex),
                lastHeading: heading(from: head.vertex - step)))
        firstArcs[tail.node] = Int32(arcs.count - 1)
    }
}

extension Spot {
    /// The tile's north-western corner.
    fileprivate init(_ tile: TileID) { self.init(x: Double(tile.x), y: Double(tile.y)) }
}
