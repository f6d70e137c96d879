import CReadOSM
import WendGeometry
import WendModel
import WendPlaces

/// Finds what an extract has around some places. Ways name their nodes and relations their ways, and the file has them
/// in the opposite order, so it takes up to three passes. Only what is near the places is kept.
final class ExtractScan {
    /// How much may be kept at once.
    struct Budget {
        /// Words of each set of ids. A hash table for this many takes 32 MB.
        var idWords = 1_500_000
        /// Nodes of the kept ways, at up to 60 bytes each once they have positions.
        var wayNodes = 3_000_000

        static let unlimited = Budget(idWords: .max, wayNodes: .max)
    }

    /// A kept way or relation takes as much memory as this many of its nodes.
    private static let overheadInNodes = 6

    /// For each place.
    private(set) var candidates: [[NameCandidate]]
    /// The outlines near a place of which the file lacks a part, as at the edge of an extract.
    private(set) var incompleteCount = 0
    /// Whether it has any node near a place.
    private(set) var coversAPlace = false

    private let path: String
    private let positions: [Position]
    private let index: PositionIndex
    private let budget: Budget
    private let beginPass: (String) -> (Int) -> Void
    private var features: [(feature: Feature, ways: [Int64], isOutline: Bool)] = []
    private var nodesOfWay: [Int64: [Int64]] = [:]
    private var keptNodeCount = 0
    private var isOverBudget = false

    /// `beginPass` gets a pass's name, and gives the function that is told of its progress in bytes.
    init(of path: String, around positions: [Position], budget: Budget, beginPass: @escaping (String) -> (Int) -> Void)
    {
        self.path = path
        self.positions = positions
        self.budget = budget
        self.beginPass = beginPass
        index = PositionIndex(positions)
        candidates = positions.map { _ in [] }
    }

    /// False if there is too much around these places.
    func run() throws -> Bool {
        try findFeatures()
        if !isOverBudget { try readMemberWays() }
        guard !isOverBudget else { return false }
        let nodes = try readNodes()
        for (feature, ways, isOutline) in features { measure(feature, ways: ways, isOutline: isOutline, nodes: nodes) }
        return true
    }

    // MARK: The passes

    private func findFeatures() throws {
        let nearbyCells = NearbyCells(of: positions)
        var nearNodes = IDSet()
        var nearWays = IDSet()
        var hasNode = false
        var hasWay = false
        var isUnsorted = false
        let file = ExtractFile(path, advance: beginPass("Finding what is near"))
        file.onNode = { [self] node in
            hasNode = true
            isUnsorted = hasWay
            guard let position = Position(node), nearbyCells.contains(position) else { return !isUnsorted }
            nearNodes.insert(node.id)
            // A named node of a highway is a junction or a sign, and not the street.
            if let feature = Tags(node.tags, count: node.tag_count).feature, feature.kind != .street {
                for (place, metres) in index.all(within: NameCandidate.reach, of: position) {
                    add(feature, fit: .near(metres: metres), to: place)
                }
            }
            return !isUnsorted && staysWithinBudget(nearNodes)
        }
        file.onWay = { [self] way in
            hasWay = true
            guard nearNodes.containsAny(of: way.nodes) else { return true }
            nearWays.insert(way.id)
            let tags = Tags(way.tags, count: way.tag_count)
            if let feature = tags.feature {
                // A street that closes is a ring road, unless it is tagged as a square.
                let isArea = feature.kind == .street ? tags["area"] == "yes" : tags["area"] != "no"
                let isOutline = isArea && way.nodes.count > 3 && way.nodes.first == way.nodes.last
                features.append((feature, [way.id], isOutline))
                keep(way)
            }
            return staysWithinBudget(nearWays)
        }
        file.onRelation = { [self] relation in
            let tags = Tags(relation.tags, count: relation.tag_count)
            guard tags["type"] == "multipolygon", case let ways = relation.ways,
                nearWays.containsAny(of: ways),
                let feature = tags.feature
            else { return true }
            features.append((feature, ways.distinct, true))
            keptNodeCount += ways.count + Self.overheadInNodes
            return staysWithinBudget(nearWays)
        }
        try file.read()
        guard !isUnsorted else {
            throw Diagnostic("its nodes do not come before its ways", path: path, remedy: "sort it with `osmium sort`")
        }
        guard hasNode else {
            throw Diagnostic("it holds no node that can be read", path: path, remedy: "write it anew with `osmium cat`")
        }
        coversAPlace = nearNodes.wordCount > 0
    }

    private func readMemberWays() throws {
        var missing = Set(features.lazy.flatMap(\.ways).filter { self.nodesOfWay[$0] == nil })
        guard !missing.isEmpty else { return }
        let file = ExtractFile(path, advance: beginPass("Reading outlines"))
        file.onWay = { [self] way in
            if missing.remove(way.id) != nil { keep(way) }
            return !missing.isEmpty && staysWithinBudget()
        }
        try file.read()
    }

