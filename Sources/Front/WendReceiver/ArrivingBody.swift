import Synchronization
import WendIO

/// A request's body while it arrives. Small ones and a few batches stay in memory. The others wait in a temporary file
/// without a name, so that slow clients hold little memory however many they are.
final class ArrivingBody: ByteSink {
    /// The body while it is in memory. It is empty once there is a `spill`.
    let bytes = ByteBuffer()
    private(set) var spill: File?
    /// Whether it counts among the `batchesInMemory`.
    private var isBatch = false

    private static let batchCount = Atomic(0)

    deinit { if isBatch { Self.batchCount.subtract(1, ordering: .relaxed) } }

    func write(_ piece: ByteView) throws {
        if spill == nil, !mayStayInMemory(size: bytes.count + piece.count) {
            spill = try File.scratch()
            try spill?.write(bytes.view)
            bytes.removeAll()
        }
        if let spill { try spill.write(piece) } else { bytes.append(piece) }
    }

    private func mayStayInMemory(size: Int) -> Bool {
        guard size > ReceiverLimits.smallBodySize else { return true }
        if !isBatch {
            isBatch = Self.batchCount.add(1, ordering: .relaxed).newValue <= ReceiverLimits.batchesInMemory
            if !isBatch { Self.batchCount.subtract(1, ordering: .relaxed) }
        }
        return isBatch && size <= ReceiverLimits.batchSize
    }
}
