import Synchronization
import WendModel

/// Blocks of points in a private temporary file. A block's room is used again once it has been let go, so that
/// passing the points on does not make the file grow.
final class SpillFile: Sendable {
    private struct State {
        var file: File?
        var size = 0
        var reserved = 0
        /// The offsets of free slots, by their size in bytes.
        var free: [Int: [Int]] = [:]
    }

    private let state = Mutex(State())

    private static let stride = MemoryLayout<Point>.stride

    func store(_ points: [Point]) throws -> any PointStorage {
        // Few sizes make it likely that a free slot fits.
        let size = (points.count + 255) / 256 * 256 * Self.stride
        let slot = try state.withLock { state in
            let file = try state.file ?? File.scratch()
            state.file = file
            if let offset = state.free[size]?.popLast() {
                return Slot(in: self, file: file, bytes: offset..<offset + size)
            }
            state.size += size
            if state.size > state.reserved {
                file.reserve(state.reserved..<state.size + 8 << 20)
                state.reserved = state.size + 8 << 20
            }
            return Slot(in: self, file: file, bytes: state.size - size..<state.size)
        }
        try slot.file.write(points, at: slot.bytes.lowerBound)
        return slot
    }

    private final class Slot: PointStorage {
        let file: File
        let bytes: Range<Int>
        private let spillFile: SpillFile

        init(in spillFile: SpillFile, file: File, bytes: Range<Int>) {
            self.spillFile = spillFile
            self.file = file
            self.bytes = bytes
        }

        deinit { spillFile.state.withLock { $0.free[bytes.count, default: []].append(bytes.lowerBound) } }

        func load(_ range: Range<Int>) throws -> ArraySlice<Point> {
            try file.read(Point.self, count: range.count, at: bytes.lowerBound + range.lowerBound * stride)[...]
        }
    }
}
