import WendGeometry
import WendModel

/// Finds the numbered records that lie and end near another. Its cells are cubes in space, so that the poles and the
/// antimeridian are no special case.
struct ProximityIndex {
    /// Twice the radius, so that all near positions lie in eight cells.
    private let cellSize: Double
    /// In milliseconds, and likewise twice the reach.
    private let slotSize: Int64
    /// For each bucket its latest entry, and for each entry the one before it in its bucket.
    private var latest: [Int32]
    private var previous: [Int32] = []
    private var latestWithoutPosition: Int32 = -1

    let capacity: Int
    var count: Int { previous.count }

    init(reach: Reach, capacity: Int) {
        cellSize = 2 * reach.metres + 0.01
        slotSize = 2 * reach.ending.milliseconds + 2
        self.capacity = capacity
        latest = Array(repeating: -1, count: capacity)
    }

    /// Its number is `count`. An entry without a position is near everything.
    mutating func append(_ position: Position?, ending: Instant?) {
        let number = Int32(count)
        guard let position else {
            previous.append(latestWithoutPosition)
            latestWithoutPosition = number
            return
        }
        let bucket = bucket(of: coordinates(of: position), slot: ending?.milliseconds.flooredQuotient(slotSize) ?? 0)
        previous.append(latest[bucket])
        latest[bucket] = number
    }

    /// Calls `body` with every entry from `first` on that may be within the radius, in no order and perhaps twice.
    /// Of each cell it gives only the latest `limit`.
    func forEachCandidate(
        near position: Position, ending: Instant?, from first: Int, limit: Int = .max, _ body: (Int) -> Void
    ) {
        func walk(from start: Int32) {
            var number = Int(start)
            var remaining = limit
            while number >= first, remaining > 0 {
                remaining -= 1
                body(number)
                number = Int(previous[number])
            }
        }
        walk(from: latestWithoutPosition)
        let corner = coordinates(of: position) - 0.5
        let firstSlot = ending.map { ($0.milliseconds - slotSize / 2).flooredQuotient(slotSize) } ?? 0
        for step in 0..<(ending == nil ? 8 : 16) {
            let cell = corner + SIMD3(Double(step & 1), Double(step >> 1 & 1), Double(step >> 2 & 1))
            walk(from: latest[bucket(of: cell, slot: firstSlot + Int64(step >> 3))])
        }
    }

    private func coordinates(of position: Position) -> SIMD3<Double> {
        position.unitVector * (Position.earthRadius / cellSize)
    }

    private func bucket(of coordinates: SIMD3<Double>, slot: Int64) -> Int {
        var hash = UInt64(bitPattern: slot) &* 0xBF58_476D_1CE4_E5B9
        for axis in 0..<3 {
            hash =
                (hash ^ hash >> 29 &+ UInt64(bitPattern: Int64(coordinates[axis].rounded(.down))))
                &* 0x9E37_79B9_7F4A_7C15
        }
        return Int(hash >> 32) % capacity
    }
}
