import WendIO
import WendModel

/// One file being written.
public final class Output {
    package typealias Piece = (ByteBuffer) throws -> Void

    package var captions = Captions()

    private let sink: any ByteSink
    private let isParallel: Bool
    private let advance: (Int) -> Void
    private var pieces: [(weight: Int, encode: Piece)] = []
    private var weight = 0

    /// About as many records as fill a buffer that stays in the cache.
    private static let jobWeight = 1500

    /// `advance` is told how many more records have been written.
    package init(to sink: any ByteSink, isParallel: Bool = true, advance: @escaping (Int) -> Void = { _ in }) {
        self.sink = sink
        self.isParallel = isParallel
        self.advance = advance
    }

    /// Appends text as UTF-8, as it is. Escaping it is the format's job.
    public func write(_ text: String) throws { try encode { $0.append(verbatim: text) } }

    /// Appends bytes as they are.
    public func write(bytes: [UInt8]) throws {
        try encode { buffer in bytes.withByteView { buffer.append($0) } }
    }

    /// Appends what `piece` writes. It runs later and on any core; `weight` is how many records it holds.
    package func encode(weight: Int = 1, _ piece: @escaping Piece) throws {
        pieces.append((weight, piece))
        self.weight += weight
        if self.weight >= Self.jobWeight * 64 { try flush() }
    }

    /// Appends what `piece` writes for each batch of `points`.
    package func encode(_ points: PointSeries, _ piece: @escaping (ArraySlice<Point>, ByteBuffer) -> Void) throws {
        for block in points.blocks { try encode(weight: block.count) { piece(try block.load(), $0) } }
    }

    /// The pipeline calls it when the writer ends.
    package func flush() throws {
        try Cancellation.check()
        var rest = pieces[...]
        pieces = []
        weight = 0
        func next(_ job: Job) -> Bool {
            job.weight = 0
            job.pieces = rest.prefix { piece in
                guard job.weight < Self.jobWeight else { return false }
                job.weight += piece.weight
                return true
            }
            rest = rest.dropFirst(job.pieces.count)
            return !job.pieces.isEmpty
        }
        func commit(_ job: Job) throws {
            try sink.write(job.buffer.view)
            advance(job.weight)
        }

        guard !isParallel else {
            return try OrderedWork.run(makeSlot: Job.init, next: next, work: { try $0.encode() }, commit: commit)
        }
        let job = Job()
        while next(job) {
            try job.encode()
            try commit(job)
        }
    }

    private final class Job {
        let buffer = ByteBuffer()
        var pieces: ArraySlice<(weight: Int, encode: Piece)> = []
        var weight = 0

        func encode() throws {
            buffer.removeAll()
            for piece in pieces { try piece.encode(buffer) }
        }
    }
}
