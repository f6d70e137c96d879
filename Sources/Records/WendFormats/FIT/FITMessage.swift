import WendIO

/// How the messages of one local type are laid out.
final class FITDefinition {
    fileprivate struct Field {
        var offset: Int32 = 0
        /// 0 for a field that the message lacks.
        var size: UInt8 = 0
        /// Nil unless it holds at least one whole number.
        var integer: IntegerType?
    }

    fileprivate struct IntegerType {
        /// In bytes.
        let size: UInt8
        /// The value that stands for "no value". In a signed type it is the largest.
        let invalid: UInt32
        let isSigned: Bool

        init?(baseType: UInt8) {
            switch baseType & 0x1F {
            case 0, 2, 13: (size, invalid, isSigned) = (1, 0xFF, false)
            case 1: (size, invalid, isSigned) = (1, 0x7F, true)
            case 3: (size, invalid, isSigned) = (2, 0x7FFF, true)
            case 4: (size, invalid, isSigned) = (2, 0xFFFF, false)
            case 5: (size, invalid, isSigned) = (4, 0x7FFF_FFFF, true)
            case 6: (size, invalid, isSigned) = (4, 0xFFFF_FFFF, false)
            case 10: (size, invalid, isSigned) = (1, 0, false)
            case 11: (size, invalid, isSigned) = (2, 0, false)
            case 12: (size, invalid, isSigned) = (4, 0, false)
            default: return nil
            }
        }
    }

    /// The number of the message in the FIT profile.
    let kind: Int
    /// The bytes of a message, without its header.
    let size: Int
    fileprivate let isBigEndian: Bool
    /// By field number.
    fileprivate let fields: [Field]

    /// Each field takes three bytes in both lists: its number, its size, and its type. Developers' fields come last in
    /// a message, and hold nothing that wend reads.
    init(kind: Int, isBigEndian: Bool, fields list: ByteView, developerFields: ByteView) {
        var fields = [Field](repeating: Field(), count: 256)
        var offset = 0
        for index in stride(from: 0, to: list.count, by: 3) {
            let size = list[index + 1]
            let integer = IntegerType(baseType: list[index + 2]).flatMap { $0.size <= size ? $0 : nil }
            fields[Int(list[index])] = Field(offset: Int32(offset), size: size, integer: integer)
            offset += Int(size)
        }
        self.kind = kind
        self.isBigEndian = isBigEndian
        self.fields = fields
        size = stride(from: 1, to: developerFields.count, by: 3).reduce(offset) { $0 + Int(developerFields[$1]) }
    }
}

/// One data message. It is valid until the next is read.
struct FITMessage {
    let definition: FITDefinition
    let content: ByteView
    /// Seconds, from the message's own field or from its compressed header.
    var timestamp: Int?

    /// A whole number, or the first of several. Nil when the field is missing or has its type's value for "invalid".
    @inline(__always) subscript(number: Int) -> Int? {
        let field = definition.fields[number]
        guard let type = field.integer else { return nil }
        // Four bytes are loaded whatever the size. The content comes from a `ByteReader`, which has room behind it.
        let word = UnsafeRawPointer(content.base).loadUnaligned(fromByteOffset: Int(field.offset), as: UInt32.self)
        let spareBits = 32 &- UInt32(type.size) &* 8
        let leftAligned = definition.isBigEndian ? word.bigEndian : word.littleEndian &<< spareBits
        guard leftAligned &>> spareBits != type.invalid else { return nil }
        return type.isSigned ? Int(Int32(bitPattern: leftAligned) &>> spareBits) : Int(leftAligned &>> spareBits)
    }

    /// Empty when the field is missing.
    func bytes(_ number: Int) -> ByteView {
        let field = definition.fields[number]
        return content.part(from: Int(field.offset)).part(upTo: Int(field.size))
    }

    func text(_ number: Int) -> String? {
        let bytes = bytes(number)
        let text = bytes.part(upTo: bytes.find(0) ?? bytes.count).trimmed
        return text.isEmpty ? nil : text.string
    }
}
