import Synchronization
import WendGeometry
import WendIO
import WendModel
import WendStreets

// Routes along the streets of an archive. `TileNetwork` finds the junctions among one tile's lines, `RoadGraph` joins
// the tiles that a search reaches, `RouteSearch` finds the ways from one fix to the next, and `PathMatcher` chooses
// among them. `StreetRoutes` shares out the work, and `RoutesFile` keeps the results.

/// Matches paths to the tiles of a streets file, each only once.
package struct StreetRoutes: RoadMap {
    /// How many arcs the graphs of all threads may hold together. One takes about 150 bytes with its share of the rest.
    private static let mostArcs = 600_000

    private let streets: StreetsFile

    package init(on streets: StreetsFile) { self.streets = streets }

    package var stamp: [Int] {
        [RoutesFile.Key.rules] + (FileStatus(streets.path).map { [$0.size] + $0.modified } ?? [])
    }

    package func matches(of paths: [ThinPath], keeping: MatchKeeping) throws -> [PathMatch] {
        let keys = try keys(of: paths)
        let file = RoutesFile(beside: streets)
        var known = file.read()
        let unused = Set(known.keys).subtracting(keys.compactMap(\.self))
        var wanted: [Int: ThinPath] = [:]
        for case (let key?, let path) in zip(keys, paths) where known[key] == nil { wanted[key] = path }
        let new = try matched(wanted)
        if keeping != .untouched { file.update(adding: new, removing: keeping == .replacing ? unused : []) }
        for (key, match) in new { known[key] = match }
        return keys.map { $0.flatMap { known[$0] } ?? PathMatch() }
    }

    /// A key changes with the path, and with the tiles of the blocks that it lies in. It is nil where those have none.
    private func keys(of paths: [ThinPath]) throws -> [Int?] {
        var sizes: [TileID: Int] = [:]
        return try paths.map { path in
            var key = RoutesFile.Key(of: path)
            var last: TileID?
            var hasTiles = false
            for fix in path.fixes {
                let block = TileID(containing: fix.position, zoom: StreetBlocks.zoom)
                guard block != last else { continue }
                let size = try sizes[block] ?? streets.size(of: block.numbers(atZoom: RoadGraph.zoom))
                (sizes[block], last) = (size, block)
                hasTiles = hasTiles || size > 0
                key.add(size)
            }
            return hasTiles ? key.value : nil
        }
    }

    private func matched(_ paths: [Int: ThinPath]) throws -> [(key: Int, match: PathMatch)] {
        // In the order of the tiles' curve, paths that need the same tiles follow each other.
        let jobs = paths.map { key, path in
            let middle = path.fixes[path.fixes.count / 2].position
            return (key: key, path: path, rank: TileID(containing: middle, zoom: RoadGraph.zoom).number)
        }.sorted { $0.rank < $1.rank }
        let idle = Mutex<[PathMatcher]>([])
        return try OrderedWork.map(jobs) { job in
            try Cancellation.check()
            let matcher =
                idle.withLock { $0.popLast() }
                ?? PathMatcher(streets: streets, mostArcs: Self.mostArcs / OrderedWork.workerCount)
            defer { idle.withLock { $0.append(matcher) } }
            return (job.key, try matcher.match(job.path))
        }
    }
}
