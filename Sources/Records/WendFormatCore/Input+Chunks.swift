import Synchronization
import WendIO
import WendModel
import WendSyntax

/// How far a parser got through a chunk.
package enum ChunkProgress {
    /// The entries before `consumed` are read. The rest is unfinished, and comes again with more behind it.
    case open(consumed: Int)
    /// The list of entries ended, and the bytes from `consumed` on belong to the caller again.
    case closed(consumed: Int)
}

extension Input {
    package typealias ChunkParser = (_ padded: ByteView, _ isLast: Bool, inout RecordBatch) throws -> ChunkProgress

    /// Reads a long list of entries on every core.
    ///
    /// `boundary` guesses where the last entry in some bytes starts. A wrong guess cannot lose a record: the
    /// chunk before it then ends unfinished, and the work on the one after is thrown away and done again.
    ///
    /// `parse` starts at an entry, and sets the batch's `sourceLocation` to each entry's offset. It runs on many threads and
    /// may see bytes twice, so it must change nothing but the batch. For a broken file it throws a `SyntaxFault`.
    package func readChunks(boundary: (ByteView) -> Int?, parse: ChunkParser) throws {
        try deliverBatch()
        let run = ChunkRun(self)
        if try run.readHead(parse: parse) { return }
        try OrderedWork.run(
            makeSlot: { [settings] in Chunk(settings: settings) },
            next: {
                try Cancellation.check()
                return run.fill($0, boundary: boundary)
            },
            work: { if $0.startsAtBoundary { $0.parse($0.buffer.paddedView, counting: run.lineEnd, with: parse) } },
            commit: { try run.commit($0, parse: parse) })
        try run.finish()
    }

    /// Calls `body`, on every core, with each line that is not blank.
    package func readLines(_ body: (ByteView, inout RecordBatch) throws -> Void) throws {
        try readLines(makeState: {}) { line, _, batch in try body(line, &batch) }
    }

    /// The same, with a value of one's own for each chunk, such as a scratch buffer.
    package func readLines<State>(
        makeState: () -> State, _ body: (ByteView, inout State, inout RecordBatch) throws -> Void
    ) throws {
        let lineEnd = position.lineEnd
        try readChunks(boundary: { $0.lastIndex(of: lineEnd).map { $0 + 1 } }) { bytes, isLast, batch in
            var state = makeState()
            var start = 0
            while start < bytes.count, let end = bytes.find(lineEnd, from: start) ?? (isLast ? bytes.count : nil) {
                let line = bytes.part(start..<end).trimmed
                batch.sourceLocation = start
                if !line.isEmpty { try body(line, &state, &batch) }
                start = min(end + 1, bytes.count)
            }
            return isLast ? .closed(consumed: start) : .open(consumed: start)
        }
    }
}

private final class Chunk {
    let buffer = ByteBuffer()
    var batch: RecordBatch
    var startsAtBoundary = true
    /// The file ends with it.
    var isLast = false
    /// No chunk follows, though the file may only have failed to go on.
    var isFinal = false
    var progress: Result<ChunkProgress, any Error> = .success(.open(consumed: 0))
    /// Counted by the core that has the bytes in its cache.
    var lineEnds: Int?
    /// How many bytes were read, if they are not all UTF-8. The same core checks that.
    var invalidTextLength: Int?

    init(settings: InputSettings) { batch = RecordBatch(settings: settings) }

    func parse(_ padded: ByteView, counting lineEnd: UInt8? = nil, with parser: Input.ChunkParser) {
        batch.removeAll()
        progress = Result { try parser(padded, isLast, &batch) }
        lineEnds = lineEnd.map(padded.occurrences)
        let length =
            switch progress {
            case .success(.open(let count)), .success(.closed(let count)): count
            case .failure(let error): (error as? SyntaxFault)?.offset ?? 0
            }
        invalidTextLength = padded.part(upTo: length).isUTF8 ? nil : length
    }
}

private final class ChunkRun {
    let lineEnd: UInt8
    private let input: Input
    private let reader: ByteReader
    private let chunkSize: Int
    private let isClosed = Atomic(false)

    // Used only by `fill`.
    private let carried = ByteBuffer()
    private var isAtBoundary = true
    private var isDrained = false

    // Used only by `commit`: an unfinished entry, or after the close all that was read too far.
    private let pending = ByteBuffer()
    private var retrySize = 0

