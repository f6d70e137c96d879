import WendModel
import WendPlatform
import WendStreets

/// The parts of a PMTiles file that hold some tiles. Making it reads the file's directories, and no tile.
struct FetchPlan {
    /// One request.
    struct Part {
        var bytes: Range<Int>
        /// Equal tiles, such as those of the open sea, share their bytes.
        var tiles: [(numbers: [Int], bytes: Range<Int>)]
    }

    /// In bytes. A slow line still brings this much within the usual time for a request.
    private static let largestPart = 2 << 20
    /// Bytes between two tiles that cost less than another request.
    private static let widestGap = 8 << 10

    let header: PMTilesHeader
    private(set) var parts: [Part] = []

    var byteCount: Int { parts.reduce(0) { $0 + $1.bytes.count } }

    /// `wanted` are the numbers of tiles, in order. One that the file lacks is empty.
    init(for wanted: [Int], in file: any RangedFile) throws {
        let start = try file.read(0..<PMTilesHeader.reach)
        header = try PMTilesHeader(start, fileSize: file.size)
        if !header.metadata.isEmpty {
            let isAtHand = header.metadata.upperBound <= start.count
            try PMTilesHeader.checkSchema(
                inMetadata: isAtHand ? Array(start[header.metadata]) : file.read(header.metadata))
        }
        var numbersByBytes: [Range<Int>: [Int]] = [:]
        for entry in try tileEntries(for: wanted, in: file, root: Array(start[header.root])) {
            numbersByBytes[entry.bytes, default: []] += wanted.within(entry.numbers)
        }
        let order = numbersByBytes.sorted { ($0.key.lowerBound, $0.key.count) < ($1.key.lowerBound, $1.key.count) }
        for (bytes, numbers) in order {
            if let last = parts.last?.bytes, bytes.lowerBound - last.upperBound <= Self.widestGap,
                bytes.upperBound - last.lowerBound <= Self.largestPart
            {
                parts[parts.count - 1].bytes = last.lowerBound..<max(last.upperBound, bytes.upperBound)
                parts[parts.count - 1].tiles.append((numbers, bytes))
            } else {
                parts.append(Part(bytes: bytes, tiles: [(numbers, bytes)]))
            }
        }
    }

    /// The leaves of one level list different tiles, so no level has more to read than there are wanted tiles.
    private func tileEntries(for wanted: [Int], in file: any RangedFile, root: [UInt8]) throws
        -> [PMTilesDirectory.Entry]
    {
        func useful(in directory: PMTilesDirectory) throws -> [PMTilesDirectory.Entry] {
            let entries = directory.entries.filter { !$0.bytes.isEmpty && !wanted.within($0.numbers).isEmpty }
            guard entries.allSatisfy({ $0.bytes.count <= TileLimits.packedSize }) else {
                throw Diagnostic.broken("an entry is larger than \(TileLimits.packedSize >> 20) MB")
            }
            return entries
        }
        let lock = Lock()
        var entries = try useful(in: PMTilesDirectory(root, in: header))
        for _ in 1..<PMTilesDirectory.mostLevels {
            let leaves = entries.filter(\.isLeaf)
            entries.removeAll(where: \.isLeaf)
            try forEachAtOnce(leaves) { leaf in
                let found = try useful(in: PMTilesDirectory(file.read(leaf.bytes), scope: leaf.numbers, in: header))
                lock.withLock { entries += found }
            }
        }
        guard !entries.contains(where: \.isLeaf) else {
            throw Diagnostic.broken("leaves lead on to leaves without end")
        }
        return entries
    }
}

extension [Int] {
    /// The array must be in order.
    fileprivate func within(_ range: Range<Int>) -> ArraySlice<Int> {
        self[partitionPoint { $0 >= range.lowerBound }..<partitionPoint { $0 >= range.upperBound }]
    }
}
