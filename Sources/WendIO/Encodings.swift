import WendModel

extension ByteReader {
    /// The same content as UTF-8 without a byte order mark, whether it was saved as that or as UTF-16.
    package func asText() -> ByteReader {
        let head = peek(8)
        if head.starts(with: [0xEF, 0xBB, 0xBF]) {
            consume(3)
            return self
        }
        for isBigEndian in [false, true] {
            let hasMark = head.starts(with: isBigEndian ? [0xFE, 0xFF] : [0xFF, 0xFE])
            // Without a mark, four ASCII characters in a row give it away.
            let looksWide = (0..<8).allSatisfy { index in
                (index % 2 == 0) == isBigEndian ? head.byte(at: index) == 0 : (9..<127).contains(head.byte(at: index))
            }
            guard hasMark || looksWide else { continue }
            consume(hasMark ? 2 : 0)
            return ByteReader(UTF16Source(self, isBigEndian: isBigEndian))
        }
        return self
    }
}

/// Turns UTF-16 into UTF-8 on the way through.
private final class UTF16Source: ByteSource {
    private let source: ByteReader
    private let isBigEndian: Bool
    private let decoded = ByteBuffer()
    private var handedOut = 0

    init(_ source: ByteReader, isBigEndian: Bool) {
        self.source = source
        self.isBigEndian = isBigEndian
    }

    func read(into buffer: ByteBuffer, upTo limit: Int) throws -> Int {
        if handedOut == decoded.count { try decodeMore() }
        let piece = decoded.view.part(from: handedOut).part(upTo: limit)
        buffer.append(piece)
        handedOut += piece.count
        return piece.count
    }

    private func decodeMore() throws {
        decoded.removeAll()
        handedOut = 0
        let bytes = source.peek(1 << 16)
        guard bytes.count >= 2 else {
            if let failure = source.failure { throw failure }
            return
        }
        let high = isBigEndian ? 0 : 1
        var units = (0..<bytes.count / 2).map { UInt16(bytes[2 * $0 + high]) << 8 | UInt16(bytes[2 * $0 + 1 - high]) }
        // The other half of a pair comes with the next block.
        if units.count > 1, let last = units.last, UTF16.isLeadSurrogate(last) { units.removeLast() }
        source.consume(units.count * 2)
        decoded.append(verbatim: String(decoding: units, as: UTF16.self))
    }
}

package enum Windows1252 {
    /// What 0x80 to 0x9F stand for. All other bytes are their own code point.
    private static let specials = Array("€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ".unicodeScalars)

    package static func scalar(_ byte: UInt8) -> Unicode.Scalar {
        (0x80..<0xA0).contains(byte) ? specials[Int(byte) - 0x80] : Unicode.Scalar(byte)
    }

    /// Keeps the sequences that are UTF-8, and reads each other byte as Windows-1252.
    static func decodeStrayBytes(in bytes: UnsafeBufferPointer<UInt8>) -> String {
        var text = ""
        var index = 0
        while index < bytes.count {
            let length = max(1, (~bytes[index]).leadingZeroBitCount)
            if let valid = String(validating: bytes[index...].prefix(length), as: UTF8.self) {
                text += valid
                index += length
            } else {
                text.unicodeScalars.append(scalar(bytes[index]))
                index += 1
            }
        }
        return text
    }
}
