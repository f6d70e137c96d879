import WendModel

/// Sees a point as twelve words of 32 bits, and knows which of them differ among some points. Most sources fill few of
/// a point's fields, so those words are often less than half of it. Every point takes as many, so that any part of them
/// can be restored alone.
struct VaryingWords: Sendable {
    private static var wordsInPoint: Int { MemoryLayout<Point>.stride / MemoryLayout<UInt32>.stride }

    /// It has the words that all share.
    private let model: Point
    private let indices: [Int]

    /// How many words are kept of each point.
    var count: Int { indices.count }

    /// `points` must not be empty.
    init(among points: [Point]) {
        model = points[0]
        indices = points.withUnsafeBytes { bytes in
            // Four words are compared in one step.
            typealias Four = SIMD4<UInt32>
            return stride(from: 0, to: Self.wordsInPoint, by: Four.scalarCount).flatMap { index in
                let start = index * MemoryLayout<UInt32>.stride
                let first = bytes.loadUnaligned(fromByteOffset: start, as: Four.self)
                var differences = Four.zero
                for point in points.indices {
                    let offset = start &+ point &* MemoryLayout<Point>.stride
                    differences |= bytes.loadUnaligned(fromByteOffset: offset, as: Four.self) ^ first
                }
                return differences.indices.filter { differences[$0] != 0 }.map { index + $0 }
            }
        }
    }

    /// The words that vary, point after point.
    func words(of points: [Point]) -> [UInt32] {
        Array(unsafeUninitializedCapacity: points.count * count) { kept, filled in
            points.withUnsafeBytes { bytes in
                let words = bytes.bindMemory(to: UInt32.self)
                forEachWord(ofPoints: points.count) { kept[$0] = words[$1] }
            }
            filled = points.count * count
        }
    }

    /// The reverse of `words(of:)`.
    func points(count pointCount: Int, from kept: [UInt32]) -> [Point] {
        var points = Array(repeating: model, count: pointCount)
        points.withUnsafeMutableBytes { bytes in
            let words = bytes.bindMemory(to: UInt32.self)
            kept.withUnsafeBufferPointer { kept in forEachWord(ofPoints: pointCount) { words[$1] = kept[$0] } }
        }
        return points
    }

    /// Gives the place of each word that varies: among those that are kept, and among all words of the points.
    @inline(__always) private func forEachWord(ofPoints pointCount: Int, _ body: (_ kept: Int, _ whole: Int) -> Void) {
        let count = count
        for (column, index) in indices.enumerated() {
            for point in 0..<pointCount { body(point &* count &+ column, point &* Self.wordsInPoint &+ index) }
        }
    }
}
