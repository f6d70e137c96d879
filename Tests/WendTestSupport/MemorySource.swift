import WendIO

/// Bytes from memory, handed out in pieces of at most `pieceSize`.
package final class MemorySource: ByteSource {
    private let bytes: [UInt8]
    private let pieceSize: Int
    private var offset = 0

    package init(_ bytes: [UInt8], pieceSize: Int = .max) {
        self.bytes = bytes
        self.pieceSize = pieceSize
    }

    package func read(into buffer: ByteBuffer, upTo limit: Int) -> Int {
        bytes.withByteView { all in
            let piece = all.part(from: offset).part(upTo: min(limit, pieceSize))
            buffer.append(piece)
            offset += piece.count
            return piece.count
        }
    }
}
