import WendModel

/// The squares whose streets a history needs. They are fetched whole, so that a server learns nothing finer.
package struct StreetBlocks: Equatable, Sendable {
    /// A block is one tile of this zoom, which is about 15 km wide.
    package static let zoom = 11
    /// Where a move only passes, the public roads are enough, and this zoom has them all.
    private static let passingZoom = 14

    /// For each block, the closest zoom that is wanted.
    package private(set) var depths: [TileID: Int] = [:]

    package init() {}

    package var count: Int { depths.count }
    package var isEmpty: Bool { depths.isEmpty }

    package mutating func addStay(at position: Position) { add(position, depth: TileID.deepestZoom) }
    package mutating func addPassage(at position: Position) { add(position, depth: Self.passingZoom) }

    package func filter(_ isKept: (_ block: TileID, _ depth: Int) throws -> Bool) rethrows -> StreetBlocks {
        var kept = self
        kept.depths = try depths.filter(isKept)
        return kept
    }

    /// The numbers of the blocks' tiles, in order. Those above them give the overview, and so do the eight squares
    /// around a block with a stay, so that the map does not end in the street next to it.
    package var tileNumbers: [Int] {
        var numbers: Set<Int> = []
        for (block, depth) in depths {
            for square in depth == TileID.deepestZoom ? block.tiles(from: .zero, to: .one) : [block] {
                for zoom in 0...Self.zoom { numbers.insert(square.ancestor(atZoom: zoom).number) }
            }
            for zoom in Self.zoom...depth { numbers.formUnion(block.numbers(atZoom: zoom)) }
        }
        return numbers.sorted()
    }

    private mutating func add(_ position: Position, depth: Int) {
        let block = TileID(containing: position, zoom: Self.zoom)
        if depths[block, default: 0] < depth { depths[block] = depth }
    }
}
