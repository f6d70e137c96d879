import WendGeometry

/// One step of Newson and Krumm's hidden Markov model: the cheapest way to each candidate of a fix from any candidate of
/// the fix before. The cost of a step grows in line with its length, so one A* search from all of them finds these.
final class RouteSearch {
    /// A place where the person may have been at a fix, with the best way there.
    struct Candidate {
        var station: RoadGraph.Station
        /// Metres from the fix.
        let offset: Double
        /// How unlikely that distance is, and with it all of the way up to here, as negative logarithms.
        let ownCost: Double
        var cost = Double.infinity
        /// The candidate of the fix before from which the way comes.
        var previous = -1
        /// The way's arcs in order, where on the first it begins, and its length.
        var arcs: [Int32] = []
        var start = 0.0
        var metres = 0.0
    }

    /// The best known way to the end of an arc. Its cost is in metres.
    private struct Label {
        var search = 0
        var cost = 0.0
        var metres = 0.0
        /// The arc before, or for the first the bitwise complement of its index in `sources`.
        var parent: Int32 = 0
    }

    /// A candidate that costs this much more than the best is given up.
    private static let beam = 6.0
    /// Metres by which noise may put a fix behind the one before.
    private static let longestSetback = 50.0

    let graph: RoadGraph
    private var labels: [Label] = []
    /// For each arc, the last search in which a candidate lay on it.
    private var goalMarks: [Int] = []
    private var search = 0
    private var queue = ArcQueue()
    private var sources: [(candidate: Int, station: RoadGraph.Station)] = []

    init(_ graph: RoadGraph) { self.graph = graph }

    func candidates(at spot: Spot) throws -> [Candidate] {
        try graph.stations(near: spot).map { station, offset in
            let scatters = offset / graph.network.scatter
            return Candidate(station: station, offset: offset, ownCost: scatters * scatters / 2)
        }
    }

    /// Those of the candidates at `goal` that a way of at most `longest` metres reaches. A detour of `tolerance` metres
    /// costs 1.
    func reached(
        _ candidates: [Candidate], at goal: Spot, from previous: [Candidate], longest: Double, tolerance: Double
    ) throws -> [Candidate] {
        var goals = candidates
        var lastArcs = [Int32](repeating: 0, count: goals.count)
        var best = Double.infinity
        let (scale, cornerCost, turningBack) = (goal.scale, graph.network.cornerCost, graph.network.turningBackCost)
        let reach = goals.map(\.offset).max() ?? 0
        begin(goals: goals)

        func arrive(at number: Int, cost: Double, metres: Double, after parent: Int32) {
            let total = cost / tolerance + goals[number].ownCost
            guard total < goals[number].cost, metres <= longest else { return }
            (goals[number].cost, goals[number].metres, lastArcs[number]) = (total, metres, parent)
            best = min(best, total)
        }
        func travel(_ number: Int, _ arc: RoadGraph.Arc, length: Double, cost: Double, metres: Double, after: Int32) {
            let label = Label(
                search: search, cost: cost + length * arc.costPerMetre, metres: metres + length, parent: after)
            let beyond = arc.end.distance(to: goal) * scale - reach
            let rest = beyond > 0 ? beyond : 0
            guard label.metres + rest <= longest, labels[number].search != search || label.cost < labels[number].cost
            else { return }
            labels[number] = label
            queue.insert(ArcQueue.Item(estimate: label.cost + rest, cost: label.cost, arc: Int32(number)))
        }
        func leave(_ node: Int32, after parent: Int32) {
            let (label, heading) = (labels[Int(parent)], graph.arcs[Int(parent)].lastHeading)
            var next = graph.firstArcs[Int(node)]
            while next >= 0 {
                let (number, arc) = (Int(next), graph.arcs[Int(next)])
                let turn = next == parent ^ 1 ? turningBack : (1 - heading.dot(arc.firstHeading)) * cornerCost
                let cost = label.cost + turn
                if goalMarks[number] == search {
                    for index in goals.indices where goals[index].station.arc == number {
                        let along = goals[index].station.metres
                        arrive(
                            at: index, cost: cost + along * arc.costPerMetre, metres: label.metres + along,
                            after: parent)
                    }
                }
                travel(number, arc, length: arc.metres, cost: cost, metres: label.metres, after: parent)
                next = arc.sibling
            }
        }

        for (number, origin) in previous.enumerated() {
            for (station, turn) in [(origin.station, 0), (graph.reversed(origin.station), turningBack)] {
                let (arc, parent) = (graph.arcs[station.arc], ~Int32(sources.count))
                let cost = origin.cost * tolerance + turn
                sources.append((number, station))
                for index in goals.indices where goals[index].station.arc == station.arc {
                    let ahead = goals[index].station.metres - station.metres
                    guard ahead >= -Self.longestSetback else { continue }
                    arrive(at: index, cost: cost + abs(ahead) * arc.costPerMetre, metres: max(0, ahead), after: parent)
                }
                travel(station.arc, arc, length: arc.metres - station.metres, cost: cost, metres: 0, after: parent)
            }
        }
        while let item = queue.removeLeast(), item.estimate <= (best + Self.beam) * tolerance {
            guard item.cost <= labels[Int(item.arc)].cost else { continue }
            let head = graph.arcs[Int(item.arc)].head
            leave(head, after: item.arc)
            for twin in try graph.twins(of: head) {
                growLabels()
                leave(twin, after: item.arc)
            }
        }
        return zip(goals, lastArcs).filter { $0.0.cost.isFinite && $0.0.cost <= best + Self.beam }.map {
            traced($0, after: $1, best: best)
        }
    }

