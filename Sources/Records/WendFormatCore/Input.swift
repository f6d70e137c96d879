import WendIO
import WendModel
import WendSyntax

/// One file being read: its text comes out, and its records go in. Text is UTF-8, however the file was saved;
/// a `BinaryFormat` gets the bytes unchanged.
public final class Input {
    /// Such as `takeout.zip/Takeout/Records.json`.
    package let path: String
    /// Whether `path` can be opened as a plain file.
    package let isOnDisk: Bool
    package private(set) var settings: InputSettings
    package private(set) var reader: ByteReader
    /// Where the next unread byte is. Only `consume` and the reading methods keep it up.
    package internal(set) var position: TextPosition
    /// For readers that work on one core. Set its `sourceLocation` to the entry's line, and call `flushIfFull` now and then.
    package var batch: RecordBatch
    /// Tests make it tiny, to cut every token.
    package var chunkSize = 1 << 19
    /// The first line that is not UTF-8, and whether that is only because the file ends inside a character.
    package private(set) var invalidText: (line: Int, isCut: Bool)?
    private let receiver: (RecordBatch) throws -> Void
    private var repeatedHours = RepeatedHours()
    /// How many bytes `readBytes` has given.
    private var byteCount = 0
    var trackTimer: TrackTimer?

    /// `deliver` gets the batches in file order, with a line as the location of each note.
    package init(
        path: String, reader: ByteReader, isOnDisk: Bool = false, settings: InputSettings,
        deliver: @escaping (RecordBatch) throws -> Void
    ) {
        self.path = path
        self.reader = reader
        self.isOnDisk = isOnDisk
        self.settings = settings
        self.settings.holdsFavourites = Self.namesFavourites(path)
        receiver = deliver
        position = TextPosition(for: reader.peek(4096))
        batch = RecordBatch(settings: self.settings)
    }

    /// Whether the file is called as apps and people call their lists of saved places.
    private static func namesFavourites(_ path: String) -> Bool {
        let name = String(path.fileName.prefix { $0 != "." }.filter(\.isLetter)).folded
        return favouritesNames.contains(name.hasPrefix("my") ? String(name.dropFirst(2)) : name)
    }

    private static let favouritesNames: Set = [
        "favorites", "favourites", "favoriteplaces", "favouriteplaces", "favoriten", "favoris", "favoritos",
        "preferiti", "bookmarks", "savedplaces", "starredplaces", "wishlist", "bucketlist",
    ]

    /// Says what the format or the file's producer means by a time without a zone.
    package func readTimesWithoutZone(as hint: ZoneHint) {
        settings.zoneHint = hint
        batch.settings.zoneHint = hint
    }

    /// The next line, without its ending. Nil at the end of the file.
    public func readLine() throws -> String? {
        batch.sourceLocation = position.line
        return try withWindow { bytes, isAll in
            let end = bytes.find(position.lineEnd)
            guard end != nil || isAll else { throw SyntaxFault(offset: bytes.count, problem: nil) }
            let line = bytes.part(upTo: end ?? bytes.count)
            let text = line.part(upTo: line.last == ascii("\r") ? line.count - 1 : line.count).string
            return (bytes.isEmpty ? nil : text, end.map { $0 + 1 } ?? bytes.count)
        }
    }

    /// The next `count` bytes; fewer only at the end of the file.
    public func readBytes(_ count: Int) throws -> [UInt8] {
        let bytes = Array(reader.peek(count).part(upTo: max(0, count)))
        if bytes.count < count, let failure = reader.failure { throw failure }
        reader.consume(bytes.count)
        byteCount += bytes.count
        return bytes
    }

    /// The error to throw when the file is cut short or damaged where `readBytes` has got to. It names that byte, and
    /// salvaging keeps the records that were added before.
    public func broken(_ problem: String) -> Diagnostic { .broken(problem, atByte: byteCount) }

    /// Hands over a point.
    public func add(_ point: Point) throws { try change { $0.add(point) } }
    /// Hands over a visit.
    public func add(_ visit: Visit) throws { try change { $0.add(visit) } }
    /// Hands over a move.
    public func add(_ move: Move) throws { try change { $0.add(move) } }
    /// Hands over a shape.
    public func add(_ shape: Shape) throws { try change { $0.add(shape) } }

    /// Counts the line just read as a bad record, under a reason such as `no-position` or `bad-time`.
    public func skip(reason: String) throws { try change { $0.skip(SkipReason(reason)) } }

    private func change(_ body: (inout RecordBatch) -> Void) throws {
        body(&batch)
        try flushIfFull()
    }

