import WendModel

/// Reads the varints of a PMTiles directory, and the protobuf fields of a vector tile.
struct WireReader {
    /// One field of a message. It has bytes or a number, as its wire type says.
    struct Field {
        let number: UInt64
        var value: UInt64 = 0
        var bytes = 0..<0
    }

    private let bytes: [UInt8]
    private var next: Int
    private let end: Int

    init(_ bytes: [UInt8], _ range: Range<Int>? = nil) {
        self.bytes = bytes
        next = range?.lowerBound ?? 0
        end = range?.upperBound ?? bytes.count
    }

    var remaining: Int { end - next }

    mutating func varint() throws -> UInt64 {
        var value: UInt64 = 0
        var shift: UInt64 = 0
        while next < end, shift < 64 {
            let byte = bytes[next]
            next += 1
            value |= UInt64(byte & 0x7F) &<< shift
            if byte < 0x80 { return value }
            shift += 7
        }
        throw Diagnostic.broken("a number has no end")
    }

    mutating func integer(upTo limit: Int) throws -> Int {
        let value = try varint()
        guard limit >= 0, value <= UInt64(limit) else { throw Diagnostic.broken("a number is too large") }
        return Int(value)
    }

    /// Nil at the end of the message.
    mutating func field() throws -> Field? {
        guard next < end else { return nil }
        let tag = try varint()
        var field = Field(number: tag >> 3)
        switch tag & 7 {
        case 0: field.value = try varint()
        case 1: field.bytes = try take(8)
        case 2: field.bytes = try take(integer(upTo: remaining))
        case 5: field.bytes = try take(4)
        default: throw Diagnostic.broken("a field is of no known type")
        }
        return field
    }

    private mutating func take(_ count: Int) throws -> Range<Int> {
        guard count <= remaining else { throw Diagnostic.broken("a field is cut short") }
        next += count
        return next - count..<next
    }
}
