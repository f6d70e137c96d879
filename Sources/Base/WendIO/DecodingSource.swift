import WendModel

/// Turns text into UTF-8 on the way through.
final class DecodingSource: ByteSource {
    /// A warning, once bytes stood for no character. They are replaced, so that the record around them is kept.
    private(set) var loss: Diagnostic?

    private let source: ByteReader
    private let encoding: TextEncoding
    private let converter: TextEncoding.Converter?
    private let decoded = ByteBuffer()
    private var handedOut = 0

    private static let blockSize = 1 << 16

    init(_ source: ByteReader, from encoding: TextEncoding) {
        self.source = source
        self.encoding = encoding
        converter = TextEncoding.Converter(from: encoding)

    }

    func read(into buffer: ByteBuffer, upTo limit: Int) throws -> Int {
        while handedOut == decoded.count {
            decoded.removeAll()
            handedOut = 0
            guard try decodeBlock() else { break }
        }
        let piece = decoded.view.part(from: handedOut).part(upTo: limit)
        buffer.append(piece)
        handedOut += piece.count
        return piece.count
    }

    /// False at the end.
    private func decodeBlock() throws -> Bool {
        guard let converter else {
            throw Diagnostic("this system's iconv cannot read \(encoding.name)", remedy: "save the file as UTF-8")
        }
        let bytes = source.peek(Self.blockSize)
        guard !bytes.isEmpty else {
            if let failure = source.failure { throw failure }
            converter.finish(into: decoded)
            return false
        }
        let (count, isUnfinished) = converter.convert(bytes, into: decoded)
        source.consume(count)
        if count < bytes.count, count == 0 || !isUnfinished { replace(min(encoding.unitSize, bytes.count - count)) }
        return true
    }

    private func replace(_ count: Int) {
        source.consume(count)
        decoded.append("\u{FFFD}")
        loss = Diagnostic(
            "some bytes are not \(encoding.name), and were read as \u{FFFD}",
            remedy: "if names look wrong, give the right encoding with \(.encoding)")
    }
}
