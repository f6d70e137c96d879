import WendFormatCore
import WendIO

/// Cuts FIT files into messages, and checks their lengths and checksums.
///
/// A file is a header, messages and a checksum. A definition message gives the layout of the data messages that follow
/// under one of 16 local types.
struct FITDecoder {
    private let reader: ByteReader
    /// The bytes at hand, how many of them were taken, and how many came before them.
    private var window = ByteView("")
    private var taken = 0
    private var windowOffset = 0
    /// Where the messages of this file end, by its header.
    private var end = Int.max
    private var checksum = FITChecksum()
    private var definitions: [FITDefinition?] = []
    private var lastTimestamp: Int?

    private static let shortestHeader = 12
    private static let checksumSize = 2
    private static let timestampField = 253
    private static let windowSize = 1 << 16

    init(_ reader: ByteReader) { self.reader = reader }

    static func isHeader(_ bytes: ByteView) -> Bool {
        bytes.count >= shortestHeader && bytes[0] >= shortestHeader && bytes.part(8..<12) == ".FIT"
    }

    /// Calls `body` with each data message of the next file.
    mutating func readFile(_ body: (FITMessage) throws -> Void) throws {
        try readHeader()
        while offset < end {
            let header = try take(1)[0]
            if header & 0xC0 == 0x40 { try readDefinition(header) } else { try body(readMessage(header)) }
        }
        end += Self.checksumSize
        _ = try take(Self.checksumSize)
        refill(0)
        guard checksum.value == 0 else { throw broken("the file is damaged: it does not match its checksum") }
    }

    /// Passes over the padding that a copy from a device's memory may end with.
    mutating func hasAnotherFile() throws -> Bool {
        repeat {
            refill(1)
            taken = window.firstIndex { $0 != 0 && $0 != 0xFF } ?? window.count
        } while taken == window.count && !window.isEmpty
        if window.isEmpty, let failure = reader.failure { throw failure }
        return !window.isEmpty
    }

    private var offset: Int { windowOffset + taken }

    private mutating func readHeader() throws {
        end = .max
        refill(Self.shortestHeader)
        guard Self.isHeader(window) else { throw reader.failure ?? broken("expected the header of a FIT file") }
        checksum = FITChecksum()
        definitions = Array(repeating: nil, count: 16)
        lastTimestamp = nil
        let header = try take(Int(window[0]))
        let size = Int(littleEndianBytes: header.part(4..<8))
        // A device fills the size in when the recording ends. If it never did, the messages run until the file is cut.
        refill(Self.checksumSize + Self.shortestHeader)
        let isUnfinished =
            size == 0 && window.count > Self.checksumSize && !Self.isHeader(window.part(from: Self.checksumSize))
        end = isUnfinished ? .max : offset + size
    }

    private mutating func readDefinition(_ header: UInt8) throws {
        let start = try take(5)
        guard start[1] <= 1 else { throw broken("the file is damaged: a definition has no valid byte order") }
        let isBigEndian = start[1] == 1
        let kind = Int(start[isBigEndian ? 2 : 3]) << 8 | Int(start[isBigEndian ? 3 : 2])
        let fields = Array(try take(Int(start[4]) * 3))
        let developerCount = header & 0x20 == 0 ? 0 : Int(try take(1)[0])
        let developerFields = try take(developerCount * 3)
        definitions[Int(header & 0x0F)] = fields.withByteView {
            FITDefinition(kind: kind, isBigEndian: isBigEndian, fields: $0, developerFields: developerFields)
        }
    }

    @inline(__always) private mutating func readMessage(_ header: UInt8) throws -> FITMessage {
        let isCompressed = header & 0x80 != 0
        guard let definition = definitions[Int(isCompressed ? header >> 5 & 0x03 : header & 0x0F)] else {
            throw broken("the file is damaged: a message has no definition")
        }
        var message = FITMessage(definition: definition, content: try take(definition.size))
        message.timestamp = message[Self.timestampField]
        // A compressed header has the low five bits of a time that is less than 32 seconds after the last.
        if isCompressed, message.timestamp == nil, let last = lastTimestamp {
            message.timestamp = last + (Int(header) - last) & 0x1F
        }
        lastTimestamp = message.timestamp ?? lastTimestamp
        return message
    }

    /// The next bytes, which are valid until more are taken.
    @inline(__always) private mutating func take(_ count: Int) throws -> ByteView {
        guard count <= end - offset else { throw broken("the file is damaged: a message runs beyond its end") }
        if window.count - taken < count {
            refill(count)
            guard window.count >= count else {
                throw reader.failure ?? Diagnostic.broken("the file is cut short", atByte: offset + window.count)
            }
        }
        taken += count
        return window.part(taken - count..<taken)
    }

    /// Adds what was taken to the checksum, and looks at least `count` bytes ahead.
    private mutating func refill(_ count: Int) {
        checksum.add(window.part(upTo: taken))
        reader.consume(taken)
        windowOffset += taken
        taken = 0
        window = reader.peek(0)
        if window.count < count { window = reader.peek(max(count, Self.windowSize)) }
    }

    private func broken(_ problem: String) -> Diagnostic { .broken(problem, atByte: offset) }
}