    init(_ input: Input) {
        self.input = input
        reader = input.reader
        chunkSize = input.chunkSize
        lineEnd = input.position.lineEnd
    }

    /// Reads the list if it ends within the bytes at hand. A file may hold very many short lists, and
    /// taking a whole chunk for each would cost far more than reading them.
    func readHead(parse: Input.ChunkParser) throws -> Bool {
        let wanted = min(chunkSize, 1 << 14)
        let head = reader.peek(wanted)
        let chunk = Chunk(settings: input.settings)
        chunk.isLast = head.count < wanted && reader.failure == nil
        chunk.parse(head, with: parse)
        guard case .success(.closed) = chunk.progress else { return false }
        reader.consume(try accept(chunk, text: head))
        return true
    }

    func fill(_ chunk: Chunk, boundary: (ByteView) -> Int?) -> Bool {
        guard !isDrained, !isClosed.load(ordering: .relaxed) else { return false }
        let buffer = chunk.buffer
        buffer.removeAll()
        buffer.append(carried.view)
        carried.removeAll()
        read(chunkSize, into: buffer)
        // A file's last line is judged by those before it, so it must not get a chunk to itself.
        if case let tail = chunkSize / 128, reader.peek(tail).count < tail { read(tail, into: buffer) }
        chunk.isFinal = isDrained
        chunk.isLast = isDrained && reader.failure == nil
        chunk.startsAtBoundary = isAtBoundary
        let cut = isDrained ? nil : boundary(buffer.view).flatMap { $0 > 0 ? $0 : nil }
        isAtBoundary = cut != nil
        if let cut {
            carried.append(buffer.view.part(from: cut))
            buffer.keepFirst(cut)
        }
        return true
    }

    private func read(_ count: Int, into buffer: ByteBuffer) {
        let wanted = buffer.count + count
        while buffer.count < wanted, !isDrained {
            // The reader keeps a failure for `finish`.
            isDrained = (try? reader.read(into: buffer, upTo: wanted - buffer.count)) ?? 0 == 0
        }
    }

    func commit(_ chunk: Chunk, parse: Input.ChunkParser) throws {
        if isClosed.load(ordering: .relaxed) { return pending.append(chunk.buffer.view) }
        if chunk.startsAtBoundary, pending.count == 0 {
            let consumed = try accept(chunk, text: chunk.buffer.view)
            pending.append(chunk.buffer.view.part(from: consumed))
        } else {
            pending.append(chunk.buffer.view)
            // Waiting for twice the bytes keeps one huge entry from being scanned again for every chunk.
            guard pending.count >= retrySize || chunk.isFinal else { return }
            chunk.parse(pending.paddedView, with: parse)
            pending.removeFirst(try accept(chunk, text: pending.view))
        }
        guard pending.count <= Limits.recordSize else { throw input.oversizedRecord }
        retrySize = min(pending.count * 2, Limits.recordSize + 1)
    }

    func finish() throws {
        guard isClosed.load(ordering: .relaxed) else {
            if let failure = reader.failure { throw input.placed(failure) }
            throw input.diagnostic(for: SyntaxFault(offset: pending.count, problem: nil), in: pending.view)
        }
        pending.append(carried.view)
        reader.unread(pending.view)
    }

    /// Delivers the chunk's records, and returns how many bytes they took.
    private func accept(_ chunk: Chunk, text: ByteView) throws -> Int {
        var offset = 0
        var line = input.position.line
        for index in chunk.batch.notes.indices {
            let location = min(max(offset, chunk.batch.notes[index].sourceLocation), text.count)
            line += text.part(offset..<location).occurrences(of: lineEnd)
            offset = location
            chunk.batch.notes[index].sourceLocation = line
        }
        try input.deliver(chunk.batch)
        if let length = chunk.invalidTextLength { input.checkEncoding(of: text.part(upTo: length)) }

        let consumed: Int
        switch chunk.progress {
        case .failure(let fault as SyntaxFault): throw input.diagnostic(for: fault, in: text)
        case .failure(let error): throw error
        case .success(.open(let count)): consumed = count
        case .success(.closed(let count)):
            consumed = count
            isClosed.store(true, ordering: .relaxed)
        }
        input.position.advance(over: text.part(upTo: consumed), lineEnds: consumed == text.count ? chunk.lineEnds : nil)
        return consumed
    }
}