    package func flushIfFull() throws {
        if batch.count >= 4096 { try deliverBatch() }
    }

    /// The pipeline calls it when the reader ends, also after an error.
    package func flush() throws {
        try deliverBatch()
        repeatedHours.finish(into: &batch)
        try deliverBatch()
    }

    func deliverBatch() throws {
        defer { batch.removeAll() }
        if batch.count > 0 { try deliver(batch) }
    }

    func deliver(_ batch: RecordBatch) throws {
        try Cancellation.check()
        trackTimer?.include(batch.points)
        try receiver(repeatedHours.settling(batch))
    }

    /// Passes over bytes that `reader.peek` has shown.
    package func consume(_ count: Int) {
        checkEncoding(of: reader.peek(count).part(upTo: count))
        consume(decoded: count)
    }

    /// The same, for bytes that are ASCII or have been through `checkEncoding(of:)`.
    func consume(decoded count: Int, lineEnds: Int? = nil) {
        position.advance(over: reader.peek(count).part(upTo: count), lineEnds: lineEnds)
        reader.consume(count)
    }

    /// Notes where `bytes`, which start at `position`, are not UTF-8. The pipeline then refuses the file.
    package func checkEncoding(of bytes: ByteView) {
        guard invalidText?.isCut != false, let index = bytes.firstLineNotInUTF8(lineEnd: position.lineEnd) else {
            return
        }
        invalidText = (position.line + index, bytes.isUTF8UpToCut)
    }

    /// Lets `look` read all the rest of the file, and then returns to here. The text waits in a private temporary file.
    package func lookAhead(_ look: (Input) throws -> Void) throws {
        let copy = try File.scratch()
        // The reader keeps a failure, and gives it again after the copy.
        let original = reader
        do { try original.copy(to: copy) } catch { if original.failure == nil { throw error } }
        try copy.seek(to: 0)
        let copyInput = Input(path: path, reader: ByteReader(copy), settings: settings) { _ in }
        copyInput.position = position
        try look(copyInput)
        try copy.seek(to: 0)
        reader = ByteReader(JoinedSource(copy, then: original))
    }

    /// Gives `parse` the coming bytes, padded, and more of them for as long as it says that they ran out.
    package func withWindow<Value>(_ parse: (ByteView, _ isAll: Bool) throws -> (Value, consumed: Int)) throws -> Value
    {
        var wanted = 256
        while true {
            let bytes = reader.peek(wanted)
            let isShort = bytes.count < wanted
            do {
                let (value, consumed) = try parse(bytes, isShort && reader.failure == nil)
                consume(consumed)
                return value
            } catch let fault as SyntaxFault {
                if fault.problem == nil, isShort, let failure = reader.failure { throw placed(failure) }
                guard fault.problem == nil, !isShort else { throw diagnostic(for: fault, in: bytes) }
                guard bytes.count <= Limits.recordSize else { throw oversizedRecord }
                wanted = min(max(bytes.count * 2, 1 << 16), Limits.recordSize + 1)
            }
        }
    }

    /// `bytes` start at `position`.
    package func diagnostic(for fault: SyntaxFault, in bytes: ByteView) -> Diagnostic {
        var location = position
        location.advance(over: bytes.part(upTo: fault.offset))
        return .broken(fault.problem ?? "the file is cut short", line: location.line, column: location.column)
    }

    var oversizedRecord: Diagnostic {
        let problem = "one entry is longer than \(Limits.recordSize >> 20) MB, or a quote or bracket is never closed"
        return .broken(problem, line: position.line, column: position.column)
    }

    /// A failure of the bytes' source, with how far the text had got.
    package func placed(_ failure: any Error) -> any Error {
        guard var diagnostic = failure as? Diagnostic, diagnostic.kind == .broken else { return failure }
        diagnostic.line = position.line
        return diagnostic
    }
}

private final class JoinedSource: ByteSource {
    private let first: any ByteSource
    private let second: any ByteSource

    init(_ first: any ByteSource, then second: any ByteSource) {
        self.first = first
        self.second = second
    }

    func read(into buffer: ByteBuffer, upTo limit: Int) throws -> Int {
        let count = try first.read(into: buffer, upTo: limit)
        return count > 0 ? count : try second.read(into: buffer, upTo: limit)
    }
}

extension Diagnostic {
    /// For a binary file, which has no lines.
    package static func broken(_ problem: String, atByte offset: Int) -> Diagnostic {
        .broken("\(problem) at byte \(offset.grouped)")
    }
}
