import WendIO
import WendSyntax

/// Takes an input's text to the two tokenisers.
final class XMLFeed: XMLSource {
    private let input: Input
    private var parser = XMLPushParser()
    private var mender = XMLMender()
    private var failure: (any Error)?
    /// The text of a plain tape from `offset` on, and the line on which it starts.
    private var uncounted = (text: ByteView(""), offset: 0, line: 1)

    private static let pieceLimit = 1 << 16

    init(_ input: Input) { self.input = input }

    var allowsPlain: Bool {
        input.settings.readsPlainXML && failure == nil && parser.isBehindTag
            && (1...Limits.nesting - PlainXML.nesting).contains(parser.depth)
    }

    func line(at offset: Int) -> Int {
        let passed = uncounted.text.part(upTo: max(0, offset - uncounted.offset))
        let line = uncounted.line + passed.occurrences(of: input.position.lineEnd)
        uncounted = (uncounted.text.part(from: passed.count), uncounted.offset + passed.count, line)
        return line
    }

    func refill(_ tape: inout XMLTape) throws -> Bool {
        if let failure { throw failure }
        if parser.isComplete { parser = XMLPushParser() }
        let isOutside = parser.depth == 0 && parser.pendingCount == 0
        if isOutside { skipToMarkup() }
        let bytes = upcoming()
        guard !bytes.isEmpty else {
            if let failure = input.reader.failure { throw input.placed(failure) }
            if isOutside { return false }
            throw input.diagnostic(for: SyntaxFault(offset: 0, problem: nil), in: bytes)
        }
        let plainLength = allowsPlain ? PlainXML.scan(bytes.part(upTo: PlainXML.window), into: &tape) : 0
        if plainLength > 0 {
            uncounted = (bytes.part(upTo: plainLength), 0, input.position.line)
            input.consume(decoded: plainLength)
        } else {
            try parse(piece(of: bytes), into: &tape)
        }
        return true
    }

    /// Lets `take` read whole elements from the text itself, for as long as it gets on.
    func readSpelled(_ take: (inout SpelledXML) throws -> Void) throws {
        while true {
            let bytes = upcoming()
            var text = SpelledXML(padded: bytes, at: input.position)
            try take(&text)
            guard text.length > 0 else { return }
            input.consume(decoded: text.length, lineEnds: text.line - input.position.line)
            try input.flushIfFull()
            // Near the end of the bytes at hand, an element may only have been cut off.
            guard bytes.count - text.length < PlainXML.window else { return }
        }
    }

    /// Reads far ahead at a time, since every read moves what is left.
    private func upcoming() -> ByteView {
        let bytes = input.reader.peek(0)
        return bytes.count >= PlainXML.window ? bytes : input.reader.peek(Self.pieceLimit)
    }

    private func skipToMarkup() {
        while true {
            let bytes = upcoming().part(upTo: PlainXML.window)
            let length = XMLProlog.declarationLength(in: bytes) ?? XMLProlog.fillerLength(in: bytes)
            guard length > 0 else { return }
            input.consume(length)
        }
    }

    /// Up to the next `>`, and never to the middle of a character or a reference.
    private func piece(of bytes: ByteView) -> ByteView {
        let bytes = bytes.part(upTo: Self.pieceLimit)
        // libxml2 scans a long comment anew for each piece, so the pieces grow with it.
        let least = parser.pendingCount > PlainXML.window ? min(parser.pendingCount / 8, bytes.count) : 0
        if let end = bytes.find(ascii(">"), from: least) { return bytes.part(upTo: end + 1) }
        if let start = bytes.find(ascii("&"), from: max(0, bytes.count - XMLMender.referenceLimit)), start > 0 {
            return bytes.part(upTo: start)
        }
        let end = bytes.lastIndex { $0 < ascii("0") && $0 != ascii("&") && $0 != ascii("#") }
        return bytes.part(
            upTo: end.map { $0 + 1 } ?? bytes.lastIndex { $0 >= 0xC0 }.flatMap { $0 > 0 ? $0 : nil } ?? .max)
    }

    private func parse(_ piece: ByteView, into tape: inout XMLTape) throws {
        if piece.allSatisfy({ $0 < 0x80 }) {
            feed(piece, into: &tape)
        } else {
            input.checkEncoding(of: piece)
            piece.string.withByteView { feed($0, into: &tape) }
        }
        // The tokens before a fault are read first, so that they can be salvaged.
        failure = parser.fault.map { input.diagnostic(for: $0, in: piece) }
        let beforeTag = piece.part(upTo: piece.lastIndex(of: ascii("<")) ?? 0)
        uncounted = (ByteView(""), 0, input.position.line + beforeTag.occurrences(of: input.position.lineEnd))
        input.consume(decoded: piece.count)
    }

    private func feed(_ text: ByteView, into tape: inout XMLTape) {
        let mended = mender.mended(text)
        withExtendedLifetime(mended) { parser.feed(mended?.view ?? text, into: &tape) }
    }
}
