import CWendAtlasData

/// Bytes of the embedded data, read where they lie. Reads are checked against the bounds.
struct Blob: @unchecked Sendable {  // The bytes are constant and last as long as the process.
    private let bytes: UnsafeRawBufferPointer

    init(_ file: WendAtlasFile) { bytes = UnsafeRawBufferPointer(start: file.start, count: file.count) }

    private init(bytes: UnsafeRawBufferPointer) { self.bytes = bytes }

    var count: Int { bytes.count }

    /// A container starts with the offsets of its sections and of its end.
    subscript(section index: Int) -> Blob {
        let offsets = Column<UInt32>(self)
        let start = offsets[index]
        let end = offsets[index + 1]
        precondition(end <= count)
        return Blob(bytes: UnsafeRawBufferPointer(rebasing: bytes[start..<end]))
    }

    func number<Number: FixedWidthInteger & BitwiseCopyable>(_: Number.Type, at offset: Int) -> Int {
        precondition(offset >= 0 && offset &+ MemoryLayout<Number>.size <= count)
        return Int(Number(littleEndian: bytes.loadUnaligned(fromByteOffset: offset, as: Number.self)))
    }

    /// UTF-8 up to a zero byte.
    func text(at offset: Int) -> String {
        precondition(offset <= count)
        return String(decoding: UnsafeRawBufferPointer(rebasing: bytes[offset...].prefix { $0 != 0 }), as: UTF8.self)
    }
}

/// A section that holds numbers of one size.
struct Column<Stored: FixedWidthInteger & BitwiseCopyable>: RandomAccessCollection, Sendable {
    private let blob: Blob

    init(_ blob: Blob) { self.blob = blob }

    var startIndex: Int { 0 }
    var endIndex: Int { blob.count / MemoryLayout<Stored>.size }

    subscript(index: Int) -> Int { blob.number(Stored.self, at: index &* MemoryLayout<Stored>.size) }
}

/// A section that holds offsets into a section of texts.
struct TextColumn: RandomAccessCollection, Sendable {
    private let offsets: Column<UInt32>
    private let texts: Blob

    init(_ offsets: Blob, texts: Blob) {
        self.offsets = Column(offsets)
        self.texts = texts
    }

    var startIndex: Int { 0 }
    var endIndex: Int { offsets.endIndex }

    subscript(index: Int) -> String { texts.text(at: offsets[index]) }

    /// For a column in which the empty text stands for none.
    func text(at index: Int) -> String? {
        let text = self[index]
        return text.isEmpty ? nil : text
    }
}

/// Reads signed numbers that are zigzag-coded, seven bits a byte.
struct Varints {
    let blob: Blob
    var offset: Int

    @inline(__always) mutating func next() -> Int {
        var coded = 0
        var shift = 0
        while true {
            let byte = blob.number(UInt8.self, at: offset)
            offset &+= 1
            coded |= (byte & 127) &<< shift
            if byte < 128 { return (coded >> 1) ^ (0 &- (coded & 1)) }
            shift &+= 7
        }
    }

    /// The point that lies the next two numbers east and north of `point`.
    @inline(__always) mutating func step(from point: LatticePoint) -> LatticePoint {
        LatticePoint(x: point.x &+ next(), y: point.y &+ next())
    }
}
