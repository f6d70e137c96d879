import Foundation
import WendModel

/// Finds the numbered positions near another. Its cells are cubes in space, so that the poles and the antimeridian
/// are no special case.
struct ProximityIndex {
    /// Twice the radius, so that all near positions lie in eight cells.
    private let cellSize: Double
    /// For each bucket its latest entry, and for each entry the one before it in its bucket.
    private var latest: [Int32]
    private var previous: [Int32] = []
    private var latestWithoutPosition: Int32 = -1

    let capacity: Int
    var count: Int { previous.count }

    init(radius: Double, capacity: Int) {
        cellSize = 2 * radius + 0.01
        self.capacity = capacity
        latest = Array(repeating: -1, count: capacity)
    }

    /// Its number is `count`. An entry without a position is near everything.
    mutating func append(_ position: Position?) {
        let number = Int32(count)
        guard let position else {
            previous.append(latestWithoutPosition)
            latestWithoutPosition = number
            return
        }
        let bucket = bucket(of: coordinates(of: position))
        previous.append(latest[bucket])
        latest[bucket] = number
    }

    /// Calls `body` with every entry from `first` on that may be within the radius, in no order and perhaps twice.
    func forEachCandidate(near position: Position, from first: Int, _ body: (Int) -> Void) {
        func walk(from start: Int32) {
            var number = Int(start)
            while number >= first {
                body(number)
                number = Int(previous[number])
            }
        }
        walk(from: latestWithoutPosition)
        let corner = coordinates(of: position) - 0.5
        for step in 0..<8 {
            walk(from: latest[bucket(of: corner + SIMD3(Double(step & 1), Double(step >> 1 & 1), Double(step >> 2)))])
        }
    }

    private func coordinates(of position: Position) -> SIMD3<Double> {
        let (north, east) = (position.latitude * .pi / 180, position.longitude * .pi / 180)
        return SIMD3(cos(north) * cos(east), cos(north) * sin(east), sin(north)) * (Position.earthRadius / cellSize)
    }

    private func bucket(of coordinates: SIMD3<Double>) -> Int {
        var hash: UInt64 = 0
        for axis in 0..<3 {
            hash =
                (hash ^ hash >> 29 &+ UInt64(bitPattern: Int64(coordinates[axis].rounded(.down))))
                &* 0x9E37_79B9_7F4A_7C15
        }
        return Int(hash >> 32) % capacity
    }
}
