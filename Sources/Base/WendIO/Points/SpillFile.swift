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

        /// The smallest free slot that is large enough, or else new room at the file's end.
        mutating func room(for byteCount: Int, in file: File) -> Range<Int> {
            let fitting = free.lazy.filter { $0.key >= byteCount && !$0.value.isEmpty }.map(\.key).min()
            if let fitting, let offset = free[fitting]?.popLast() { return offset..<offset + fitting }
            let room = size..<size + (byteCount + pageSize - 1) / pageSize * pageSize
            size = room.upperBound
            if size > reserved {
                file.reserve(reserved..<size + 8 << 20)
                reserved = size + 8 << 20
            }
            return room
        }
    }

    private let state = Mutex(State())

    /// Slots are whole pages, so that they come in few sizes.
    private static let pageSize = 4096

    /// `points` must not be empty.
    func store(_ points: [Point]) throws -> any PointStorage {
        let varying = VaryingWords(among: points)
        let words = varying.words(of: points)
        let slot = try state.withLock { state in
            let file = try state.file ?? File.scratch()
            state.file = file
            let room = state.room(for: words.count * MemoryLayout<UInt32>.stride, in: file)
            return Slot(in: self, file: file, bytes: room, varying: varying)
        }
        try slot.file.write(words, at: slot.bytes.lowerBound)
        return slot
    }

    private final class Slot: PointStorage {
        let file: File
        let bytes: Range<Int>
        private let varying: VaryingWords
        private let spillFile: SpillFile

        init(in spillFile: SpillFile, file: File, bytes: Range<Int>, varying: VaryingWords) {
            self.spillFile = spillFile
            self.file = file
            self.bytes = bytes
            self.varying = varying
        }

        deinit { spillFile.state.withLock { $0.free[bytes.count, default: []].append(bytes.lowerBound) } }

        func load(_ range: Range<Int>) throws -> ArraySlice<Point> {
            let offset = bytes.lowerBound + range.lowerBound * varying.count * MemoryLayout<UInt32>.stride
            let words = try file.read(UInt32.self, count: range.count * varying.count, at: offset)
            return varying.points(count: range.count, from: words)[...]
        }
    }
}