    private func readNodes() throws -> NodePositions {
        var nodes = NodePositions(of: nodesOfWay.values.joined())
        guard !nodes.isComplete else { return nodes }
        let file = ExtractFile(path, advance: beginPass("Placing outlines"))
        file.onNode = { node in
            nodes.take(node)
            return !nodes.isComplete
        }
        try file.read()
        return nodes
    }

    private func keep(_ way: readosm_way) {
        nodesOfWay[way.id] = Array(way.nodes)
        keptNodeCount += way.nodes.count + Self.overheadInNodes
    }

    /// `ids` is the set that is growing, if one is.
    private func staysWithinBudget(_ ids: IDSet = IDSet()) -> Bool {
        isOverBudget = isOverBudget || ids.wordCount > budget.idWords || keptNodeCount > budget.wayNodes
        return !isOverBudget
    }

    // MARK: Candidates

    private func measure(_ feature: Feature, ways: [Int64], isOutline: Bool, nodes: NodePositions) {
        let ids = ways.map { nodesOfWay[$0] ?? [] }
        let found = ids.map { $0.map(nodes.position) }
        // A street is still good in the parts that are there.
        let parts = found.flatMap { $0.split(separator: nil).map { $0.compactMap(\.self) } }
        guard let lines = FeatureLines(parts, isOutline: isOutline) else { return }
        let near = index.all(within: lines.span + NameCandidate.streetReach, of: lines.anchor).map(\.index)
        guard !isOutline || (Self.formRings(ids) && !found.joined().contains(nil)) else {
            incompleteCount += near.isEmpty ? 0 : 1
            return
        }
        for place in near {
            if let fit = lines.fit(to: positions[place]) { add(feature, fit: fit, to: place) }
        }
    }

    /// In closed rings, an even number of ways ends at every node.
    private static func formRings(_ ways: [[Int64]]) -> Bool {
        var looseEnds: Set<Int64> = []
        for way in ways {
            guard let first = way.first, let last = way.last else { return false }
            for end in [first, last] { looseEnds.formSymmetricDifference([end]) }
        }
        return looseEnds.isEmpty
    }

    private func add(_ feature: Feature, fit: NameCandidate.Fit, to place: Int) {
        if let candidate = NameCandidate(name: feature.name, kind: feature.kind, fit: fit) {
            candidates[place].append(candidate)
        }
    }
}

/// The positions of chosen nodes.
private struct NodePositions {
    /// Ascending, and each once.
    private var ids: [Int64] = []
    private var positions: [Position?]
    private var missingCount: Int
    /// No wanted id is among these. Nodes come in the order of their ids, so this spares most of them the search.
    private var unwanted: Range<Int64> = 0..<0

    init(of wanted: some Sequence<Int64>) {
        for id in wanted.sorted() where id != ids.last { ids.append(id) }
        positions = Array(repeating: nil, count: ids.count)
        missingCount = ids.count
    }

    var isComplete: Bool { missingCount == 0 }

    func position(of id: Int64) -> Position? { index(of: id).flatMap { positions[$0] } }

    mutating func take(_ node: readosm_node) {
        guard !unwanted.contains(node.id) else { return }
        guard let index = index(of: node.id) else {
            return unwanted = node.id..<(ids.element(ids.partitionPoint { $0 > node.id }) ?? .max)
        }
        guard positions[index] == nil, let position = Position(node) else { return }
        positions[index] = position
        missingCount -= 1
    }

    private func index(of id: Int64) -> Int? {
        let index = ids.partitionPoint { $0 >= id }
        return index < ids.count && ids[index] == id ? index : nil
    }
}

extension Position {
    fileprivate init?(_ node: readosm_node) { self.init(latitude: node.latitude, longitude: node.longitude) }
}

extension readosm_way {
    fileprivate var nodes: UnsafeBufferPointer<Int64> {
        UnsafeBufferPointer(start: node_refs, count: node_refs == nil ? 0 : Int(node_ref_count))
    }
}

extension readosm_relation {
    fileprivate var ways: [Int64] {
        UnsafeBufferPointer(start: members, count: members == nil ? 0 : Int(member_count))
            .filter { $0.member_type == READOSM_MEMBER_WAY }.map(\.id)
    }
}

/// A set of element ids. Things that were mapped together have neighbouring ids, so one word holds many.
struct IDSet {
    private var words: [Int64: UInt64] = [:]

    /// Each takes 16 bytes of a hash table.
    var wordCount: Int { words.count }

    mutating func insert(_ id: Int64) { words[id >> 6, default: 0] |= 1 << UInt64(id & 63) }

    /// A way's nodes mostly share a word, which is then looked up once.
    func containsAny(of ids: some Sequence<Int64>) -> Bool {
        var latest: (key: Int64, word: UInt64)?
        for id in ids {
            if latest?.key != id >> 6 { latest = (id >> 6, words[id >> 6, default: 0]) }
            if let latest, latest.word & 1 << UInt64(id & 63) != 0 { return true }
        }
        return false
    }
}