    private func begin(goals: [Candidate]) {
        search += 1
        queue.removeAll()
        sources.removeAll(keepingCapacity: true)
        growLabels()
        for goal in goals { goalMarks[goal.station.arc] = search }
    }

    private func growLabels() {
        labels += repeatElement(Label(), count: graph.arcs.count - labels.count)
        goalMarks += repeatElement(0, count: graph.arcs.count - goalMarks.count)
    }

    /// With its way, and with a cost that counts from that of the best candidate.
    private func traced(_ goal: Candidate, after lastArc: Int32, best: Double) -> Candidate {
        var goal = goal
        var parent = lastArc
        goal.arcs = [Int32(goal.station.arc)]
        while parent >= 0 {
            goal.arcs.append(parent)
            parent = labels[Int(parent)].parent
        }
        goal.arcs.reverse()
        let source = sources[Int(~parent)]
        (goal.previous, goal.start, goal.cost) = (source.candidate, source.station.metres, goal.cost - best)
        if lastArc < 0 { goal.station.metres = max(goal.station.metres, goal.start) }
        return goal
    }
}

/// A binary heap of the arcs that a search has still to go on from.
private struct ArcQueue {
    struct Item {
        /// The least that a way through it can cost.
        let estimate: Double
        let cost: Double
        let arc: Int32
    }

    private var items: [Item] = []

    mutating func removeAll() { items.removeAll(keepingCapacity: true) }

    mutating func insert(_ item: Item) {
        var index = items.count
        items.append(item)
        while index > 0, items[(index - 1) / 2].estimate > item.estimate {
            items[index] = items[(index - 1) / 2]
            index = (index - 1) / 2
        }
        items[index] = item
    }

    mutating func removeLeast() -> Item? {
        guard let last = items.popLast() else { return nil }
        guard !items.isEmpty else { return last }
        let least = items[0]
        var index = 0
        while 2 * index + 1 < items.count {
            var child = 2 * index + 1
            if child + 1 < items.count, items[child + 1].estimate < items[child].estimate { child += 1 }
            guard items[child].estimate < last.estimate else { break }
            items[index] = items[child]
            index = child
        }
        items[index] = last
        return least
    }
}
