import WendGeometry
import WendStreets

/// Finds the likeliest way of a path along a network. A wrong route looks true, so a step whose way is in doubt gets
/// none. It serves one thread at a time.
final class PathMatcher: @unchecked Sendable {
    private struct Step {
        let straight: Double
        /// How badly the way fits the fixes. Nil where none may be looked for.
        var misfit: Double?
        /// Empty unless it was matched.
        var way: [Spot] = []
    }

    /// The misfit of a step for which the network has no way.
    private static let misfitOfNoWay = 8.0
    /// A step is left straight if the mean misfit of it and so many steps on each side is greater.
    private static let doubt = (misfit: 4.5, neighbours: 2)
    /// A detour adds at most this much to a step's misfit, since a mountain road is all detours.
    private static let worstDetour = 4.0
    /// Metres after which a long path begins afresh, so that the graph behind it can be let go.
    private static let longestChain = 60_000.0
    /// A rival must carry these shares of a path without its silences and with them, and fit so much better there.
    private static let clearWin = (shareOfSeen: 0.7, shareOfAll: 1.0 / 3, misfit: 2.0)
    /// In metres, how much of a path must be matched to tell one network from another.
    private static let shortestEvidence = 1000.0

    private let streets: StreetsFile
    private let mostArcs: Int
    private var searches: [Network: RouteSearch] = [:]

    init(streets: StreetsFile, mostArcs: Int) {
        self.streets = streets
        self.mostArcs = mostArcs
    }

    func match(_ path: ThinPath) throws -> PathMatch {
        var own: [Step]?
        for rival in path.rivals {
            let steps = try steps(of: path, on: rival)
            func metres(where counts: (Step) -> Bool) -> Double { steps.filter(counts).map(\.straight).reduce(0, +) }
            let least = max(
                Self.shortestEvidence, Self.clearWin.shareOfSeen * metres { $0.misfit != nil },
                Self.clearWin.shareOfAll * metres { _ in true })
            guard metres(where: { !$0.way.isEmpty }) >= least else { continue }
            // Nearness is not enough, since motorways and railways often run side by side.
            let others = try own ?? self.steps(of: path, on: path.network ?? .roads)
            own = others
            let carried = zip(steps, others).filter { !$0.0.way.isEmpty }
            if Self.misfit(of: carried.map(\.0)) + Self.clearWin.misfit <= Self.misfit(of: carried.map(\.1)) {
                return Self.match(of: path.isOfDenseTrack ? [] : steps, on: rival)
            }
        }
        guard let network = path.network, !path.isOfDenseTrack else { return PathMatch() }
        return Self.match(of: try own ?? steps(of: path, on: network), on: network)
    }

    private static func match(of steps: [Step], on network: Network) -> PathMatch {
        var match = PathMatch()
        match.network = network
        for step in steps {
            match.positions += step.way.compactMap(\.position)
            match.stepEnds.append(Int32(match.positions.count))
        }
        return match
    }

    private static func misfit(of steps: some Sequence<Step>) -> Double {
        let known = steps.compactMap(\.misfit)
        return known.reduce(0, +) / Double(max(1, known.count))
    }

    /// Metres of detour that are as unlikely as a fix that lies one and a half scatters off its line.
    private static func tolerance(over straight: Double) -> Double { 20 + 0.12 * straight }

    private func steps(of path: ThinPath, on network: Network) throws -> [Step] {
        var steps = zip(path.fixes, path.fixes.dropFirst()).map { from, to in
            Step(straight: from.position.distance(to: to.position), misfit: to.seconds.map { _ in Self.misfitOfNoWay })
        }
        var first = 0
        while first < steps.count { first = try matchChain(of: path, from: first, on: network, into: &steps) }
        let doubted = steps.indices.filter { index in
            let around = (index - Self.doubt.neighbours..<index + Self.doubt.neighbours + 1).clamped(to: steps.indices)
            return Self.misfit(of: steps[around]) > Self.doubt.misfit
        }
        for index in doubted { steps[index].way = [] }
        return steps
    }

    /// Matches the steps from that fix on, for as long as each has a way. Returns the fix at which to begin again.
    private func matchChain(of path: ThinPath, from first: Int, on network: Network, into steps: inout [Step]) throws
        -> Int
    {
        let search = search(on: network)
        var chain = [try search.candidates(at: Spot(path.fixes[first].position))]
        for index in chain[0].indices { chain[0][index].cost = chain[0][index].ownCost }
        var (last, covered) = (first, 0.0)
        while last < steps.count, covered < Self.longestChain, let seconds = path.fixes[last + 1].seconds,
            let previous = chain.last, !previous.isEmpty, steps[last].straight < Self.longestChain
        {
            let (straight, goal) = (steps[last].straight, Spot(path.fixes[last + 1].position))
            let candidates = try search.candidates(at: goal)
            guard !candidates.isEmpty else { break }
            let longest = min(2.5 * straight + 400, max(1.3 * straight + network.reach, network.briskSpeed * seconds))
            let reached = try search.reached(
                candidates, at: goal, from: previous, longest: longest, tolerance: Self.tolerance(over: straight))
            guard !reached.isEmpty else { break }
            chain.append(reached)
            (last, covered) = (last + 1, covered + straight)
        }
        var chosen = chain[last - first].min { $0.cost < $1.cost }
        for index in (first..<last).reversed() {
            guard let end = chosen else { break }
            let start = chain[index - first][end.previous]
            let detour = max(0, end.metres - steps[index].straight) / Self.tolerance(over: steps[index].straight)
            steps[index].misfit = min(
                Self.misfitOfNoWay, (start.ownCost + end.ownCost) / 2 + min(Self.worstDetour, detour))
            steps[index].way = Self.way(to: end, in: search.graph)
            chosen = start
        }
        return covered < Self.longestChain ? last + 1 : last
    }

    /// Without the junctions at which it goes straight on, which are most.
    private static func way(to end: RouteSearch.Candidate, in graph: RoadGraph) -> [Spot] {
        var way: [Spot] = []
        for (index, arc) in end.arcs.enumerated() {
            let line = graph.line(
                ofArc: Int(arc), from: index == 0 ? end.start : 0,
                to: index == end.arcs.count - 1 ? end.station.metres : .infinity)
            for spot in line.dropFirst(index == 0 ? 0 : 1) {
                if way.count > 1, way[way.count - 1].foot(from: way[way.count - 2], to: spot).distance < 1e-5 {
                    way.removeLast()
                }
                way.append(spot)
            }
        }
        return way
    }

    private func search(on network: Network) -> RouteSearch {
        if searches.values.reduce(0, { $0 + $1.graph.size }) > mostArcs { searches = [:] }
        let search = searches[network] ?? RouteSearch(RoadGraph(network, in: streets))
        searches[network] = search
        return search
    }
}
