/// Takes big-endian fields from the front of some bytes, and never reads beyond them.
struct BoxFields {
    private(set) var rest: ArraySlice<UInt8>

    init(_ bytes: [UInt8]) { rest = bytes[...] }
    private init(rest: ArraySlice<UInt8>) { self.rest = rest }

    mutating func take(_ count: Int) throws -> BoxFields {
        guard count >= 0, count <= rest.count else { throw DamagedPicture() }
        defer { rest = rest.dropFirst(count) }
        return BoxFields(rest: rest.prefix(count))
    }

    /// A whole number below 2⁴⁸, so that sums of a few cannot overflow. A larger one is damage.
    mutating func number(bytes count: Int) throws -> Int {
        try take(count).rest.reduce(0) { value, byte in
            guard value < 1 << 40 else { throw DamagedPicture() }
            return value << 8 | Int(byte)
        }
    }

    /// Four bytes, each a character, as in QuickTime's `©xyz`.
    mutating func name() throws -> String { String(try take(4).rest.map { Character(Unicode.Scalar($0)) }) }

    /// The size counts the header too. 0 means that the box runs to the end.
    mutating func boxHeader() throws -> (name: String, size: Int, headerSize: Int) {
        let size = try number(bytes: 4)
        let name = try name()
        return size == 1 ? (name, try number(bytes: 8), 16) : (name, size, 8)
    }

    /// The boxes of which the rest consists.
    func boxes() throws -> [(name: String, content: BoxFields)] {
        var fields = self
        var boxes: [(name: String, content: BoxFields)] = []
        while fields.rest.count >= 8 {
            let box = try fields.boxHeader()
            boxes.append((box.name, try fields.take(box.size == 0 ? fields.rest.count : box.size - box.headerSize)))
        }
        return boxes
    }
}

extension PictureBytes {
    typealias Box = (name: String, content: Range<Int>)

    /// It stands for the whole file, whose size is not known in an archive.
    static let whole = 0..<1 << 60

    func box(at offset: Int, before end: Int) throws -> Box {
        guard offset < end else { throw DamagedPicture() }
        let isLarge = try read(4, at: offset) == [0, 0, 0, 1]
        var fields = BoxFields(try read(isLarge ? 16 : 8, at: offset))
        let header = try fields.boxHeader()
        let size = header.size == 0 ? end - offset : header.size
        guard size >= header.headerSize, size <= end - offset else { throw DamagedPicture() }
        return (header.name, offset + header.headerSize..<offset + size)
    }
}
